//! The strip that a bar's ink covers, whether it is a wavering line, a bent one or an outlined link.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

use crate::Symbol;
use crate::geometry::{Frame, corners, length};
use crate::statistics::median;

/// How far a hand strays from the line between two pins, as a part of its length.
const STRAY: f64 = 0.05;
/// The widest that a link is drawn, to each side, as a part of its length.
const WIDEST: f64 = 0.25;
/// The strip is measured at this many stations.
const STATIONS: usize = 24;
/// Each station takes the median of those this near, which drops crossing lines and labels.
const SMOOTHING: usize = 5;

pub(super) struct Band {
    path: Vec<Point>,
    pub length: f64,
    /// How far from the path ink is looked for.
    reach: f64,
    pub bounds: Rect,
    /// At each station, how far the ink spreads to the left (negative) and to the right.
    edges: [[f64; 2]; STATIONS],
}

impl Band {
    /// A band of no width along a bar that runs between two pins.
    pub fn new(symbol: Option<&Symbol>, [from, to]: [Point; 2], pen: f64) -> Self {
        let path = path(symbol, [from, to]);
        let (length, frame) = (length(&path), Frame { origin: from, direction: (to - from).normalize() });
        let outlined = symbol.filter(|_| path.len() == 2).map_or(0.0, |it| frame.extent(&it.outline).height() / 2.0);
        let reach = (STRAY * length).max(outlined.min(WIDEST * length)) + pen;
        let bounds = crate::sketch::bounds(path.iter().copied()).unwrap_or_default().inflate(2.0 * reach, 2.0 * reach);
        Self { path, length, reach, bounds, edges: [[0.0; 2]; STATIONS] }
    }

    /// Widens it to cover some ink. Where there is none, it stays on its path.
    pub fn fit(&mut self, ink: impl Iterator<Item = Point>) {
        let mut found = [None::<[f64; 2]>; STATIONS];
        for (station, across, _) in ink.filter_map(|point| self.locate(point)).filter(|it| it.1.abs() <= self.reach) {
            let [left, right] = found[station].unwrap_or([across; 2]);
            found[station] = Some([left.min(across), right.max(across)]);
        }
        self.edges = std::array::from_fn(|station| {
            let near = &found[station.saturating_sub(SMOOTHING)..STATIONS.min(station + SMOOTHING + 1)];
            [0, 1].map(|side| median(near.iter().flatten().map(|edges| edges[side])).unwrap_or(0.0))
        });
    }

    /// How far a point is outside the strip, or `None` if it is nowhere near.
    pub fn gap(&self, point: Point) -> Option<f64> {
        let (station, across, beyond) = self.locate(point)?;
        let [left, right] = self.edges[station];
        Some((left - across).max(across - right).max(0.0).hypot((beyond - (right - left) / 2.0).max(0.0)))
    }

    /// The corners of a straight strip that is wider than `least`.
    pub fn outline(&self, least: f64) -> Option<Vec<Point>> {
        let (&[from, to], [left, right]) = (self.path.as_array()?, self.edges[STATIONS / 2]);
        let frame = Frame { origin: from, direction: (to - from).normalize() };
        (right - left > least)
            .then(|| corners(Rect::new(0.0, left, self.length, right)).map(|it| frame.world(it)).into())
    }

    /// The width of the strip beside a point.
    pub fn width(&self, point: Point) -> f64 {
        self.locate(point).map_or(0.0, |(station, ..)| self.edges[station][1] - self.edges[station][0])
    }

    /// The station nearest to a point, how far to the right of the path it is, and how far past an end.
    fn locate(&self, point: Point) -> Option<(usize, f64, f64)> {
        let mut travelled = 0.0;
        let places =
            self.path.windows(2).filter(|pair| self.bounds.contains(point) && pair[0] != pair[1]).map(|pair| {
                let (nearest, span) = (Line::new(pair[0], pair[1]).nearest(point, 0.0), pair[1] - pair[0]);
                let along = travelled + nearest.t * span.length();
                travelled += span.length();
                (nearest.distance_sq, along, span.normalize().cross(point - pair[0]))
            });
        let (square, along, across) = places.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let station = ((along / self.length * STATIONS as f64) as usize).min(STATIONS - 1);
        Some((station, across, (square - across * across).max(0.0).sqrt()))
    }
}

/// From pin to pin, by way of the drawn line if the bar is bent.
pub(super) fn path(symbol: Option<&Symbol>, [from, to]: [Point; 2]) -> Vec<Point> {
    /// More corners than a hand means, and few enough to search for each pixel.
    const MOST_CORNERS: usize = 32;
    let drawn = symbol.and_then(|it| it.leads.first()).map_or(&[][..], Vec::as_slice);
    let mut path: Vec<Point> =
        drawn.iter().copied().filter(|it| it.is_finite()).step_by(drawn.len() / MOST_CORNERS + 1).collect();
    if path.first().zip(path.last()).is_some_and(|(first, last)| last.distance(from) < first.distance(from)) {
        path.reverse();
    }
    path.insert(0, from);
    path.push(to);
    path.dedup();
    path
}
