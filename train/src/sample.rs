//! One training example: a square of ink, as the product would see it, and its answer.

use chalkwork::detect::Class;
use chalkwork::ink::{Frame, Scan};
use image::{GrayImage, imageops};
use kurbo::{Affine, Point, Rect, Size};

use crate::dice::{between, chance, jitter, noise, one_of, pick, size, weighted};
use crate::partial_labels::PartialLabel;
use crate::scene::Scene;
use crate::sources::Sources;
use crate::writer::Writer;
use crate::{
    block_diagram, circuit, clutter, figures, linkage, medium, multibody, out_of_scope, render, torsional, vibration,
};

/// The side of an example, in pixels.
pub const SIDE: u32 = 224;

pub struct Sample {
    pub ink: GrayImage,
    pub answer: Vec<u8>,
}

/// How often each domain is drawn.
type Mix = [(u32, fn(&mut Scene))];

pub fn mechanical(sources: &Sources) -> Sample {
    generated(sources, &[(60, vibration::draw), (40, linkage::draw)])
}

pub fn electrical(sources: &Sources) -> Sample {
    generated(sources, &[(72, circuit::draw), (28, circuit::draw_active)])
}

pub fn other(sources: &Sources) -> Sample {
    generated(
        sources,
        &[(35, multibody::draw), (20, torsional::draw), (20, block_diagram::draw), (25, out_of_scope::draw)],
    )
}

/// A generated diagram among clutter, or now and then clutter alone.
fn generated(sources: &Sources, mix: &Mix) -> Sample {
    let mut scene = Scene::new(sources, Writer::random(sources));
    let scale = weighted(&[(8, size(0.35, 0.65)), (87, noise(0.28).exp()), (5, size(1.5, 2.8))]);
    let window = Size::new(SIDE.into(), SIDE.into()) / scale;
    let has_diagram = chance(0.96);
    if has_diagram {
        weighted(mix)(&mut scene);
        scene.write_captions();
    }
    let focus = focus(&scene, window);
    let crowd = if !has_diagram || scale < 0.6 { 24 } else { one_of(&[0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 5, 10]) };
    clutter::scatter(&mut scene, Rect::from_center_size(focus, window), crowd);
    scene.write_captions();

    let tilt = if chance(0.25) { noise(0.09) } else { noise(0.01 * scene.writer.slop) };
    let view = Affine::translate((f64::from(SIDE) / 2.0, f64::from(SIDE) / 2.0))
        * Affine::rotate(tilt)
        * Affine::scale(scale)
        * Affine::translate(-focus.to_vec2());
    let pen_width = if scene.is_print() { size(0.6, 2.3) } else { size(0.75, 3.0) } * scale.powf(0.7);
    let picture = medium::photograph(&render::coverage(&scene, view, SIDE, pen_width), scene.is_print());

    // Figures are often cropped close, and then the paper ends where they do.
    let whole = Size::new(SIDE.into(), SIDE.into()).to_rect();
    let close = view.transform_rect_bbox(scene.extent()).inset(between(0.0, 25.0)).intersect(whole).round();
    let kept = if close.size().min_side() > 40.0 && chance(0.5) { close } else { whole };
    let picture =
        imageops::crop_imm(&picture, kept.x0 as u32, kept.y0 as u32, kept.width() as u32, kept.height() as u32);
    let frame = Frame { origin: Point::ORIGIN - kept.origin().to_vec2(), scale: 1.0, width: SIDE, height: SIDE };
    Sample { ink: Scan::from_gray(picture.to_image()).view(&frame), answer: render::answer(&scene, view, SIDE) }
}

/// Where to look: at some element, but no further past the drawing's edge than need be.
fn focus(scene: &Scene, window: Size) -> Point {
    use Class::*;
    // Only the spring or the cart on a rod tells it from a linkage's bar, so the crop must show them.
    let has_rod = scene.labels.iter().any(|label| label.class == Rod);
    let is_element = |class| match class {
        Spring | Damper | TorsionSpring | Pivot => true,
        Paper | Text | ForceText | Arrow | Lead | Ground | Mass | Block | Bar | Rope => false,
        _ => !has_rod,
    };
    let elements: Vec<_> = scene.labels.iter().filter(|label| is_element(label.class)).collect();
    let extent = scene.extent();
    let target = if elements.is_empty() { extent.center() } else { one_of(&pick(&elements).path) };
    let allowed = Rect::from_center_size(extent.center(), extent.size() - window * 0.92).abs();
    Point::new(target.x.clamp(allowed.x0, allowed.x1), target.y.clamp(allowed.y0, allowed.y1)) + jitter(4.0)
}

/// A piece of a real page that is known only to hold no element. Its answer is a partial label.
pub fn negative(sources: &Sources) -> Sample {
    let page = pick(&sources.pages);
    let extent = page.extent().unwrap_or_default();
    let center = Point::new(between(extent.x0, extent.x1), between(extent.y0, extent.y1)).lerp(extent.center(), 0.25);
    let ink = page.view(&Frame::around(center, size(0.22, 1.1), SIDE, SIDE));
    let ink = if chance(0.15) { imageops::rotate90(&ink) } else { ink };
    Sample { ink, answer: figures::fill_labels(PartialLabel::ProcessDiagram) }
}
