//! Springs and dampers, and the leads that join them.

use std::f64::consts::{PI, TAU};

use chalkwork::detect::Class;
use kurbo::Point;

use super::branch::Branch;
use crate::dice::{between, chance, noise, one_of, pick, sign, size, weighted};
use crate::scene::{Mark, Scene};
use crate::shape::{Axis, Path, circle, round_corners, zigzag};

#[derive(Clone, Copy, PartialEq)]
enum SpringForm {
    Zigzag,
    Wave,
    Loops,
    Humps,
    Photographed,
    /// Arcs that meet in cusps on one side.
    Cusps,
    /// A zigzag whose return strokes are perpendicular to the axis.
    Sawtooth,
    /// A printed helix, whose front half turns are thicker or darker than the back ones.
    Helix,
}

#[derive(Clone, Copy, PartialEq)]
enum DamperForm {
    Piston,
    /// The rod ends in the cup with no piston.
    Cup,
    Bracket,
    Closed,
    Cylinder,
    /// A closed box that is wider than it is long.
    Shallow,
    /// A long outlined cylinder with a block for a piston, and fluid.
    Tube,
}

/// One writer's way with elements.
#[derive(Clone, Copy)]
pub struct ElementStyle {
    spring: SpringForm,
    damper: DamperForm,
    /// Half the width of a spring; a damper's is a little more.
    pub radius: f64,
    /// The length of a spring's tooth, in radii.
    pitch: f64,
    /// The share of its room that a spring fills.
    fullness: f64,
    /// The shortest lead that is drawn at each end of a spring.
    min_lead_length: f64,
    gap_chance: f64,
    dot: f64,
    pen: (f64, f64),
    caption_chance: f64,
}

impl ElementStyle {
    pub fn random(is_print: bool) -> Self {
        use {DamperForm::*, SpringForm::*};
        let by_hand = u32::from(!is_print);
        Self {
            spring: weighted(&[
                (52, Zigzag),
                (3 + 12 * by_hand, Wave),
                (24, Loops),
                (4 * by_hand, Humps),
                (14 * by_hand, Photographed),
                (4 * by_hand, Cusps),
                (5, Sawtooth),
                (16 - 16 * by_hand, Helix),
            ]),
            damper: weighted(&[
                (50, Piston),
                (3 + 24 * by_hand, Cup),
                (3 + 12 * by_hand, Bracket),
                (12, Closed),
                (8 - 7 * by_hand, Cylinder),
                (7, Shallow),
                (7, Tube),
            ]),
            radius: size(2.8, 14.5),
            pitch: size(0.55, 3.2),
            min_lead_length: 0.0,
            fullness: if chance(0.3) { between(0.8, 1.0) } else { between(0.25, 0.75) },
            gap_chance: if is_print { 0.02 } else { between(0.0, 0.45) },
            dot: if chance(0.7) { between(1.8, 5.5) } else { 0.0 },
            pen: if chance(0.2) { (size(0.5, 2.0), between(0.35, 1.0)) } else { (1.0, 1.0) },
            caption_chance: one_of(&[0.0, 0.9, 0.9, 0.9, 1.0]),
        }
    }

    /// Returns this style with its symbols `factor` times as wide.
    pub fn scale_by(&self, factor: f64) -> Self {
        Self { radius: (self.radius * factor).max(2.6), ..*self }
    }

    pub fn draw(&self, scene: &mut Scene, branch: &Branch, from: Point, to: Point) {
        let axis = Axis::new(from, to);
        match branch {
            Branch::Spring => scene.with_pen(self.pen, |scene| self.spring(scene, axis)),
            Branch::Damper => {
                let axis = if chance(0.5) { axis } else { Axis::new(to, from) };
                scene.with_pen(self.pen, |scene| self.damper(scene, axis));
            }
            Branch::Series(parts) => {
                let unit = axis.length / parts.iter().map(Branch::length).sum::<f64>();
                // Springs that nearly touch are separated by a dot, or else by a short lead and their two labels.
                let min_lead_length = if self.dot > 0.0 { 0.5 * self.dot } else { between(2.5, 4.5) };
                let style = match chance(0.45) {
                    true => Self { fullness: between(0.8, 1.0), min_lead_length, caption_chance: 1.0, ..*self },
                    false => Self { min_lead_length: min_lead_length + 1.5, ..*self },
                };
                let mut start = 0.0;
                for part in parts {
                    let end = start + unit * part.length();
                    style.draw(scene, part, axis.at(start, 0.0), axis.at(end, 0.0));
                    if start > 0.0 {
                        self.junction(scene, axis.at(start, 0.0));
                    }
                    start = end;
                }
            }
            Branch::Parallel(parts) => {
                let (stem, half) = (axis.length * between(0.08, 0.2), self.radius * between(1.3, 2.0) + 4.0);
                let (overhang, width) = if chance(0.2) { (between(2.0, 9.0), size(1.0, 2.5)) } else { (0.0, 1.0) };
                for (outer, inner) in [(0.0, stem), (axis.length, axis.length - stem)] {
                    self.lead(scene, &axis.path(&[(outer, 0.0), (inner, 0.0)]));
                    let yoke = axis.path(&[(inner, -half - overhang), (inner, half + overhang)]);
                    scene.with_pen((scene.pen.0 * width, scene.pen.1), |scene| self.lead(scene, &yoke));
                }
                let side = sign() * half;
                for (part, across) in parts.iter().zip([-side, side]) {
                    self.draw(scene, part, axis.at(stem, across), axis.at(axis.length - stem, across));
                }
            }
        }
    }

    pub fn lead(&self, scene: &mut Scene, path: &[Point]) {
        scene.line(path);
        scene.band(Class::Lead, path, 0.0);
    }

    /// The dot or ring where elements meet, if this writer draws one.
    pub fn junction(&self, scene: &mut Scene, place: Point) {
        if self.dot > 0.0 {
            let ring = circle(place, self.dot);
            scene.fill(&ring, [if self.dot > 2.5 && chance(0.2) { 0.0 } else { 1.0 }; 2]);
            scene.outline(&ring);
            if chance(0.4) {
                scene.caption(
                    one_of(&["a", "b", "c", "A", "B", "d", "1", "x_2"]),
                    Class::Text,
                    place,
                    (0.0, 6.0).into(),
                );
            }
        }
    }

    /// How far short of its end a lead of this length stops.
    fn gap(&self, lead: f64) -> f64 {
        if chance(self.gap_chance) { size(1.5, 9.0).min(0.7 * lead) } else { 0.0 }
    }

    /// Labels an element whose body runs from `start` to `end`, and names it.
    fn label(&self, scene: &mut Scene, class: Class, axis: Axis, [start, end]: [f64; 2], radius: f64) {
        // Some lead always shows, so that elements in series stay apart.
        let least_lead = 3.2_f64.max(self.dot + 0.5).max(self.min_lead_length + 1.5).min(axis.length / 5.0);
        scene.band(Class::Lead, &axis.path(&[(0.0, 0.0), (axis.length, 0.0)]), 0.0);
        scene.band(
            class,
            &axis.path(&[(start.max(least_lead), 0.0), (end.min(axis.length - least_lead), 0.0)]),
            radius,
        );
        if chance(self.caption_chance) {
            let names: &[&str] = match class {
                Class::Spring => &[
                    "k",
                    "k",
                    "k",
                    "K",
                    "K",
                    "k_1",
                    "k_1",
                    "k_2",
                    "k_2",
                    "K_1",
                    "K_3",
                    "k_s",
                    "k_t",
                    "2k",
                    "k/2",
                    "k_1+k_2",
                    "50 N/m",
                    "k=200",
                    "3 kN/m",
                    "k = 10 N/m",
                    "100",
                    "k, l_0",
                    "spring",
                ],
                _ => &[
                    "c", "c", "C", "b", "b", "B", "c_1", "c_2", "b_1", "B_2", "d", "D", "r", "f_v", "12 Ns/m", "c=4",
                    "2 kg/s", "damper",
                ],
            };
            scene.caption(one_of(names), Class::Text, axis.at((start + end) / 2.0, 0.0), axis.across * radius * sign());
        }
    }

    fn spring(&self, scene: &mut Scene, axis: Axis) {
        let slop = scene.writer.slop;
        let min_lead = self.min_lead_length.min(axis.length / 5.0);
        let max_length = axis.length - 2.0 * min_lead;
        let length = (axis.length * (self.fullness + noise(0.05 * slop))).max(14.0).min(max_length);
        let start = min_lead + (max_length - length) * (0.5 + noise(0.06 + 0.14 * slop)).clamp(0.0, 1.0);
        let end = start + length;
        let radius = (self.radius * noise(0.1 * slop).exp()).min(0.45 * length);
        let ends = [axis.at(self.gap(start), 0.0), axis.at(axis.length - self.gap(axis.length - end), 0.0)];
        let body = Axis { origin: axis.at(start, 0.0), across: axis.across * sign(), length, ..axis };
        if self.spring == SpringForm::Photographed {
            let [entry, exit] = stamp_spring(scene, body, radius);
            scene.line(&[ends[0], entry]);
            scene.line(&[exit, ends[1]]);
        } else if self.spring == SpringForm::Helix {
            scene.line(&[ends[0], body.origin]);
            scene.line(&[body.at(length, 0.0), ends[1]]);
            self.draw_helix(scene, body, radius);
        } else {
            let coil = self.coil(body, radius, slop);
            if chance(0.8) {
                scene.line(&[&ends[..1], &coil, &ends[1..]].concat());
            } else {
                scene.line(&[&ends[..1], &coil].concat());
                scene.line(&[axis.at(end + self.gap(axis.length - end) / 2.0, 0.0), ends[1]]);
            }
        }
        self.label(scene, Class::Spring, axis, [start, end], radius);
    }

    fn draw_helix(&self, scene: &mut Scene, body: Axis, radius: f64) {
        let turn_count = (body.length / (0.6 * self.pitch * radius).max(4.0)).round().clamp(3.0, 18.0);
        let wire = zigzag(body, radius, 2 * turn_count as u32, 0.0);
        let (width, darkness) = (scene.pen.0 * size(1.0, 2.4), scene.pen.1 * between(0.4, 1.0));
        let back_pen = (width * between(0.4, 1.0), darkness * between(0.35, 0.9));
        for (first, pen) in [(0, back_pen), (1, (width, darkness))] {
            scene.with_pen(pen, |scene| wire.windows(2).skip(first).step_by(2).for_each(|half| scene.trace(half)));
        }
    }

    fn coil(&self, body: Axis, radius: f64, slop: f64) -> Path {
        let turns = (body.length / (self.pitch * radius).max(3.6)).round().clamp(1.0, 16.0);
        match self.spring {
            SpringForm::Cusps => {
                let (turns, skew) = (turns.max(3.0), between(0.0, 0.9));
                let step_count = 8 * turns as u32;
                let point = |step| {
                    let phase = f64::from(step) / 8.0;
                    let height = (PI * phase).sin().abs();
                    let along = body.length * (phase - 0.5 * skew * height) / turns;
                    body.at(along + noise(0.2 * slop), radius * (2.0 * height - 1.0))
                };
                [body.origin]
                    .into_iter()
                    .chain((2..step_count - 1).map(point))
                    .chain([body.at(body.length, 0.0)])
                    .collect()
            }
            SpringForm::Sawtooth => {
                let (turns, slant) = (turns.max(3.0), between(-0.25, 0.15));
                let tooth = |index: u32| {
                    [-1.0, 1.0].map(|side| {
                        let along = (f64::from(index) + 0.5 + side * slant + noise(0.07 * slop)) / turns;
                        body.at(body.length * along, side * radius * noise(0.12 * slop).exp())
                    })
                };
                let teeth = (0..turns as u32).flat_map(tooth);
                [body.origin].into_iter().chain(teeth).chain([body.at(body.length, 0.0)]).collect()
            }
            SpringForm::Loops | SpringForm::Humps => {
                let turns = (0.8 * turns).round().max(2.0) + 0.5;
                let is_humps = self.spring == SpringForm::Humps;
                let tightness = if is_humps { between(0.1, 0.25) } else { between(0.3, 1.1) };
                let swing = (tightness * body.length / turns).min(0.22 * body.length);
                let (lift, waver) =
                    (if is_humps { 0.9 } else { between(-0.2, 0.5) * slop.min(1.0) }, crate::dice::Wave::new(3.0));
                let steps = (turns * 14.0) as u32;
                // The pitch drifts along the coil, and its loops lean.
                let (drift, lean) = (noise(0.06 * slop.min(1.5)), noise(0.05 + 0.15 * slop.min(1.5)));
                let point = |step| {
                    let progress = f64::from(step) / f64::from(steps);
                    let angle = TAU * turns * progress;
                    let height = radius * (1.0 + 0.1 * slop * waver.at(turns * progress));
                    let center = (progress + drift * (PI * progress).sin()) * (body.length - 2.0 * swing);
                    let along = center + swing * (1.0 - angle.cos()) + lean * height * angle.sin();
                    body.at(along, height * (angle.sin() + lift * (PI * progress).sin().max(0.0).powf(0.3) * 0.5))
                };
                (0..=steps).map(point).collect()
            }
            _ => {
                let tips = 2 * turns as u32
                    + u32::from(chance(0.35))
                    + u32::from(turns < 2.0 && self.spring == SpringForm::Wave);
                round_corners(
                    &zigzag(body, radius, tips, slop),
                    if self.spring == SpringForm::Wave { 0.27 } else { between(0.0, 0.1) * slop },
                )
            }
        }
    }

    fn damper(&self, scene: &mut Scene, axis: Axis) {
        let slop = scene.writer.slop;
        let widening = if self.damper == DamperForm::Shallow { between(1.3, 2.0) } else { between(0.8, 1.6) };
        let radius = (self.radius * widening).min(self.radius + 7.0).clamp(3.3, 20.0);
        let depth = radius
            * match self.damper {
                DamperForm::Bracket => between(0.45, 1.1),
                DamperForm::Cup => between(0.9, 2.4),
                DamperForm::Cylinder | DamperForm::Tube => between(3.0, 6.5),
                DamperForm::Shallow => between(0.6, 1.2),
                _ => size(0.9, 4.2),
            };
        let depth = depth.min(0.68 * axis.length);
        let start = (axis.length - depth) * (0.5 + noise(0.14)).clamp(0.15, 0.85);
        let end = start + depth;
        let lip = |side: f64| (end + noise(0.12 * slop) * depth, side * radius * noise(0.1 * slop).exp());
        let cup = axis.path(&[lip(-1.0), (start, -radius), (start + noise(0.6 * slop), radius), lip(1.0)]);
        let (piston, shift) = (start + depth * between(0.25, 0.7), noise(0.7 * slop));
        let reach = if chance(0.3) { radius } else { (radius - 1.6).min(radius * between(0.5, 0.9)) };
        let rod_start = match self.damper {
            DamperForm::Cup | DamperForm::Bracket => start + depth * between(0.25, 1.0) * f64::from(chance(0.85)),
            DamperForm::Cylinder => end,
            _ => piston,
        };
        let stem = axis.path(&[(self.gap(start), 0.0), (start - self.gap(start) / 3.0, 0.0)]);
        let rod = axis.path(&[(rod_start, shift), (axis.length - self.gap(axis.length - end), shift)]);
        let thickness = if self.damper == DamperForm::Cylinder { size(1.0, 4.0) } else { 1.0 };
        scene.with_pen((scene.pen.0 * thickness, scene.pen.1), |scene| {
            [stem, rod].iter().for_each(|path| scene.line(path));
        });
        match self.damper {
            DamperForm::Cylinder => {
                scene.fill(&axis.rect(start, end, -0.8 * radius, 0.8 * radius), [between(0.2, 1.0), between(0.3, 1.0)]);
                scene.fill(
                    &axis.rect(start, start + depth * between(0.2, 0.6), -radius, radius),
                    [between(0.4, 1.0); 2],
                );
            }
            DamperForm::Closed | DamperForm::Shallow => scene.outline(&cup),
            _ => scene.line(&round_corners(&cup, (between(0.0, 0.14) * slop).min(0.25))),
        }
        if self.damper == DamperForm::Tube || (self.damper == DamperForm::Piston && chance(0.12)) {
            // The lid, with an opening for the rod.
            for side in [-1.0, 1.0] {
                let opening = side * (0.4 * radius).max(2.0);
                scene.line(&axis.path(&[(end, side * radius), (end, opening), (end + between(0.0, 3.0), opening)]));
            }
        }
        if !matches!(self.damper, DamperForm::Cup | DamperForm::Bracket | DamperForm::Cylinder) {
            let is_tube = self.damper == DamperForm::Tube;
            if chance(if is_tube { 0.7 } else { 0.12 }) {
                draw_fluid(scene, axis, [start + 0.7, piston], radius - 0.7);
            }
            let is_block = is_tube || chance(0.1);
            let thickness = if is_block { (end - piston) * between(0.2, 0.7) } else { between(1.5, 3.5) };
            let plate = axis.rect(piston, piston + thickness, shift - reach, shift + reach);
            match fastrand::u32(..if is_block { 4 } else { 14 }) {
                0 => scene.solid(&plate),
                1..4 => {
                    scene.fill(&plate, [0.0; 2]);
                    scene.outline(&plate);
                    if is_block && chance(0.4) {
                        scene.hatch_polygon(&plate, between(2.5, 4.5));
                    }
                }
                4 => scene.line(&[plate[1], plate[0], plate[3], plate[2]]),
                _ => scene.line(&[plate[0], plate[3]]),
            }
        }
        // A shallow cup is labelled a little beyond itself, so that it is never a speck.
        let spare = ((13.0 - depth) / 2.0).max(1.0);
        self.label(scene, Class::Damper, axis, [start - spare, end + spare], radius);
    }
}

/// Fills a damper's chamber, from `start` to `end` along `axis`, with a tint, hatching or bubbles.
fn draw_fluid(scene: &mut Scene, axis: Axis, [start, end]: [f64; 2], radius: f64) {
    let chamber = axis.rect(start, end, -radius, radius);
    match fastrand::u32(..3) {
        0 => scene.fill(&chamber, [between(0.15, 0.6); 2]),
        1 => scene.hatch_polygon(&chamber, between(2.5, 5.0)),
        _ => {
            let bubble_radius = size(0.3, 2.0);
            for _ in 0..((end - start) * radius / 9.0).min(24.0) as u32 {
                scene.trace(&circle(axis.at(between(start, end), 0.8 * between(-radius, radius)), bubble_radius));
            }
        }
    }
}

/// Lays a photographed zigzag along an axis, and returns where its line enters and leaves.
fn stamp_spring(scene: &mut Scene, body: Axis, radius: f64) -> [Point; 2] {
    let ink = pick(&scene.sources.zigzags);
    let height = (body.length * f64::from(ink.height()) / f64::from(ink.width())).clamp(2.0 * radius, 3.6 * radius);
    let level = |x: u32| {
        let darkest = (0..ink.height()).max_by_key(|&y| ink.get_pixel(x, y).0).unwrap_or(0);
        height * (f64::from(darkest) + 0.5) / f64::from(ink.height())
    };
    let (entry, exit) = (level(0), level(ink.width() - 1));
    let top = -(entry + exit + height) / 4.0;
    scene.marks.push(Mark::Stamp { ink, corners: body.path(&[(0.0, top), (body.length, top), (0.0, top + height)]) });
    [body.at(0.0, top + entry), body.at(body.length, top + exit)]
}
