//! Blocks, summing junctions and signals.

use chalkwork::detect::Class;
use kurbo::{Point, Rect, Size, Vec2};

use super::expression::Expression;
use crate::arrow::ArrowStyle;
use crate::dice::{between, chance, jitter, noise, one_of, sign, size, weighted};
use crate::part_style::{build_ring, label_region};
use crate::scene::Scene;
use crate::shape::{Axis, at, circle, corners, round_corners, rounded};

#[derive(Clone, Copy, PartialEq)]
enum SumForm {
    Empty,
    Cross,
    Plus,
    Sigma,
    Dot,
}

/// A block or a gain triangle before it is positioned.
pub struct Block {
    expression: Expression,
    pub size: Size,
    pub is_triangle: bool,
}

/// One writer's style of block diagrams.
pub struct Style {
    sum_form: SumForm,
    pub sum_radius: f64,
    has_inner_signs: bool,
    plus_probability: f64,
    arrow: ArrowStyle,
    head_probability: f64,
    gap_probability: f64,
    /// The radius of a take-off point's dot, or zero.
    dot_radius: f64,
    padding: Size,
    corner_radius: f64,
    shade: f64,
    outline_width: f64,
    fraction_probability: f64,
    triangle_probability: f64,
}

impl Style {
    pub fn random(is_print: bool) -> Self {
        use SumForm::*;
        let sum_form = weighted(&[(42, Empty), (30, Cross), (14, Plus), (10, Sigma), (4, Dot)]);
        let sum_radius = match sum_form {
            Dot => size(2.5, 4.0),
            Empty => size(3.2, 14.0),
            Sigma => size(8.0, 14.0),
            Cross | Plus => size(5.0, 14.0),
        };
        Self {
            sum_form,
            sum_radius,
            has_inner_signs: sum_radius > 10.0 && matches!(sum_form, Empty | Cross) && chance(0.5),
            plus_probability: one_of(&[0.0, 0.6, 1.0, 1.0]),
            arrow: ArrowStyle::random(0).with_head(size(4.0, 10.0)),
            head_probability: if is_print { 1.0 } else { one_of(&[0.3, 0.7, 0.95, 1.0, 1.0]) },
            gap_probability: if is_print { 0.0 } else { one_of(&[0.0, 0.2, 0.6]) },
            dot_radius: if chance(0.4) { size(1.6, 3.2) } else { 0.0 },
            padding: Size::new(size(3.0, 15.0), size(3.0, 11.0)),
            corner_radius: if chance(0.1) { between(2.0, 6.0) } else { 0.0 },
            shade: if is_print && chance(0.25) { size(0.08, 0.35) } else { 0.0 },
            outline_width: if chance(0.25) { size(1.0, 1.9) } else { 1.0 },
            fraction_probability: one_of(&[0.0, 0.3, 0.55, 0.8]),
            triangle_probability: one_of(&[0.0, 0.0, 0.0, 0.45]),
        }
    }

    pub fn build_block(&self, scene: &Scene) -> Block {
        if chance(self.triangle_probability) {
            let expression = Expression::from_text(scene, one_of(&["K", "k", "2", "-1", "K_p", "A", "b", "10"]));
            let side = expression.measure_size().max_side() * between(1.9, 2.5) + 4.0;
            return Block { expression, size: Size::new(side, side * between(0.85, 1.15)), is_triangle: true };
        }
        let expression = Expression::random(scene, self.fraction_probability);
        let size = expression.measure_size() + self.padding * 2.0 * size(0.8, 1.3);
        Block { expression, size: size.max(Size::new(18.0, 18.0)), is_triangle: false }
    }

    /// Draws a block whose signal runs to the right if `direction` is 1, and to the left if it is -1.
    pub fn draw_block(&self, scene: &mut Scene, block: Block, center: Point, direction: f64) {
        let bounds = Rect::from_center_size(center, block.size);
        let half = direction * block.size.width / 2.0;
        let outline = if block.is_triangle {
            vec![at(center.x - half, bounds.y0), at(center.x + half, center.y), at(center.x - half, bounds.y1)]
        } else if self.corner_radius > 0.0 {
            rounded(bounds, self.corner_radius)
        } else {
            corners(bounds).into_iter().map(|corner| corner + jitter(0.9 * scene.writer.slop)).collect()
        };
        scene.fill(&outline, [self.shade; 2]);
        scene.with_pen((self.outline_width, 1.0), |scene| scene.outline(&outline));
        label_region(scene, Class::TransferBlock, &outline);
        let shift = if block.is_triangle { -0.35 * half } else { 0.0 };
        block.expression.draw(scene, center + Vec2::new(shift, 0.0) + jitter(0.8 * scene.writer.slop));
        if chance(0.12) {
            let name = one_of(&["Controller", "plant", "Process", "sensor", "G(s)", "C", "PI", "(motor)"]);
            scene.caption(name, Class::Text, center, Vec2::new(0.0, sign() * block.size.height / 2.0));
        }
    }

    pub fn draw_sum(&self, scene: &mut Scene, center: Point) {
        let (radius, slop) = (self.sum_radius, scene.writer.slop);
        let ring = build_ring(scene, center, radius);
        scene.fill(&ring, [if self.sum_form == SumForm::Dot { 1.0 } else { self.shade }; 2]);
        scene.outline(&ring);
        label_region(scene, Class::Sum, &circle(center, radius.max(5.0)));
        match self.sum_form {
            SumForm::Cross | SumForm::Plus => {
                let angle = if self.sum_form == SumForm::Cross { std::f64::consts::FRAC_PI_4 } else { 0.0 };
                let extension = if self.has_inner_signs || chance(0.55) { 1.0 } else { between(0.5, 0.85) };
                let arm = Vec2::from_angle(angle + noise(0.1 * slop)) * radius * extension;
                [arm, arm.turn_90()].into_iter().for_each(|arm| scene.line(&[center - arm, center + arm]));
            }
            SumForm::Sigma => {
                let points = [(0.4, -0.5), (-0.4, -0.5), (0.1, 0.0), (-0.4, 0.5), (0.4, 0.5)];
                scene.line(&points.map(|point| center + Vec2::from(point) * radius + jitter(0.4 * slop)));
            }
            SumForm::Empty | SumForm::Dot => {}
        }
    }

    /// Draws the sign of the input that reaches the sum at `center` from the unit direction `side`.
    pub fn draw_sign(&self, scene: &mut Scene, center: Point, side: Vec2, is_negative: bool) {
        if !is_negative && !chance(self.plus_probability) {
            return;
        }
        let (point, half) = if self.has_inner_signs {
            (center + side * self.sum_radius * 0.58, 0.22 * self.sum_radius)
        } else {
            let lateral = if side.y == 0.0 { Vec2::new(0.0, -1.0) } else { side.turn_90() * sign() };
            (center + side * (self.sum_radius + size(2.5, 13.0)) + lateral * between(7.0, 12.0), size(2.3, 4.5))
        };
        let arm = Vec2::from_angle(noise(0.1 * scene.writer.slop)) * half;
        scene.trace(&[point - arm, point + arm]);
        if !is_negative {
            scene.trace(&[point - arm.turn_90(), point + arm.turn_90()]);
        }
        scene.area(Class::Text, &corners(Rect::from_center_size(point, (2.0 * half + 2.0, 2.0 * half + 2.0))));
    }

    /// Draws a wire along `path`, in the direction of its signal.
    pub fn draw_signal(&self, scene: &mut Scene, path: &[Point]) {
        path.windows(2).for_each(|run| scene.band(Class::Signal, run, 0.45 * scene.writer.text_size));
        let last = Axis::new(path[path.len() - 1], path[path.len() - 2]);
        let gap = if chance(self.gap_probability) { size(1.0, 6.0).min(0.25 * last.length) } else { 0.0 };
        let has_head = chance(self.head_probability);
        let neck = if has_head { (gap + 17.0).min(last.length) } else { gap };
        let line = [&path[..path.len() - 1], &[last.at(neck, 0.0)]].concat();
        scene.line(&round_corners(&line, between(0.0, 0.02) * scene.writer.slop));
        if has_head {
            self.arrow.draw(scene, last.at(neck, 0.0), last.at(gap, 0.0));
        }
        if path.len() > 2 && chance(0.12) {
            let run = Axis::new(path[1], path[2]);
            self.arrow.draw(scene, run.at(run.length / 2.0 - 12.0, 0.0), run.at(run.length / 2.0, 0.0));
        }
    }

    pub fn draw_take_off(&self, scene: &mut Scene, point: Point) {
        if self.dot_radius > 0.0 {
            scene.solid(&circle(point, self.dot_radius));
        }
    }
}
