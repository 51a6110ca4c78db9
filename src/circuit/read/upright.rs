//! Reads a slanted source again, turned square to the page, where the detector tells its signs far better.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use image::Luma;
use imageproc::geometric_transformations::{Border, Interpolation, rotate_about_center};
use kurbo::{Rect, Size, Vec2};

use super::components;
use crate::Result;
use crate::circuit::is_source;
use crate::detect::{Class, Detector, Tiling};
use crate::figure::{Figure, Part};
use crate::ink::Ink;

/// A source is read again below this score and past this slant in radians, and a figure has so many such looks.
const BEYOND_DOUBT: f64 = 0.9;
const LEAST_SLANT: f64 = 0.2;
const MOST_LOOKS: usize = 6;
/// In pixels: the length at which a source is shown, and the side of the view.
const LENGTH: f64 = 32.0;
const SIDE: f64 = 116.0;

/// Gives each doubtful, slanted source its upright reading, if that is surer and the page `affords` the look.
pub fn reread(
    figure: &mut Figure,
    ink: &Ink,
    detector: &Detector,
    mut affords: impl FnMut(&Tiling) -> bool,
) -> Result<()> {
    let is_doubtful = |part: &&mut Part| is_source(part.symbol.kind) && part.symbol.score < BEYOND_DOUBT;
    let slanted = figure.parts.iter_mut().filter(is_doubtful).filter_map(|part| {
        let [from, to] = part.symbol.axis?;
        let slant = ((to - from).atan2() + FRAC_PI_4).rem_euclid(FRAC_PI_2) - FRAC_PI_4;
        (slant.abs() > LEAST_SLANT).then_some((part, from.midpoint(to), to - from, slant))
    });
    for (part, middle, along, slant) in slanted.take(MOST_LOOKS) {
        let scale = LENGTH / along.length();
        let tiling = Tiling::new(Rect::from_center_size(middle, Size::new(SIDE, SIDE) / scale), scale);
        if !affords(&tiling) {
            break;
        }
        let (view, paper) = (ink.view(&tiling.frame), Border::Constant(Luma([0])));
        let map =
            detector.detect(&rotate_about_center(&view, -slant as f32, Interpolation::Bilinear, paper), &tiling)?;
        let middle = map.to_sketch().inverse() * middle;
        let found = components::find(&map).into_iter().find(|it| it.band.flanks(middle, it.band.radius));
        let Some(found) = found.filter(|it| it.score > part.symbol.score) else { continue };
        let (kind, alternatives) = found.kinds(&map);
        if is_source(kind) {
            (part.symbol.kind, part.symbol.alternatives, part.symbol.score) = (kind, alternatives, found.score);
            let turned = Vec2::from_angle(along.atan2() - slant);
            if Class::POLAR.contains(&found.class) && found.band.outward(1).dot(turned) < 0.0 {
                part.reverse();
            }
        }
    }
    Ok(())
}
