//! Finds the joints of a linkage in a map. Lengths are in cells, which are scaled to the drawing.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Point, Vec2};

use crate::detect::{Class, Map, Region};
use crate::sorting::SortByNumber;
use crate::{Kind, Symbol};

const KINDS: [(Class, Kind); 3] =
    [(Class::Pivot, Kind::Pivot), (Class::FixedPin, Kind::Ground), (Class::Slider, Kind::Slider)];
/// A cell is on a joint from this chance.
const ON_JOINT: f64 = 0.3;
const LEAST_CELLS: usize = 5;
/// The radius of the disc that the detector draws on a joint.
pub const DISC: f64 = 3.2;
/// A support or a block lies within this distance of its pin.
const SUPPORT_REACH: f64 = 14.0;
const OVERRULED_SCORE: f64 = 0.6;
/// What a pin stands on is judged within this distance.
const FOOTING: i32 = 9;

/// A wall gives a guide's direction from this length, if it is within this distance of the pin.
const LEAST_GUIDE: f64 = 24.0;
const GUIDE_REACH: f64 = 20.0;
/// In radians: a guide this near level or plumb is meant to be, when a wall gave it and when the detector did.
const WALL_SLACK: f64 = 0.05;
const ROUGH_SLACK: f64 = 0.14;

pub struct Joint {
    pub place: Point,
    pub kind: Kind,
    pub score: f64,
    /// The chance that it is a joint of any kind.
    pub presence: f64,
    /// The sum of that chance over its disc: a false joint is small as well as unsure.
    pub strength: f64,
    /// The chance that it is a fixed pin, if it is a joint at all.
    pub fixity: f64,
    /// How many cells of ground are drawn at it.
    pub support: f64,
    disc: Region,
}

pub fn find(map: &Map) -> Vec<Joint> {
    let discs = map.regions_where(Class::Pivot, |cell| map.chance_of_any(cell, &Class::JOINTS) > ON_JOINT);
    let mut discs: Vec<Region> = discs.into_iter().filter(|disc| disc.cells.len() >= LEAST_CELLS).collect();
    discs.sort_falling(|disc| disc.cells.len() as f64);
    let mut joints: Vec<Joint> = Vec::new();
    for disc in discs {
        let place = disc.centre();
        if joints.iter().all(|larger| larger.place.distance(place) > 2.0 * DISC) {
            joints.push(Joint::new(disc, map));
        }
    }
    joints
}

impl Joint {
    fn new(disc: Region, map: &Map) -> Self {
        let place = disc.centre();
        let [block, ground] = [Class::Block, Class::Ground].map(|class| {
            let around =
                (-FOOTING..=FOOTING).flat_map(|y| (-FOOTING..=FOOTING).map(move |x| Vec2::new(x.into(), y.into())));
            around.map(|offset| map.chance(place + offset, class)).sum::<f64>()
        });
        let [pivot, fixed, slider] = Class::JOINTS.map(|class| disc.chance(map, class));
        // What tells a roller from a fixed pin is under it, so the support has a say. Both stand on some ground.
        let votes = [fixed * (1.0 + ground / 3.0), slider * (1.0 + block)];
        let [fixed, slider] = votes.map(|vote| (fixed + slider) * vote / (votes[0] + votes[1]).max(f64::EPSILON));
        let total = pivot + fixed + slider;
        let kinds = [(Kind::Pivot, pivot), (Kind::Ground, fixed), (Kind::Slider, slider)];
        let (kind, share) = kinds.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(kinds[0]);
        let presence =
            disc.cells.iter().map(|&cell| map.chance_of_any(cell, &Class::JOINTS)).fold(0.0, f64::max).min(1.0);
        let (score, strength) = (presence * (share / total).sqrt(), total * disc.cells.len() as f64);
        Self { place, kind, score, presence, strength, fixity: fixed / total, support: ground, disc }
    }

    /// The end of a bar where the detector marked no joint.
    pub fn free_end(place: Point, score: f64) -> Self {
        let cells =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| place + Vec2::from(corner)).into();
        Self {
            place,
            kind: Kind::Pivot,
            score,
            presence: score,
            strength: 0.0,
            fixity: 0.0,
            support: 0.0,
            disc: Region { class: Class::Pivot, cells },
        }
    }

    /// Takes it for a fixed pin on the strength of its context, which leaves it doubtful if the detector disagreed.
    pub fn make_fixed(&mut self) {
        if self.kind != Kind::Ground {
            (self.kind, self.score) = (Kind::Ground, self.score.min(OVERRULED_SCORE));
        }
    }

    /// The direction of a slider's guide: that of a long wall beside it, or else the detector's rougher word.
    fn guide(&self, map: &Map, regions: &[Region]) -> Vec2 {
        let grounds =
            regions.iter().filter(|region| region.class == Class::Ground && region.distance(self.place) < GUIDE_REACH);
        let walls =
            grounds.flat_map(|ground| ground.clone().strips()).map(|wall| (wall.distance(self.place), wall.axis(map)));
        let guides = walls.filter(|(_, [from, to])| from.distance(*to) > LEAST_GUIDE);
        let (angle, slack) = match guides.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, [from, to])) => ((to - from).atan2(), WALL_SLACK),
            None => (self.disc.stated_axis(map).atan2(), ROUGH_SLACK),
        };
        let square = (angle / FRAC_PI_2).round() * FRAC_PI_2;
        Vec2::from_angle(if (angle - square).abs() < slack { square } else { angle })
    }

    /// Its symbol, which takes in the support or the block that it sits on.
    pub fn symbol(&self, map: &Map, regions: &[Region]) -> Symbol {
        let mut whole = self.disc.clone();
        let (class, reach) = match self.kind {
            Kind::Ground => (Class::Ground, SUPPORT_REACH),
            Kind::Slider => (Class::Block, 3.0 * SUPPORT_REACH),
            _ => (Class::Paper, 0.0),
        };
        let holders = regions.iter().filter(|region| region.class == class && region.distance(self.place) < 2.0 * DISC);
        whole.cells.extend(holders.flat_map(|holder| &holder.cells).filter(|cell| cell.distance(self.place) < reach));
        let guide = (self.kind == Kind::Slider).then(|| {
            let along = self.guide(map, regions) * SUPPORT_REACH;
            [self.place - along, self.place + along].map(|end| map.to_sketch() * end)
        });
        let pin = Some(map.to_sketch() * self.place);
        let alternatives = self.disc.runners_up(map, &KINDS, self.kind);
        Symbol { pin, axis: guide, alternatives, ..map.symbol(self.kind, self.score, &whole.hull()) }
    }
}
