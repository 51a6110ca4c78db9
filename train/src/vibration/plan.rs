//! Which walls, bodies and elements a diagram has, and where along its chain they go.

use std::ops::Range;

use kurbo::Rect;

use super::Layout;
use super::body::{CABIN_FRACTION, Form};
use super::branch::Branch;
use crate::dice::{between, chance, size, weighted};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Wall,
    Body(Form),
    /// A thin body that something else moves.
    Base,
    FreeEnd,
    /// A wall that is drawn as part of the floor's frame.
    Frame,
}

/// A position along the chain where elements end.
pub struct Station {
    pub role: Role,
    pub lanes: Range<usize>,
    pub bounds: Rect,
}

impl Station {
    pub fn is_body(&self) -> bool {
        matches!(self.role, Role::Body(_) | Role::Base)
    }
}

pub struct Link {
    pub from: usize,
    pub to: usize,
    pub lane: usize,
    pub branch: Branch,
}

/// Returns a random chain in which every station has a link. Its bodies may be vehicles if `has_floor`.
pub fn generate_chain(has_floor: bool) -> (Vec<Station>, Vec<Link>) {
    loop {
        let stations = generate_stations(has_floor);
        let links = generate_links(&stations);
        if (0..stations.len()).all(|index| links.iter().any(|link| link.from == index || link.to == index)) {
            return (stations, links);
        }
    }
}

fn generate_stations(has_floor: bool) -> Vec<Station> {
    let lanes = weighted(&[(35, 1), (46, 2), (17, 3), (2, 4)]);
    let some_lanes = || {
        let start = fastrand::usize(..lanes);
        if chance(0.8) { 0..lanes } else { start..fastrand::usize(start + 1..=lanes) }
    };
    let (is_round, round) = (chance(0.26), weighted(&[(5, Form::Disc), (2, Form::Dot)]));
    let has_vehicles = has_floor && lanes < 3 && chance(0.13);
    let station = |role, lanes| Station { role, lanes, bounds: Rect::ZERO };
    let first = weighted(&[(76, Role::Wall), (10, Role::Base), (9, Role::Body(Form::Box)), (7, Role::FreeEnd)]);
    let mut stations = vec![station(first, if first == Role::FreeEnd { 0..1 } else { 0..lanes })];
    let count = weighted(&[(5, 0), (50, 1), (34, 2), (10, 3), (3, 4)]);
    for _ in 0..count {
        let lanes = some_lanes();
        let form = match lanes.len() {
            length if has_vehicles && length == stations[0].lanes.len() => Form::Vehicle,
            1 if is_round => round,
            _ => Form::Box,
        };
        stations.push(station(Role::Body(form), lanes));
    }
    match fastrand::u32(..100) {
        0..30 => stations.push(station(Role::Wall, 0..lanes)),
        roll if roll < 37 || count == 0 => stations.push(station(Role::FreeEnd, 0..1)),
        37..43 => {
            if let Some(last) = stations.last_mut().filter(|last| last.role == Role::Body(Form::Box)) {
                last.role = Role::Body(Form::Housing);
            }
        }
        _ => {}
    }
    stations
}

/// Joins each station to the one before it in most of its lanes, and drops none.
fn generate_links(stations: &[Station]) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let damper_lane = fastrand::usize(..2);
    for (to, station) in stations.iter().enumerate().skip(1) {
        let certain = fastrand::usize(station.lanes.clone());
        for lane in station
            .lanes
            .clone()
            .filter(|&lane| lane == certain || chance(if station.lanes.len() == 3 && lane == 1 { 0.4 } else { 0.8 }))
        {
            let Some(from) = stations[..to].iter().rposition(|earlier| earlier.lanes.contains(&lane)) else { continue };
            let dampers = if station.lanes.len() == 1 {
                0.17
            } else if lane % 2 == damper_lane {
                0.78
            } else {
                0.08
            };
            links.push(Link { from, to, lane, branch: Branch::random(dampers) });
        }
    }
    links
}

impl Layout {
    pub fn assign_positions(&mut self) {
        let lane_count = self.stations.iter().map(|station| station.lanes.end).max().unwrap_or(1);
        let pitch = 2.3 * self.elements.radius + size(5.0, 36.0);
        let mut y = 0.0;
        for lane in 0..lane_count {
            let links = self.links.iter().filter(|link| link.lane == lane);
            let width = pitch
                + (links.map(|link| link.branch.lanes()).fold(1.0, f64::max) - 1.0)
                    * (4.0 * self.elements.radius + 8.0);
            self.levels.push(y + width / 2.0);
            y += width;
        }
        let (span, bulk, margin) = (size(28.0, 115.0), size(15.0, 85.0), size(5.0, 38.0));
        let mut x = 0.0_f64;
        for index in 0..self.stations.len() {
            for link in self.links.iter().filter(|link| link.to == index) {
                x = x.max(self.stations[link.from].bounds.x1 + span * link.branch.length() * size(0.85, 1.25));
            }
            let station = &mut self.stations[index];
            let (top, bottom) = (self.levels[station.lanes.start], self.levels[station.lanes.end - 1]);
            let is_narrow = station.lanes.len() < lane_count;
            let margin = if is_narrow {
                pitch * between(0.25, 0.48)
            } else if lane_count == 1 {
                margin + 2.0
            } else {
                margin
            };
            let (width, margin) = match station.role {
                Role::Wall | Role::Frame => (0.0, margin * size(0.7, 2.6)),
                Role::FreeEnd => (0.0, 0.0),
                Role::Base => (size(8.0, 24.0), margin * between(1.0, 1.8)),
                Role::Body(Form::Dot) => (0.0, between(3.8, 8.5)),
                Role::Body(Form::Disc) => (0.0, margin.min(28.0)),
                Role::Body(Form::Vehicle) => {
                    let margin = margin.clamp(7.0, 14.0);
                    (((bottom - top + 2.0 * margin) * between(2.2, 4.8)).min(150.0), margin)
                }
                Role::Body(Form::Housing) => (size(50.0, 110.0), margin),
                Role::Body(Form::Box) => {
                    (bulk * size(if is_narrow { 0.4 } else { 0.8 }, 1.3) * if chance(0.08) { 1.7 } else { 1.0 }, margin)
                }
            };
            let width = match station.role {
                Role::Body(Form::Dot | Form::Disc) => 2.0 * margin,
                Role::Body(_) => width.max(13.0),
                _ => width,
            };
            station.bounds = Rect::new(x, top - margin, x + width, bottom + margin);
            if station.role == Role::Body(Form::Vehicle) {
                station.bounds.y0 = station.bounds.y1 - station.bounds.height() / (1.0 - CABIN_FRACTION);
            }
            x += width + 10.0;
        }
    }
}
