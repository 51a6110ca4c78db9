//! Lines and arrows between symbols.

use std::collections::HashSet;

use kurbo::{Point, Rect, Vec2};

use crate::dice::{between, chance, jitter, noise, one_of, pick, size};
use crate::scene::Scene;
use crate::shape::{Axis, Path, round_corners, subdivide};

const SIDES: [Vec2; 4] = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0), Vec2::new(0.0, -1.0)];

/// A symbol as it was drawn.
pub struct Placed {
    pub bounds: Rect,
    pub ink: Path,
}

impl Placed {
    /// Where a line that comes from one side meets the ink, give or take a slip. `spread` moves it off the middle.
    fn port(&self, side: Vec2, spread: f64) -> Point {
        let across = side.turn_90();
        let width = across.dot(self.bounds.size().to_vec2()).abs();
        let aim = self.bounds.center() + across * width * (noise(0.05) + between(-spread, spread));
        let merit = |point: &Point| side.dot(*point - aim) - 8.0 * (across.dot(*point - aim).abs() - 2.0).max(0.0);
        let met = self.ink.iter().copied().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(aim);
        met + side * if chance(0.12) { between(2.0, 12.0) } else { noise(one_of(&[0.5, 1.0, 3.0])) }
    }
}

/// A way from one symbol to another that runs through none, if a few tries find one.
pub fn between_symbols(from: &Placed, to: &Placed, all: &[Placed], spread: f64) -> Option<Path> {
    let offset = to.bounds.center() - from.bounds.center();
    let attempt = || {
        let (out, back) = (facing(offset), facing(-offset));
        route((from.port(out, spread / 3.0), out), (to.port(back, spread), back))
    };
    std::iter::repeat_with(attempt).take(4).find(|path| is_clear(path, all))
}

/// A way to a symbol from a point on another line, or from nowhere.
pub fn branch(lines: &[Path], to: &Placed, all: &[Placed], spread: f64) -> Option<Path> {
    let attempt = || {
        let start = if lines.is_empty() || chance(0.25) {
            to.bounds.center() + one_of(&SIDES) * size(40.0, 200.0) + jitter(5.0)
        } else {
            one_of(&subdivide(pick::<Path>(lines), 5.0))
        };
        let offset = to.bounds.center() - start;
        let back = facing(-offset);
        route((start, facing(offset)), (to.port(back, spread), back))
    };
    std::iter::repeat_with(attempt)
        .take(4)
        .find(|path| path[0].distance(path[path.len() - 1]) < 220.0 && is_clear(path, all))
}

/// Mostly the side that looks along `offset`.
fn facing(offset: Vec2) -> Vec2 {
    let blurred = offset.normalize() + jitter(one_of(&[0.1, 0.5, 1.0]));
    SIDES.into_iter().max_by(|a, b| a.dot(blurred).total_cmp(&b.dot(blurred))).unwrap_or(SIDES[0])
}

/// Each end is a point and the direction in which the line leaves it.
fn route((start, out): (Point, Vec2), (end, back): (Point, Vec2)) -> Path {
    let (ahead, aside) = (out.dot(end - start), out.cross(end - start).abs());
    let path = match out.dot(back).round() as i32 {
        -1 if aside < 0.25 * ahead || chance(0.2) => return vec![start, end],
        -1 => {
            let share = between(0.25, 0.75);
            vec![start, start + out * ahead * share, end + back * ahead * (1.0 - share), end]
        }
        0 if ahead > 8.0 && back.dot(start - end) > 8.0 => vec![start, start + out * ahead, end],
        0 => {
            let (first, last) = (start + out * size(12.0, 70.0), end + back * size(10.0, 30.0));
            vec![start, first, first + back * back.dot(last - first), last, end]
        }
        _ => {
            let reach = ahead.max(0.0) + size(14.0, 70.0);
            vec![start, start + out * reach, end + out * (reach - ahead), end]
        }
    };
    if chance(0.25) { round_corners(&path, between(0.03, 0.25)) } else { path }
}

/// Only its ends may lie within symbols' boxes.
pub fn is_clear(path: &[Point], all: &[Placed]) -> bool {
    let (start, end) = (path[0], path[path.len() - 1]);
    let mut middle = subdivide(path, 3.0).into_iter().filter(|p| p.distance(start).min(p.distance(end)) > 10.0);
    start.distance(end) > 8.0 && !middle.any(|point| all.iter().any(|it| it.bounds.contains(point)))
}

/// Takes the cells of a line, unless it would run along others: people let lines cross, but not overlap.
pub fn claim(taken: &mut HashSet<(i32, i32)>, path: &[Point]) -> bool {
    const CELL: f64 = 8.0;
    let cell = |point: Point| ((point.x / CELL).floor() as i32, (point.y / CELL).floor() as i32);
    let cells: HashSet<_> = subdivide(path, 3.0).into_iter().map(cell).collect();
    let is_free = cells.intersection(taken).count() <= (cells.len() / 3).min(3);
    if is_free {
        taken.extend(cells);
    }
    is_free
}

#[derive(Clone, Copy)]
pub enum Head {
    Open,
    /// Two strokes.
    Barbs,
    Closed,
    Solid,
}

/// Draws an arrow's head. `back` leads from its tip along its line.
pub fn head(scene: &mut Scene, back: Axis, length: f64, head: Head) {
    let (stray, spread) = (scene.writer.slop.min(1.2), between(0.3, 0.8));
    let barb = |side: f64| (length * noise(0.25 * stray).exp(), side * length * spread * noise(0.3 * stray).exp());
    let points = back.path(&[barb(-1.0), (noise(1.5 * stray), noise(0.08 * length * stray)), barb(1.0)]);
    match head {
        Head::Open => scene.line(&round_corners(&points, 0.1 * stray * fastrand::f64())),
        Head::Barbs => points.windows(2).for_each(|barb| scene.line(barb)),
        Head::Closed => scene.outline(&points),
        Head::Solid => scene.solid(&points),
    }
}
