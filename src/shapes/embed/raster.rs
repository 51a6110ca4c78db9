//! What the embedding network sees: a small picture of the ink for each direction of the pen.

use std::f64::consts::PI;

use kurbo::{Affine, Point};

use crate::shapes::glyph::{Glyph, STEP};

/// The width and height of the picture, in cells.
pub const SIDE: usize = 32;
/// One channel each for ink at 0°, 45°, 90° and 135°.
pub const DIRECTIONS: usize = 4;
/// Cells left empty on each side.
const MARGIN: f64 = 2.0;
/// How far the glyph is stretched towards a square. Half keeps a door apart from a window.
const SQUARING: f64 = 0.5;
/// The ink that a dot leaves in each channel, in cells of line.
const DOT: f64 = 0.6;

/// The glyph as `[DIRECTIONS, SIDE, SIDE]` values from 0 to 1. Neither the order nor the sense of strokes matters.
pub fn rasterize(glyph: &Glyph) -> Vec<f32> {
    let scale = SIDE as f64 - 2.0 * MARGIN;
    let centre = (SIDE - 1) as f64 / 2.0;
    let to_cells = Affine::translate((centre, centre)) * Affine::scale(scale) * glyph.squaring(SQUARING);
    let mut cells = vec![0.0; DIRECTIONS * SIDE * SIDE];
    for stroke in &glyph.strokes {
        if stroke.len() <= 2 {
            (0..DIRECTIONS).for_each(|channel| splat(&mut cells, channel, to_cells * stroke[0], DOT));
        }
        for pair in stroke.windows(2) {
            let (from, to) = (to_cells * pair[0], to_cells * pair[1]);
            let direction = (to - from).atan2().rem_euclid(PI) / PI * DIRECTIONS as f64;
            let (channel, share) = (direction as usize, direction.fract());
            let ink = from.distance(to).min(2.0 * STEP * scale);
            splat(&mut cells, channel % DIRECTIONS, from.midpoint(to), ink * (1.0 - share));
            splat(&mut cells, (channel + 1) % DIRECTIONS, from.midpoint(to), ink * share);
        }
    }
    // Overtracing a line should not make it a different line.
    cells.iter().map(|&ink| 1.0 - (-1.5 * ink).exp()).collect()
}

fn splat(cells: &mut [f32], channel: usize, at: Point, ink: f64) {
    let inside = 0.0..(SIDE - 1) as f64;
    if !inside.contains(&at.x) || !inside.contains(&at.y) {
        return;
    }
    let corner = (channel * SIDE + at.y as usize) * SIDE + at.x as usize;
    for (row, down) in [(0, 1.0 - at.y.fract()), (SIDE, at.y.fract())] {
        for (column, across) in [(0, 1.0 - at.x.fract()), (1, at.x.fract())] {
            cells[corner + row + column] += (ink * down * across) as f32;
        }
    }
}
