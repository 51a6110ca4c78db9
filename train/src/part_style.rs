//! The parts and annotations that multibody, torsional and out-of-scope figures share.

use std::f64::consts::FRAC_PI_2;

use chalkwork::detect::Class;
use kurbo::{Affine, Point, Rect, Vec2};

use crate::arrow::ArrowStyle;
use crate::dice::{between, chance, noise, one_of, sign, size};
use crate::ground::GroundStyle;
use crate::linkage::joint::{JointStyle, Pin};
use crate::scene::{Caption, Scene};
use crate::shape::{Axis, Path, arc, circle, subdivide};
use crate::vibration::body::{BodyStyle, Form};
use crate::vibration::branch::Branch;
use crate::vibration::element::ElementStyle;

pub const RIGHT: Vec2 = Vec2::new(1.0, 0.0);
pub const DOWN: Vec2 = Vec2::new(0.0, 1.0);
/// The radius of a label whose symbol has no width of its own. It equals that of a linkage's joints.
pub const NOMINAL_RADIUS: f64 = 6.5;

const FORCE_NAMES: [&str; 9] = ["F", "F", "F(t)", "f(t)", "P", "F_1", "F_0sinωt", "u", "f"];
const TORQUE_NAMES: [&str; 11] = ["T", "T", "T(t)", "τ", "τ", "τ(t)", "M", "M(t)", "T_m", "M_t", "τ_1"];
const ANGLE_NAMES: [&str; 9] = ["θ", "θ", "θ", "θ_1", "θ_2", "θ(t)", "φ", "ω", "ω_1"];
const LENGTH_NAMES: [&str; 12] = ["l", "L", "a", "b", "l_1", "l_2", "L/2", "l/3", "2a", "0.3 m", "4m", "h"];

/// One writer's style of mechanical parts.
pub struct PartStyle {
    pub elements: ElementStyle,
    pub ground: GroundStyle,
    pub masses: BodyStyle,
    pub joints: JointStyle,
    pub arrow: ArrowStyle,
    /// The fill of bodies. Zero is the paper's color.
    pub shade: [f64; 2],
    /// The probability of each optional annotation.
    pub annotation_probability: f64,
    annotation_pen: (f64, f64),
    outline_width: f64,
}

impl PartStyle {
    pub fn random(is_print: bool) -> Self {
        let darkness = if chance(if is_print { 0.5 } else { 0.06 }) { size(0.12, 0.8) } else { 0.0 };
        Self {
            elements: ElementStyle::random(is_print),
            ground: GroundStyle::random(is_print),
            masses: BodyStyle::random(is_print),
            joints: JointStyle::random(is_print, false, false),
            arrow: ArrowStyle::random(0).with_head(size(4.5, 11.0)),
            shade: [darkness, darkness * one_of(&[1.0, 1.0, 0.5])],
            annotation_probability: one_of(&[0.1, 0.4, 0.6, 0.85]),
            annotation_pen: if chance(0.45) { (size(0.5, 1.0), between(0.5, 1.0)) } else { (1.0, 1.0) },
            outline_width: if chance(0.25) { size(1.0, 1.9) } else { 1.0 },
        }
    }

    /// Draws a body that hides what is under it, and labels its area.
    pub fn draw_body(&self, scene: &mut Scene, class: Class, outline: &[Point]) {
        scene.fill(outline, self.shade);
        if self.shade[1] < 0.25 || chance(0.75) {
            scene.with_pen((self.outline_width, 1.0), |scene| scene.outline(outline));
        }
        label_region(scene, class, outline);
    }

    /// Draws a slender body along `axis`: a line if `half_width` is zero, and otherwise an outline.
    pub fn draw_member(&self, scene: &mut Scene, class: Class, axis: Axis, half_width: f64) {
        let ends = [axis.origin, axis.at(axis.length, 0.0)];
        if half_width == 0.0 {
            scene.with_pen((self.outline_width * one_of(&[1.0, 1.0, 1.7]), 1.0), |scene| scene.line(&ends));
        } else if chance(0.5) {
            self.draw_body(scene, class, &build_capsule(axis, half_width));
        } else {
            let overhang = half_width * between(0.0, 1.0);
            self.draw_body(scene, class, &axis.rect(-overhang, axis.length + overhang, -half_width, half_width));
        }
        scene.band(class, &ends, 0.0);
    }

    /// Draws a wall through `center`, with its solid side toward `behind`.
    pub fn draw_wall(&self, scene: &mut Scene, center: Point, behind: Vec2, half_length: f64) {
        let half = behind.turn_90() * half_length;
        self.ground.draw(scene, center - half, center + half, behind);
    }

    /// Draws a short wall or a small support at the fixed end of an element or a rope.
    pub fn draw_anchor(&self, scene: &mut Scene, point: Point, behind: Vec2) {
        if self.ground.is_textured() && chance(0.15) {
            self.ground.draw_pin(scene, point, behind);
        } else {
            self.draw_wall(scene, point, behind, size(12.0, 42.0));
        }
    }

    /// Draws a spring, a damper or both in parallel.
    pub fn draw_element(&self, scene: &mut Scene, from: Point, to: Point) {
        let branch = if from.distance(to) > 48.0 && chance(0.12) {
            Branch::Parallel(vec![Branch::Spring, Branch::Damper])
        } else {
            Branch::single(0.28)
        };
        self.elements.draw(scene, &branch, from, to);
    }

    /// Draws an element from `point` to an anchor in the unit `direction`.
    pub fn draw_grounded_element(&self, scene: &mut Scene, point: Point, direction: Vec2) {
        let anchor = point + direction * size(40.0, 90.0);
        self.draw_element(scene, point, anchor);
        self.draw_anchor(scene, anchor, direction);
    }

    /// Draws a box-shaped mass whose face is at `point` and which extends in the axis-aligned `direction`.
    pub fn draw_box_mass(&self, scene: &mut Scene, point: Point, direction: Vec2) -> Rect {
        let (width, height) = (size(20.0, 48.0), size(18.0, 42.0));
        let offset = Vec2::new(direction.x * width, direction.y * height) / 2.0;
        let bounds = Rect::from_center_size(point + offset, (width, height));
        self.masses.draw(scene, Form::Box, bounds);
        bounds
    }

    /// Draws a dot or a disc whose edge overlaps `point`, beyond it in the unit `direction`.
    pub fn draw_point_mass(&self, scene: &mut Scene, point: Point, direction: Vec2) {
        let (form, radius) = if chance(0.5) { (Form::Dot, size(4.5, 11.0)) } else { (Form::Disc, size(7.0, 22.0)) };
        let center = point + direction * (radius - 1.0);
        self.masses.draw(scene, form, Rect::from_center_size(center, (2.0 * radius, 2.0 * radius)));
    }

    /// Draws a pin, unless this writer omits pins, and labels it as `class`.
    pub fn draw_pin(&self, scene: &mut Scene, class: Class, point: Point) {
        let (pin, radius) =
            if chance(0.3) { (Pin::Dot, size(1.0, 2.8)) } else { (self.joints.pin, self.joints.radius.min(5.0)) };
        self.joints.draw_pin(scene, pin, point, radius);
        label_point(scene, class, point, RIGHT, NOMINAL_RADIUS);
        if chance(0.35 * self.annotation_probability) {
            let side = Vec2::from_angle(between(0.0, 6.3)) * 7.0;
            scene.caption(one_of(&["O", "O", "A", "B", "P", "C"]), Class::Text, point, side);
        }
    }

    /// Draws a bracket that holds the pin at `pin` and is fixed at `base`.
    pub fn draw_bracket(&self, scene: &mut Scene, pin: Point, base: Point) {
        let (axis, half_width) = (Axis::new(pin, base), size(2.5, 7.0));
        let flare = one_of(&[1.0, 1.0, 1.0, 2.2]) * half_width;
        if chance(0.3) {
            scene.line(&[pin, base]);
        } else {
            let cap = arc(pin, Vec2::splat(half_width), axis.along.atan2() + FRAC_PI_2, 2.0 * FRAC_PI_2);
            let outline = [cap, axis.path(&[(axis.length, -flare), (axis.length, flare)])].concat();
            self.draw_body(scene, Class::Ground, &outline);
        }
        scene.band(Class::Ground, &[pin, base], 0.0);
    }

    /// Draws a straight arrow, with `name` at the end that is farther from `body`.
    pub fn draw_arrow(&self, scene: &mut Scene, class: Class, [tail, tip]: [Point; 2], name: &str, body: Point) {
        let pen = if class == Class::Arrow { self.annotation_pen } else { (one_of(&[1.0, 1.0, 1.6]), 1.0) };
        scene.with_pen(pen, |scene| self.arrow.draw(scene, tail, tip));
        scene.band(class, &[tail, tip], 4.0);
        let end = if tail.distance(body) > tip.distance(body) { tail } else { tip };
        if !name.is_empty() {
            scene.caption(name, get_text_class(class), end, (end - tail.midpoint(tip)).normalize());
        }
    }

    /// Draws a force that pushes or pulls at `point`, from the side of the unit vector `outward`.
    pub fn draw_force(&self, scene: &mut Scene, point: Point, outward: Vec2) {
        let (near, far) = (point + outward * between(0.0, 3.0), point + outward * size(22.0, 55.0));
        let ends = if chance(0.5) { [near, far] } else { [far, near] };
        self.draw_arrow(scene, Class::Force, ends, one_of(&FORCE_NAMES), point);
    }

    /// Draws a displacement or velocity arrow that starts on a tick at `point`.
    pub fn draw_displacement(&self, scene: &mut Scene, point: Point, direction: Vec2) {
        let tick = direction.turn_90() * between(0.0, 9.0);
        scene.with_pen(self.annotation_pen, |scene| scene.line(&[point - tick, point + tick]));
        let name = one_of(&["x", "x", "y", "x(t)", "x_1", "x_2", "v", "z", "s_A"]);
        self.draw_arrow(scene, Class::Arrow, [point, point + direction * size(15.0, 36.0)], name, point);
    }

    /// Draws a curved arrow along `path`. `class` is `Torque`, or `Arrow` for an angle; only the name differs.
    pub fn draw_curved_arrow(&self, scene: &mut Scene, class: Class, path: &[Point]) {
        let points = subdivide(path, 1.5);
        let (tip, neck) = (points[points.len() - 1], points.len().saturating_sub(10).max(1));
        let pen = if class == Class::Arrow { self.annotation_pen } else { (1.0, 1.0) };
        scene.with_pen(pen, |scene| {
            scene.line(&points[..=neck]);
            self.arrow.draw(scene, points[neck], tip);
        });
        scene.band(class, path, 4.0);
        let anchor = one_of(&[points[0], points[points.len() / 2], tip]);
        let side = anchor - points[0].midpoint(tip) + Vec2::new(0.01, 0.0);
        scene.caption(pick_rotation_name(class), get_text_class(class), anchor, side.normalize() * 2.0);
    }

    /// Draws a circular arrow of a random sense around `center`, whose middle is at `angle`.
    pub fn draw_rotation(&self, scene: &mut Scene, class: Class, center: Point, radius: f64, angle: f64) {
        let sweep = sign() * (size(24.0, 70.0) / radius).min(4.6);
        self.draw_curved_arrow(scene, class, &arc(center, Vec2::splat(radius), angle - sweep / 2.0, sweep));
    }

    /// Draws a dashed or thin construction line, which has no label.
    pub fn draw_construction_line(&self, scene: &mut Scene, path: &[Point]) {
        scene.with_pen(self.annotation_pen, |scene| scene.dashes(path));
    }

    /// Draws the dimension of the span from `from` to `to` at `offset`, with or without extension lines.
    pub fn draw_dimension(&self, scene: &mut Scene, from: Point, to: Point, offset: Vec2) {
        if from.distance(to) < 20.0 {
            return;
        }
        scene.with_pen(self.annotation_pen, |scene| {
            self.arrow.dimension(scene, from + offset, to + offset);
            if chance(0.4) {
                [from, to].into_iter().for_each(|end| scene.line(&[end + offset * 0.3, end + offset]));
            }
        });
        if let Some(caption) = scene.captions.last_mut() {
            caption.text = one_of(&LENGTH_NAMES).into();
        }
    }
}

pub fn pick_rotation_name(class: Class) -> &'static str {
    if class == Class::Torque { one_of(&TORQUE_NAMES) } else { one_of(&ANGLE_NAMES) }
}

fn get_text_class(arrow_class: Class) -> Class {
    if arrow_class == Class::Arrow { Class::Text } else { Class::ForceText }
}

/// Returns the half width of a slender body, or zero for a plain line.
pub fn pick_half_width(line_probability: f64) -> f64 {
    if chance(line_probability) { 0.0 } else { size(2.0, 8.5) }
}

/// Returns the outline of all points within `radius` of `axis`.
pub fn build_capsule(axis: Axis, radius: f64) -> Path {
    let build_cap =
        |along, angle: f64| arc(axis.at(along, 0.0), Vec2::splat(radius), axis.along.atan2() + angle, 2.0 * FRAC_PI_2);
    [build_cap(0.0, FRAC_PI_2), build_cap(axis.length, -FRAC_PI_2)].concat()
}

/// Returns a circle that is as uneven as the scene's writer draws it.
pub fn build_ring(scene: &Scene, center: Point, radius: f64) -> Path {
    let stretch = noise(0.04 * scene.writer.slop).exp();
    let transform = Affine::translate(center.to_vec2()) * Affine::scale_non_uniform(stretch, 1.0 / stretch);
    circle(Point::ORIGIN, radius).into_iter().map(|point| transform * point).collect()
}

/// Labels a polygon together with the ink of its outline.
pub fn label_region(scene: &mut Scene, class: Class, outline: &[Point]) {
    scene.area(class, outline);
    scene.band(class, &[outline, &outline[..1]].concat(), 0.0);
}

/// Labels a disc at `point` that carries `direction`.
pub fn label_point(scene: &mut Scene, class: Class, point: Point, direction: Vec2, radius: f64) {
    scene.band(class, &[point, point + direction * 0.1], radius);
}

/// Adds a caption that is centered on `center` and at most `width` wide.
pub fn add_centered_caption(scene: &mut Scene, text: &str, center: Point, width: f64) {
    scene.captions.push(Caption { text: text.into(), class: Class::Text, place: vec![center; 2], room: width });
}

/// Warps the scene, mirrors it with probability one half, and rotates it by `angle`.
pub fn orient_scene(scene: &mut Scene, angle: f64) {
    let mirror = if chance(0.5) { Affine::FLIP_X } else { Affine::IDENTITY };
    let transform = Affine::rotate(angle) * mirror;
    scene.warp();
    scene.deform(|point| transform * point);
}
