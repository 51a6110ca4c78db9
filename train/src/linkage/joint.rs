//! Pivots, fixed pins and sliders.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Point, Vec2};

use crate::dice::{between, chance, jitter, noise, one_of, sign, size, weighted};
use crate::ground::GroundStyle;
use crate::scene::{Caption, Scene};
use crate::shape::{Axis, Path, arc, circle, round_corners};

#[derive(Clone, Copy, PartialEq)]
pub enum Pin {
    Ring,
    Dot,
    Scribble,
    /// A ring with a dot in it.
    Eye,
    Bare,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Support {
    Triangle,
    Dome,
    /// The pin sits on the wall itself.
    Wall,
    Ticks,
    /// A trapezoid or a rectangle around the pin.
    Bracket,
}

#[derive(Clone, Copy, PartialEq)]
enum Carriage {
    Block,
    Piston,
    Collar,
    /// A piston whose sides are the walls of its cylinder.
    Cylinder,
    /// A triangle on wheels, or clear of its surface.
    Roller,
    /// One or two circles between the pin and its surface.
    Ball,
    /// A wheel whose axle is the pin.
    Wheel,
}

/// One writer's way with joints.
#[derive(Clone, Copy)]
pub struct JointStyle {
    pub pin: Pin,
    pub radius: f64,
    pub support: Support,
    carriage: Carriage,
    height: f64,
    /// How far below its pin a triangle's apex is.
    neck: f64,
    spread: f64,
    /// Half the width of the links that end on its supports.
    link_half_width: f64,
    /// Whether a support stands on a piece of ground.
    is_founded: bool,
    shade: Option<f64>,
    pub ground: GroundStyle,
}

impl JointStyle {
    pub fn random(is_print: bool, is_truss: bool, hangs: bool) -> Self {
        use {Carriage::*, Pin::*, Support::*};
        let (hand, truss, hangs) = (u32::from(!is_print), u32::from(is_truss), u32::from(hangs));
        let pin = weighted(&[(48, Ring), (24, Dot), (10 * hand, Scribble), (10, Eye), (7 + 35 * truss, Bare)]);
        let radius = if pin == Dot { size(2.0, 6.0) } else { size(2.3, 7.5) };
        let height = radius + size(4.0, if is_truss { 24.0 } else { 34.0 });
        Self {
            pin,
            radius,
            support: weighted(&[
                (44 + 60 * truss, Triangle),
                (30, Dome),
                (14 + 100 * hangs, Wall),
                (9 * hand, Ticks),
                (16 - 7 * hand, Bracket),
            ]),
            carriage: weighted(&[
                (30, Block),
                (26, Piston),
                (18, Cylinder),
                (8, Collar),
                (20 + 700 * truss, Roller),
                (3 + 260 * truss, Ball),
                (6 + 30 * truss, Wheel),
            ]),
            height,
            neck: if pin != Bare && chance(0.3) { radius.min(0.5 * height) } else { 0.0 },
            spread: between(0.33, 0.95),
            link_half_width: 0.0,
            is_founded: chance(0.82),
            shade: chance(if is_print { 0.45 } else { 0.08 }).then(|| size(0.15, 1.5).min(1.0)),
            ground: GroundStyle::for_supports(is_print),
        }
    }

    /// Returns this style with supports that are large enough to show beside links of `half_width`.
    pub fn fit_to_links(self, half_width: f64) -> Self {
        Self { height: self.height.max(half_width + 8.0), link_half_width: half_width, ..self }
    }

    pub fn draw_pin(&self, scene: &mut Scene, pin: Pin, place: Point, radius: f64) {
        let slop = scene.writer.slop;
        let (place, radius) = (place + jitter(0.4 * slop), radius * noise(0.1 * slop).exp());
        let squash = noise(0.12 * slop).exp();
        let ring = arc(place, Vec2::new(radius * squash, radius / squash), between(0.0, TAU), TAU + noise(0.3 * slop));
        match pin {
            Pin::Ring | Pin::Eye => {
                if chance(0.85) {
                    scene.fill(&ring, [self.shade.unwrap_or(0.0).min(0.5); 2]);
                }
                scene.trace(&ring);
                if pin == Pin::Eye && radius > 3.5 {
                    scene.solid(&circle(place, 0.3 * radius));
                }
            }
            Pin::Dot => {
                scene.fill(&ring, [if radius > 6.0 { between(0.4, 1.0) } else { 1.0 }; 2]);
                scene.trace(&ring);
            }
            Pin::Scribble => {
                let turn = |step: u32| place + Vec2::from_angle(f64::from(step)) * radius * between(0.3, 1.0);
                scene.trace(&(0..fastrand::u32(10..24)).map(turn).collect::<Path>());
            }
            Pin::Bare => {}
        }
    }

    fn body(&self, scene: &mut Scene, outline: &[Point], class: Class, hides: bool) {
        if hides || self.shade.is_some() {
            scene.fill(outline, [self.shade.unwrap_or(0.0); 2]);
        }
        scene.outline(outline);
        if self.shade.is_none() && chance(0.06) {
            scene.hatch_polygon(outline, between(2.5, 5.0));
        }
        scene.area(class, outline);
    }

    fn triangle(&self, down: Axis) -> Path {
        let half = self.height * self.spread;
        down.path(&[(self.neck, 0.0), (self.height, -half), (self.height, half)])
    }

    fn foundation(&self, scene: &mut Scene, down: Axis, level: f64, half: f64) {
        self.ground.draw(scene, down.at(level, -half), down.at(level, half), down.along);
    }

    /// Draws what holds a fixed pin, on the side that `down` points to.
    pub fn draw_support(&self, scene: &mut Scene, place: Point, down: Vec2) {
        let down = Axis::new(place, place + down);
        match self.support {
            Support::Triangle => {
                self.body(scene, &self.triangle(down), Class::Ground, false);
                if self.is_founded {
                    self.foundation(scene, down, self.height, self.height * self.spread * between(1.0, 2.2));
                }
            }
            Support::Dome => {
                let radius = self.radius.max(self.link_half_width) + size(2.0, 10.0);
                let (foot, level) = (radius * between(1.0, 1.4), self.height * between(0.2, 1.0));
                let top = arc(place, Vec2::new(radius, radius), down.along.atan2() + FRAC_PI_2, PI);
                self.body(
                    scene,
                    &[top, down.path(&[(level, -foot), (level, foot)])].concat(),
                    Class::Ground,
                    chance(0.3),
                );
                self.foundation(scene, down, level, foot * size(1.3, 4.0));
            }
            Support::Bracket => {
                let half_top = self.radius.max(self.link_half_width) + between(1.0, 4.0);
                let half_base = half_top + self.height * between(-0.2, 0.6).max(0.0);
                let corners = [
                    (self.height, -half_base),
                    (-half_top, -half_top),
                    (-half_top, half_top),
                    (self.height, half_base),
                ];
                self.body(
                    scene,
                    &round_corners(&down.path(&corners), one_of(&[0.01, 0.2])),
                    Class::Ground,
                    chance(0.5),
                );
                if chance(0.4) {
                    let plate = down.rect(self.height - 2.5, self.height, -half_base - 4.0, half_base + 4.0);
                    self.body(scene, &plate, Class::Ground, true);
                }
                self.foundation(scene, down, self.height, half_base * size(1.2, 3.5));
            }
            Support::Wall => self.foundation(scene, down, self.radius * between(-0.3, 1.0).max(0.0), size(14.0, 130.0)),
            Support::Ticks => {
                scene.area(Class::Ground, &circle(place, self.radius + 8.0));
                let (count, sweep, length) = (fastrand::u32(4..10), between(0.55, 1.0) * TAU, size(3.0, 9.0));
                for tick in 0..count {
                    let angle = down.along.atan2() + sweep * ((f64::from(tick) + 0.5) / f64::from(count) - 0.5);
                    let root = place + Vec2::from_angle(angle + noise(0.15)) * (self.radius + between(0.0, 2.0));
                    scene.line(&[root, root + Vec2::from_angle(angle + noise(0.3)) * length * size(0.7, 1.4)]);
                }
            }
        }
    }

    /// Draws a slider and its guide, which lies on the side that `down` points to.
    pub fn draw_slider(&self, scene: &mut Scene, place: Point, down: Vec2) {
        let down = Axis::new(place, place + down);
        match self.carriage {
            Carriage::Roller => self.draw_roller(scene, down),
            Carriage::Ball => {
                let (count, radius) = if chance(0.65) { (1, size(2.8, 8.5)) } else { (2, size(1.6, 3.8)) };
                let top = if self.pin == Pin::Bare { 0.0 } else { self.radius }.max(self.link_half_width);
                let half_span = if count == 1 { 0.0 } else { radius * between(1.1, 1.8) };
                if count == 2 && chance(0.6) {
                    scene.line(&down.path(&[(top, -2.0 * half_span), (top, 2.0 * half_span)]));
                }
                self.draw_wheel_row(scene, down, top, radius, count, half_span);
                self.foundation(scene, down, top + 2.0 * radius, half_span + radius + size(4.0, 14.0));
            }
            Carriage::Wheel => {
                let radius = self.radius.max(self.link_half_width) + size(3.5, 10.0);
                self.body(scene, &circle(place, radius), Class::Block, false);
                let half_length = radius * size(1.6, 4.5);
                self.foundation(scene, down, radius, half_length);
                if chance(0.35) {
                    self.foundation(scene, Axis::new(place, place - down.along), radius + 1.0, half_length);
                }
            }
            _ => self.draw_block(scene, down),
        }
    }

    /// Draws `count` wheels of `radius` below the level `top`, with their centers within `half_span` of `down`.
    fn draw_wheel_row(&self, scene: &mut Scene, down: Axis, top: f64, radius: f64, count: u32, half_span: f64) {
        let is_solid = chance(if radius < 2.2 { 0.4 } else { 0.12 });
        for index in 0..count {
            let across = (2.0 * f64::from(index) / f64::from((count - 1).max(1)) - 1.0) * half_span;
            let ring = circle(down.at(top + radius, across + noise(0.4 * scene.writer.slop)), radius);
            if is_solid { scene.solid(&ring) } else { scene.trace(&ring) }
        }
        scene.area(Class::Block, &down.rect(top, top + 2.0 * radius, -half_span - radius, half_span + radius));
    }

    fn draw_roller(&self, scene: &mut Scene, down: Axis) {
        self.body(scene, &self.triangle(down), Class::Block, false);
        let (half_width, radius) = (self.height * self.spread, size(1.4, 5.0));
        let has_wheels = chance(0.9);
        if !has_wheels || chance(0.45) {
            scene.line(&down.path(&[(self.height, -1.4 * half_width), (self.height, 1.4 * half_width)]));
        }
        let clearance = if has_wheels { 2.0 * radius + between(0.0, 1.0) } else { between(4.0, 7.0) };
        if has_wheels {
            let max_count = if half_width > 3.5 * radius { 4 } else { 3 };
            let half_span = (half_width - radius).max(radius * 1.2);
            self.draw_wheel_row(scene, down, self.height, radius, fastrand::u32(2..=max_count), half_span);
        }
        if !has_wheels || chance(0.93) {
            self.foundation(scene, down, self.height + clearance, half_width * between(1.2, 2.2));
        }
    }

    fn draw_block(&self, scene: &mut Scene, down: Axis) {
        let half_height = self.radius.max(0.7 * self.link_half_width) + size(2.5, 15.0);
        let half_length = (half_height * size(0.9, 3.2)).min(45.0);
        // The pin need not be at the center of the block.
        let shift = if chance(0.3) { between(-1.0, 1.0) * (half_length - self.radius - 1.0).max(0.0) } else { 0.0 };
        let center = down.at(0.0, shift);
        let (down, up) = (Axis::new(center, center + down.along), Axis::new(center, center - down.along));
        let block = down.rect(-half_height, half_height, -half_length, half_length);
        let (gap, guide) = (between(-1.0, 4.0).max(0.0), half_length * size(0.9, 2.8));
        match self.carriage {
            Carriage::Collar => {
                let half_width = one_of(&[0.0, between(1.5, 0.6 * half_height + 1.5)]);
                for side in [-1.0, 1.0] {
                    let (near, far) = (side * half_length, side * (half_length + size(15.0, 50.0)));
                    let rod = down.path(&[(0.0, near), (0.0, far)]);
                    if half_width > 0.0 {
                        self.body(scene, &down.rect(-half_width, half_width, near, far), Class::Ground, false);
                    } else {
                        scene.line(&rod);
                    }
                    scene.band(Class::Ground, &rod, 0.0);
                    if chance(0.6) {
                        self.foundation(scene, Axis::new(rod[1], rod[1] + (rod[1] - rod[0])), 0.0, size(7.0, 14.0));
                    }
                }
                self.body(scene, &block, Class::Block, false);
            }
            Carriage::Cylinder => {
                let guide = half_length + size(10.0, 45.0);
                if let Some(shade) = self.shade {
                    scene.fill(&block, [shade; 2]);
                }
                let ring_count = weighted(&[(3, 0), (1, 2)]);
                let rings = (1..=ring_count).map(|ring| half_length - 3.0 * f64::from(ring));
                for across in [-half_length, half_length].into_iter().chain(rings) {
                    scene.line(&down.path(&[(-half_height, across), (half_height, across)]));
                }
                scene.area(Class::Block, &block);
                [down, up].into_iter().for_each(|side| self.foundation(scene, side, half_height, guide));
                if chance(0.2) {
                    self.foundation(scene, Axis::new(center, center + down.across * sign()), guide, half_height);
                }
            }
            _ => {
                self.body(scene, &block, Class::Block, false);
                self.foundation(scene, down, half_height + gap, guide);
                if self.carriage == Carriage::Piston {
                    self.foundation(scene, up, half_height + gap, guide);
                }
            }
        }
        if half_length > 14.0 && chance(0.45) {
            let side = if shift == 0.0 { sign() } else { shift.signum() };
            let (text, place) =
                (one_of(&["4", "m", "B", "C", "3", "M"]).into(), vec![down.at(0.0, 0.55 * half_length * side); 2]);
            scene.captions.push(Caption { text, class: Class::Text, place, room: 0.5 * half_length });
        }
    }
}
