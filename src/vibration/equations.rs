//! The equations of motion, as terms that a page can typeset.

use serde::Serialize;
use tsify::Tsify;

use super::Name;
use super::layout::Layout;
use super::system::System;
use crate::Kind;

/// The balance of forces on one coordinate. An empty side is zero.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Equation {
    /// The id of the coordinate.
    pub coordinate: String,
    /// Inertia, damping and stiffness.
    pub left: Vec<Term>,
    /// Forces, and what driven bases exert.
    pub right: Vec<Term>,
}

/// Such as `−(k₁ + 0.5 k₂) x₂`.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Term {
    /// Whether it is subtracted.
    pub negative: bool,
    /// A sum of parameters. Empty for a force.
    pub coefficient: Vec<Summand>,
    /// A coordinate or a force.
    pub variable: Name,
    /// The number of dots over the variable.
    #[tsify(type = "0 | 1 | 2")]
    pub derivative: u8,
    /// The coefficient as a number. For a force, the part of it that acts along the coordinate.
    pub value: f64,
}

/// A multiple of a parameter.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Summand {
    /// One, unless the element is aslant.
    pub factor: f64,
    /// The parameter.
    pub name: Name,
}

/// The name of a coordinate.
pub(super) fn variable(layout: &Layout, coordinate: usize) -> Name {
    let freedom = &layout.freedoms[coordinate];
    Name::new(freedom.letter, 'm', &layout.diagram.network.nodes[freedom.node].id)
}

/// One equation for each coordinate that is not driven.
pub(super) fn equations(layout: &Layout, system: &System) -> Vec<Equation> {
    (0..system.size()).filter(|&row| !system.imposed[row]).map(|row| equation(layout, system, row)).collect()
}

fn equation(layout: &Layout, system: &System, row: usize) -> Equation {
    let (network, freedom) = (&layout.diagram.network, &layout.freedoms[row]);
    let parameter = |id: &str| system.parameters.iter().find(|parameter| parameter.id == id);
    let acting = |kind| {
        let elements = layout.topology.elements_of(std::slice::from_ref(&freedom.node));
        elements.filter(move |&element| layout.kind(element) == kind && layout.influence(element, freedom) != 0.0)
    };
    let (mut left, mut right) = (Vec::new(), Vec::new());
    if let Some(mass) = parameter(&network.nodes[freedom.node].id) {
        let coefficient = vec![Summand { factor: 1.0, name: mass.name.clone() }];
        left.push(Term {
            negative: false,
            coefficient,
            variable: variable(layout, row),
            derivative: 2,
            value: mass.value,
        });
    }
    for force in acting(Kind::Force) {
        let (part, variable) = (layout.influence(force, freedom), network.name_of(&network.elements[force].id));
        right.push(Term { negative: part < 0.0, coefficient: Vec::new(), variable, derivative: 0, value: part.abs() });
    }
    for (kind, derivative) in [(Kind::Damper, 1), (Kind::Spring, 0)] {
        let links: Vec<_> =
            acting(kind).filter_map(|link| Some((link, parameter(&network.elements[link].id)?))).collect();
        // The coordinate's own term leads, as it does in a textbook.
        for column in std::iter::once(row).chain((0..system.size()).filter(|&column| column != row)) {
            let factor = |link| layout.influence(link, freedom) * layout.influence(link, &layout.freedoms[column]);
            let parts: Vec<_> =
                links.iter().map(|&(link, value)| (factor(link), value)).filter(|part| part.0 != 0.0).collect();
            let Some(sign) = parts.first().map(|part| part.0.signum()) else { continue };
            let driven = system.imposed[column];
            let side = if driven { &mut right } else { &mut left };
            side.push(Term {
                negative: (sign < 0.0) != driven,
                coefficient: parts
                    .iter()
                    .map(|(factor, of)| Summand { factor: factor * sign, name: of.name.clone() })
                    .collect(),
                variable: variable(layout, column),
                derivative,
                value: parts.iter().map(|(factor, of)| factor * sign * of.value).sum(),
            });
        }
    }
    Equation { coordinate: freedom.id.clone(), left, right }
}
