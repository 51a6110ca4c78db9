//! Masses, and what is drawn in and under them.

use std::f64::consts::{PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Affine, Rect, Size, Vec2};

use crate::arrow::ArrowStyle;
use crate::clutter;
use crate::dice::{between, chance, jitter, noise, one_of, pick, size};
use crate::scene::{Caption, Scene};
use crate::shape::{Path, arc, at, circle, corners, round_corners, rounded};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Box,
    Disc,
    Dot,
    /// A box whose far end is a dome, as on a machine's housing.
    Housing,
    /// A car seen from the side, on a floor at high y.
    Vehicle,
}

/// The fraction of a vehicle's height that its cabin takes.
pub const CABIN_FRACTION: f64 = 0.42;

/// One writer's way with bodies.
pub struct BodyStyle {
    shade: Option<[f64; 2]>,
    is_outlined: bool,
    corner: f64,
    pen: (f64, f64),
    caption_chance: f64,
}

impl BodyStyle {
    pub fn random(is_print: bool) -> Self {
        let darkness = size(0.08, 1.0);
        let shade = [darkness, darkness * if chance(0.25) { size(0.5, 1.2) } else { 1.0 }];
        let shade = chance(if is_print { 0.55 } else { 0.08 }).then_some(shade);
        Self {
            shade,
            is_outlined: shade.is_none() || darkness < 0.2 || chance(0.7),
            corner: if chance(0.16) { size(2.0, 12.0) } else { 0.0 },
            pen: if chance(0.3) { (size(0.8, 1.9), between(0.6, 1.0)) } else { (1.0, 1.0) },
            caption_chance: one_of(&[0.1, 0.9, 1.0, 1.0, 1.0]),
        }
    }

    pub fn draw(&self, scene: &mut Scene, form: Form, place: Rect) {
        let (centre, short) = (place.center(), place.size().min_side());
        let outline = match form {
            Form::Vehicle => {
                let frame = Affine::translate(place.origin().to_vec2());
                return self.draw_vehicle(scene, frame, place.size());
            }
            Form::Disc | Form::Dot => circle(centre, short / 2.0),
            Form::Housing => {
                let radii = Vec2::new(between(0.3, 0.6) * place.width(), place.height() / 2.0);
                let dome = arc(at(place.x1 - radii.x, centre.y), radii, -PI / 2.0, PI);
                [vec![at(place.x0, place.y1), place.origin()], dome].concat()
            }
            Form::Box if self.corner > 0.0 => rounded(place, self.corner.min(short / 3.0)),
            Form::Box => corners(place).into_iter().map(|corner| corner + jitter(0.9 * scene.writer.slop)).collect(),
        };
        let shade = if form == Form::Dot { Some([between(0.6, 1.0); 2]) } else { self.shade };
        if let Some(shade) = shade {
            scene.fill(&outline, shade);
        }
        let borrowed = if form == Form::Box { &scene.sources.squares } else { &scene.sources.circles };
        if shade.is_none() && form != Form::Housing && scene.writer.slop > 0.9 && chance(0.2) {
            scene.doodle(pick(borrowed), place.inflate(1.0, 1.0));
        } else if self.is_outlined {
            scene.with_pen(self.pen, |scene| scene.outline(&outline));
        }
        let is_scribbled = shade.is_none() && chance(0.05);
        if is_scribbled {
            let pen = (size(0.6, 1.0), between(0.35, 1.0));
            scene.with_pen(pen, |scene| scene.hatch_polygon(&outline, size(2.5, 9.0)));
        }
        scene.area(Class::Mass, &outline);
        scene.band(Class::Mass, &[&outline[..], &outline[..1]].concat(), 0.0);

        let is_decorated = form != Form::Dot && short > 22.0 && chance(if short > 55.0 { 0.3 } else { 0.12 });
        if is_decorated {
            decorate(scene, place);
        }
        let name = one_of(&[
            "m",
            "m",
            "m",
            "m",
            "M",
            "M",
            "M",
            "m_1",
            "m_1",
            "m_2",
            "m_2",
            "M_1",
            "M_2",
            "m_3",
            "2m",
            "m_s",
            "m_u",
            "5 kg",
            "20kg",
            "1 kg",
            "m=2",
            "M = 10 kg",
            "A",
            "1",
            "2",
            "body",
            "mass",
        ]);
        if form == Form::Dot
            || ((is_decorated || is_scribbled) && chance(0.7))
            || chance(if short < 20.0 { 0.35 } else { 0.05 })
        {
            let name = if form == Form::Dot { one_of(&["m", "m", "M", "m_1", "m_2"]) } else { name };
            scene.caption(name, Class::Text, centre, Vec2::new(0.0, -place.height() / 2.0));
        } else if !is_decorated && short > 10.0 && chance(self.caption_chance) {
            let class =
                if shade.is_some_and(|shade| shade[0] > 0.45) && chance(0.6) { Class::Paper } else { Class::Text };
            let is_described = short > 50.0 && chance(0.2);
            let text = if is_described { format!("{} {}", clutter::word(), clutter::word()) } else { name.into() };
            let room = if is_described { 0.75 * place.size().max_side() } else { short * between(0.65, 1.0) };
            let place = vec![centre + jitter(0.05 * short * scene.writer.slop); 2];
            scene.captions.push(Caption { text, class, place, room });
        }
    }

    /// Draws a car or a truck of `size`, without wheels. `frame` maps from coordinates whose origin is its top left
    /// corner. Its lower `1 - CABIN_FRACTION` spans the whole width.
    pub fn draw_vehicle(&self, scene: &mut Scene, frame: Affine, size: Size) {
        let is_mirrored = chance(0.5);
        let to_scene = |points: &[(f64, f64)]| -> Path {
            let map =
                |&(u, v): &(f64, f64)| frame * at(size.width * if is_mirrored { 1.0 - u } else { u }, size.height * v);
            points.iter().map(map).collect()
        };
        let (rear, front) = (one_of(&[0.0, between(0.08, 0.3), between(0.3, 0.5)]), between(0.68, 0.88));
        let (rear_roof, front_roof) = (rear + between(0.0, 0.12), front - between(0.03, 0.14));
        let (waist, nose) = (CABIN_FRACTION, CABIN_FRACTION + between(0.0, 0.15));
        let cabin = [(rear, waist), (rear_roof, 0.0), (front_roof, 0.0), (front, waist)];
        let hull = [(0.5, 1.0), (0.0, 1.0), (0.0, waist + 0.01)].into_iter().chain(cabin);
        let hull = to_scene(&hull.chain([(1.0, nose), (1.0, 1.0), (0.5, 1.0)]).collect::<Vec<_>>());
        let outline = round_corners(&hull, one_of(&[0.01, 0.06, 0.15]));
        if let Some(shade) = self.shade {
            scene.fill(&outline, shade);
        }
        scene.with_pen(self.pen, |scene| scene.line(&outline));
        let pillar = rear_roof.midpoint(front_roof);
        match fastrand::u32(..4) {
            0 => {}
            1 => {
                scene.line(&to_scene(&[(rear, waist), (front, waist)]));
                scene.line(&to_scene(&[(pillar, 0.0), (pillar, waist * one_of(&[1.0, 2.3]))]));
            }
            _ => {
                for (roof, sill, side) in [(rear_roof, rear, 0.04), (front_roof, front, -0.04)] {
                    let inner = pillar - 0.6 * side;
                    let window = to_scene(&[(sill + side, waist), (roof + side, 0.1), (inner, 0.1), (inner, waist)]);
                    scene.fill(&window, [0.0; 2]);
                    scene.outline(&window);
                }
            }
        }
        if chance(0.3) {
            scene.outline(&to_scene(&[
                (0.91, nose + 0.05),
                (0.99, nose + 0.05),
                (0.99, nose + 0.18),
                (0.91, nose + 0.18),
            ]));
        }
        scene.area(Class::Mass, &outline);
        scene.band(Class::Mass, &outline, 0.0);
        if chance(0.5) {
            let (text, place) = (one_of(&["m", "M", "m_1", "1000 kg"]).into(), to_scene(&[(0.5, 0.7); 2]));
            scene.captions.push(Caption { text, class: Class::Text, place, room: 0.5 * size.height });
        }
    }
}

/// Hatching, a rotor or some other detail inside a body.
fn decorate(scene: &mut Scene, place: Rect) {
    let (centre, short) = (place.center(), place.size().min_side());
    match fastrand::u32(..9) {
        0 | 1 | 3 if short < 50.0 => scene.hatch_polygon(&corners(place.inset(-1.5)), size(3.0, 9.0)),
        6 | 7 => {
            // The windows of a building.
            let counts = (place.size() / size(11.0, 22.0)).round();
            let cell = Size::new(place.width() / counts.width, place.height() / counts.height);
            let (window_size, is_solid) = (cell * between(0.35, 0.6), chance(0.25));
            for index in (0..counts.area().min(36.0) as u32).map(f64::from) {
                let (column, row) = (index % counts.width, (index / counts.width).floor());
                let center = place.origin() + Vec2::new((column + 0.5) * cell.width, (row + 0.5) * cell.height);
                let window = corners(Rect::from_center_size(center, window_size));
                if is_solid { scene.solid(&window) } else { scene.outline(&window) }
            }
        }
        8 => {
            // The top and side faces of a box in oblique projection.
            let depth = short * between(0.12, 0.25);
            let corner = at(place.x1 - depth, place.y0 + depth);
            scene.line(&[at(place.x0, corner.y), corner, at(corner.x, place.y1)]);
            scene.line(&[corner, at(place.x1, place.y0)]);
        }
        2 => {
            let doodle = pick(&scene.sources.doodles);
            scene.doodle(doodle, Rect::from_center_size(centre, doodle.size * short * between(0.4, 0.7)));
        }
        _ => {
            let (hub, radius) = (centre + jitter(0.06 * short), short * between(0.18, 0.38));
            let weight = hub + Vec2::from_angle(between(0.0, TAU)) * radius * between(0.6, 1.0);
            scene.outline(&circle(hub, radius));
            scene.outline(&circle(hub, radius * between(0.05, 0.5)));
            scene.solid(&circle(weight, between(1.5, 4.0)));
            ArrowStyle::random(0).draw(scene, hub, weight);
            for _ in 0..fastrand::u32(..4) {
                let direction = Vec2::from_angle(between(0.0, TAU));
                let start = hub + direction * radius * between(0.0, 1.0);
                scene.line(&[start, start + direction * short * 0.4]);
                clutter::leader(scene, start + direction * short * 0.4, direction);
            }
        }
    }
}

/// Draws two wheels that stand on `floor_level` and overlap the bottom of `body`.
pub fn draw_cart_wheels(scene: &mut Scene, body: Rect, floor_level: f64) {
    let radius = ((floor_level - body.y1) * between(0.7, 1.3)).min(0.2 * body.width()).max(2.5);
    let (inset, darkness) = ((body.width() * between(0.15, 0.28)).max(radius), one_of(&[0.0, 0.0, 0.0, 0.4, 1.0]));
    let (hub_radius, is_behind) = (radius * one_of(&[0.0, 0.1, 0.5]), chance(0.25));
    for x in [body.x0 + inset, body.x1 - inset] {
        let center = at(x, floor_level - radius) + jitter(0.5 * scene.writer.slop);
        if is_behind {
            let start = ((body.y1 - center.y) / radius).clamp(-1.0, 0.9).asin();
            scene.line(&arc(center, Vec2::new(radius, radius), start, PI - 2.0 * start));
            continue;
        }
        if darkness > 0.0 || chance(0.7) {
            scene.fill(&circle(center, radius), [darkness; 2]);
        }
        scene.outline(&circle(center, radius));
        if hub_radius > 0.0 {
            scene.fill(&circle(center, hub_radius), [0.0; 2]);
            scene.trace(&circle(center, hub_radius));
        }
    }
}

/// Wheels or rollers that fill the gap between `top` and `bottom`.
pub fn wheels(scene: &mut Scene, body: Rect, top: f64, bottom: f64, is_solid: bool) {
    let radius = (bottom - top).abs() / 2.0;
    let most = (body.width() / (2.5 * radius)).max(2.0) as u32;
    let count = if chance(0.6) && radius > 2.5 { 2 } else { most.min(8) };
    let margin = (body.width() * between(0.08, 0.25)).max(radius);
    for index in 0..count {
        let x = body.x0 + margin + (body.width() - 2.0 * margin) * f64::from(index) / f64::from(count - 1);
        let wheel = circle(at(x + noise(scene.writer.slop), (top + bottom) / 2.0), radius * between(0.9, 1.0));
        if is_solid {
            scene.solid(&wheel);
        } else {
            scene.outline(&wheel);
        }
    }
}
