//! Tells a scribble that erases from the many things that engineers draw back and forth. In doubt, it is ink.
//!
//! A spring, a coil and a scribble can be the very same stroke, so what lies under it decides: a scribble runs right
//! over ink that is no mere line, while shading keeps within an outline and hatching beside one.
//! Lengths are in pen widths.

use kurbo::{Line, Point, Rect, Shape, Vec2};

use crate::geometry::{contains, distance, length, sides};
use crate::sketch::bounds;
use crate::{Error, Result, Stroke};

/// Paths are sampled this finely, but never into more than this many points.
const SPACING: f64 = 1.0;
const MOST_SAMPLES: f64 = 1500.0;
/// A scribble has this many legs, each this long and at least this share of its longest reach.
const LEAST_LEGS: usize = 7;
const SHORTEST_LEG: f64 = 3.0;
const LEG_SHARE: f64 = 0.2;
/// Its legs are this many times as long as they are apart.
const DENSITY: f64 = 3.0;
/// It is this long and this wide: less is a dot that is filled in, or a line made bold.
const LEAST_SIZE: [f64; 2] = [10.0, 4.5];
/// It has gone over its ground again once it has travelled this many times the length of that ground.
const THERE_AND_BACK: f64 = 1.7;
/// Its rim is this share of its width. An outline that is filled in lies there.
const RIM: f64 = 0.2;
/// It is shading if ink runs along this share of its edge, within the rim on either side.
const FRAMED: f64 = 0.4;
/// Two directions are alike from this cosine.
const ALONG: f64 = 0.8;
/// It erases a stroke if it covers this share of it, and is evidence of that if this share lies within the rim.
const COVERED: f64 = 0.55;
const DEEP: f64 = 0.35;
/// A stroke is a mere line if its ends are this share of its length apart.
const STRAIGHT: f64 = 0.8;
/// It is this many times as long as any stroke that it covers, which a symbol that is traced again is not.
const EXCESS: f64 = 1.5;
/// What it covers spans this share of it.
const FILLED: f64 = 0.4;
/// It crosses that ink once for every so many legs.
const LEGS_PER_CROSSING: usize = 2;

/// The numbers of the strokes that a new one scribbles out: none if it is meant as ink.
/// `pen` is the width that it is drawn with, which tells how large it looked to its writer.
pub fn scribbled_out(strokes: &[Stroke], stroke: &[Point], pen: f64) -> Result<Vec<usize>> {
    if !(pen.is_normal() && pen > 0.0) {
        return Err(Error::InvalidArgument("the pen's width must be a positive number".into()));
    }
    let Some(scrawl) = Scrawl::of(&sampled(stroke, pen)) else { return Ok(Vec::new()) };
    let reach = scrawl.bounds.inflate(scrawl.rim, scrawl.rim);
    let is_near =
        |stroke: &Stroke| bounds(stroke.iter().map(|&it| in_pens(it, pen))).is_some_and(|it| it.overlaps(reach));
    let near: Vec<(usize, Vec<Point>)> =
        strokes.iter().enumerate().filter(|(_, it)| is_near(it)).map(|(index, it)| (index, sampled(it, pen))).collect();
    let covered: Vec<&(usize, Vec<Point>)> =
        near.iter().filter(|(_, path)| share(path, |point| scrawl.depth(point) >= -SPACING) >= COVERED).collect();
    let around = near.iter().filter(|(_, path)| !scrawl.lies_over(path)).flat_map(|(_, path)| segments(path));
    let erases = scrawl.is_aimed_at(covered.iter().map(|(_, path)| &path[..])) && !scrawl.is_framed(around);
    Ok(covered.iter().filter(|_| erases).map(|(index, _)| *index).collect())
}

/// A dense stroke that goes back and forth.
struct Scrawl {
    path: Vec<Point>,
    /// The points where it turns back, and its ends.
    turns: Vec<Point>,
    hull: Vec<Point>,
    bounds: Rect,
    rim: f64,
}

impl Scrawl {
    fn of(path: &[Point]) -> Option<Self> {
        let turns = turns(path);
        let legs = turns.len().checked_sub(1).filter(|&legs| legs >= LEAST_LEGS)?;
        let bounds = bounds(path.iter().copied())?;
        let hull = hull(path, bounds);
        let area = sides(&hull).map(|side| side.p0.to_vec2().cross(side.p1.to_vec2())).sum::<f64>().abs() / 2.0;
        let reach = |side: Line| hull.iter().map(|&it| distance_to_line(side, it)).fold(0.0, f64::max);
        let width = sides(&hull).map(reach).fold(f64::INFINITY, f64::min);
        let (leg, pitch) = (length(&turns) / legs as f64, area / length(path));
        let is_large = bounds.size().max_side() >= LEAST_SIZE[0] && width >= LEAST_SIZE[1];
        (is_large && leg >= DENSITY * pitch).then(|| Self { path: path.into(), turns, hull, bounds, rim: RIM * width })
    }

    /// How far a point is inside its edge.
    fn depth(&self, point: Point) -> f64 {
        if !self.bounds.inflate(self.rim + SPACING, self.rim + SPACING).contains(point) {
            return f64::NEG_INFINITY;
        }
        distance(sides(&self.hull), point) * if contains(&self.hull, point) { 1.0 } else { -1.0 }
    }

    fn lies_over(&self, path: &[Point]) -> bool {
        share(path, |point| self.depth(point) >= self.rim) >= DEEP
    }

    /// Whether it passes over its ground more than once. A spring, a coil and hatching only ever advance.
    fn doubles_back(&self) -> bool {
        let middles: Vec<Point> = self.turns.windows(3).map(|it| it[1].midpoint(it[0].midpoint(it[2]))).collect();
        let ground = bounds(middles.iter().copied()).unwrap_or_default().size().to_vec2().length();
        length(&middles) >= THERE_AND_BACK * ground
    }

    fn is_aimed_at<'a>(&self, covered: impl Iterator<Item = &'a [Point]> + Clone) -> bool {
        // A spring is often drawn over a line, and shading over earlier shading.
        let is_line = |path: &[Point]| path[0].distance(path[path.len() - 1]) >= STRAIGHT * length(path);
        let deep: Vec<&[Point]> = covered.clone().filter(|path| self.lies_over(path)).collect();
        let heading = |path: &[Point]| (path[path.len() - 1] - path[0]).normalize();
        let is_figure = deep.iter().any(|path| !is_line(path) || heading(path).dot(heading(deep[0])).abs() < ALONG);
        let extent = bounds(deep.iter().copied().flatten().copied()).filter(|_| is_figure || self.doubles_back());
        let Some(extent) = extent else { return false };
        let crosses = |a: &Line, b: Line| a.bounding_box().overlaps(b.bounding_box()) && cross(*a, b);
        let crossings =
            deep.iter().copied().flat_map(segments).flat_map(|b| segments(&self.path).filter(move |a| crosses(a, b)));
        let needed = self.turns.len() / LEGS_PER_CROSSING;
        length(&self.path) >= EXCESS * covered.map(length).fold(0.0, f64::max)
            && extent.size().max_side() >= FILLED * self.bounds.size().max_side()
            && crossings.take(needed).count() == needed
    }

    /// Whether ink runs around it, as it does around shading.
    fn is_framed(&self, ink: impl Iterator<Item = Line>) -> bool {
        let reach = self.rim + SPACING;
        let rim: Vec<Line> = ink.filter(|line| (-reach..=self.rim).contains(&self.depth(line.p0))).collect();
        let edge = resampled(&[&self.hull[..], &self.hull[..1]].concat(), reach);
        let is_lined = |side: Line| {
            let mut near = rim.iter().filter(|line| line.p0.distance(side.midpoint()) <= reach);
            near.any(|line| (line.p1 - line.p0).normalize().dot((side.p1 - side.p0).normalize()).abs() >= ALONG)
        };
        segments(&edge).filter(|&side| is_lined(side)).count() as f64 >= FRAMED * (edge.len() - 1) as f64
    }
}

/// The convex polygon around some points, to a thousandth of its size.
fn hull(points: &[Point], bounds: Rect) -> Vec<Point> {
    let (origin, step) = (bounds.origin(), bounds.size().max_side() / 1000.0);
    let cells = points.iter().map(|&point| (point - origin) / step);
    let cells: Vec<_> = cells.map(|cell| imageproc::point::Point::new(cell.x as i32, cell.y as i32)).collect();
    let corners = imageproc::geometry::convex_hull(cells).into_iter();
    corners.map(|corner| origin + Vec2::new(corner.x.into(), corner.y.into()) * step).collect()
}

fn in_pens(point: Point, pen: f64) -> Point {
    (point.to_vec2() / pen).to_point()
}

fn sampled(stroke: &[Point], pen: f64) -> Vec<Point> {
    let path: Vec<Point> = stroke.iter().map(|&point| in_pens(point, pen)).collect();
    resampled(&path, SPACING.max(length(&path) / MOST_SAMPLES))
}

/// Points at even steps along a path, so that a slow hand counts for no more than a quick one.
fn resampled(path: &[Point], spacing: f64) -> Vec<Point> {
    let (mut points, mut ahead): (Vec<Point>, f64) = (path.first().copied().into_iter().collect(), spacing);
    for line in segments(path).filter(|line| line.length().is_finite()) {
        while ahead <= line.length() {
            points.push(line.p0.lerp(line.p1, ahead / line.length()));
            ahead += spacing;
        }
        ahead -= line.length();
    }
    points
}

fn segments(path: &[Point]) -> impl Iterator<Item = Line> + Clone {
    path.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}

fn share(path: &[Point], test: impl Fn(Point) -> bool) -> f64 {
    path.iter().filter(|&&point| test(point)).count() as f64 / path.len().max(1) as f64
}

fn distance_to_line(line: Line, point: Point) -> f64 {
    (line.p1 - line.p0).normalize().cross(point - line.p0).abs()
}

fn cross(a: Line, b: Line) -> bool {
    let parts = |a: Line, b: Line| ((a.p1 - a.p0).cross(b.p0 - a.p0) > 0.0) != ((a.p1 - a.p0).cross(b.p1 - a.p0) > 0.0);
    parts(a, b) && parts(b, a)
}

/// Where a path turns back along the direction that it mostly runs in, with its start and its last reach.
fn turns(path: &[Point]) -> Vec<Point> {
    // Doubling the angles makes opposite steps add up.
    let doubled: Vec2 = segments(path).map(|line| Vec2::from_angle(2.0 * (line.p1 - line.p0).atan2())).sum();
    let direction = Vec2::from_angle(doubled.atan2() / 2.0);
    let along = |point: Point| direction.dot(point.to_vec2());
    let reach = bounds(path.iter().map(|&point| Point::new(along(point), 0.0))).unwrap_or_default().width();
    let least = SHORTEST_LEG.max(LEG_SHARE * reach);
    let Some(&start) = path.first() else { return Vec::new() };
    let (mut turns, mut farthest, mut sense) = (Vec::new(), start, 0.0);
    for &point in path {
        let step = along(point) - along(farthest);
        if step * sense > 0.0 {
            farthest = point;
        } else if step.abs() >= least {
            turns.push(farthest);
            (farthest, sense) = (point, step.signum());
        }
    }
    turns.push(farthest);
    turns
}
