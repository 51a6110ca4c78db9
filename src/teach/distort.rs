//! Random affine copies of pieces of a lesson, which stand in for other people's hands.

use std::f64::consts::{FRAC_PI_2, TAU};

use image::GrayImage;
use kurbo::{Affine, Point, Rect, Vec2};

use super::backbone::size;
use super::dice::Dice;
use super::fit::Cutting;
use crate::Stroke;
use crate::ink::{Frame, Ink, Pen};

/// The side of a copy, in pixels.
pub const SIDE: u32 = 192;
pub const WHOLE: Rect = Rect::new(0.0, 0.0, SIDE as f64, SIDE as f64);
/// In radians.
const TURN: f64 = 0.05;
/// The paper shears by 0.2, at which a box becomes a parallelogram.
const SHEAR: f64 = 0.05;
/// The logarithm of how much one side grows as the other shrinks.
const STRETCH: f64 = 0.22;
/// How far a symbol's rim bends, as a share of its distance from the middle.
const BEND: f64 = 0.12;
/// How far a stroke slips, in symbol sizes.
const SLIP: f64 = 0.03;

/// A slight turn, shear and stretch.
pub fn slight(dice: &mut Dice) -> Affine {
    let stretch = dice.within(STRETCH).exp();
    Affine::rotate(dice.within(TURN))
        * Affine::skew(dice.within(SHEAR), 0.0)
        * Affine::scale_non_uniform(stretch, stretch.recip())
}

/// Any way round, and mirrored half of the time. People mostly keep to the page's axes.
pub fn any_way(dice: &mut Dice) -> Affine {
    let angle = if dice.chance(0.6) { dice.below(4) as f64 * FRAC_PI_2 } else { dice.share() * TAU };
    Affine::rotate(angle) * if dice.chance(0.5) { Affine::FLIP_X } else { Affine::IDENTITY }
}

pub fn mapped(strokes: &[impl AsRef<[Point]>], map: impl Fn(Point) -> Point) -> Vec<Stroke> {
    strokes.iter().map(|stroke| stroke.as_ref().iter().map(|&point| map(point)).collect()).collect()
}

/// The ink that `to_copy` brings into a copy.
pub fn picture(ink: &Ink, to_copy: Affine) -> GrayImage {
    match ink {
        Ink::Pen(pen) => {
            let moved = mapped(&pen.strokes(), |point| to_copy * point);
            let frame = Frame { origin: Point::ORIGIN, scale: 1.0, width: SIDE, height: SIDE };
            Pen::new(moved.iter().map(Vec::as_slice)).view(&frame)
        }
        Ink::Scan(scan) => {
            // Seen a little finer than the copy, so that resampling it blurs no line.
            let (region, scale) =
                (to_copy.inverse().transform_rect_bbox(WHOLE), 1.5 * to_copy.determinant().abs().sqrt());
            let [width, height] = [region.width(), region.height()].map(|side| (side * scale) as u32 + 2);
            let frame = Frame::around(region.center(), scale, width, height);
            let (view, to_view) = (scan.view(&frame), Affine::from(frame.to_pixels()) * to_copy.inverse());
            GrayImage::from_fn(SIDE, SIDE, |x, y| {
                let at = to_view * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                image::imageops::interpolate_bilinear(&view, at.x as f32 - 0.5, at.y as f32 - 0.5).unwrap_or([0].into())
            })
        }
    }
}

/// Bends a symbol smoothly, and shifts its strokes against each other.
pub fn bent(cutting: &Cutting, dice: &mut Dice) -> Cutting {
    let (centre, half) = (cutting.bounds.center(), cutting.bounds.size().to_vec2() / 2.0);
    let reach = Vec2::new(half.x.max(1.0), half.y.max(1.0));
    let terms: [Vec2; 3] = std::array::from_fn(|_| Vec2::new(dice.within(BEND), dice.within(BEND)));
    let slip = SLIP * size(cutting.bounds);
    let mut own = mapped(&cutting.own, |point| {
        let (x, y) = ((point.x - centre.x) / reach.x, (point.y - centre.y) / reach.y);
        let shift = terms[0] * x * x + terms[1] * y * y + terms[2] * x * y;
        point + Vec2::new(shift.x * reach.x, shift.y * reach.y)
    });
    for stroke in &mut own {
        let shift = Vec2::new(dice.within(slip), dice.within(slip));
        stroke.iter_mut().for_each(|point| *point += shift);
    }
    Cutting { bounds: cutting.bounds, own, words: cutting.words.clone() }
}
