//! Random block diagrams: a forward path from left to right, with feedback and feedforward paths on both sides.

mod expression;
mod symbol;

use std::f64::consts::FRAC_PI_2;

use chalkwork::detect::Class;
use kurbo::{Affine, Rect};

use crate::clutter;
use crate::dice::{between, chance, one_of, sign, size};
use crate::part_style::{DOWN, RIGHT};
use crate::scene::Scene;
use crate::shape::at;
use symbol::Style;

/// The sequences of sums (`S`) and blocks (`B`) on a forward path.
const FORWARD_PATHS: [&str; 15] =
    ["SB", "SB", "SB", "SBB", "SBB", "SBB", "SBBB", "BSB", "SSB", "SBSB", "SBSB", "SBSBB", "BS", "SBS", "BB"];
const SIGNAL_NAMES: [&str; 9] = ["e", "E(s)", "u", "U(s)", "E", "e(t)", "x", "x_1", "V_a"];

/// The positions on a drawn forward path.
struct ForwardPath {
    sums: Vec<f64>,
    /// The x of a possible take-off point on each wire.
    take_offs: Vec<f64>,
    half_height: f64,
}

/// Draws a diagram, and leaves its captions to be written.
pub fn draw(scene: &mut Scene) {
    scene.writer.text_size = size(8.0, 16.0);
    let style = Style::random(scene.is_print());
    let path = draw_forward_path(scene, &style);
    // The interval in x and the outer edge of each path that is drawn below, and of each one above.
    let mut occupied: [Vec<(f64, f64, f64)>; 2] = Default::default();
    for &sum in path.sums.iter().rev() {
        let first_side = usize::from(chance(0.15));
        for side in [first_side, 1 - first_side].into_iter().take(if chance(0.25) { 2 } else { 1 }) {
            if !draw_side_path(scene, &style, &path, sum, [1.0, -1.0][side], &mut occupied[side]) {
                draw_disturbance(scene, &style, sum, [1.0, -1.0][side]);
            }
        }
    }
    if chance(0.06) {
        let x = one_of(&path.take_offs);
        clutter::enclose(scene, Rect::new(x, -path.half_height, x + size(50.0, 130.0), path.half_height));
    }
    scene.warp();
    if chance(0.05) {
        // A photograph that is taken sideways.
        scene.write_captions();
        let rotation = Affine::rotate(sign() * FRAC_PI_2);
        scene.deform(|point| rotation * point);
    }
}

fn draw_forward_path(scene: &mut Scene, style: &Style) -> ForwardPath {
    let (spacing, name_probability) = (size(18.0, 48.0), one_of(&[0.0, 0.2, 0.8]));
    let mut path = ForwardPath { sums: Vec::new(), take_offs: Vec::new(), half_height: style.sum_radius };
    let mut x = 0.0;
    for kind in one_of(&FORWARD_PATHS).chars() {
        let end = x + spacing * size(0.8, 1.4) + if x == 0.0 { 10.0 } else { 0.0 };
        style.draw_signal(scene, &[at(x, 0.0), at(end, 0.0)]);
        path.take_offs.push(x + (end - x) * between(0.3, 0.5));
        if x > 0.0 && chance(name_probability) {
            scene.caption(one_of(&SIGNAL_NAMES), Class::Text, at(x.midpoint(end), 0.0), -DOWN * 2.0);
        }
        if kind == 'S' {
            let center = at(end + style.sum_radius, 0.0);
            style.draw_sum(scene, center);
            style.draw_sign(scene, center, -RIGHT, chance(0.04));
            path.sums.push(center.x);
            x = center.x + style.sum_radius;
        } else {
            let block = style.build_block(scene);
            x = end + block.size.width;
            path.half_height = path.half_height.max(block.size.height / 2.0);
            style.draw_block(scene, block, at(end.midpoint(x), 0.0), 1.0);
        }
    }
    let end = x + spacing + size(12.0, 45.0);
    style.draw_signal(scene, &[at(x, 0.0), at(end, 0.0)]);
    path.take_offs.push(x + (end - x) * between(0.3, 0.6));
    if chance(0.9) {
        let names = one_of(&[
            ["R(s)", "Y(s)"],
            ["R(s)", "C(s)"],
            ["r", "y"],
            ["X", "Y"],
            ["r(t)", "y(t)"],
            ["V_i", "V_o"],
            ["u", "x"],
        ]);
        let is_above = chance(0.55);
        for (name, (x, outward)) in names.into_iter().zip([(0.0, -RIGHT), (end, RIGHT)]) {
            scene.caption(name, Class::Text, at(x, 0.0), if is_above { -DOWN * 3.0 } else { outward });
        }
    }
    path
}

/// Draws a feedback or feedforward path to the sum at x = `sum`. Returns false if every such path would cross another.
fn draw_side_path(
    scene: &mut Scene,
    style: &Style,
    path: &ForwardPath,
    sum: f64,
    side: f64,
    occupied: &mut Vec<(f64, f64, f64)>,
) -> bool {
    let is_free = |&x: &f64| {
        let (left, right) = (x.min(sum), x.max(sum));
        let is_nested =
            |&(start, end, _): &(f64, f64, f64)| end < left || start > right || (left <= start && end <= right);
        right - left > 42.0 && occupied.iter().all(is_nested)
    };
    let candidates: Vec<f64> = path.take_offs.iter().copied().filter(is_free).collect();
    let is_first_sum = sum == path.sums[0];
    let Some(&last) = candidates.last().filter(|_| is_first_sum || side > 0.0 || chance(0.6)) else { return false };
    let source = if chance(if is_first_sum { 0.75 } else { 0.3 }) { last } else { one_of(&candidates) };
    let (left, right, direction) = (source.min(sum), source.max(sum), (sum - source).signum());
    let block = Some(style.build_block(scene)).filter(|block| block.size.width < right - left - 24.0 && chance(0.75));
    let half_height = block.as_ref().map_or(0.0, |block| block.size.height / 2.0);
    let inner = occupied.iter().filter(|other| other.0 <= right && other.1 >= left).map(|other| other.2);
    let inner_depth = inner.fold(path.half_height, f64::max);
    // A block lies on the horizontal run, or on the vertical run that enters the sum.
    let is_on_vertical_run = block.as_ref().is_some_and(|block| !block.is_triangle) && chance(0.12);
    let depth =
        inner_depth + half_height + size(11.0, 36.0) + if is_on_vertical_run { half_height + 18.0 } else { 0.0 };
    occupied.push((left, right, depth + half_height));

    let (start, y) = (at(source, 0.0), side * depth);
    let end = at(sum, side * style.sum_radius);
    match block {
        Some(block) if is_on_vertical_run => {
            let (center, half) = (at(sum, side * (depth - half_height - 16.0)), DOWN * side * half_height);
            style.draw_signal(scene, &[start, at(source, y), at(sum, y), center + half]);
            style.draw_signal(scene, &[center - half, end]);
            style.draw_block(scene, block, center, direction);
        }
        Some(block) => {
            let slack = (right - left - 24.0 - block.size.width) * between(-0.25, 0.25);
            let (center, half) = (at(left.midpoint(right) + slack, y), RIGHT * direction * block.size.width / 2.0);
            style.draw_signal(scene, &[start, at(source, y), center - half]);
            style.draw_signal(scene, &[center + half, at(sum, y), end]);
            style.draw_block(scene, block, center, direction);
        }
        None => style.draw_signal(scene, &[start, at(source, y), at(sum, y), end]),
    }
    style.draw_take_off(scene, start);
    style.draw_sign(scene, at(sum, 0.0), DOWN * side, chance(if direction < 0.0 { 0.85 } else { 0.2 }));
    true
}

fn draw_disturbance(scene: &mut Scene, style: &Style, sum: f64, side: f64) {
    let (end, start) = (at(sum, side * style.sum_radius), at(sum, side * (style.sum_radius + size(18.0, 40.0))));
    style.draw_signal(scene, &[start, end]);
    style.draw_sign(scene, at(sum, 0.0), DOWN * side, chance(0.25));
    scene.caption(one_of(&["d", "D(s)", "N(s)", "w", "T_d", "F(s)", "n"]), Class::Text, start, DOWN * side);
}
