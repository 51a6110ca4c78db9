//! Tells a cell from a capacitor by measuring its plates, whose lengths the detector judges poorly.

use kurbo::{Point, Vec2};

use crate::figure::Figure;
use crate::ink::{Frame, Ink};
use crate::{Kind, Symbol};

/// The symbol is measured in a view of this side, where the detector's word for its width is this many pixels.
const SIDE: u32 = 96;
const WIDTH: f64 = 36.0;
/// In pixels: how far past the ends of the axis a plate may lie, and the shortest that is more than the wire.
const BEYOND: f64 = 5.0;
const SHORTEST: usize = 9;
/// In half widths: a longer symbol is a ring, or several cells.
const LONGEST: f64 = 1.6;
/// Ink is at least this share of the strongest in view.
const INKED: f64 = 0.45;
/// A short plate of this share of the long one makes a cell: surely, or in doubt. Each with the score that it gives.
const CELLS: [(f64, f64); 2] = [(0.55, 0.9), (0.64, 0.7)];

/// Makes a battery of each pair of unequal plates, with its plus at the longer.
pub fn measure(figure: &mut Figure, ink: &Ink) {
    for part in &mut figure.parts {
        let symbol = &mut part.symbol;
        let is_either = |kind: &Kind| matches!(kind, Kind::Capacitor | Kind::VoltageSource);
        if !is_either(&symbol.kind) || !symbol.alternatives.iter().any(is_either) {
            continue;
        }
        let Some(&[first, second]) = plates(symbol, ink).as_deref() else { continue };
        let share = first.min(second) as f64 / first.max(second) as f64;
        let Some((_, score)) = CELLS.into_iter().find(|cell| share <= cell.0) else { continue };
        symbol.alternatives.retain(|kind| !is_either(kind));
        symbol.alternatives.insert(0, Kind::Capacitor);
        (symbol.kind, symbol.score) = (Kind::VoltageSource, score);
        if second > first {
            part.reverse();
        }
    }
}

/// The length of each line across a symbol's axis, in order along it.
fn plates(symbol: &Symbol, ink: &Ink) -> Option<Vec<usize>> {
    let [from, to] = symbol.axis?;
    let along = (to - from).normalize();
    let half_width = symbol.outline.iter().map(|&corner| (corner - from).cross(along).abs()).reduce(f64::max)?;
    if from.distance(to) > LONGEST * half_width {
        return None;
    }
    let frame = Frame::around(from.midpoint(to), WIDTH / (2.0 * half_width), SIDE, SIDE);
    let view = ink.view(&frame);
    let least = INKED * f64::from(*view.iter().max()?);
    let strength = |point: Point| view.get_pixel_checked(point.x as u32, point.y as u32).map_or(0, |pixel| pixel[0]);
    let is_inked = |point: &Point| f64::from(strength(*point)) > least;
    // A plate may lean or curve, so each step takes the strongest ink ahead.
    let reach = |start: Point, way: Vec2| {
        let step = |&at: &Point| {
            [-1.0, 1.0, 0.0].map(|aside| at + way + along * aside).into_iter().max_by_key(|&it| strength(it))
        };
        std::iter::successors(Some(start), step).take(SIDE as usize / 2).take_while(is_inked).count()
    };
    let start = frame.to_pixels() * from - along * BEYOND;
    let steps = (from.distance(to) * frame.scale + 2.0 * BEYOND).min(SIDE.into()) as u32;
    let across = |step: u32| [1.0, -1.0].map(|side| reach(start + along * f64::from(step), along.turn_90() * side));
    let lengths: Vec<usize> = (0..=steps).map(|step| across(step).iter().sum()).collect();
    Some(lengths.split(|&length| length < SHORTEST).filter_map(|plate| plate.iter().copied().max()).collect())
}
