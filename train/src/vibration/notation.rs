//! The arrows around a body: forces, and the many that are not.

use chalkwork::detect::Class;
use kurbo::{Point, Rect, Vec2};

use super::force_names::{INPUTS, REACTIONS, generate_force_name};
use crate::arrow::ArrowStyle;
use crate::dice::{between, chance, noise, one_of, sign, size, weighted};
use crate::scene::{Caption, Scene};
use crate::shape::{Axis, at, circle, corners, round_corners};

const X_NAMES: &[&str] = &[
    "x", "x", "x", "x", "X", "x(t)", "x(t)", "X(t)", "x_1", "x_2", "x_1", "x_2", "X_1", "x_1(t)", "x_2(t)", "x'",
    "x, x'", "+x", "x\u{304}", "x_0", "x=0", "y", "v",
];
const OTHER_NAMES: &[&str] = &[
    "y",
    "y",
    "y(t)",
    "y(t)",
    "Y",
    "y_1",
    "y_2",
    "z",
    "z(t)",
    "z_1",
    "z_s",
    "q",
    "q_1",
    "q_2",
    "Ysin(ωt)",
    "v",
    "v_0",
    "v(t)",
    "s",
    "a",
    "δ",
    "2 m/s",
    "5 cm",
    "position",
];
/// Names of displacements in structural dynamics. They are written only beside a body, never on its face.
const U_NAMES: &[&str] = &["u", "u", "u(t)", "u(t)", "u_1", "u_2", "u_1(t)", "U", "w", "w(t)", "u_g"];

/// One writer's way with arrows.
pub struct Notation {
    force: ArrowStyle,
    pub motion: ArrowStyle,
    force_pen: (f64, f64),
    motion_pen: (f64, f64),
    motion_names: &'static [&'static str],
    /// The probability that a force on a body is named as a control input.
    input_probability: f64,
    /// The probability that a stem is dashed.
    dash_probability: f64,
    /// Which of the ways to mark a displacement they use.
    stem_style: u32,
    side: f64,
    pub direction: f64,
}

impl Notation {
    pub fn random() -> Self {
        let motion = ArrowStyle::random(0);
        let pen = |thin, thick| if chance(0.4) { (size(thin, thick), between(0.4, 1.0)) } else { (1.0, 1.0) };
        let motion_names = weighted(&[(62, X_NAMES), (24, OTHER_NAMES), (14, U_NAMES)]);
        Self {
            force: if chance(0.6) { motion } else { ArrowStyle::random(35) },
            motion,
            force_pen: pen(0.7, 2.4),
            motion_pen: pen(0.5, 1.2),
            motion_names,
            input_probability: if motion_names == U_NAMES { 0.0 } else { 0.2 },
            dash_probability: if chance(0.2) { 0.9 } else { 0.0 },
            stem_style: fastrand::u32(..12),
            side: sign(),
            direction: if chance(0.75) { 1.0 } else { -1.0 },
        }
    }

    /// Returns the label of a force that acts directly on a body.
    fn generate_applied_force_name(&self) -> String {
        if chance(self.input_probability) { one_of(INPUTS).into() } else { generate_force_name() }
    }

    fn draw_stem(&self, scene: &mut Scene, path: &[Point]) {
        scene.with_pen(self.motion_pen, |scene| scene.draw_reference_line(path, self.dash_probability));
    }

    fn arrow(&self, scene: &mut Scene, class: Class, tail: Point, tip: Point, name: &str, named_end: Point) {
        let (style, pen, text) = match class {
            Class::Force => (self.force, self.force_pen, Class::ForceText),
            _ => (self.motion, self.motion_pen, Class::Text),
        };
        let is_dashed = class == Class::Arrow && chance(0.04);
        scene.with_pen(
            pen,
            |scene| if is_dashed { style.draw_dashed(scene, tail, tip) } else { style.draw(scene, tail, tip) },
        );
        scene.band(class, &[tail, tip], 4.0);
        let axis = Axis::new(tail.midpoint(tip), named_end);
        if name.is_empty() {
        } else if chance(0.55) {
            scene.caption(name, text, named_end, axis.along);
        } else {
            let side = if chance(0.7) { self.side * axis.across.y.signum() } else { sign() };
            scene.caption(name, text, named_end.lerp(axis.origin, between(0.0, 1.0)), axis.across * 4.0 * side);
        }
    }

    /// An arrow on a free face. Mostly it is a force, but with the name of a motion or a reaction it is not.
    pub fn on_face(&self, scene: &mut Scene, face: Point, outward: Vec2, room: f64) {
        let gap = weighted(&[(35, between(1.0, 11.0)), (55, between(-1.0, 1.0)), (10, -between(4.0, 12.0))]);
        let outward = if chance(0.08) { Vec2::from_angle(outward.atan2() + noise(0.4)) } else { outward };
        let length = size(16.0, 76.0).min(room).max(14.0);
        let (near, far) = (face + outward * gap, face + outward * (gap.max(0.0) + length));
        let (tail, tip) = if chance(0.62) { (near, far) } else { (far, near) };
        match fastrand::u32(..100) {
            0..9 => self.arrow(scene, Class::Arrow, near, far, one_of(one_of(&[X_NAMES, OTHER_NAMES])), far),
            9..13 => self.arrow(scene, Class::Arrow, near, far, one_of(REACTIONS), far),
            13..17 if room > 100.0 => {
                // An unlabelled arrow that is clear of the body shows a direction.
                let shift = outward * between(18.0, 40.0);
                self.arrow(scene, Class::Arrow, near + shift, far + shift, "", far);
            }
            17..24 if gap < 5.0 => self.arrow(scene, Class::Force, tail, tip, "", far),
            24..28 => {
                scene.with_pen(self.force_pen, |scene| self.force.draw(scene, near.midpoint(far), near));
                self.arrow(scene, Class::Force, near, far, &generate_force_name(), far);
            }
            _ => self.arrow(scene, Class::Force, tail, tip, &self.generate_applied_force_name(), far),
        }
    }

    /// Draws a force at the corner of `body` on `side` (-1 for low y) of the face that looks along `outward` (±1 in x).
    /// It is straight, bent, or on a stem that continues the face.
    pub fn draw_corner_force(&self, scene: &mut Scene, body: Rect, outward: f64, side: f64, max_length: f64) {
        let corner = body.center() + Vec2::new(outward * body.width(), side * body.height()) / 2.0;
        let (along, across) = (Vec2::new(outward, 0.0), Vec2::new(0.0, side));
        let length = size(15.0, 46.0).min(max_length).max(14.0);
        let mut near = corner - across * between(-1.0, 5.0) + along * between(-0.5, 2.5);
        match fastrand::u32(..10) {
            0..3 => {
                let elbow = near + along * length.min(between(14.0, 24.0));
                let end = elbow + across * size(9.0, 34.0);
                let bend = [end, elbow, elbow.midpoint(near)];
                scene.with_pen(self.force_pen, |scene| scene.line(&round_corners(&bend, one_of(&[0.01, 0.01, 0.15]))));
                self.arrow(scene, Class::Force, elbow, near, "", elbow);
                scene.caption(self.generate_applied_force_name(), Class::ForceText, end, across);
            }
            3..5 => {
                near = corner + across * size(7.0, 22.0);
                self.draw_stem(scene, &[corner, near + across * between(0.0, 7.0)]);
                let far = near + along * length;
                self.arrow(scene, Class::Force, far, near, &generate_force_name(), far);
            }
            _ => {
                let far = near + (along + across * noise(0.2).max(0.0)) * length;
                let (tail, tip) = if chance(0.75) { (far, near) } else { (near, far) };
                self.arrow(scene, Class::Force, tail, tip, "", far);
                let side = if chance(0.7) { across * 4.0 } else { along + across };
                scene.caption(
                    self.generate_applied_force_name(),
                    Class::ForceText,
                    far.lerp(near, between(0.0, 0.5)),
                    side,
                );
            }
        }
    }

    /// Draws a double-headed actuator between the faces at `from` and `to`, as one force on each body.
    pub fn draw_actuator(&self, scene: &mut Scene, from: Point, to: Point) {
        /// Half the unlabelled distance between the two forces, which keeps them from merging into one band.
        const MIN_HALF_GAP: f64 = 6.0;
        let (axis, middle) = (Axis::new(from, to), from.midpoint(to));
        let has_housing = axis.length > 60.0 && chance(0.35);
        let half_gap = if has_housing { between(7.0, 11.0) } else { MIN_HALF_GAP };
        let name = if chance(0.5) { one_of(INPUTS) } else { one_of(&["F", "f", "F(t)", "f(t)", "F_a", "f_s"]) };
        for side in [-1.0, 1.0] {
            let tail = middle + axis.along * side * half_gap;
            let tip = middle + axis.along * side * (axis.length / 2.0 - between(0.0, 2.5));
            let shaft_start = if has_housing { tail } else { middle };
            scene.with_pen(self.force_pen, |scene| self.motion.draw(scene, shaft_start, tip));
            scene.band(Class::Force, &[tail, tip], 4.0);
        }
        if has_housing {
            let square = corners(Rect::from_center_size(middle, (2.0 * half_gap, 2.0 * half_gap)));
            scene.outline(&if chance(0.7) { circle(middle, half_gap) } else { square });
        }
        if has_housing && chance(0.6) {
            let (text, place) = (name.into(), vec![middle; 2]);
            scene.captions.push(Caption { text, class: Class::ForceText, place, room: 1.1 * half_gap });
        } else {
            scene.caption(
                name,
                Class::ForceText,
                middle,
                axis.across * sign() * if has_housing { half_gap } else { 2.0 },
            );
        }
    }

    /// Marks a body's displacement beside it, and sometimes a force in the very same way.
    pub fn beside(&self, scene: &mut Scene, body: Rect, side: Option<f64>, wall: Option<f64>) {
        let side = side.unwrap_or(self.side);
        let edge = body.center().y + side * body.height() / 2.0;
        let x = match self.stem_style % 3 {
            0 => body.center().x,
            1 => body.x0,
            _ if self.side > 0.0 => body.x1,
            _ => body.x1.min(body.center().x + 30.0),
        };
        let (level, length) = (edge + side * size(8.0, 36.0), self.direction * size(14.0, 52.0));
        let stem = |scene: &mut Scene, from: f64, to: f64| self.draw_stem(scene, &[at(x, from), at(x, to)]);
        match (self.stem_style, wall) {
            (0..3, _) => stem(scene, edge - side * body.height() * between(0.0, 0.5) * f64::from(chance(0.2)), level),
            (3..6, _) => stem(scene, edge + side * between(0.0, 4.0), level + side * between(3.0, 14.0)),
            (6 | 7, _) => stem(scene, level - 6.0, level + 6.0),
            (8 | 9, Some(wall)) => {
                let level = level + side * (x - wall).abs() * 0.18;
                stem(scene, edge + side * between(0.0, 12.0), level + side * between(2.0, 12.0));
                let (tail, tip) = (at(wall, level), at(x, level));
                if chance(0.3) {
                    self.motion.draw(scene, tail.midpoint(tip), tail);
                }
                return self.arrow(scene, Class::Arrow, tail, tip, one_of(self.motion_names), tail.lerp(tip, 0.6));
            }
            _ => {}
        }
        let draw = |scene: &mut Scene, class: Class, level: f64| {
            let name = if class == Class::Force { generate_force_name() } else { one_of(self.motion_names).into() };
            self.arrow(scene, class, at(x, level), at(x + length, level), &name, at(x + length, level));
        };
        if chance(0.12) {
            return draw(scene, Class::Force, level);
        }
        draw(scene, Class::Arrow, level);
        if chance(0.18) {
            let upper = level + side * scene.writer.text_size * between(1.0, 1.6);
            if self.stem_style < 8 {
                stem(scene, level, upper + side * 5.0);
            }
            draw(scene, weighted(&[(3, Class::Force), (1, Class::Arrow)]), upper);
        }
    }

    /// Marks the displacement of a road or a wall at `position`, along `direction`.
    pub fn draw_base_motion(&self, scene: &mut Scene, position: Point, direction: Vec2) {
        let tip = position + direction * size(14.0, 34.0);
        self.draw_stem(scene, &[position - direction.turn_90() * 7.0, position + direction.turn_90() * 7.0]);
        let name = one_of(&["y", "y(t)", "r", "r(t)", "z_r", "x_0", "w", "u", "u(t)", "x_g", "Ysin(ωt)"]);
        self.arrow(scene, Class::Arrow, position, tip, name, tip);
    }

    /// Draws the weight of a body, from `tail` along `down`.
    pub fn draw_weight(&self, scene: &mut Scene, tail: Point, down: Vec2) {
        let tip = tail + down * size(18.0, 45.0);
        self.arrow(scene, Class::Arrow, tail, tip, one_of(&["mg", "mg", "Mg", "m_1g", "mg\u{20d7}"]), tip);
    }

    /// Turns the end of a floor into an axis.
    pub fn axis(&self, scene: &mut Scene, end: Point) {
        let tip = end + Vec2::new(size(15.0, 35.0), 0.0);
        self.arrow(scene, Class::Arrow, end, tip, one_of(&["x", "X"]), tip);
    }

    /// Marks how far a point on an element is from the wall.
    pub fn measure(&self, scene: &mut Scene, point: Point, outward: Vec2, wall: f64) {
        let end = point + outward * size(18.0, 55.0);
        self.draw_stem(scene, &[point + outward * between(0.0, 8.0), end]);
        let tip = end - outward * between(1.0, 8.0);
        let tail =
            if chance(0.5) && tip.x - wall > 12.0 { at(wall, tip.y) } else { tip - Vec2::new(size(14.0, 25.0), 0.0) };
        let (tail, tip) = if tail.x == wall { (tail, tip) } else { (tip, tip + (tip - tail)) };
        self.arrow(scene, Class::Arrow, tail, tip, one_of(self.motion_names), tip);
    }
}
