//! The floors, walls, roads and guides of a chain.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Rect, Vec2};

use super::body::{self, Form};
use super::plan::{Role, Station};
use super::{DOWN, Layout, RIGHT};
use crate::clutter;
use crate::dice::{Wave, between, chance, one_of, sign, size};
use crate::scene::Scene;
use crate::shape::{Path, arc, at, circle, corners};

impl Layout {
    /// Whether `station` is a body that rests on the floor.
    fn is_on_floor(&self, station: &Station) -> bool {
        matches!(station.role, Role::Body(Form::Box | Form::Vehicle)) && station.lanes.end == self.levels.len()
    }

    /// Draws what the bodies rest on, extends them down to it, and returns its level.
    pub(super) fn draw_floor(&mut self, scene: &mut Scene) -> f64 {
        let lowest = self.levels.last().unwrap_or(&0.0) + 1.4 * self.elements.radius + 4.0;
        let bottom = self.bodies().map(|body| body.bounds.y1).fold(lowest, f64::max);
        let has_vehicle = self.bodies().any(|body| body.role == Role::Body(Form::Vehicle));
        let clearance = match has_vehicle {
            true => between(5.0, 12.0),
            false => size(3.5, 14.0) * f64::from(chance(0.5)),
        };
        let level = bottom + clearance + scene.writer.slop * between(0.0, 1.6);
        let (extent, is_continuous) = (self.extent(), has_vehicle || chance(0.65));
        for index in 0..self.stations.len() {
            let is_on_floor = self.is_on_floor(&self.stations[index]);
            let Station { role, bounds, .. } = &mut self.stations[index];
            if is_on_floor {
                bounds.y1 = bottom;
                if chance(0.2) {
                    let contact = at(between(bounds.x0, bounds.x1 + 10.0), level);
                    clutter::leader(scene, contact, Vec2::from_angle(one_of(&[-0.5, -0.3, 0.6, 1.2, 2.0])));
                }
                if !is_continuous {
                    let under = bounds.inflate(between(4.0, 22.0), 0.0);
                    self.ground.draw(scene, at(under.x0, level), at(under.x1, level), DOWN);
                }
            } else if *role == Role::Wall && is_continuous && chance(0.8) {
                bounds.y1 = level;
            }
        }
        let last = self.stations.len() - 1;
        if is_continuous && self.stations[0].role == Role::Wall && chance(0.14) {
            let mut inner = vec![self.stations[0].bounds.origin(), at(0.0, level), at(extent.x1 + 25.0, level)];
            if self.stations[last].role == Role::Wall {
                inner.splice(2.., [at(extent.x1, level), self.stations[last].bounds.origin()]);
                self.stations[last].role = Role::Frame;
            }
            self.stations[0].role = Role::Frame;
            self.ground.draw_frame(scene, &inner);
        } else if is_continuous {
            let overhang = |index: usize| match self.stations[index].role {
                Role::Wall => between(0.0, 25.0) * f64::from(chance(0.12)),
                _ => size(8.0, 70.0),
            };
            self.draw_continuous_floor(scene, [extent.x0 - overhang(0), extent.x1 + overhang(last)], level);
        }
        level
    }

    fn draw_continuous_floor(&self, scene: &mut Scene, span: [f64; 2], level: f64) {
        let (ends, angle) = (span.map(|x| at(x, level)), self.angle);
        let is_incline = (0.15..0.7).contains(&angle.abs());
        let (foot, apex, back) = if angle > 0.0 { (ends[1], ends[0], PI - angle) } else { (ends[0], ends[1], -angle) };
        let base_length = ends[0].distance(ends[1]) * angle.cos();
        let heel = foot + Vec2::from_angle(back) * base_length;
        if is_incline && chance(0.45) {
            self.ground.draw_solid(scene, &[foot, apex, heel]);
        } else {
            self.ground.draw(scene, ends[0], ends[1], DOWN);
            if is_incline {
                self.ground.draw(scene, foot, heel, DOWN);
            }
        }
        if is_incline {
            let radius = base_length * between(0.2, 0.8);
            scene.line(&arc(foot, Vec2::new(radius, radius), back, angle));
            scene.caption("θ", Class::Text, foot + Vec2::from_angle(back + angle / 2.0) * radius, RIGHT);
        }
        if chance(0.16) {
            self.notation.axis(scene, ends[1] - RIGHT * 5.0);
        }
        if chance(0.08) {
            // Positions marked on the floor, with the distances between them.
            let xs = [between(0.15, 0.4), between(0.6, 0.95)].map(|fraction| ends[0].lerp(ends[1], fraction).x);
            let depth = size(14.0, 40.0);
            for x in xs {
                scene.draw_reference_line(&[at(x, level - 4.0), at(x, level + depth + 5.0)], 0.3);
                scene.caption(one_of(&["0", "O", "a", "x_0", "A"]), Class::Text, at(x, level + 4.0), DOWN - RIGHT);
            }
            self.notation.motion.dimension(scene, at(xs[0], level + depth), at(xs[1], level + depth));
        }
    }

    /// Draws wheels, rollers or marks of friction in the clearance under each body on the floor.
    pub(super) fn draw_wheels(&self, scene: &mut Scene) {
        let Some(level) = self.floor_level else { return };
        let (has_cart_wheels, is_solid, is_rough) = (chance(0.3), chance(0.25), chance(0.08));
        for &Station { role, bounds, .. } in self.stations.iter().filter(|station| self.is_on_floor(station)) {
            let clearance = level - bounds.y1;
            if role == Role::Body(Form::Vehicle) || (has_cart_wheels && clearance > 3.4 && bounds.width() > 26.0) {
                body::draw_cart_wheels(scene, bounds, level);
            } else if is_rough && (2.5..8.0).contains(&clearance) {
                let gap = corners(Rect::new(bounds.x0, bounds.y1, bounds.x1, level));
                scene.hatch_polygon(&gap, between(3.0, 6.0));
            } else if clearance > 3.4 {
                body::wheels(scene, bounds, bounds.y1, level, is_solid || (clearance < 6.0 && chance(0.5)));
            }
        }
    }

    /// Draws the wall of the station at `index`: whole, as one piece for each lane, or as a pin support.
    pub(super) fn draw_wall(&self, scene: &mut Scene, index: usize) {
        let (bounds, behind) = (self.stations[index].bounds, if index == 0 { -RIGHT } else { RIGHT });
        let is_free_standing = self.floor_level.is_none();
        if self.levels.len() == 1 && is_free_standing && self.ground.is_textured() && chance(0.14) {
            let tip = at(bounds.x0, self.levels[0]);
            self.ground.draw_pin(scene, tip, behind);
            if chance(0.3) {
                self.elements.junction(scene, tip);
            }
        } else if self.levels.len() > 1 && bounds.height() > 75.0 && is_free_standing && chance(0.1) {
            for &y in &self.levels {
                self.ground.draw(scene, at(bounds.x0, y - 11.0), at(bounds.x0, y + 11.0), behind);
            }
        } else if chance(0.09) {
            // The wall is set back, and each element ends on a lug.
            let radius = between(3.5, 8.0);
            let x = bounds.x0 + behind.x * radius;
            for link in self.links.iter().filter(|link| link.from == index || link.to == index) {
                let center = at(x, self.levels[link.lane]);
                self.ground.draw_solid(scene, &arc(center, Vec2::new(radius, radius), behind.x * FRAC_PI_2, PI));
            }
            self.ground.draw(scene, at(x, bounds.y0 - radius), at(x, bounds.y1 + radius), behind);
        } else {
            self.ground.draw(scene, bounds.origin(), at(bounds.x0, bounds.y1), behind);
        }
        if chance(0.05) {
            self.notation.draw_base_motion(scene, bounds.origin() - DOWN * between(6.0, 12.0), RIGHT);
        }
    }

    /// Draws a road in place of the first wall. The elements reach it directly, or through a massless wheel.
    pub(super) fn draw_road(&self, scene: &mut Scene, wall: Rect) {
        let lanes: Vec<f64> =
            self.links.iter().filter(|link| link.from == 0).map(|link| self.levels[link.lane]).collect();
        let (first, last) = lanes.iter().fold((f64::MAX, f64::MIN), |(min, max), &y| (min.min(y), max.max(y)));
        let middle = first.midpoint(last);
        let (amplitude, wavelength) = (size(1.0, 9.0), size(35.0, 150.0));
        let (bumps, phase, is_sine) = (Wave::new(1.5 * wavelength), between(0.0, TAU), chance(0.55));
        let height =
            |y: f64| amplitude * if is_sine { (TAU * y / wavelength + phase).sin() } else { 0.6 * bumps.at(y) };
        let setback = if chance(0.45) {
            let (radius, stem) = (size(3.5, 14.0), if last > first { between(5.0, 14.0) } else { 0.0 });
            let hub = at(-stem - radius, middle);
            if last > first {
                self.elements.lead(scene, &[at(0.0, first), at(0.0, last)]);
            }
            let wheel = circle(hub, radius);
            self.elements.lead(scene, &[at(0.0, middle), hub + RIGHT * radius * one_of(&[0.0, 1.0])]);
            scene.outline(&wheel);
            if chance(0.5) {
                scene.trace(&circle(hub, radius * between(0.05, 0.5)));
            }
            scene.area(Class::Ground, &wheel);
            stem + 2.0 * radius + height(middle)
        } else {
            let setback = lanes.iter().map(|&y| height(y)).fold(f64::MIN, f64::max) + 0.5;
            let has_dots = chance(0.4);
            for &y in &lanes {
                self.elements.lead(scene, &[at(0.0, y), at(height(y) - setback, y)]);
                if has_dots {
                    scene.solid(&circle(at(height(y) - setback, y), between(1.8, 3.2)));
                }
            }
            setback
        };
        let (start, end) = (wall.y0 - size(10.0, 70.0), wall.y1 + size(10.0, 70.0));
        let ys = (0..=((end - start) / 4.0) as u32).map(|step| start + 4.0 * f64::from(step));
        let profile: Path = ys.map(|y| at(height(y) - setback, y)).collect();
        self.ground.draw_road(scene, &profile, -RIGHT);
        if chance(0.6) {
            let y = middle + sign() * (end - start) * between(0.3, 0.5);
            self.notation.draw_base_motion(scene, at(height(y) - setback, y), RIGHT);
        }
    }

    /// Draws a guide on `side` (-1 for low y) of `body`.
    pub(super) fn draw_guide(&self, scene: &mut Scene, body: Rect, side: f64, has_rollers: bool) {
        let edge = body.center().y + side * body.height() / 2.0;
        let level = edge + side * if has_rollers { size(3.0, 10.0) } else { between(0.5, 4.0) };
        if has_rollers {
            body::wheels(scene, body, level, edge, false);
        }
        let span = body.inflate(between(0.0, 18.0), 0.0);
        self.ground.draw(scene, at(span.x0, level), at(span.x1, level), DOWN * side);
    }
}
