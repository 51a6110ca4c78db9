//! A diagram's [`Schematic`] on white paper, with its values listed under it.

mod raster;
mod svg;
mod writing;

use kurbo::{BezPath, Point, Rect, Shape, Vec2};

use self::writing::Writing;
use super::quantity::Quantity;
use crate::geometry::{Frame, corners};
use crate::motion::{Schematic, Style};
use crate::{Diagram, Error, Result};

type Color = [u8; 3];

const PAPER: Color = [255, 255, 255];
const INK: Color = [30, 39, 38];
/// For assumed values. Its contrast with the paper is 5.5:1.
const GREY_INK: Color = [96, 107, 105];
/// The width of the lines in an SVG, in pixels, which sets the picture's size.
const LINE_WIDTH: f64 = 2.0;
/// The width of hatching, as a share of that.
const THIN: f64 = 0.55;
// In pixels too.
const MARGIN: f64 = 16.0;
const LIST_TYPE_SIZE: f64 = 20.0;
const LIST_LEADING: f64 = 30.0;
const LIST_GAP: f64 = 28.0;
const LOAD_GAP: f64 = 8.0;
const LOAD_LENGTH: f64 = 60.0;
const LOAD_HEAD_LENGTH: f64 = 14.0;

/// What a picture shows besides the diagram.
pub(crate) struct Annotations {
    /// Listed under the drawing, with the assumed ones last and in grey.
    pub quantities: Vec<Quantity>,
    pub loads: Vec<LoadArrow>,
}

/// A force on a joint.
pub(crate) struct LoadArrow {
    /// In the sketch's coordinates.
    pub joint: Point,
    /// A unit vector.
    pub direction: Vec2,
    pub assumed: bool,
}

struct Mark {
    path: BezPath,
    fill: Option<Color>,
    /// The width of its outline, if it has one.
    line: Option<f64>,
}

pub(crate) struct Picture {
    title: String,
    marks: Vec<Mark>,
    writings: Vec<Writing>,
    /// All of the paper.
    page: Rect,
}

impl Picture {
    /// Draws a diagram with its nodes offset as in `pose`, or where they were drawn.
    pub fn new(diagram: &Diagram, pose: Option<Vec<Vec2>>, annotations: &Annotations, title: &str) -> Result<Self> {
        let pose = pose.unwrap_or_else(|| vec![Vec2::ZERO; diagram.network.nodes.len()]);
        let schematic = Schematic::new(diagram)?;
        let scale = LINE_WIDTH / schematic.line_width;
        let scaled = |point: Point| Point::ZERO.lerp(point, scale);
        let points: Vec<Point> = schematic.paths.at(&pose)?.into_iter().map(scaled).collect();
        let paths = schematic.paths.starts().windows(2).map(|ends| &points[ends[0] as usize..ends[1] as usize]);
        let drawn = paths.zip(&schematic.info).filter(|(path, _)| path.len() > 1);
        let mut marks: Vec<Mark> = drawn.map(|(path, info)| mark(path, info.style)).collect();
        marks.extend(annotations.loads.iter().flat_map(|load| draw_load(scaled(load.joint), load)));
        let labels = schematic.labels.iter().zip(schematic.labels_at(&pose)?);
        let mut writings: Vec<Writing> =
            labels.map(|(label, centre)| Writing::name(&label.name, label.size * scale).at(scaled(centre))).collect();
        for load in &annotations.loads {
            writings.iter_mut().for_each(|name| move_off_arrow(name, scaled(load.joint), load.direction));
        }
        let boxes = marks.iter().map(|mark| mark.path.bounding_box()).chain(writings.iter().map(Writing::bounds));
        let drawing = boxes.reduce(|a, b| a.union(b)).filter(Rect::is_finite).ok_or_else(|| {
            Error::InvalidArgument("this diagram has no symbols, so nothing says where to draw its parts".into())
        })?;
        writings.extend(lay_out_quantities(&annotations.quantities, drawing));
        let page = writings.iter().map(Writing::bounds).fold(drawing, |a, b| a.union(b));
        Ok(Self { title: title.into(), marks, writings, page: page.inflate(MARGIN, MARGIN).expand() })
    }
}

fn mark(points: &[Point], style: Style) -> Mark {
    let (fill, line) = match style {
        Style::Line => (None, Some(LINE_WIDTH)),
        Style::Thin => (None, Some(THIN * LINE_WIDTH)),
        Style::Body => (Some([226, 231, 230]), Some(LINE_WIDTH)),
        Style::Solid => (Some(INK), Some(LINE_WIDTH)),
        Style::Hollow => (Some(PAPER), Some(LINE_WIDTH)),
        Style::Shade => (Some([238, 241, 240]), None),
    };
    let mut path = BezPath::new();
    path.move_to(points[0]);
    points[1..].iter().for_each(|&point| path.line_to(point));
    if fill.is_some() {
        path.close_path();
    }
    Mark { path, fill, line }
}

/// An arrow that starts beside `joint`, which is in the picture's coordinates.
fn draw_load(joint: Point, load: &LoadArrow) -> [Mark; 2] {
    let frame = Frame { origin: joint, direction: load.direction };
    let (tip, neck) = (LOAD_GAP + LOAD_LENGTH, LOAD_GAP + LOAD_LENGTH - LOAD_HEAD_LENGTH);
    let shaft = [(LOAD_GAP, 0.0), (neck, 0.0)].map(|point| frame.world(point));
    let head = [(tip, 0.0), (neck, LOAD_HEAD_LENGTH / 3.0), (neck, -LOAD_HEAD_LENGTH / 3.0)];
    let (shaft_style, head_style) =
        if load.assumed { (Style::Thin, Style::Hollow) } else { (Style::Line, Style::Solid) };
    [mark(&shaft, shaft_style), mark(&head.map(|point| frame.world(point)), head_style)]
}

/// Shifts `name` sideways if the arrow of a load would cross it.
fn move_off_arrow(name: &mut Writing, joint: Point, direction: Vec2) {
    let extent = Frame { origin: joint, direction }.extent(&corners(name.bounds())).inset(LOAD_GAP / 2.0);
    if extent.overlaps(Rect::new(LOAD_GAP, 0.0, LOAD_GAP + LOAD_LENGTH, 0.0)) {
        name.anchor -= direction.turn_90() * if extent.center().y < 0.0 { extent.y1 } else { extent.y0 };
    }
}

/// The values in centred rows under the drawing, each row no wider than it. The assumed ones start a row of their own.
fn lay_out_quantities(quantities: &[Quantity], drawing: Rect) -> Vec<Writing> {
    let width = |row: &[Writing]| row.iter().map(|it| it.width() + LIST_GAP).sum::<f64>();
    let mut rows: Vec<Vec<Writing>> = Vec::new();
    for is_assumed in [false, true] {
        let first_row = rows.len();
        for (index, quantity) in quantities.iter().filter(|quantity| quantity.assumed == is_assumed).enumerate() {
            let prefix = if is_assumed && index == 0 { "Assumed:  " } else { "" };
            let writing = Writing::equation(prefix, quantity, LIST_TYPE_SIZE);
            match rows[first_row..].last_mut().filter(|row| width(row) + writing.width() <= drawing.width()) {
                Some(row) => row.push(writing),
                None => rows.push(vec![writing]),
            }
        }
    }
    let mut positioned = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let y = drawing.y1 + f64::from(number) * LIST_LEADING;
        let mut left = drawing.center().x - width(&row) / 2.0;
        for writing in row {
            let cell_width = writing.width() + LIST_GAP;
            positioned.push(writing.at(Point::new(left + cell_width / 2.0, y)));
            left += cell_width;
        }
    }
    positioned
}
