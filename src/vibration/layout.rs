//! From drawn directions to degrees of freedom.
//!
//! No hand draws two springs parallel, and taken as drawn they would give their mass a second, nearly free
//! direction. So the elements of a connected group are first gathered into a few shared axes.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::Vec2;

use super::geometry::{Frame, contains, outline};
use super::problems::problems;
use super::span::Span;
use super::topology::Topology;
use crate::sketch::MAX_COORDINATE;
use crate::sorting::SortByNumber;
use crate::{Diagram, Error, Kind, Result};

const DEGREE: f64 = PI / 180.0;
/// Directions this close are meant as one: above a hand's error, below the smallest usual slant of 30°.
const SAME_AXIS: f64 = 24.0 * DEGREE;
/// Axes this close to a right angle are meant as one.
const SQUARE: f64 = 15.0 * DEGREE;
/// An axis this close to level or upright is meant as that: nobody draws so slight an incline.
const LEVEL: f64 = 8.0 * DEGREE;
/// A slant this close to a multiple of 15° is meant as that.
const ROUND: f64 = 4.0 * DEGREE;
/// How much more a spring counts than a damper of its length: dampers are stubby, and are the ones drawn aslant.
const SPRING_WEIGHT: f64 = 3.0;
/// Where a floor is looked for, in body heights from its centre: touching, or under wheels.
const FLOOR_DEPTHS: [f64; 3] = [0.55, 0.7, 0.85];
const RIGHT: Vec2 = Vec2::new(1.0, 0.0);

/// A direction in which a node moves.
#[derive(Debug, Clone)]
pub(super) struct Freedom {
    /// The node's id, with `.x` or `.y` if it has two.
    pub id: String,
    pub letter: char,
    pub node: usize,
    pub direction: Vec2,
}

/// What does not change with the values: a diagram that can run, and the ways in which it can move.
pub(super) struct Layout {
    pub diagram: Diagram,
    pub topology: Topology,
    /// For each element that is drawn, where it can change length.
    pub spans: Vec<Option<Span>>,
    /// For each element, its tidied direction: from its first node, or that in which it pushes.
    pub directions: Vec<Vec2>,
    pub freedoms: Vec<Freedom>,
}

impl Layout {
    pub fn of(diagram: &Diagram) -> Result<Self> {
        check(diagram)?;
        let elements = &diagram.network.elements;
        let spans: Vec<_> = elements.iter().map(|element| diagram.symbol(&element.id).and_then(Span::of)).collect();
        let directions = spans.iter().map(|span| span.as_ref().map_or(RIGHT, |span| span.frame.direction)).collect();
        let topology = Topology::of(&diagram.network);
        let mut layout = Self { diagram: diagram.clone(), topology, spans, directions, freedoms: Vec::new() };
        for group in layout.topology.groups() {
            let axes = layout.shared_axes(&group);
            for element in layout.topology.elements_of(&group).collect::<Vec<_>>() {
                layout.directions[element] = tidy(layout.drawn(element), &axes);
            }
            let freedoms: Vec<_> = group.iter().flat_map(|&node| layout.freedoms_of(node, &group, &axes)).collect();
            layout.freedoms.extend(freedoms);
        }
        layout.freedoms.sort_by_key(|freedom| freedom.node);
        Ok(layout)
    }

    /// How much a unit step of a freedom stretches an element, or the part of a force that acts on it.
    pub fn influence(&self, element: usize, freedom: &Freedom) -> f64 {
        let at = |end: usize| f64::from(self.topology.ends[element][end] == Some(freedom.node));
        let sign = if self.kind(element) == Kind::Force { at(0) } else { at(1) - at(0) };
        // Rounding makes parallel and square directions give exactly one and zero.
        sign * (self.directions[element].dot(freedom.direction) * 1e12).round() / 1e12
    }

    pub fn kind(&self, element: usize) -> Kind {
        self.diagram.network.elements[element].kind
    }

    /// The node's one direction of motion, unless it has two or none.
    pub fn track(&self, node: usize) -> Option<Vec2> {
        let mut freedoms = self.freedoms.iter().filter(|freedom| freedom.node == node);
        freedoms.next().filter(|_| freedoms.next().is_none()).map(|freedom| freedom.direction)
    }

    /// From tip to tip, which shows the direction better than a short body does.
    fn drawn(&self, element: usize) -> Vec2 {
        let whole = |span: &Span| Some(span.tip(1) - span.tip(0)).filter(|whole| whole.length() >= span.body);
        self.spans[element].as_ref().map_or(RIGHT, |span| whole(span).unwrap_or(span.frame.direction * span.body))
    }

    /// The axes of a group's springs and dampers, the weightiest first.
    fn shared_axes(&self, group: &[usize]) -> Vec<Vec2> {
        let links = self.topology.elements_of(group).filter(|&element| self.kind(element) != Kind::Force);
        let weight = |element| if self.kind(element) == Kind::Spring { SPRING_WEIGHT } else { 1.0 };
        let mut drawn: Vec<Vec2> = links.map(|element| self.drawn(element) * weight(element)).collect();
        drawn.sort_falling(|it| it.length());
        let mut sums: Vec<Vec2> = Vec::new();
        for vector in drawn {
            let nearest = sums.iter_mut().min_by(|a, b| apart(**a, vector).total_cmp(&apart(**b, vector)));
            match nearest.filter(|sum| apart(**sum, vector) < SAME_AXIS) {
                Some(sum) => *sum += vector * sum.dot(vector).signum(),
                None => sums.push(vector),
            }
        }
        sums.sort_falling(|it| it.length());
        let Some(main) = sums.first().map(|sum| Vec2::from_angle(snap(sum.angle(), FRAC_PI_2, LEVEL))) else {
            return Vec::new();
        };
        std::iter::once(main).chain(sums[1..].iter().map(|&sum| round_slant(sum, main))).collect()
    }

    fn freedoms_of(&self, node: usize, group: &[usize], axes: &[Vec2]) -> Vec<Freedom> {
        let directions = |kind, nodes: &[usize]| -> Vec<Vec2> {
            let elements = self.topology.elements_of(nodes).filter(|&element| self.kind(element) == kind);
            elements.map(|element| self.directions[element]).collect()
        };
        let kinds = [Kind::Spring, Kind::Damper, Kind::Force].map(|kind| directions(kind, &[node]));
        let Some(carriers) = kinds.iter().find(|directions| !directions.is_empty()) else { return Vec::new() };
        let carries = |axis: &Vec2| carriers.iter().any(|&carrier| parallel(carrier, *axis));
        let first = axes.iter().copied().find(carries).unwrap_or(carriers[0]);
        let crossed = |axis: Vec2| kinds[..2].iter().flatten().any(|&link| parallel(link, axis.turn_90()));
        // A slanted damper only slows a body that its springs guide, but one at a right angle means a second axis.
        let track = if carriers.iter().all(|&carrier| parallel(carrier, first)) && !crossed(first) {
            Some(first)
        } else {
            carriers.iter().copied().find(|&axis| !crossed(axis) && self.rests_on_floor(node, axis))
        };
        let id = &self.diagram.network.nodes[node].id;
        if let Some(axis) = track {
            let pushed = directions(Kind::Force, group).into_iter().find(|&force| parallel(force, axis));
            return vec![Freedom { id: id.clone(), letter: 'x', node, direction: pushed.unwrap_or(right_or_up(axis)) }];
        }
        let level =
            [first, first.turn_90()].into_iter().find(|&axis| apart(axis, RIGHT) < SQUARE).map_or(RIGHT, right_or_up);
        let freedom = |(letter, direction)| Freedom { id: format!("{id}.{letter}"), letter, node, direction };
        [('x', level), ('y', -level.turn_90())].map(freedom).to_vec()
    }

    fn rests_on_floor(&self, node: usize, axis: Vec2) -> bool {
        let Some(body) = self.diagram.symbol(&self.diagram.network.nodes[node].id) else { return false };
        let frame = Frame { origin: body.bounds.center(), direction: axis };
        let height = frame.extent(&outline(body)).height();
        let probes =
            FLOOR_DEPTHS.iter().flat_map(|depth| [-1.0, 1.0].map(|side| frame.world((0.0, side * depth * height))));
        let mut grounds = self.diagram.symbols.iter().filter(|symbol| symbol.kind == Kind::Ground).map(outline);
        grounds.any(|ground| !contains(&ground, frame.origin) && probes.clone().any(|probe| contains(&ground, probe)))
    }
}

fn check(diagram: &Diagram) -> Result<()> {
    diagram.check_scope()?;
    if let Some(problem) = problems(&diagram.network).into_iter().find(|problem| problem.blocking) {
        let refuse = if problem.code == "too-large" { Error::TooLarge } else { Error::InvalidArgument };
        return Err(refuse(problem.message));
    }
    for symbol in &diagram.symbols {
        let corners = super::geometry::corners(symbol.bounds);
        let mut points = corners
            .iter()
            .chain(&symbol.outline)
            .chain(symbol.axis.iter().flatten())
            .chain(symbol.leads.iter().flatten());
        if !points.all(|point| point.x.abs() <= 2.0 * MAX_COORDINATE && point.y.abs() <= 2.0 * MAX_COORDINATE) {
            return Err(Error::InvalidArgument(format!(
                "The symbol {} has a point that is not on the page.",
                symbol.id
            )));
        }
    }
    Ok(())
}

/// The angle between two lines, up to a right angle.
pub(super) fn apart(a: Vec2, b: Vec2) -> f64 {
    a.cross(b).abs().atan2(a.dot(b).abs())
}

/// Whether two tidied directions share an axis.
pub(super) fn parallel(a: Vec2, b: Vec2) -> bool {
    apart(a, b) < 1e-9
}

fn snap(angle: f64, step: f64, tolerance: f64) -> f64 {
    let round = (angle / step).round() * step;
    if (angle - round).abs() <= tolerance { round } else { angle }
}

fn round_slant(drawn: Vec2, main: Vec2) -> Vec2 {
    let slant = snap(drawn.angle() - main.angle(), FRAC_PI_2, SQUARE);
    Vec2::from_angle(main.angle() + snap(slant, 15.0 * DEGREE, ROUND))
}

/// The shared axis that a drawn direction means, with the same sense.
fn tidy(drawn: Vec2, axes: &[Vec2]) -> Vec2 {
    match axes.iter().min_by(|a, b| apart(**a, drawn).total_cmp(&apart(**b, drawn))) {
        Some(&axis) if apart(axis, drawn) < SAME_AXIS + LEVEL => axis * axis.dot(drawn).signum(),
        _ => round_slant(drawn, axes.first().copied().unwrap_or(RIGHT)),
    }
}

fn right_or_up(axis: Vec2) -> Vec2 {
    axis * if axis.x.abs() >= axis.y.abs() { axis.x.signum() } else { -axis.y.signum() }
}
