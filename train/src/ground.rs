//! Walls, floors and ceilings.

use chalkwork::detect::Class;
use kurbo::{Point, Vec2};

use crate::dice::{Wave, between, chance, jitter, noise, sign, size, weighted};
use crate::scene::Scene;
use crate::shape::{Axis, Path, round_corners};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Hatched,
    Plain,
    Bar,
    Shaded,
    HatchedBox,
    Scribbled,
    /// An uneven line, as under a wheel.
    Road,
    /// An empty, slender box.
    Outlined,
    /// Hatching with no surface line.
    HatchOnly,
    Stippled,
    Bricks,
}

/// One writer's way with the ground.
#[derive(Clone, Copy)]
pub struct GroundStyle {
    form: Form,
    depth: f64,
    spacing: f64,
    lean: f64,
    /// The gap between the line and its hatching.
    detachment: f64,
    darkness: f64,
    line_width: f64,
}

impl GroundStyle {
    pub fn random(is_print: bool) -> Self {
        use Form::*;
        let print = u32::from(is_print);
        Self {
            form: weighted(&[
                (64, Hatched),
                (18, Plain),
                (2 + 18 * print, Bar),
                (1 + 20 * print, Shaded),
                (9, HatchedBox),
                (3, Road),
                (5 - 5 * print, Scribbled),
                (5, Outlined),
                (2, HatchOnly),
                (1, Stippled),
                (1 + print, Bricks),
            ]),
            depth: size(4.0, 20.0),
            spacing: if is_print { size(2.8, 16.0) } else { size(3.2, 26.0) },
            lean: sign() * between(0.4, 1.5) * f64::from(chance(0.95)),
            detachment: if !is_print && chance(0.45) { between(0.5, 7.0) } else { 0.0 },
            darkness: size(0.2, 1.0),
            line_width: if chance(0.25) { size(1.0, 2.5) } else { 1.0 },
        }
    }

    /// Smaller and denser, as under a pin.
    pub fn for_supports(is_print: bool) -> Self {
        let style = Self::random(is_print);
        let form = if style.form == Form::Road || chance(0.3) { Form::Hatched } else { style.form };
        Self { form, depth: size(2.5, 13.0), spacing: size(3.0, 12.0), detachment: style.detachment / 2.0, ..style }
    }

    /// Whether it is told from a body by its looks alone.
    pub fn is_textured(&self) -> bool {
        !matches!(self.form, Form::Plain | Form::Road | Form::Outlined)
    }

    /// Draws a surface from one point to another, with the solid on the side of `behind`.
    pub fn draw(&self, scene: &mut Scene, from: Point, to: Point, behind: Vec2) {
        let mut axis = Axis::new(from, to);
        axis.across *= axis.across.dot(behind).signum();
        let form = if chance(0.06) { Form::Plain } else { self.form };
        let depth = match form {
            Form::Plain | Form::Road => 3.0,
            Form::Bar => self.depth * if chance(0.2) { between(0.8, 1.8) } else { 0.7 },
            Form::Shaded => between(0.8, 3.2) * self.depth,
            Form::Outlined => self.depth.min(0.2 * axis.length),
            Form::HatchedBox | Form::Bricks => self.depth * size(0.9, 1.9),
            _ => self.depth + self.detachment,
        };
        let slab = axis.rect(0.0, axis.length, 0.0, depth);
        match form {
            Form::Bar => scene.fill(&slab, [self.darkness; 2]),
            Form::Shaded => self.draw_gradient(scene, axis, depth),
            Form::Outlined => {
                if chance(0.3) {
                    scene.fill(&slab, [0.5 * self.darkness; 2]);
                }
                scene.outline(&slab);
            }
            Form::Stippled => {
                for _ in 0..(axis.length * depth / 22.0).min(150.0) as u32 {
                    let dot = axis.at(between(0.0, axis.length), between(1.5, depth));
                    scene.trace(&[dot, dot + jitter(0.5)]);
                }
            }
            Form::Bricks => {
                let (row_count, brick_length) = ((depth / 6.0).ceil(), between(9.0, 16.0));
                for row in (0..row_count as u32).map(f64::from) {
                    let [near, far] = [row, row + 1.0].map(|row| depth * row / row_count);
                    scene.line(&axis.path(&[(0.0, far), (axis.length, far)]));
                    for brick in 0..(axis.length / brick_length) as u32 {
                        let along = (f64::from(brick) + 0.5 * (row % 2.0)) * brick_length;
                        scene.trace(&axis.path(&[(along, near), (along, far)]));
                    }
                }
            }
            Form::HatchOnly => Self { spacing: self.spacing.min(7.0), ..*self }.hatch(scene, axis, 0.0, depth),
            Form::Scribbled => {
                let count = (axis.length / self.spacing * 3.0).max(4.0) as u32;
                let turn = |index: u32| {
                    let across = f64::from(index % 2) * self.depth + noise(1.0);
                    axis.at(axis.length * f64::from(index) / f64::from(count) + self.lean * across, across + 1.0)
                };
                scene.line(&(0..=count).map(turn).collect::<Path>());
            }
            Form::HatchedBox => {
                if chance(0.75) {
                    scene.outline(&slab);
                }
                let width = if scene.is_print() && chance(0.15) { between(1.5, 3.0) } else { size(0.6, 1.0) };
                let spacing = self.spacing.min(axis.length / 4.0).max(2.5 * width);
                scene.with_pen((width, scene.pen.1), |scene| scene.hatch_polygon(&slab, spacing));
            }
            Form::Hatched if chance(0.06) => self.hatch(scene, axis, -0.4 * depth, depth),
            Form::Hatched => self.hatch(scene, axis, self.detachment, depth),
            Form::Road => {
                let (bumps, height) = (Wave::new(70.0), between(0.8, 2.5));
                let point = |step: u32| {
                    let along = axis.length * f64::from(step) / 40.0;
                    axis.at(along, height * bumps.at(along))
                };
                scene.line(&(0..=40).map(point).collect::<Path>());
            }
            Form::Plain => {}
        }
        let is_filled = matches!(form, Form::Bar | Form::Shaded);
        if !matches!(form, Form::Road | Form::HatchOnly | Form::Outlined) && (!is_filled || chance(0.45)) {
            scene.with_pen((self.line_width, 1.0), |scene| scene.line(&[from, to]));
        }
        scene.area(Class::Ground, &axis.rect(0.0, axis.length, -2.0, depth.max(4.0)));
    }

    /// Shades a slab of `depth` behind `axis`: darkest at the surface, at the back, or at both as on a cylinder.
    fn draw_gradient(&self, scene: &mut Scene, axis: Axis, depth: f64) {
        const STRIP_COUNT: u32 = 6;
        let (faded, lightest) = (between(0.0, 0.6), weighted(&[(6, 1.0_f64), (2, 0.0), (2, 0.5)]));
        for strip in 0..STRIP_COUNT {
            let fraction = f64::from(strip) / f64::from(STRIP_COUNT);
            let weight = (fraction - lightest).abs() / lightest.max(1.0 - lightest);
            let darkness = self.darkness * (faded + (1.0 - faded) * weight);
            scene.fill(&axis.rect(0.0, axis.length, depth * fraction, depth), [darkness; 2]);
        }
    }

    /// Draws a road along `profile`: solid, dashed or hatched on the side of `behind`.
    pub fn draw_road(&self, scene: &mut Scene, profile: &[Point], behind: Vec2) {
        let depth = match fastrand::u32(..10) {
            0..3 => {
                for point in profile.iter().step_by((self.spacing / 4.0).ceil() as usize) {
                    scene.line(&[*point, *point + (behind + behind.turn_90() * self.lean) * 0.7 * self.depth]);
                }
                scene.line(profile);
                0.7 * self.depth
            }
            3..6 => {
                scene.dashes(profile);
                0.0
            }
            _ => {
                scene.with_pen((self.line_width, 1.0), |scene| scene.line(profile));
                0.0
            }
        };
        let (front, back) = (profile.iter().map(|&point| point - behind * 2.5), profile.iter().rev());
        let outline: Path = front.chain(back.map(|&point| point + behind * depth.max(4.0))).collect();
        scene.area(Class::Ground, &outline);
    }

    /// Draws a solid, hatched or empty piece of ground with any `outline`, such as a wedge or a bracket.
    pub fn draw_solid(&self, scene: &mut Scene, outline: &[Point]) {
        match fastrand::u32(..10) {
            0..5 => scene.fill(outline, [self.darkness; 2]),
            5..7 => scene.hatch_polygon(outline, self.spacing),
            _ => {}
        }
        scene.outline(outline);
        scene.area(Class::Ground, outline);
    }

    fn hatch(&self, scene: &mut Scene, axis: Axis, near: f64, far: f64) {
        let slop = scene.writer.slop;
        let spacing = self.spacing.min(axis.length / 3.0);
        let stop = axis.length * if slop > 0.0 && chance(0.25) { between(0.5, 1.0) } else { 1.0 };
        let (crossed, curl) = (chance(0.04), noise(0.8 * slop));
        let pen = if slop == 0.0 && chance(0.5) { (between(0.4, 1.0), self.darkness.max(0.5)) } else { scene.pen };
        let mut along = between(0.0, spacing);
        while along < stop {
            let (near, far) = (near + noise(1.1 * slop), far * noise(0.15 * slop).exp());
            for lean in [self.lean, -self.lean].into_iter().take(1 + usize::from(crossed)) {
                let shift = (lean + noise(0.12 * slop)) * (far - near);
                let bend = (along + shift / 2.0 + curl, (near + far) / 2.0);
                let stroke = round_corners(&axis.path(&[(along, near), bend, (along + shift, far)]), 0.25);
                scene.with_pen(pen, |scene| scene.trace(&stroke));
            }
            along += spacing * noise(0.13 * slop).exp();
        }
    }

    /// A frame in one outline, along the inner corners of an L or a U that opens upward.
    pub fn draw_frame(&self, scene: &mut Scene, inner: &[Point]) {
        let (middle, bottom) = (inner[0].midpoint(inner[inner.len() - 1]).x, inner[1].y);
        let thickness = self.depth * between(0.8, 1.6);
        let outside = |corner: &Point| {
            *corner + thickness * Vec2::new((corner.x - middle).signum(), f64::from(corner.y == bottom))
        };
        let outline: Path = inner.iter().copied().chain(inner.iter().rev().map(outside)).collect();
        let is_filled = chance(if scene.is_print() { 0.65 } else { 0.2 });
        if is_filled {
            scene.fill(&outline, [self.darkness; 2]);
        } else if chance(0.35) {
            scene.hatch_polygon(&outline, self.spacing);
        }
        if !is_filled || chance(0.5) {
            scene.outline(&outline);
        }
        scene.area(Class::Ground, &outline);
    }

    /// A small support whose tip holds an element.
    pub fn draw_pin(&self, scene: &mut Scene, tip: Point, behind: Vec2) {
        let (axis, height) = (Axis::new(tip, tip + behind), between(7.0, 14.0));
        let triangle = axis.path(&[(0.0, 0.0), (height, -0.8 * height), (height, 0.8 * height)]);
        if chance(0.2) {
            // A solid wedge needs no surface behind it.
            scene.solid(&triangle);
            return scene.area(Class::Ground, &triangle);
        }
        self.draw_solid(scene, &triangle);
        let half = height * between(1.0, 1.8);
        self.draw(scene, axis.at(height, -half), axis.at(height, half), behind);
    }
}
