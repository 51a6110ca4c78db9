//! A linkage's joints and bars, measured in lengths of its typical bar so that one set of tolerances serves all.

use kurbo::{Point, Vec2};

use super::constraint::{Constraint, Vector, at, vector};
use super::problems::problems;
use super::system::{Give, System};
use crate::photo::Homography;
use crate::statistics::median;
use crate::{Diagram, Error, Kind, Result};

#[derive(Debug, Clone)]
pub(super) struct Joint {
    pub id: String,
    pub kind: Kind,
    /// A slider's direction, as a unit vector.
    pub guide: Option<Vec2>,
    /// False for a fixed pin, and for a joint that no bars join to a support.
    pub moves: bool,
    /// As written, in kg.
    pub mass: Option<f64>,
}

/// A bar, or the stretch of ground between two fixed pins.
#[derive(Debug, Clone)]
pub(super) struct Bar {
    pub id: String,
    pub ends: [usize; 2],
    /// As written, in metres.
    pub length: Option<f64>,
}

#[derive(Debug, Clone)]
pub(super) struct Skeleton {
    /// In the order of the network's nodes.
    pub joints: Vec<Joint>,
    /// In the order of its elements.
    pub bars: Vec<Bar>,
    pub places: Vector,
    /// The length of the typical bar, in sketch units.
    pub unit: f64,
    origin: Point,
    /// From the sketch to the coordinates that `origin` and `unit` are measured in, and back.
    to_page: Homography,
    to_sketch: Homography,
}

impl Skeleton {
    /// Refuses a diagram that has a blocking problem.
    pub fn of(diagram: &Diagram) -> Result<Self> {
        diagram.check_scope()?;
        match problems(diagram).into_iter().find(|problem| problem.blocking) {
            Some(problem) => Err(Error::InvalidArgument(problem.message)),
            None => Ok(Self::unchecked(diagram)),
        }
    }

    /// Like [`Self::of`], but measured on the flat, upright page, where y is the direction of gravity.
    pub fn on_page(diagram: &Diagram) -> Result<Self> {
        let to_page = diagram.to_page.unwrap_or(Homography::IDENTITY);
        Ok(Self { to_page, to_sketch: to_page.invert(), ..Self::of(&diagram.to_page_coordinates())? })
    }

    /// For a diagram that is well formed, but may not be able to run.
    pub fn unchecked(diagram: &Diagram) -> Self {
        let (nodes, elements) = (&diagram.network.nodes, &diagram.network.elements);
        let pins: Vec<Point> = nodes.iter().filter_map(|node| diagram.symbol(&node.id)?.pin).collect();
        let joints = nodes.iter().map(|node| {
            let axis = diagram.symbol(&node.id).and_then(|it| it.axis).filter(|_| node.kind == Kind::Slider);
            let guide = axis.map(|[from, to]| (to - from).normalize());
            Joint { id: node.id.clone(), kind: node.kind, guide, moves: false, mass: node.value }
        });
        let index = |id: &String| nodes.iter().position(|node| node.id == *id).unwrap_or_default();
        let bars: Vec<Bar> = (elements.iter())
            .map(|it| Bar { id: it.id.clone(), ends: [0, 1].map(|end| index(&it.nodes[end])), length: it.value })
            .collect();
        let lengths = bars.iter().map(|bar| pins[bar.ends[0]].distance(pins[bar.ends[1]]));
        let (origin, unit) = (pins[0], median(lengths.filter(|length| length.is_normal())).unwrap_or(1.0));
        let places = vector(pins.iter().map(|&pin| (pin - origin) / unit));
        let (to_page, to_sketch) = (Homography::IDENTITY, Homography::IDENTITY);
        let mut skeleton = Self { joints: joints.collect(), bars, places, unit, origin, to_page, to_sketch };
        skeleton.free_supported_joints();
        skeleton
    }

    pub fn place(&self, joint: usize) -> Vec2 {
        at(&self.places, joint)
    }

    /// From the first joint to the second.
    pub fn span(&self, [from, to]: [usize; 2]) -> Vec2 {
        self.place(to) - self.place(from)
    }

    pub fn length(&self, ends: [usize; 2]) -> f64 {
        self.span(ends).length()
    }

    pub fn longest(&self) -> f64 {
        self.bars.iter().map(|bar| self.length(bar.ends)).fold(0.0, f64::max)
    }

    /// Where a joint is in the sketch.
    pub fn pin(&self, joint: usize) -> Point {
        self.in_sketch(self.place(joint))
    }

    pub fn in_sketch(&self, place: Vec2) -> Point {
        self.to_sketch.map_point(self.origin + place * self.unit)
    }

    pub fn place_of(&self, point: Point) -> Vec2 {
        (self.to_page.map_point(point) - self.origin) / self.unit
    }

    pub fn joint(&self, id: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.id == id)
    }

    pub fn bar(&self, id: &str) -> Option<&Bar> {
        self.bars.iter().find(|bar| bar.id == id)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> + Clone {
        (0..self.joints.len()).filter(move |&joint| self.joints[joint].kind == kind)
    }

    pub fn moving(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.joints.len()).filter(|&joint| self.joints[joint].moves)
    }

    /// The bars with an end that moves. The others are part of the frame.
    pub fn links(&self) -> impl Iterator<Item = &Bar> + Clone {
        self.bars.iter().filter(|bar| bar.ends.iter().any(|&end| self.joints[end].moves))
    }

    /// The far end of each link at a joint.
    pub fn neighbours(&self, joint: usize) -> impl Iterator<Item = usize> + Clone {
        self.links().filter_map(move |bar| Some(bar.ends[1 - bar.ends.iter().position(|&end| end == joint)?]))
    }

    /// The ground from each fixed pin to the next, where no bar is drawn.
    pub fn frame(&self) -> Vec<Bar> {
        let pins = self.of_kind(Kind::Ground).filter(|&pin| self.neighbours(pin).next().is_some());
        let drawn = |[a, b]: [usize; 2]| self.bars.iter().any(|bar| bar.ends == [a, b] || bar.ends == [b, a]);
        let pairs = pins.clone().zip(pins.skip(1)).map(<[usize; 2]>::from);
        let id = |[a, b]: [usize; 2]| format!("{}-{}", self.joints[a].id, self.joints[b].id);
        let open = pairs.filter(|&ends| !drawn(ends) && self.length(ends).is_normal());
        open.map(|ends| Bar { id: id(ends), ends, length: None }).collect()
    }

    /// Whether some bars form a loop, through the ground or not. Pendulums have none.
    pub fn has_loop(&self) -> bool {
        let guides = self.moving().filter(|&joint| self.joints[joint].guide.is_some());
        self.links().count() + guides.count() > self.moving().count()
    }

    /// The equations that keep each link's length, in the order of [`Self::links`].
    pub fn system(&self) -> System {
        let give = self.joints.iter().map(|joint| match (joint.moves, joint.guide) {
            (false, _) => Give::FIXED,
            (true, Some(guide)) => Give::along(guide),
            (true, None) => Give::FREE,
        });
        let lengths = self.links().map(|bar| Constraint::length(bar.ends, self.length(bar.ends)));
        System { constraints: lengths.collect(), give: give.collect() }
    }

    fn free_supported_joints(&mut self) {
        let mut reached: Vec<usize> = self.of_kind(Kind::Ground).chain(self.of_kind(Kind::Slider)).collect();
        while let Some(joint) = reached.pop() {
            for end in self.bars.iter().filter(|bar| bar.ends.contains(&joint)).flat_map(|bar| bar.ends) {
                if self.joints[end].kind != Kind::Ground && !std::mem::replace(&mut self.joints[end].moves, true) {
                    reached.push(end);
                }
            }
        }
    }
}
