//! The current in each drawn stretch of wire, which the network alone does not tell.

use std::collections::HashMap;

use kurbo::Point;
use serde::Serialize;
use tsify::Tsify;

use super::nodal::{Ends, Equations, Law};
use crate::{Diagram, Kind};

/// A line that current flows along: a stretch of wire, or an element from one terminal to the other.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Track {
    /// The id of its net or element.
    pub part: String,
    /// The nets at its start and at its end.
    pub nets: [String; 2],
    /// A positive current flows from the first point to the last.
    #[tsify(type = "{ x: number; y: number }[]")]
    pub path: Vec<Point>,
}

impl Track {
    /// The wires, and then the elements that are drawn.
    pub(super) fn all(diagram: &Diagram) -> Vec<Self> {
        let wires = diagram.wires.iter().filter(|wire| !wire.path.is_empty());
        let wires = wires.map(|wire| Self {
            part: wire.net.clone(),
            nets: [0, 1].map(|_| wire.net.clone()),
            path: wire.path.clone(),
        });
        let elements = diagram.network.elements.iter().filter_map(|element| {
            let (path, nets) = (diagram.symbol(&element.id)?.axis?.into(), element.nodes.clone().try_into().ok()?);
            Some(Self { part: element.id.clone(), nets, path })
        });
        wires.chain(elements).collect()
    }

    pub(super) fn ends(&self) -> [Point; 2] {
        [self.path[0], self.path[self.path.len() - 1]]
    }
}

/// Wires that meet have the very same point, so its bits name the place.
pub(super) fn place(point: Point) -> [u64; 2] {
    [point.x, point.y].map(|coordinate| (coordinate + 0.0).to_bits())
}

/// The tracks as a network of their own: wires are equal resistors, and elements force their currents.
pub(super) struct Flow {
    /// For each track, its element.
    elements: Vec<Option<usize>>,
    equations: Equations<f64>,
}

impl Flow {
    pub fn new(diagram: &Diagram) -> Self {
        let tracks = Track::all(diagram);
        // Current that enters one ground symbol leaves by another.
        let grounds =
            diagram.symbols.iter().filter(|symbol| symbol.kind == Kind::Ground).filter_map(|symbol| symbol.pin);
        let mut vertices: HashMap<[u64; 2], usize> = grounds.map(|pin| (place(pin), 0)).collect();
        let mut vertex = |point| {
            let next = vertices.len() + 1;
            *vertices.entry(place(point)).or_insert(next)
        };
        let ends: Vec<Ends> = tracks.iter().map(|track| track.ends().map(&mut vertex)).collect();
        let element_of = |track: &Track| diagram.network.elements.iter().position(|element| element.id == track.part);
        let elements: Vec<_> = tracks.iter().map(element_of).collect();
        let equations = Equations::new(vertices.len() + 1, &ends, &laws(&elements, |_| 0.0));
        Self { elements, equations }
    }

    pub fn along_tracks(&self, currents: &[f64]) -> Vec<f64> {
        let solution = self.equations.solve(&laws(&self.elements, |element| currents[element]));
        solution.map_or_else(|| vec![0.0; self.elements.len()], |solution| solution.currents)
    }
}

fn laws(elements: &[Option<usize>], current: impl Fn(usize) -> f64) -> Vec<Law<f64>> {
    elements.iter().map(|element| element.map_or(Law::norton(1.0, 0.0), |it| Law::current(current(it)))).collect()
}
