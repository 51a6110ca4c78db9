//! Symbols that have an axis. Lengths are in cells, which are scaled to the drawing.

use kurbo::{Point, Vec2};

use super::{Class, Map, Region};
use crate::sorting::SortByNumber;
use crate::{Kind, Symbol};

/// Two bands this close, end to end, may be one element.
const SPLINTER_GAP: f64 = 3.0;

/// A region that runs along a symbol, such as a spring, a resistor or a force.
pub struct Band {
    pub region: Region,
    pub axis: [Point; 2],
    pub radius: f64,
    pub score: f64,
}

impl Band {
    pub fn new(region: Region, map: &Map) -> Self {
        Self { axis: region.axis(map), radius: region.radius(map), score: region.score(map), region }
    }

    pub fn length(&self) -> f64 {
        self.axis[0].distance(self.axis[1])
    }

    /// The unit vector that points away from the band at one of its ends.
    pub fn outward(&self, end: usize) -> Vec2 {
        (self.axis[end] - self.axis[1 - end]).normalize()
    }

    /// Makes it run down or to the right, for a symbol that has no direction of its own.
    pub fn put_in_reading_order(&mut self) {
        self.axis.sort_rising(|end| end.x + 2.0 * end.y);
    }

    /// The rectangle that the symbol is drawn in.
    pub fn outline(&self) -> Vec<Point> {
        let (across, [start, end]) = (self.outward(1).turn_90() * (self.radius + 1.0), self.axis);
        vec![start - across, end - across, end + across, start + across]
    }

    /// Whether a point is beside the axis, within `radius` of it.
    pub fn flanks(&self, point: Point, radius: f64) -> bool {
        let (along, offset) = (self.outward(1), point - self.axis[0]);
        (0.0..self.length()).contains(&offset.dot(along)) && offset.cross(along).abs() <= radius
    }

    /// Its symbol, with no name yet.
    pub fn symbol(&self, kind: Kind, map: &Map) -> Symbol {
        Symbol {
            axis: Some(self.axis.map(|end| map.to_sketch() * end)),
            ..map.symbol(kind, self.score, &self.outline())
        }
    }

    /// Joins bands that are splinters of one symbol. Elements in series always have a sure lead between them.
    pub fn mend(mut bands: Vec<Band>, map: &Map) -> Vec<Band> {
        bands.sort_falling(|band| band.region.cells.len() as f64);
        let mut whole: Vec<Band> = Vec::new();
        for band in bands {
            match whole.iter_mut().find(|larger| is_splinter(&band, larger, map)) {
                Some(larger) => {
                    let cells = [&larger.region.cells[..], &band.region.cells].concat();
                    *larger = Band::new(Region { class: larger.region.class, cells }, map);
                }
                None => whole.push(band),
            }
        }
        whole
    }
}

fn is_splinter(small: &Band, large: &Band, map: &Map) -> bool {
    /// The least chance of a lead, between two bands, that parts them.
    const SURE_LEAD: f64 = 0.6;
    if !small
        .region
        .bounds()
        .inflate(SPLINTER_GAP + large.radius, SPLINTER_GAP + large.radius)
        .overlaps(large.region.bounds())
    {
        return false;
    }
    let pairs = small.region.cells.iter().flat_map(|&a| large.region.cells.iter().map(move |&b| (a, b)));
    let Some((a, b)) = pairs.min_by(|p, q| p.0.distance_squared(p.1).total_cmp(&q.0.distance_squared(q.1))) else {
        return false;
    };
    let is_in_line =
        (small.region.centre() - large.region.centre()).cross(large.outward(1)).abs() < large.radius.max(2.0);
    let is_parted = [0.25, 0.5, 0.75].into_iter().any(|share| map.chance(a.lerp(b, share), Class::Lead) > SURE_LEAD);
    let is_own_symbol = small.region.class != large.region.class && small.score > 0.85 && large.score > 0.85;
    large.flanks(small.region.centre(), large.radius)
        || (is_in_line && a.distance(b) <= SPLINTER_GAP + 1.0 && !is_parted && !is_own_symbol)
}
