//! Paper, board, light and camera: what stands between a drawing and its pixels.

use std::f64::consts::TAU;

use image::GrayImage;
use kurbo::Vec2;

use crate::dice::{Wave, between, chance, noise, one_of, sign, size};

/// Turns ink coverage into a grey picture of a screen, a scan, a sheet in a room, or a board.
pub fn photograph(coverage: &GrayImage, is_print: bool) -> GrayImage {
    let side = coverage.width() as usize;
    let mut ink: Vec<f32> = coverage.iter().map(|&value| f32::from(value) / 255.0).collect();
    let is_camera = chance(if is_print { 0.3 } else { 0.55 });
    if chance(if is_print { 0.02 } else { 0.1 }) {
        add_bleed_through(&mut ink, side);
    }
    if !is_print && chance(0.4) {
        fade(&mut ink, side);
    }
    // Faint pencil has little contrast against the grain of its paper, and may have less than the ruling.
    let is_faint = !is_print && chance(0.1);
    if chance(if is_print { 0.05 } else { 0.4 }) {
        let is_dark = chance(if is_faint { 0.4 } else { 0.15 });
        rule(&mut ink, side, if is_dark { between(0.6, 1.15) } else { between(0.1, 0.65) });
    }
    if is_camera && chance(0.35) {
        smear(&mut ink, side);
    }
    if chance(0.5) {
        blur(&mut ink, side, between(0.05, 0.3) as f32);
    }
    if !is_camera && !is_faint && chance(0.1) {
        // A scanner's contrast stretch, which breaks thin lines and hardens edges.
        let (threshold, gain) = (between(0.05, 0.18) as f32, size(2.0, 6.0) as f32);
        ink.iter_mut().for_each(|ink| *ink = ((*ink - threshold) * gain + threshold).clamp(0.0, 1.0));
    }
    let (paper, full) = match (is_camera, chance(0.4)) {
        _ if is_faint => {
            let paper = if is_camera { between(0.55, 1.0) } else { between(0.93, 1.0) };
            (paper, paper * between(0.62, 0.86))
        }
        (false, _) if chance(0.06) => (between(0.0, 0.2), between(0.7, 1.0)),
        (false, _) => (1.0, between(0.0, 0.3)),
        (true, true) => (between(0.08, 0.35), between(0.55, 1.0)),
        (true, false) => {
            let paper = between(0.36, 1.0);
            (paper, paper * between(0.05, 0.7))
        }
    };
    let slope = Vec2::from_angle(between(0.0, TAU)) * between(0.0, 0.5) * f64::from(is_camera) / side as f64;
    let relative_grain = if is_faint { size(0.015, 0.08) } else { size(0.01, 0.07) * f64::from(is_camera) };
    let grain = (relative_grain * (paper - full).abs()) as f32;
    let mut pixels = ink;
    for (y, row) in pixels.chunks_mut(side).enumerate() {
        let start = 1.0 + slope.dot(Vec2::new(0.0, y as f64) - Vec2::splat(0.5 * side as f64))
            - 0.5 * slope.length() * side as f64;
        for (x, pixel) in row.iter_mut().enumerate() {
            let light = start as f32 + slope.x as f32 * x as f32;
            *pixel = (paper as f32 + (full - paper) as f32 * pixel.min(1.0)) * light;
        }
    }
    if is_camera && !is_faint && chance(0.25) {
        add_light_edge(&mut pixels, side, (paper - full).abs());
    }
    let mut rng = fastrand::Rng::new();
    let mut sample_grain = || if grain > 0.0 { grain * (rng.f32() - rng.f32()) } else { 0.0 };
    let bytes = pixels.iter().map(|value| (255.0 * (value + sample_grain())) as u8).collect();
    GrayImage::from_raw(coverage.width(), coverage.height(), bytes).unwrap_or_default()
}

/// Adds a pale, blurred mirror image of `ink`, as from the back of the sheet.
fn add_bleed_through(ink: &mut [f32], side: usize) {
    let mut reverse = ink.to_vec();
    reverse.chunks_mut(side).for_each(<[f32]>::reverse);
    reverse.rotate_left(fastrand::usize(..ink.len()));
    for _ in 0..2 {
        blur(&mut reverse, side, 0.3);
    }
    let darkness = size(0.07, 0.25) as f32;
    ink.iter_mut().zip(reverse).for_each(|(ink, reverse)| *ink = ink.max(darkness * reverse));
}

/// Adds a shadow or glare with a sharp edge: a half plane, a corner or a strip. `contrast` is that of the ink.
fn add_light_edge(pixels: &mut [f32], side: usize, contrast: f64) {
    let anchor = Vec2::new(between(0.0, side as f64), between(0.0, (pixels.len() / side) as f64));
    let angle = if chance(0.4) { f64::from(fastrand::u8(..4)) * TAU / 4.0 + noise(0.05) } else { between(0.0, TAU) };
    let (second_angle, second_offset) = one_of(&[(0.0, 0.0), (between(1.0, 2.2), 0.0), (TAU / 2.0, size(25.0, 110.0))]);
    let normals = [angle, angle + second_angle].map(Vec2::from_angle);
    let (edge_width, ripple) = (size(1.0, 10.0), Wave::new(150.0));
    let ripple_amplitude = one_of(&[0.0, between(1.0, 8.0)]);
    let (gain, offset) = match chance(0.65) {
        true => (-size(0.1, 0.45) as f32, 0.0),
        false => (0.0, (contrast * between(0.1, 0.45)) as f32),
    };
    for (y, row) in pixels.chunks_mut(side).enumerate() {
        let start = Vec2::new(ripple_amplitude * ripple.at(y as f64), y as f64) - anchor;
        let starts = [normals[0].dot(start), normals[1].dot(start) + second_offset]
            .map(|distance| (distance / edge_width) as f32);
        let steps = normals.map(|normal| (normal.x / edge_width) as f32);
        for (x, pixel) in row.iter_mut().enumerate() {
            let weight = (starts[0] + steps[0] * x as f32).min(starts[1] + steps[1] * x as f32).clamp(0.0, 1.0);
            *pixel += weight * (gain * *pixel + offset);
        }
    }
}

/// A pen that presses unevenly, or chalk that skips.
fn fade(ink: &mut [f32], side: usize) {
    let (depth, skipping) = (between(0.03, 0.17), between(0.0, 0.4) as f32);
    // Now and then the pen leaves the paper altogether, for a pixel or three.
    let dropouts = if chance(0.15) { between(0.05, 0.3) } else { 0.0 };
    let is_missed: Vec<bool> = (0..side * side / 4).map(|_| dropouts > 0.0 && chance(dropouts)).collect();
    let [across, down] = [(); 2].map(|()| {
        let wave = Wave::new(size(25.0, 120.0));
        (0..side).map(|position| (depth * wave.at(position as f64)) as f32).collect::<Vec<_>>()
    });
    for (index, ink) in ink.iter_mut().enumerate().filter(|(_, ink)| **ink > 0.0) {
        *ink *= (0.85 + across[index % side] + down[index / side]).clamp(0.3, 1.0) * (1.0 - skipping * fastrand::f32());
        *ink *= f32::from(!is_missed[index / side / 2 * (side / 2) + index % side / 2]);
    }
}

/// Lined, squared or dotted paper, whose lines have this `darkness` relative to the pen.
fn rule(ink: &mut [f32], side: usize, darkness: f64) {
    const PROFILE_STEPS: f64 = 8.0;
    let (spacing, form) = (size(8.0, 60.0), fastrand::u32(..8));
    let direction = Vec2::from_angle(noise(one_of(&[0.01, 0.03, 0.12])) + if chance(0.12) { TAU / 4.0 } else { 0.0 });
    let width = between(0.6, 1.0) * if chance(0.25) { 1.5 } else { 1.0 } + spacing / 80.0;
    let mottling = if chance(0.4) { between(0.0, 0.8) } else { 0.0 } as f32;
    let minor_darkness = if spacing < 18.0 && chance(0.3) { between(0.3, 0.7) } else { 1.0 };
    // The darkness at each distance from the center, across the lines, in steps of 1 / PROFILE_STEPS pixels.
    let build_profile = |spacing: f64| -> Vec<f32> {
        let phase = between(0.0, spacing);
        let sample = |step: usize| {
            let cycles = (step as f64 / PROFILE_STEPS + phase) / spacing;
            let index = (cycles + 0.5) as u32;
            let weight = if index.is_multiple_of(5) { 1.0 } else { minor_darkness };
            (weight * (1.0 - (cycles - f64::from(index)).abs() * spacing / width).max(0.0)) as f32
        };
        (0..2 * side * PROFILE_STEPS as usize).map(sample).collect()
    };
    // Lined paper may have one margin line.
    let profiles = [build_profile(spacing), build_profile(if form == 0 { 3.0 * side as f64 } else { spacing })];
    // Now and then the sheet, or a crop of it, ends within the picture.
    let sheet = [(); 2].map(|()| if chance(0.35) { between(0.3, 0.5) * side as f64 } else { side as f64 - 1.0 });
    let mut rng = fastrand::Rng::new();
    for (y, row) in ink.chunks_mut(side).enumerate() {
        for (x, ink) in row.iter_mut().enumerate() {
            let offset = Vec2::new(x as f64, y as f64) - Vec2::splat(0.5 * side as f64);
            let distances = [direction.cross(offset), direction.dot(offset)];
            if distances[0].abs() > sheet[0] || distances[1].abs() > sheet[1] {
                continue;
            }
            let [level, upright] =
                [0, 1].map(|axis| profiles[axis][((distances[axis] + side as f64) * PROFILE_STEPS) as usize]);
            let ruling = match form {
                1 | 2 => level,
                3 => 1.5 * level * upright,
                _ => level.max(upright),
            };
            if ruling > 0.0 {
                *ink = ink.max(darkness as f32 * ruling * (1.0 - mottling * rng.f32()));
            }
        }
    }
}

/// Soft patches: an eraser's smears, glare, a hand's shadow.
fn smear(ink: &mut [f32], side: usize) {
    for _ in 0..fastrand::u32(1..4) {
        let centre = Vec2::new(between(0.0, side as f64), between(0.0, side as f64));
        let (direction, radii) = (Vec2::from_angle(between(0.0, TAU)), Vec2::new(size(20.0, 200.0), size(8.0, 110.0)));
        let (depth, sharpness) = (size(0.05, 0.35) * sign().max(-0.4), size(0.7, 8.0));
        let to_unit =
            |offset: Vec2| [direction.dot(offset) / radii.x, direction.cross(offset) / radii.y].map(|v| v as f32);
        let step = to_unit(Vec2::new(1.0, 0.0));
        for (y, row) in ink.chunks_mut(side).enumerate() {
            let start = to_unit(Vec2::new(0.0, y as f64) - centre);
            for (x, ink) in row.iter_mut().enumerate() {
                let distance = (start[0] + step[0] * x as f32).powi(2) + (start[1] + step[1] * x as f32).powi(2);
                *ink += depth as f32 * ((1.0 - distance) * sharpness as f32).clamp(0.0, 1.0) * (1.0 - *ink);
            }
        }
    }
}

/// Each pixel takes `share` from each of its neighbours, across and then down.
fn blur(ink: &mut [f32], side: usize, share: f32) {
    for step in [1, side] {
        let sharp = ink.to_vec();
        for index in step..ink.len() - step {
            ink[index] += share * (sharp[index - step] + sharp[index + step] - 2.0 * sharp[index]);
        }
    }
}
