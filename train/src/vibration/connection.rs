//! Routes the elements between the stations of a chain.

use kurbo::Vec2;

use super::body::Form;
use super::branch::Branch;
use super::plan::{Link, Role};
use super::{DOWN, Layout, RIGHT};
use crate::clutter;
use crate::dice::{between, chance, one_of, size};
use crate::scene::Scene;
use crate::shape::at;

impl Layout {
    pub(super) fn draw_links(&self, scene: &mut Scene) {
        let size_variation = one_of(&[0.0, 0.1, 0.35]);
        for (index, link) in self.links.iter().enumerate() {
            let (start, end, y) = (&self.stations[link.from], &self.stations[link.to], self.levels[link.lane]);
            let (mut from, to) = (at(start.bounds.x1, y), at(end.bounds.x0, y));
            let elements = self.elements.scale_by(1.0 - between(0.0, size_variation));
            let outward = if link.lane == 0 { -DOWN } else { DOWN };
            let is_outer = link.lane == 0 || (link.lane + 1 == self.levels.len() && chance(0.3));
            let is_simple = is_outer && link.branch.length() == 1.0 && from.distance(to) > 45.0;
            let is_parallel = |other: &Link| (other.from, other.to) == (link.from, link.to);
            // Only the last of several parallel links becomes an actuator, so that an element still joins the bodies.
            let may_be_actuator = start.is_body()
                && end.is_body()
                && from.distance(to) > 42.0
                && self.links[..index].iter().any(is_parallel)
                && !self.links[index + 1..].iter().any(is_parallel);
            if may_be_actuator && chance(0.2) {
                self.notation.draw_actuator(scene, from, to);
                continue;
            }
            if is_simple
                && start.role == Role::Wall
                && !self.is_standing()
                && self.is_clear_of_floor(outward)
                && chance(0.12)
            {
                // Slanted, to a longer wall.
                let shifted = from + outward * from.distance(to) * between(0.2, 1.0);
                self.ground.draw(scene, from, shifted + outward * between(5.0, 20.0), -RIGHT);
                from = shifted;
            } else if is_simple && end.role == Role::Body(Form::Box) && self.is_clear_of_floor(outward) && chance(0.07)
            {
                // Over the top of the body and down into it.
                let entry = end.bounds.center() + outward * end.bounds.height() / 2.0;
                let (level, elbow) =
                    (entry.y + outward.y * (elements.radius + size(5.0, 20.0)), from.x + between(7.0, 14.0));
                elements.lead(scene, &[from, at(elbow, y), at(elbow, level)]);
                elements.lead(scene, &[at(entry.x, level), entry]);
                elements.draw(scene, &link.branch, at(elbow, level), at(entry.x, level));
                continue;
            }
            elements.draw(scene, &link.branch, from, to);
            for end in [from, to].into_iter().filter(|_| chance(0.04)) {
                elements.junction(scene, end);
            }
            if is_outer {
                let offset =
                    Vec2::from_angle((to - from).atan2()).turn_90() * outward.y * (elements.radius + size(7.0, 30.0));
                match fastrand::u32(..100) {
                    0..5 => self.notation.measure(scene, from.lerp(to, between(0.1, 0.9)), outward, 0.0),
                    5..13 => self.notation.motion.dimension(scene, from + offset, to + offset),
                    13..15 => clutter::draw_brace(scene, from + offset, to + offset, outward),
                    15..18 => clutter::leader(scene, from.midpoint(to) + outward * (elements.radius + 2.0), outward),
                    _ => {}
                }
            }
        }
        if chance(0.16) {
            self.draw_bypass(scene);
        }
    }

    fn is_clear_of_floor(&self, outward: Vec2) -> bool {
        outward.y < 0.0 || self.floor_level.is_none()
    }

    /// Joins the first station to a later box by an element that passes outside the bodies between them.
    fn draw_bypass(&self, scene: &mut Scene) {
        let outward = if self.floor_level.is_none() && chance(0.6) { DOWN } else { -DOWN };
        let edge = |index: usize| {
            let bounds = self.stations[index].bounds;
            bounds.center() + outward * bounds.height() / 2.0
        };
        let is_target = |&index: &usize| {
            self.stations[index].role == Role::Body(Form::Box) && self.stations[index].lanes.len() == self.levels.len()
        };
        let Some(target) = (2..self.stations.len()).find(is_target) else { return };
        let outermost = (1..=target).map(|index| edge(index).y * outward.y).fold(edge(0).y * outward.y, f64::max);
        let level = outward.y * (outermost + 1.5 * self.elements.radius + size(5.0, 22.0));
        let (start, end) = (at(edge(0).x, level), at(edge(target).x, level));
        match self.stations[0].role {
            Role::Wall if !self.is_standing() => {
                self.ground.draw(scene, edge(0), start + outward * size(6.0, 20.0), -RIGHT);
            }
            Role::Body(Form::Box) | Role::Base => self.elements.lead(scene, &[edge(0), start]),
            _ => return,
        }
        let fraction = (size(40.0, 90.0) / start.distance(end)).min(0.9);
        let first = between(0.05, 0.95) * (1.0 - fraction);
        let [from, to] = [first, first + fraction].map(|fraction| start.lerp(end, fraction));
        self.elements.lead(scene, &[start, from]);
        self.elements.draw(scene, &Branch::single(0.45), from, to);
        self.elements.lead(scene, &[to, end, edge(target)]);
    }
}
