//! Examples for the reader: sheets of labels are photographed, cut up as the product would, and packed into strips.

mod forms;
mod hand;
mod phrases;
mod real;
mod score;

use std::io::{self, Write};

use chalkwork::ink::Scan;
use chalkwork::sketch::bounds;
use chalkwork::text::strip::{self, ALPHABET, ILLEGIBLE, INK_HEIGHT, STEP, Strip};
use image::{GrayImage, imageops};
use kurbo::{Affine, Point, Rect, Vec2};

use crate::dice::{between, chance, jitter, noise, one_of, pick, sign, size, weighted};
use crate::scene::{Mark, Scene};
use crate::shape::{Path, arc, at, corners};
use crate::sources::{Outcome, Sources};
use crate::writer::Writer;
use crate::{Stream, medium, render};
pub use forms::omega;
use hand::Hand;
use real::Line;
pub use score::score;

const STRIP_WIDTH: u32 = 640;
/// In an answer, a step that belongs to no line.
const BETWEEN: u8 = 255;
/// A sheet is this many lines' heights across.
const SHEET: f64 = 15.0;
/// Below this height, in pixels, a photographed line would be blurred past reading by being photographed again.
const SMALL: f64 = 17.0;
/// A line that is less like its own clean ink is lost in ruling or grain. A few are kept, to teach doubt.
const LEGIBLE: f64 = 0.85;
const ILLEGIBLE_KEPT: f64 = 0.12;
/// The fractions of lines that are upside down or mirrored, and that are rotated by 90°.
const FLIPPED_FRACTION: f64 = 0.05;
const SIDEWAYS_FRACTION: f64 = 0.04;

/// Writes strips. An answer has a byte for each step: a line's classes from its first step on, and then zeros.
pub fn write(stream: &Stream) -> Outcome<()> {
    let sources = Sources::load(&stream.data, &stream.fonts)?;
    let real = [real::words(&stream.data, &sources)?, real::labels(&stream.data)?];
    fastrand::seed(stream.seed);
    let (mut out, mut waiting) = (io::stdout().lock(), Vec::new());
    for _ in 0..stream.count.unwrap_or(usize::MAX) {
        // Several sheets are mixed, so that a line's neighbours say nothing about it.
        while waiting.len() < 200 {
            waiting.extend(sheet(&sources, &real));
        }
        fastrand::shuffle(&mut waiting);
        let (mut strip, mut answer) = (Strip::new(STRIP_WIDTH), [BETWEEN; (STRIP_WIDTH / STEP) as usize]);
        waiting.retain(|(ink, classes): &(GrayImage, Vec<u8>)| {
            let Some(steps) = strip.push(ink) else { return true };
            answer[steps.clone()].fill(0);
            answer[steps][..classes.len()].copy_from_slice(classes);
            false
        });
        out.write_all(&strip.ink)?;
        out.write_all(&answer)?;
    }
    Ok(())
}

/// Something to put on a sheet, in any unit.
struct Item<'a> {
    text: String,
    paths: Vec<Path>,
    /// If there is one, the only path is its corners.
    photo: Option<&'a GrayImage>,
}

fn item<'a>(sources: &'a Sources, [words, labels]: &'a [Vec<Line>; 2], is_print: bool, height: f64) -> Item<'a> {
    let photo = |ink: &'a GrayImage, text: &str| {
        let warp = Affine::skew(noise(0.12), 0.0) * Affine::scale_non_uniform(noise(0.15).exp(), 1.0);
        let outline = corners(Rect::new(0.0, 0.0, ink.width().into(), ink.height().into()));
        Item { text: text.into(), paths: vec![outline.into_iter().map(|p| warp * p).collect()], photo: Some(ink) }
    };
    let line = |line: &'a Line| photo(&line.ink, &line.text);
    match fastrand::u32(..100) {
        0..8 if !is_print && height > SMALL => line(pick(words)),
        8..27 if !is_print && height > SMALL => line(pick(labels)),
        27 if !is_print => photo(pick(&sources.zigzags), ""),
        28 | 29 if !is_print => Item { text: String::new(), paths: scrap(sources), photo: None },
        _ => {
            let text = phrases::phrase();
            let paths = Hand::random(sources, is_print).lay_out(&text);
            Item { paths, text: text.replace(['[', ']', '{', '}'], ""), photo: None }
        }
    }
}

/// Returns an item that is upright or, less often, rotated or mirrored and labelled as [`ILLEGIBLE`].
///
/// An explicit class, unlike an empty target, cannot make an uncertain reader drop a digit from a number.
fn generate_oriented_item<'a>(sources: &'a Sources, real: &'a [Vec<Line>; 2], is_print: bool, height: f64) -> Item<'a> {
    let mut item = item(sources, real, is_print, height);
    let glyphs: Vec<char> = item.text.chars().filter(|&letter| !" _^".contains(letter)).collect();
    let (transform, glyph_count) = if chance(FLIPPED_FRACTION) {
        (one_of(&[Affine::FLIP_X, Affine::FLIP_Y, Affine::scale(-1.0)]), glyphs.len())
    } else if !glyphs.is_empty() && chance(SIDEWAYS_FRACTION) {
        // Line segmentation cuts sideways text into rows of one or two glyphs.
        if glyphs.len() > 3 || chance(0.5) {
            let start = fastrand::usize(..glyphs.len());
            let text: String = glyphs[start..].iter().take(fastrand::usize(1..3)).collect();
            (item.paths, item.photo) = (Hand::random(sources, is_print).lay_out(&text), None);
        }
        let mirror = if chance(0.3) { Affine::FLIP_X } else { Affine::IDENTITY };
        (Affine::rotate(sign() * std::f64::consts::FRAC_PI_2) * mirror, 1)
    } else {
        return item;
    };
    item.paths.iter_mut().flatten().for_each(|point| *point = transform * *point);
    Item { text: ILLEGIBLE.to_string().repeat(glyph_count), ..item }
}

/// Ink that is not writing: a doodle, an arrow or hatching.
fn scrap(sources: &Sources) -> Vec<Path> {
    let turn = Affine::rotate(f64::from(fastrand::u8(..4)) * std::f64::consts::FRAC_PI_2 + noise(0.1));
    let head = between(0.2, 0.4);
    let paths = match fastrand::u32(..3) {
        0 => return pick(&sources.doodles).strokes.clone(),
        1 => vec![vec![at(-1.0, 0.0), at(0.0, 0.0)], vec![at(-head, -0.2), at(0.0, 0.0), at(-head, 0.2)]],
        _ => (0..fastrand::u8(4..8))
            .map(|n| vec![at(n.into(), 0.0), at(f64::from(n) + 1.0, -1.3) + jitter(0.1)])
            .collect(),
    };
    paths.into_iter().map(|path| path.into_iter().map(|point| turn * point).collect()).collect()
}

/// A bit of wire, zigzag or circle at the edge of a line.
fn stray(line: Rect) -> Path {
    let (height, way) = (line.height(), sign());
    let beside = |gap: f64| line.center().x + way * (line.width() / 2.0 + gap * height);
    let beyond = line.center().y + way * height * between(0.45, 0.7);
    match fastrand::u32(..5) {
        0 => {
            let x = beside(between(0.0, 0.2));
            vec![at(x + noise(0.04 * height), line.y0 - 0.4 * height), at(x, line.y1 + 0.4 * height)]
        }
        1 => (0..7)
            .map(|n| at(beside(0.3 * f64::from(n % 2) + noise(0.04)), line.y0 + (f64::from(n) - 1.0) * height / 4.0))
            .collect(),
        2 => arc(
            at(beside(0.8), line.center().y + noise(0.3 * height)),
            Vec2::new(0.75, 0.9) * height,
            (1.0 + way) * 1.57 - 1.0,
            2.0,
        ),
        3 => vec![at(line.x0 - 0.3 * height, beyond), at(line.x1 + 0.3 * height, beyond + noise(0.08 * height))],
        _ => {
            let tip = at(between(line.x0, line.x1), beyond);
            vec![tip + Vec2::new(-0.2, 0.3 * way) * height, tip, tip + Vec2::new(0.2, 0.3 * way) * height]
        }
    }
}

/// The lines of one sheet, each with its classes.
fn sheet(sources: &Sources, real: &[Vec<Line>; 2]) -> Vec<(GrayImage, Vec<u8>)> {
    let is_print = chance(0.2);
    let height = weighted(&[(1, size(10.0, SMALL)), (5, size(SMALL, 36.0))]);
    let (side, pen_width) = ((SHEET * height).round(), (height * size(0.03, 0.115)).max(0.7));
    let mut scene = Scene::new(sources, Writer::random(sources));
    let (mut placed, mut corner) = (Vec::new(), Point::new(0.3 * height, 0.3 * height));
    while corner.y + 1.2 * height < side {
        let Item { text, mut paths, photo } = generate_oriented_item(sources, real, is_print, height);
        let tilt = Affine::rotate(noise(if chance(0.25) {
            0.1
        } else if is_print {
            0.003
        } else {
            0.035
        }));
        let Some(extent) = bounds(paths.iter().flatten().map(|&point| tilt * point)) else { continue };
        let scale = height / extent.height().max(extent.width() / (SHEET - 1.0)).max(1e-6);
        if corner.x + extent.width() * scale > side - 0.3 * height {
            corner = Point::new(0.3 * height, corner.y + height * between(1.2, 1.6));
        }
        if corner.y + 1.2 * height >= side || extent.height() * scale < 0.6 * height {
            continue;
        }
        let place =
            Affine::translate(corner.to_vec2()) * Affine::scale(scale) * Affine::translate(-extent.origin().to_vec2());
        paths.iter_mut().flatten().for_each(|point| *point = place * (tilt * *point));
        let line = place.transform_rect_bbox(extent);
        let stroke = |path| Mark::Line { path, width: noise(0.12).exp(), darkness: between(0.7, 1.0) };
        match photo {
            Some(ink) => scene.marks.push(Mark::Stamp { ink, corners: [0, 1, 3].map(|n| paths[0][n]).into() }),
            None if is_print => scene.marks.push(Mark::Fill { contours: paths, darkness: [1.0; 2] }),
            None => scene.marks.extend(paths.into_iter().map(stroke)),
        }
        if chance(0.15) {
            scene.marks.push(stroke(stray(line)));
        }
        placed.push((if photo.is_some() || is_print { line } else { line.inset(pen_width / 2.0) }, text));
        corner.x = line.x1 + 0.6 * height;
    }
    let mut coverage = render::coverage(&scene, Affine::IDENTITY, side as u32, pen_width);
    let scan = Scan::from_gray(medium::photograph(&coverage, is_print));
    imageops::invert(&mut coverage);
    let clean = Scan::from_gray(coverage);
    placed.retain(|&(line, _)| likeness(&scan, &clean, line) > LEGIBLE || chance(ILLEGIBLE_KEPT));
    placed.into_iter().filter_map(|(line, text)| example(&scan, line, &text)).collect()
}

/// The cosine between two pictures of a line.
fn likeness(a: &Scan, b: &Scan, line: Rect) -> f64 {
    let [a, b] = [a, b].map(|scan| picture(scan, line, INK_HEIGHT));
    let dot = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// A line as the reader is shown it.
fn picture(scan: &Scan, line: Rect, ink_height: f64) -> GrayImage {
    let mut ink = scan.view(&strip::frame(line, ink_height));
    let paper = *ink.to_vec().select_nth_unstable(ink.len() * 2 / 5).1;
    strip::stretch(&mut ink, paper);
    ink
}

/// `None` if the text has more letters than the reader has steps to say them in.
fn example(scan: &Scan, line: Rect, text: &str) -> Option<(GrayImage, Vec<u8>)> {
    let found = (line + jitter(0.04 * line.height())).inflate(noise(0.04 * line.height()), 0.0);
    let ink = picture(scan, found, INK_HEIGHT * between(0.78, 1.15));
    let class = |letter| ALPHABET.chars().position(|known| known == strip::folded(letter)).map(|index| index as u8 + 1);
    let classes: Vec<u8> = text.chars().map(class).collect::<Option<_>>()?;
    let repeats = classes.windows(2).filter(|pair| pair[0] == pair[1]).count();
    (classes.len() + repeats <= (ink.width() / STEP) as usize && ink.width() <= STRIP_WIDTH).then_some((ink, classes))
}
