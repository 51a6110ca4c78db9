//! A diagram redrawn with textbook symbols, which move as the ink does. Each domain draws its own.

use kurbo::{Point, Vec2};
use serde::Serialize;
use tsify::Tsify;

use super::paths::{Paths, Pin};
use super::piece::Pieces;
use crate::geometry::Frame;
use crate::{Diagram, Domain, Kind, Name, Result, linkage, vibration};

// Sizes are in those of a typical symbol.
const LINE_WIDTH: f64 = 0.03;
const HATCH: f64 = 0.16;
pub(crate) const TYPE_SIZE: f64 = 0.34;
/// The most teeth of a spring or hatches of a wall, however long it is.
pub(crate) const MAX_MARKS: f64 = 60.0;

/// How to draw a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// An open line.
    Line,
    /// A thinner one, for hatching.
    Thin,
    /// Closed, with a light fill.
    Body,
    /// Closed, and filled with ink.
    Solid,
    /// Closed, and filled with the colour of the paper.
    Hollow,
    /// A light fill with no outline.
    Shade,
}

/// What a path of a schematic shows.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct PathInfo {
    /// The id of its part.
    pub part: String,
    /// What that part is.
    pub kind: Kind,
    /// How to draw it.
    pub style: Style,
}

/// The name of a part in a schematic.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Label {
    /// The id of its part.
    pub part: String,
    /// As in the equations.
    pub name: Name,
    /// The size of its type, in sketch units.
    pub size: f64,
}

/// A clean drawing that follows a pose.
#[derive(Debug, Clone)]
pub struct Schematic {
    /// The lines.
    pub paths: Paths,
    /// What each of them shows.
    pub info: Vec<PathInfo>,
    /// The names of the parts.
    pub labels: Vec<Label>,
    /// In sketch units.
    pub line_width: f64,
    label_pins: Vec<Pin>,
    /// The size of a typical symbol.
    pub(crate) unit: f64,
}

/// The id and kind of what is being drawn.
pub(crate) type Part<'a> = (&'a str, Kind);

impl Schematic {
    /// Redraws a diagram that can run, with each part where it was drawn.
    pub fn new(diagram: &Diagram) -> Result<Self> {
        let mut schematic = match diagram.domain {
            Domain::Vibration => vibration::motion::redraw(diagram),
            Domain::Linkage => linkage::motion::redraw(diagram),
            Domain::Circuit => crate::circuit::picture::redraw(diagram),
        }?;
        schematic.labels.iter_mut().for_each(|label| label.name = diagram.network.name_of(&label.part));
        Ok(schematic)
    }

    pub(crate) fn blank(pieces: Pieces, unit: f64) -> Self {
        let (paths, line_width) = (Paths::new(pieces), LINE_WIDTH * unit);
        Self { paths, info: Vec::new(), labels: Vec::new(), line_width, label_pins: Vec::new(), unit }
    }

    /// The centre of each label at a pose.
    pub fn labels_at(&self, pose: &[Vec2]) -> Result<Vec<Point>> {
        self.paths.place(&self.label_pins, pose)
    }

    pub(crate) fn draw(&mut self, part: Part, style: Style, piece: usize, points: impl IntoIterator<Item = Point>) {
        self.draw_pins(part, style, points.into_iter().map(|point| Pin::new(point, piece)));
    }

    pub(crate) fn draw_pins(&mut self, (id, kind): Part, style: Style, pins: impl IntoIterator<Item = Pin>) {
        self.paths.push(pins);
        self.info.push(PathInfo { part: id.into(), kind, style });
    }

    pub(crate) fn label(&mut self, (id, kind): Part, pin: Pin, size: f64) {
        self.labels.push(Label { part: id.into(), name: Name::of(kind, id), size });
        self.label_pins.push(pin);
    }

    /// A hatched face of the ground. The frame's direction points into it, and the span runs across that.
    pub(crate) fn wall(&mut self, id: &str, piece: usize, frame: Frame, (from, to): (f64, f64)) {
        let (part, hatch) = ((id, Kind::Ground), HATCH * self.unit);
        self.draw(part, Style::Line, piece, [(0.0, from), (0.0, to)].map(|it| frame.world(it)));
        let count = ((to - from) / hatch).round().clamp(1.0, MAX_MARKS);
        for along in (0..count as usize).map(|mark| from + (to - from) * mark as f64 / count) {
            self.draw(part, Style::Thin, piece, [(0.0, along), (hatch, along + hatch)].map(|it| frame.world(it)));
        }
    }
}

pub(crate) fn circle(centre: Point, radius: f64) -> [Point; 24] {
    std::array::from_fn(|step| centre + Vec2::from_angle(step as f64 / 24.0 * std::f64::consts::TAU) * radius)
}
