//! Made-up symbols. No notation is copied: the network must learn what any symbol looks like among lines and text.

use std::f64::consts::{PI, TAU};

use chalkwork::sketch::bounds;
use kurbo::{Affine, Point, Rect, Vec2};

use crate::dice::{between, chance, jitter, noise, one_of, pick, sign, size, weighted};
use crate::scene::{Mark, Scene};
use crate::shape::{Axis, Path, arc, at, circle, corners, round_corners, rounded, subdivide};

/// The strokes of a symbol, at any size.
type Form = Vec<Path>;

/// Draws a symbol that may hold text.
pub fn container(scene: &mut Scene, place: Rect) {
    match fastrand::u32(..10) {
        0 => scene.doodle(pick(&scene.sources.squares), place),
        1 => scene.doodle(pick(&scene.sources.circles), place),
        2 => {
            let radius = place.size().min_side() * between(0.15, 0.7).min(0.499);
            let ring = rounded(place, radius);
            draw(scene, vec![[&ring[..], &ring[..1]].concat()], place);
        }
        _ => {
            let turn = f64::from(weighted(&[(6, 0), (1, 1), (1, 2), (1, 3)])) * TAU / 4.0;
            draw(scene, turned(closed(0.15), turn), place);
        }
    }
}

/// Draws a symbol that stands for itself.
pub fn glyph(scene: &mut Scene, place: Rect) {
    let turn = f64::from(fastrand::u32(..4)) * TAU / 4.0 + if chance(0.12) { noise(0.5) } else { 0.0 };
    match fastrand::u32(..20) {
        0..3 => {
            let simple = std::iter::repeat_with(|| pick(&scene.sources.doodles)).find(|it| it.strokes.len() < 6);
            scene.doodle(simple.unwrap_or(&scene.sources.doodles[0]), place);
        }
        3..6 => draw(scene, turned(open(), turn), place),
        6 => {
            let [origin, right, _, below] = corners(place)[..] else { return };
            let is_flat = place.width() > place.height();
            let corners = if is_flat { vec![origin, right, below] } else { vec![origin, below, right] };
            scene.marks.push(Mark::Stamp { ink: pick(&scene.sources.zigzags), corners });
        }
        7 => {
            let outline = fitted(turned(closed(0.0), turn), place);
            scene.solid(&outline.concat());
        }
        _ => draw(scene, turned(closed(0.55), turn), place),
    }
}

/// An outline, with something added to it this often.
fn closed(adorned: f64) -> Form {
    let mut form = weighted::<fn() -> Form>(&[(6, bent_box), (2, polygon), (2, oval)])();
    for _ in 0..2 {
        if chance(adorned) {
            form.extend(adornment(&form));
        }
        if chance(0.75) {
            break;
        }
    }
    form
}

/// A box that may lean and taper, and whose sides may bulge, point or wave.
fn bent_box() -> Form {
    let lean = if chance(0.25) { sign() * between(0.1, 0.6) } else { 0.0 };
    let taper = weighted(&[(5, 1.0), (1, between(0.4, 0.8)), (3, 0.0)]);
    let points = [(-1.0, -1.0), (1.0, -taper), (1.0, taper), (-1.0, 1.0)].map(|(x, y)| at(x - lean * y, y));
    let bend = |straight: f64| {
        let depth = if chance(straight) { 0.0 } else { weighted(&[(3, between(0.1, 0.6)), (2, -between(0.1, 0.4))]) };
        (depth, weighted(&[(7, 0), (2, 1), (1, 2)]))
    };
    let flank = if taper < 1.0 && chance(0.5) { (between(0.05, 0.25), 0) } else { bend(0.85) };
    let bends = [flank, bend(0.5), if chance(0.85) { flank } else { bend(0.3) }, bend(0.55)];
    let side = |index: usize| {
        let (line, (depth, style)) = (Axis::new(points[index], points[(index + 1) % 4]), bends[index]);
        let point = |step: u32| {
            let share = f64::from(step) / 12.0;
            let (along, rise) = match style {
                0 => (0.5 - 0.5 * (PI * share).cos(), (PI * share).sin()),
                1 => (share, 1.0 - (2.0 * share - 1.0).abs()),
                _ => (share, 0.4 * (TAU * share).sin()),
            };
            let along = along + (share - along) * (1.0 - 2.0 * depth.abs()).max(0.0);
            line.at(along * line.length, -depth * rise * line.length)
        };
        (line.length > 0.01).then(|| (0..=12).map(point).collect())
    };
    (0..4).filter_map(side).collect()
}

fn polygon() -> Form {
    let count = weighted(&[(3, 3), (5, 4), (1, 5), (2, 6), (1, 8)]);
    let start = one_of(&[0.0, 0.0, 0.0, 0.5]);
    let corner = |index: u32| Vec2::from_angle((f64::from(index) + start) * TAU / f64::from(count)).to_point();
    let points: Path = (0..count).map(|index| corner(index) + jitter(0.06)).collect();
    (0..points.len()).map(|index| vec![points[index], points[(index + 1) % points.len()]]).collect()
}

fn oval() -> Form {
    let ring = arc(Point::ORIGIN, Vec2::new(1.0, 1.0), between(0.0, TAU), TAU + noise(0.45));
    let (drift, count) = (jitter(0.12), ring.len() as f64);
    vec![ring.into_iter().enumerate().map(|(index, point)| point + drift * (index as f64 / count)).collect()]
}

fn adornment(form: &Form) -> Form {
    let extent = extent(form);
    let (centre, half) = (extent.center(), extent.size().to_vec2() / 2.0);
    let inside =
        |points: &[(f64, f64)]| points.iter().map(|&(x, y)| centre + Vec2::new(x * half.x, y * half.y)).collect();
    let (radius, side) = (between(0.15, 0.42), weighted(&[(3, 1.0), (1, -1.0)]));
    match fastrand::u32(..10) {
        0..4 => vec![circle(centre + Vec2::new(side * (half.x + radius * between(0.7, 1.2)), noise(0.08)), radius)],
        4 => vec![form[form.len() - 1].iter().map(|&point| point - Vec2::new(radius, 0.0)).collect()],
        5 => vec![inside(&[(side, -1.0), (side, 1.0)])],
        6 => vec![inside(&[(-0.6, -0.6), (0.6, 0.6)]), inside(&[(-0.6, 0.6), (0.6, -0.6)])],
        7 => vec![inside(&[(-1.0, radius - 0.7), (1.0, radius - 0.7)])],
        8 => vec![inside(&[(-0.6, 0.0), (0.6, 0.0)]), inside(&[(0.0, 0.6), (0.0, -0.6)])],
        _ => form.iter().map(|path| path.iter().map(|point| point.lerp(centre, radius)).collect()).collect(),
    }
}

/// Teeth, loops, or bars side by side.
fn open() -> Form {
    let count = fastrand::u32(2..6);
    let steps = |each: u32| (0..=count * each).map(move |step| f64::from(step) / f64::from(each));
    match fastrand::u32(..4) {
        0 => vec![round_corners(&steps(2).map(|x| at(x, (TAU * x).cos())).collect::<Path>(), between(0.0, 0.25))],
        1 => vec![steps(10).map(|x| at(x + 0.4 * (TAU * x).sin(), (TAU * x).cos())).collect()],
        _ => {
            let shrinking = one_of(&[0.0, 0.3]);
            let bar = |index: u32| {
                let (x, half) = (f64::from(index), (1.0 - shrinking * f64::from(index % 3)) * size(0.7, 1.0));
                vec![at(x, -half), at(x, half)]
            };
            (0..count.min(4)).map(bar).collect()
        }
    }
}

fn extent(form: &Form) -> Rect {
    bounds(form.iter().flatten().copied()).unwrap_or_default()
}

fn moved(mut form: Form, map: Affine) -> Form {
    form.iter_mut().flatten().for_each(|point| *point = map * *point);
    form
}

fn turned(form: Form, angle: f64) -> Form {
    moved(form, Affine::rotate(angle))
}

fn fitted(form: Form, place: Rect) -> Form {
    let extent = extent(&form);
    let stretch = Affine::scale_non_uniform(place.width() / extent.width(), place.height() / extent.height());
    moved(form, Affine::translate(place.center().to_vec2()) * stretch * Affine::translate(-extent.center().to_vec2()))
}

/// A hasty hand rounds the corners that it draws in one go, and leaves the others open or crossed.
fn draw(scene: &mut Scene, form: Form, place: Rect) {
    let haste = scene.writer.slop * size(0.3, 1.5);
    let lean = Affine::skew(noise(0.04 * haste), noise(0.025 * haste));
    let (mut strokes, lifts): (Form, f64) = (Vec::new(), one_of(&[0.1, 0.5, 1.0]));
    for path in fitted(moved(form, lean), place) {
        match strokes.last_mut().filter(|last| last[last.len() - 1].distance(path[0]) < 0.1 && !chance(lifts)) {
            Some(last) => last.extend(&path[1..]),
            None => strokes.push(path),
        }
    }
    for stroke in strokes {
        let mut stroke = round_corners(&subdivide(&stroke, 2.0 + 4.0 * haste), 0.2);
        for _ in 0..2 {
            stroke.reverse();
            let (end, past) = (stroke[stroke.len() - 1], noise(2.0 * haste));
            if past > 0.0 {
                stroke.push(Axis::new(end, stroke[stroke.len().saturating_sub(4)]).at(-past, 0.0));
            }
            while stroke.len() > 6 && stroke[stroke.len() - 1].distance(end) < -past {
                stroke.pop();
            }
        }
        stroke.dedup_by(|a, b| a.distance(*b) < 1.5);
        scene.line(&stroke);
    }
}
