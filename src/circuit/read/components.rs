//! Finds a circuit's symbols in a map. Lengths are in cells, which are scaled to the drawing.

use kurbo::Point;

use crate::Kind;
use crate::detect::{Band, Class, Map};

/// A cell is on a symbol from this chance.
const ON_SYMBOL: f64 = 0.4;
const LEAST_CELLS: usize = 8;
/// A direction that the detector gives at this length is sure.
const SURE_DIRECTION: f64 = 0.6;

const KINDS: [(Class, Kind); 9] = [
    (Class::Resistor, Kind::Resistor),
    (Class::Capacitor, Kind::Capacitor),
    (Class::Inductor, Kind::Inductor),
    (Class::Switch, Kind::Switch),
    (Class::ClosedSwitch, Kind::Switch),
    (Class::AcSource, Kind::AcSource),
    (Class::Diode, Kind::Diode),
    (Class::VoltageSource, Kind::VoltageSource),
    (Class::CurrentSource, Kind::CurrentSource),
];

/// An element or a ground.
pub struct Component {
    pub band: Band,
    pub class: Class,
    /// The chance that it is a symbol at all.
    pub presence: f64,
    /// The chance that its kind and its direction are right too.
    pub score: f64,
}

pub fn find(map: &Map) -> Vec<Component> {
    let regions = map.regions_by(|cell| match map.class(cell) {
        Class::Earth => Class::Earth,
        // Doubt about a symbol's kind must not split it, so all kinds are one until it is whole.
        _ if presence(map, cell) > ON_SYMBOL => Class::UnknownPart,
        _ => Class::Paper,
    });
    let (earths, elements): (Vec<_>, Vec<_>) =
        regions.into_iter().map(|region| Band::new(region, map)).partition(|band| band.region.class == Class::Earth);
    let bands = Band::mend(elements, map).into_iter().chain(earths);
    bands.filter(|band| band.region.cells.len() >= LEAST_CELLS).map(|band| Component::new(band, map)).collect()
}

/// In a circuit, a spring or a damper is some element misread.
fn presence(map: &Map, cell: Point) -> f64 {
    map.chance_of_any(cell, &Class::COMPONENTS) + map.chance_of_any(cell, &[Class::Spring, Class::Damper])
}

impl Component {
    fn new(mut band: Band, map: &Map) -> Self {
        let region = &band.region;
        if region.class == Class::Earth {
            return Self { class: Class::Earth, presence: band.score, score: band.score, band };
        }
        let votes = Class::COMPONENTS.map(|class| (class, region.chance(map, class)));
        let (class, most) = votes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(votes[0]);
        let share = most / votes.iter().map(|vote| vote.1).sum::<f64>().max(f64::EPSILON);
        let presence = region.surety(|cell| presence(map, cell)).min(1.0);
        let direction = if Class::POLAR.contains(&class) {
            0.5 + 0.5 * (region.stated_direction(map).dot(band.outward(1)) / SURE_DIRECTION).min(1.0)
        } else {
            // So that the sign of its voltage is the usual one.
            band.put_in_reading_order();
            1.0
        };
        Self { class, presence, score: presence * share * direction, band }
    }

    /// How many terminals it has: the ends of its band, from the first.
    pub fn terminals(&self) -> usize {
        if self.class == Class::Earth { 1 } else { 2 }
    }

    /// What it is, and what else it could be. A lamp is the commonest unknown symbol, so one is taken for a resistor.
    pub fn kinds(&self, map: &Map) -> (Kind, Vec<Kind>) {
        if self.class == Class::Earth {
            return (Kind::Ground, Vec::new());
        }
        let kind = KINDS.iter().find(|pair| pair.0 == self.class).map_or(Kind::Resistor, |pair| pair.1);
        (kind, self.band.region.runners_up(map, &KINDS, kind))
    }
}
