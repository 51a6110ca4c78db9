//! Chooses the arrows, reference lines and notes around each station of a chain.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Point, Rect, Vec2};

use super::body::{CABIN_FRACTION, Form};
use super::plan::{Role, Station};
use super::{DOWN, Layout, RIGHT};
use crate::clutter;
use crate::dice::{between, chance, noise, one_of, sign, size};
use crate::scene::Scene;
use crate::shape::{at, circle, corners};

impl Layout {
    pub(super) fn annotate(&self, scene: &mut Scene) {
        let wall = self.stations.first().filter(|station| station.role == Role::Wall).map(|wall| wall.bounds.x0);
        let (marks_motion, force_probability) = (chance(0.75), one_of(&[0.0, 0.6, 0.9, 1.0]));
        // Nothing is written between a body and its floor.
        let free_side = self.floor_level.map(|_| -1.0);
        for (index, station) in self.stations.iter().enumerate() {
            if matches!(station.role, Role::Wall | Role::Frame) {
                continue;
            }
            let bounds = station.bounds;
            if (marks_motion && chance(0.9)) || station.role == Role::Base {
                self.notation.beside(scene, bounds, free_side, wall);
            }
            if station.role != Role::Base && chance(force_probability) {
                self.draw_force(scene, index, free_side.unwrap_or_else(sign));
            }
            if self.angle == 0.0 && station.is_body() && chance(0.05) {
                self.notation.draw_weight(scene, bounds.center() + DOWN * bounds.height() * between(0.2, 0.5), DOWN);
            }
            if chance(0.15) {
                let side = sign();
                let target = bounds.center() + DOWN * side * bounds.height() * between(0.3, 0.55);
                clutter::leader(scene, target, Vec2::from_angle(side * FRAC_PI_2 + noise(0.5)));
            }
            if chance(0.07) {
                // An equilibrium position, which may cross the elements.
                let x = bounds.center().x + noise(18.0) * f64::from(chance(0.6));
                scene.dashes(&[at(x, bounds.y0 - size(15.0, 60.0)), at(x, bounds.y1 + size(10.0, 50.0))]);
            }
            if index + 1 == self.stations.len() && station.is_body() && chance(0.05) {
                draw_displaced_outline(scene, station);
            }
            if chance(0.05) {
                clutter::enclose(
                    scene,
                    if chance(0.5) { self.extent() } else { bounds.inflate(between(0.0, 40.0), 0.0) },
                );
            }
        }
    }

    /// Draws a force on a free face of the station at `index`, or at one of its corners on `side`.
    fn draw_force(&self, scene: &mut Scene, index: usize, side: f64) {
        let Station { role, bounds, .. } = self.stations[index];
        let (face, outward, room) = self.free_face(index);
        if role == Role::Body(Form::Box) && chance(if room > 0.0 { 0.25 } else { 0.75 }) {
            let outward = if chance(0.7) { -1.0 } else { 1.0 };
            let neighbor = index.checked_add_signed(outward as isize).and_then(|index| self.stations.get(index));
            let distance = |other: Rect| (other.x0 - bounds.x1).max(bounds.x0 - other.x1);
            let max_length = neighbor.map_or(f64::MAX, |neighbor| 0.65 * distance(neighbor.bounds));
            // An element near the corner would lie under the arrow, so the arrow moves outward.
            let outer_level = self.levels[if side < 0.0 { 0 } else { self.levels.len() - 1 }];
            let clearance = side * (bounds.center().y - outer_level) + bounds.height() / 2.0 - self.elements.radius;
            let extension = if neighbor.is_some() { (7.0 - clearance).clamp(0.0, 5.0) } else { 0.0 };
            self.notation.draw_corner_force(scene, bounds.inflate(0.0, extension), outward, side, max_length);
        } else if room > 0.0 {
            self.notation.on_face(scene, face, outward, room);
        }
    }

    /// A point on a station where no element ends, the direction out from it, and the free distance there.
    fn free_face(&self, index: usize) -> (Point, Vec2, f64) {
        let Station { role, bounds, lanes } = &self.stations[index];
        let (is_first, is_last) = (index == 0, index + 1 == self.stations.len());
        if is_first || is_last {
            let (x, outward) = if is_last { (bounds.x1, RIGHT) } else { (bounds.x0, -RIGHT) };
            let fraction = match role {
                Role::Body(Form::Vehicle) => between(CABIN_FRACTION + 0.15, 0.9),
                Role::Body(Form::Box) if chance(0.3) => between(0.15, 0.85),
                _ => 0.5,
            };
            return (at(x, bounds.y0 + fraction * bounds.height()), outward, f64::MAX);
        }
        let free = lanes.clone().find(|&lane| !self.links.iter().any(|link| link.from == index && link.lane == lane));
        let room = 0.6 * (self.stations[index + 1].bounds.x0 - bounds.x1);
        let edge = self.levels[lanes.end - 1] + self.elements.radius + 7.0;
        match free {
            Some(lane) => (at(bounds.x1, self.levels[lane]), RIGHT, room),
            None if edge < bounds.y1 => (at(bounds.x1, between(edge, bounds.y1)), RIGHT, room),
            None => (bounds.center(), RIGHT, 0.0),
        }
    }
}

/// Draws a body's displaced position as a dashed outline, which is no second mass.
fn draw_displaced_outline(scene: &mut Scene, station: &Station) {
    let bounds = station.bounds + RIGHT * station.bounds.width() * between(0.4, 1.6);
    let mut outline = match station.role {
        Role::Body(Form::Disc | Form::Dot) => circle(bounds.center(), bounds.width() / 2.0),
        _ => corners(bounds),
    };
    outline.push(outline[0]);
    scene.dashes(&outline);
}
