//! A patch of cells of one class, and its shape.

use std::f64::consts::PI;

use kurbo::{Point, Rect, Vec2};

use super::{Class, Map};
use crate::Kind;
use crate::sketch::bounds;
use crate::sorting::SortByNumber;

/// A kind with less than this chance is not worth offering.
const LEAST_RUNNER_UP: f64 = 0.01;

/// Touching cells of one class, in a map's coordinates.
#[derive(Debug, Clone)]
pub struct Region {
    /// What they most likely are.
    pub class: Class,
    /// Their centres.
    pub cells: Vec<Point>,
}

fn vector([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

impl Region {
    /// The box around the cells.
    pub fn bounds(&self) -> Rect {
        bounds(self.cells.iter().copied()).unwrap_or_default().inflate(0.5, 0.5)
    }

    fn mean<T: std::iter::Sum + std::ops::Div<f64, Output = T>>(&self, value: impl Fn(Point) -> T) -> T {
        self.cells.iter().map(|&cell| value(cell)).sum::<T>() / self.cells.len() as f64
    }

    /// The mean of the cells.
    pub fn centre(&self) -> Point {
        self.mean(Point::to_vec2).to_point()
    }

    /// The mean chance of a class over the cells.
    pub fn chance(&self, map: &Map, class: Class) -> f64 {
        self.mean(|cell| map.chance(cell, class))
    }

    /// The kinds other than `own` that it has any chance of being, the likeliest first.
    pub fn runners_up(&self, map: &Map, kinds: &[(Class, Kind)], own: Kind) -> Vec<Kind> {
        let others = kinds.iter().filter(|pair| pair.1 != own).map(|&(class, kind)| (self.chance(map, class), kind));
        let mut others: Vec<_> = others.filter(|other| other.0 >= LEAST_RUNNER_UP).collect();
        others.sort_falling(|it| it.0);
        others.into_iter().fold(
            Vec::new(),
            |kinds, (_, kind)| if kinds.contains(&kind) { kinds } else { [kinds, vec![kind]].concat() },
        )
    }

    /// How sure the detector is of the region.
    pub fn score(&self, map: &Map) -> f64 {
        self.surety(|cell| map.chance(cell, self.class))
    }

    /// The mean of a chance over the surer half of the cells, since edges are always unsure.
    pub fn surety(&self, chance: impl Fn(Point) -> f64) -> f64 {
        let mut chances: Vec<f64> = self.cells.iter().copied().map(chance).collect();
        chances.sort_by(f64::total_cmp);
        let surer = &chances[chances.len() / 2..];
        surer.iter().sum::<f64>() / surer.len() as f64
    }

    /// Half the width of the symbol that this band stands for.
    pub fn radius(&self, map: &Map) -> f64 {
        self.mean(|cell| f64::from(map.cell(cell).log_radius)).exp()
    }

    /// The two ends of a band, in the direction that it points.
    pub fn axis(&self, map: &Map) -> [Point; 2] {
        let centre = self.centre();
        // A long band shows its own direction best; for a short one, the detector's word counts more.
        const TRUST_IN_DETECTOR: f64 = 4.0;
        let doubled = self.mean(|cell| {
            let offset = cell - centre;
            let spread = Vec2::new(offset.x * offset.x - offset.y * offset.y, 2.0 * offset.x * offset.y);
            spread + TRUST_IN_DETECTOR * vector(map.cell(cell).doubled_direction)
        });
        let along = Vec2::from_angle(doubled.atan2() / 2.0);
        let along = along * self.stated_direction(map).dot(along).signum();
        let reach = |way: Vec2| self.cells.iter().map(|&cell| (cell - centre).dot(way)).fold(0.0, f64::max) + 0.5;
        [-along, along].map(|way| centre + way * reach(way))
    }

    /// Where the detector says that it points. The vector is short where that is in doubt.
    pub fn stated_direction(&self, map: &Map) -> Vec2 {
        self.mean(|cell| vector(map.cell(cell).direction))
    }

    /// The unit vector along the axis that the detector gives, whatever the region's own shape.
    pub fn stated_axis(&self, map: &Map) -> Vec2 {
        Vec2::from_angle(self.mean(|cell| vector(map.cell(cell).doubled_direction)).atan2() / 2.0)
    }

    /// The convex polygon around the cells.
    pub fn hull(&self) -> Vec<Point> {
        // Cells come in rows, and only the ends of a row can be on the hull.
        let ends = self.cells.chunk_by(|a, b| a.y == b.y && a.x < b.x).flat_map(|row| [row[0], row[row.len() - 1]]);
        let corners = ends.flat_map(|cell| {
            [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(x, y)| imageproc::point::Point::new(cell.x as i32 + x, cell.y as i32 + y))
        });
        let hull = imageproc::geometry::convex_hull(corners.collect::<Vec<_>>());
        hull.into_iter().map(|corner| Point::new(corner.x.into(), corner.y.into())).collect()
    }

    /// The shortest distance from a point to a cell.
    pub fn distance(&self, point: Point) -> f64 {
        self.cells.iter().map(|cell| cell.distance_squared(point)).fold(f64::MAX, f64::min).sqrt()
    }

    /// Cuts an L or a U of wall into straight strips, the longest first.
    pub fn strips(mut self) -> Vec<Region> {
        /// In cells: a wall with its hatching.
        const THICKNESS: usize = 9;
        const DIRECTIONS: u32 = 60;
        let mut strips = Vec::new();
        while !self.cells.is_empty() {
            let (origin, reach) = (self.bounds().origin(), self.bounds().size().to_vec2().length());
            let lane = |cell: Point, normal: Vec2| ((cell - origin).dot(normal) + reach) as usize;
            let fullest = |step: u32| {
                let normal = Vec2::from_angle(PI * f64::from(step) / f64::from(DIRECTIONS));
                let mut counts = vec![0_usize; 2 * reach as usize + THICKNESS + 2];
                self.cells.iter().for_each(|&cell| counts[lane(cell, normal)] += 1);
                // Squared, so that a strip that lines up beats one that only fits.
                let sums = counts.windows(THICKNESS).map(|lanes| lanes.iter().map(|n| n * n).sum::<usize>());
                sums.enumerate().map(move |(first, sum)| (sum, first, normal)).max_by_key(|strip| strip.0)
            };
            let Some((_, first, normal)) = (0..DIRECTIONS).filter_map(fullest).max_by_key(|strip| strip.0) else {
                break;
            };
            let lanes = first.saturating_sub(2)..first + THICKNESS + 2;
            let cells = self.cells.extract_if(.., |&mut cell| lanes.contains(&lane(cell, normal))).collect();
            strips.push(Region { class: self.class, cells });
        }
        strips
    }
}
