//! Tells the ink of a damper's piston from that of its cup.

use image::{GrayImage, Luma};
use imageproc::definitions::Image;
use imageproc::region_labelling::{Connectivity, connected_components};
use kurbo::{Point, Rect};

/// Cells along a damper's longer side: enough to see the gap around a piston.
const CELLS: f64 = 36.0;
/// Distances from the axis, in half widths: the rod is within the first, and the cup's walls are beyond the second.
const ROD: f64 = 0.25;
const WALL: f64 = 0.68;
/// How far the walls must reach past the last line across them, in their lengths, for that end to be a mouth.
const MOUTH: f64 = 0.15;
/// The depth of the cup's bottom, in wall lengths, beside that of the pen: it is seldom drawn straight.
const BOTTOM: f64 = 0.1;

/// A damper that has an open end. Points are in its own frame.
pub(super) struct Dashpot {
    area: Rect,
    cell: f64,
    blots: Image<Luma<u32>>,
    /// The end that the piston comes from.
    mouth: usize,
    /// Where the cup's hollow begins along the axis.
    bottom: f64,
    /// The blots of the cup, and of the rod if it does not touch the cup.
    cup: u32,
    rod: Option<u32>,
}

impl Dashpot {
    /// `None` for a closed or filled box, which cannot come apart.
    pub fn find(ink: &[Point], pen: f64) -> Option<Self> {
        let area = crate::sketch::bounds(ink.iter().copied()).filter(|area| area.size().min_side() > 2.0 * pen)?;
        let cell = (area.size().max_side() / CELLS).max(0.6 * pen);
        let index = |point: Point| cell_of(area, cell, point);
        let (right, bottom) = index(Point::new(area.x1, area.y1));
        let mut cells = GrayImage::new(right + 1, bottom + 1);
        ink.iter().for_each(|&point| cells[index(point)] = Luma([1]));
        let blots = connected_components(&cells, Connectivity::Eight, Luma([0]));
        let blot = |point: &Point| blots[index(*point)][0];

        let within =
            |from: f64, to: f64| ink.iter().filter(move |&&point| (from..=to).contains(&off_axis(area, point)));
        let walls = range(within(WALL, f64::INFINITY).chain(within(f64::NEG_INFINITY, -WALL)).map(|point| point.x))?;
        let other_side: Vec<f64> = within(-WALL + 0.1, -ROD).map(|point| point.x).collect();
        let spans = |x: &f64| other_side.iter().any(|other| (other - x).abs() <= 2.0 * cell);
        let across = range(within(ROD, WALL - 0.1).map(|point| point.x).filter(spans))?;
        let by_x = |a: &&Point, b: &&Point| a.x.total_cmp(&b.x);
        let rods = [within(-WALL, WALL).min_by(by_x)?, within(-WALL, WALL).max_by(by_x)?].map(blot);
        let cup = blot(ink.iter().min_by(|a, b| a.y.total_cmp(&b.y))?);

        let (length, open) = (walls[1] - walls[0], [across[0] - walls[0], walls[1] - across[1]]);
        let mouth = match rods.map(|rod| rod == cup) {
            _ if open[0].max(open[1]) > MOUTH * length => usize::from(open[1] > open[0]),
            [true, false] => 1,
            [false, true] => 0,
            _ => return None,
        };
        let bottom = across[1 - mouth] + (BOTTOM * length + pen) * [-1.0, 1.0][mouth];
        Some(Self { area, cell, blots, mouth, bottom, cup, rod: Some(rods[mouth]).filter(|&rod| rod != cup) })
    }

    /// The end of the damper that a point of its ink moves with.
    pub fn half(&self, point: Point) -> usize {
        let in_hollow = off_axis(self.area, point).abs() < WALL && (point.x > self.bottom) == (self.mouth == 1);
        let (x, y) = cell_of(self.area, self.cell, point);
        let piston = match (self.rod, self.blots.get_pixel_checked(x, y)) {
            (Some(rod), Some(&Luma([blot]))) => blot == rod || (blot != self.cup && in_hollow),
            _ => in_hollow,
        };
        if piston { self.mouth } else { 1 - self.mouth }
    }
}

fn cell_of(area: Rect, cell: f64, point: Point) -> (u32, u32) {
    (((point.x - area.x0) / cell) as u32, ((point.y - area.y0) / cell) as u32)
}

/// From −1 at one wall to 1 at the other.
fn off_axis(area: Rect, point: Point) -> f64 {
    (point.y - area.center().y) / (area.height() / 2.0)
}

fn range(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
