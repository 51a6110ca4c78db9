//! The ink around a tap, which gives the extent of a part that was missed. Lengths are in pixels of the patch.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use image::{GrayImage, Luma};
use imageproc::distance_transform::Norm;
use imageproc::morphology::dilate;
use imageproc::region_labelling::{Connectivity, connected_components};
use kurbo::{Point, Rect, Vec2};

use super::place::{gap, heart, least};
use crate::Symbol;
use crate::detect::{Class, Region};
use crate::geometry::{Frame, contains};
use crate::ink::{self, Ink};

/// The length of a typical element, and the side of the patch.
const UNIT: f64 = 56.0;
const SIDE: u32 = 400;
/// A view is this dark where there is ink, of 255: faint pencil too, but not ruling.
const INKED: u8 = 70;
/// Ink this near a known symbol is that symbol's.
const CLAIMED: f64 = 1.5;
/// A tap is this near to what it means.
const AIM: f64 = 0.4 * UNIT;
/// An element's ink lies within this distance of its axis, and a plain line's within this.
const HALF_WIDTH: f64 = 0.3 * UNIT;
const LINE_WOBBLE: f64 = 0.07 * UNIT;
/// A line goes on across a gap this long, such as the one in a capacitor.
const GAP: f64 = 0.3 * UNIT;
const DIRECTIONS: u32 = 24;
/// A box's corners may fail to meet by twice this.
const LEAK: u8 = 3;
/// Paper that is enclosed but narrower than this is the inside of a letter.
const LEAST_BODY: f64 = 0.2 * UNIT;
/// A line is drawn if this share of it is inked.
const WHOLE: f64 = 0.85;

pub(super) struct Patch {
    frame: ink::Frame,
    ink: GrayImage,
    /// The ink that belongs to no known symbol.
    spare: Vec<Point>,
    /// The hearts of the known symbols.
    known: Vec<Point>,
}

/// A straight stretch of ink, in the sketch.
pub(super) struct Stretch {
    pub ends: [Point; 2],
    /// The ends of its wide part, in the same order.
    pub body: [Point; 2],
    /// Half the width of that part.
    pub radius: f64,
}

const CENTRE: Point = Point::new(SIDE as f64 / 2.0, SIDE as f64 / 2.0);

impl Patch {
    pub fn around<'a>(ink: &Ink, tap: Point, unit: f64, symbols: impl Iterator<Item = &'a Symbol>) -> Self {
        let frame = ink::Frame::around(tap, UNIT / unit, SIDE, SIDE);
        let mut ink = ink.view(&frame);
        ink.iter_mut().for_each(|pixel| *pixel = if *pixel >= INKED { u8::MAX } else { 0 });
        let near: Vec<&Symbol> = symbols.filter(|symbol| symbol.bounds.overlaps(frame.region())).collect();
        let margin = CLAIMED / frame.scale;
        let is_claimed = |point: Point| {
            near.iter().any(|it| it.bounds.inflate(margin, margin).contains(point) && gap(it, point) <= margin)
        };
        let spare = cells(&ink, |value| value > 0).filter(|&cell| !is_claimed(frame.to_sketch() * cell)).collect();
        let known = near.iter().map(|symbol| frame.to_pixels() * heart(symbol)).collect();
        Self { frame, ink, spare, known }
    }

    /// The longest straight stretch of spare ink through the tap.
    pub fn stretch(&self) -> Option<Stretch> {
        let near: Vec<Point> = self.spare.iter().copied().filter(|point| point.distance(CENTRE) <= AIM).collect();
        let origin = mean(&near)?;
        let angles = (0..DIRECTIONS).map(|step| PI * f64::from(step) / f64::from(DIRECTIONS));
        let frames = angles.map(|angle| Frame { origin, direction: Vec2::from_angle(angle) });
        // Leads give the direction, since a body is often as wide as it is long.
        let length = |frame: Frame, width: f64| run(self.columns(frame, width)).len() as f64;
        let rough = least(frames.map(|it| (it, -length(it, HALF_WIDTH) - length(it, 2.0 * LINE_WOBBLE))), 0.0)?;
        let frame = fitted(rough, &run(self.columns(rough, HALF_WIDTH)))?;
        let whole = run(self.columns(frame, HALF_WIDTH));
        let wide = run(whole.iter().copied().filter(|column| column.height() > 2.0 * LINE_WOBBLE).collect());
        let span = |columns: &[Rect]| columns.iter().copied().reduce(|a, b| a.union(b));
        let whole = span(&whole)?;
        let middle = Rect::from_center_size(whole.center(), (0.6 * whole.width().min(UNIT), 2.0 * LINE_WOBBLE));
        let body = span(&wide).filter(|body| body.width() > LINE_WOBBLE && body.x0 < AIM && body.x1 > -AIM);
        let body = body.unwrap_or(middle);
        let ends = |area: Rect| [area.x0, area.x1].map(|x| self.frame.to_sketch() * frame.world((x, 0.0)));
        let radius = (body.y0.abs().max(body.y1.abs()) + CLAIMED) / self.frame.scale;
        Some(Stretch { ends: ends(whole), body: ends(body), radius })
    }

    /// For each step along a frame's axis, the box of the spare ink beside it.
    fn columns(&self, frame: Frame, half_width: f64) -> Vec<Rect> {
        let mut columns: BTreeMap<i32, Rect> = BTreeMap::new();
        for local in self.spare.iter().map(|&point| frame.local(point)).filter(|local| local.y.abs() <= half_width) {
            let x = (local.x / 2.0).floor();
            let cell = Rect::new(2.0 * x, local.y, 2.0 * x + 2.0, local.y);
            columns.entry(x as i32).and_modify(|column| *column = column.union(cell)).or_insert(cell);
        }
        columns.into_values().collect()
    }

    /// The outline of the box that the tap is in or on, or else of the blot of spare ink there.
    pub fn body(&self) -> Option<Vec<Point>> {
        let mut paper = dilate(&self.ink, Norm::LInf, LEAK);
        image::imageops::invert(&mut paper);
        let margin = f64::from(LEAK) + 2.0 * CLAIMED;
        let inner = Rect::new(1.0, 1.0, f64::from(SIDE) - 1.0, f64::from(SIDE) - 1.0);
        let rooms = components(&paper).filter_map(|room| {
            let (bounds, hull) = (room.bounds(), room.hull());
            let is_box = inner.contains_rect(bounds) && bounds.size().min_side() >= LEAST_BODY - margin;
            // Two elements side by side enclose paper too.
            let hull = grown(&hull, bounds, margin);
            let is_free = || !self.known.iter().any(|&known| contains(&grown(&hull, bounds, margin), known));
            (is_box && contains(&hull, CENTRE) && is_free()).then(|| (hull.clone(), -bounds.area()))
        });
        let outline = least(rooms, 0.0).or_else(|| self.blot())?;
        Some(outline.into_iter().map(|point| self.frame.to_sketch() * point).collect())
    }

    fn blot(&self) -> Option<Vec<Point>> {
        let mut spare = GrayImage::new(SIDE, SIDE);
        self.spare.iter().for_each(|point| spare[(point.x as u32, point.y as u32)] = Luma([u8::MAX]));
        let blots = components(&dilate(&spare, Norm::LInf, LEAK)).map(|blot| (blot.hull(), blot.bounds().area()));
        // The largest around the tap, since a name may be written inside.
        least(blots.filter(|(hull, _)| contains(hull, CENTRE)).map(|(hull, area)| (hull, -area)), 0.0)
    }

    /// Whether spare ink runs straight from one point of the sketch to another, but for the symbols at them.
    pub fn is_drawn(&self, from: Point, to: Point) -> bool {
        let [from, to] = [from, to].map(|point| self.frame.to_pixels() * point);
        let (length, frame) = (from.distance(to), Frame { origin: from, direction: (to - from).normalize() });
        let middle = 0.2 * length..0.8 * length;
        let inked = self.columns(frame, LINE_WOBBLE).into_iter().filter(|column| middle.contains(&column.center().x));
        length > GAP && inked.map(|column| column.width()).sum::<f64>() >= WHOLE * (middle.end - middle.start)
    }
}

fn cells(image: &GrayImage, wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = Point> {
    let pixels = image.enumerate_pixels().filter(move |(_, _, pixel)| wanted(pixel[0]));
    pixels.map(|(x, y, _)| Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5))
}

fn components(mask: &GrayImage) -> impl Iterator<Item = Region> + use<> {
    let labels = connected_components(mask, Connectivity::Four, Luma([0]));
    let mut found: BTreeMap<u32, Vec<Point>> = BTreeMap::new();
    for cell in cells(mask, |value| value > 0) {
        found.entry(labels[(cell.x as u32, cell.y as u32)][0]).or_default().push(cell);
    }
    found.into_values().map(|cells| Region { class: Class::Mass, cells })
}

/// A polygon stretched so that its box is `margin` larger on every side.
fn grown(polygon: &[Point], bounds: Rect, margin: f64) -> Vec<Point> {
    let (centre, [x, y]) = (bounds.center(), [bounds.width(), bounds.height()].map(|side| 1.0 + 2.0 * margin / side));
    polygon.iter().map(|&point| centre + Vec2::new((point - centre).x * x, (point - centre).y * y)).collect()
}

fn mean(points: &[Point]) -> Option<Point> {
    let sum: Vec2 = points.iter().map(|point| point.to_vec2()).sum();
    (!points.is_empty()).then(|| (sum / points.len() as f64).to_point())
}

/// The columns that follow on from the one nearest to the origin with no long gap.
fn run(columns: Vec<Rect>) -> Vec<Rect> {
    let runs = columns.chunk_by(|a, b| b.x0 - a.x1 <= GAP);
    let from_origin = |run: &[Rect]| run[0].x0.max(-run[run.len() - 1].x1);
    least(runs.map(|run| (run.to_vec(), from_origin(run))), f64::INFINITY).unwrap_or_default()
}

/// A frame turned and shifted onto the least-squares line through the middles of some of its columns.
fn fitted(frame: Frame, columns: &[Rect]) -> Option<Frame> {
    let middles: Vec<Point> = columns.iter().map(Rect::center).collect();
    let centre = mean(&middles)?;
    let moments: Vec2 = middles.iter().map(|&middle| (middle - centre) * (middle.x - centre.x)).sum();
    let slope = if moments.x > 0.0 { moments.y / moments.x } else { 0.0 };
    let origin = frame.world((0.0, centre.y - slope * centre.x));
    Some(Frame { origin, direction: (frame.direction + frame.direction.turn_90() * slope).normalize() })
}
