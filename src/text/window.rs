//! A close view of one block, with its ink sorted into letters and everything else. Lengths are in its pixels.

use image::GrayImage;
use kurbo::{Point, Rect};

use super::blocks::{Block, Classification, ClassificationGrid};
use super::strip;
use crate::ink::{Frame, Ink, for_each_blot};
use crate::sketch::bounds;

/// A line is about this high.
const LINE_HEIGHT: f64 = 28.0;
/// The view reaches this many line heights past its block, across and down, for letters that the detector missed.
const MARGIN: (f64, f64) = (1.5, 0.6);
/// Ink is this share of the way from the paper to the darkest writing, which must differ by so many levels.
const INK: f64 = 0.42;
const MIN_CONTRAST: u8 = 40;
/// A mark on its own is writing if the detector says so of this share of it.
const WRITTEN_SHARE: f64 = 0.2;
/// It is part of the drawing if the detector says that of this share.
const DRAWN_SHARE: f64 = 0.6;
/// A piece that is cut from a wire and is thinner than this many line heights is the wire's own edge.
const SLIVER: f64 = 0.2;
/// Fewer pixels are grain. What is cut from a line of the drawing needs more.
const MIN_PIXELS: usize = 3;
const MIN_CUT_PIXELS: usize = 24;
/// The blurred edge of a stroke reaches this far.
const HALO: f64 = 2.0;

/// Touching ink that may be a letter, several or a part of one.
#[derive(PartialEq)]
pub struct Component {
    pub bounds: Rect,
    pub pixels: Vec<Point>,
    /// Otherwise it only counts if it continues a line.
    pub is_written: bool,
    /// The detector takes it for an arrow, as it sometimes does a 1 or a 7.
    pub is_arrow: bool,
}

#[derive(PartialEq)]
pub struct Window {
    pub frame: Frame,
    pub components: Vec<Component>,
    /// Ink that is none of the components.
    drawing: Vec<Point>,
    paper: u8,
    /// Light letters on a filled body.
    is_inverted: bool,
}

fn component(pixels: Vec<Point>, is_written: bool) -> Component {
    Component {
        bounds: bounds(pixels.iter().copied()).unwrap_or_default().inflate(0.5, 0.5),
        pixels,
        is_written,
        is_arrow: false,
    }
}

fn centre(x: u32, y: u32) -> Point {
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

/// The pixels of each patch of ink in a mask.
fn patches(mask: &GrayImage) -> Vec<Vec<Point>> {
    let (mut patches, width) = (Vec::new(), mask.width());
    let pixel = |&index: &usize| centre(index as u32 % width, index as u32 / width);
    for_each_blot(mask, |component| patches.push(component.iter().map(pixel).collect()));
    patches
}

impl Window {
    /// What the window on a block shows.
    pub fn frame(block: &Block) -> Frame {
        let scale = LINE_HEIGHT / block.line_height;
        let margin = if block.body.is_some() { (0.0, 0.0) } else { MARGIN };
        let size = (block.bounds.size() * scale + kurbo::Size::from(margin) * 2.0 * LINE_HEIGHT).ceil();
        Frame::around(block.bounds.center(), scale, size.width as u32, size.height as u32)
    }

    /// From the ink in its frame. `None` if the block is blank.
    pub fn open(view: GrayImage, block: &Block, classifications: &ClassificationGrid) -> Option<Self> {
        let frame = Self::frame(block);
        let to_sketch = frame.to_sketch();
        let classification = |pixel: Point| classifications.at(pixel.x as u32, pixel.y as u32);
        let sampled =
            (0..frame.height).step_by(2).flat_map(|y| (y % 4 / 2..frame.width).step_by(3).map(move |x| (x, y)));
        let own = frame.to_pixels() * block.bounds;
        let written =
            sampled.filter(|&(x, y)| classifications.at(x, y) == Classification::Writing && own.contains(centre(x, y)));
        let mut levels: Vec<u8> = written.map(|place| view[place][0]).collect();
        levels.sort_unstable();
        let level = |share: f64| levels.get((share * levels.len() as f64) as usize).copied();
        let (lightest, paper, darkest) = (level(0.005)?, level(0.4)?, level(0.99)?);
        let is_inverted = block.body.is_some() && (paper - lightest) / 2 > darkest - paper;
        let [paper, darkest] = if is_inverted { [!paper, !lightest] } else { [paper, darkest] };
        if darkest - paper < MIN_CONTRAST {
            return None;
        }
        let threshold = paper + (INK * f64::from(darkest - paper)) as u8;
        let mut mask = view;
        mask.iter_mut().for_each(|level| *level = u8::from(if is_inverted { !*level } else { *level } > threshold));

        let mut window = Self { frame, components: Vec::new(), drawing: Vec::new(), paper, is_inverted };
        let inside = Rect::new(1.0, 1.0, f64::from(frame.width) - 1.0, f64::from(frame.height) - 1.0);
        let is_deep = |component: &Component| {
            block.is_core(to_sketch * component.bounds.center())
                && component.pixels.iter().any(|&pixel| block.is_core(to_sketch * pixel))
        };
        let mut cut: Option<GrayImage> = None;
        for patch in patches(&mask).into_iter().filter(|patch| patch.len() >= MIN_PIXELS) {
            let classifications: Vec<Classification> = patch.iter().map(|&pixel| classification(pixel)).collect();
            let share = |wanted| classifications.iter().filter(|&&it| it == wanted).count() as f64 / patch.len() as f64;
            let is_arrow = share(Classification::Arrow) >= DRAWN_SHARE;
            let whole = component(patch.clone(), !is_arrow && share(Classification::Writing) >= WRITTEN_SHARE);
            let drawn = share(Classification::Drawing) + if is_arrow { 0.0 } else { share(Classification::Arrow) };
            let is_clear = drawn == 0.0 || (drawn < DRAWN_SHARE && is_deep(&whole));
            let is_free = inside.contains_rect(whole.bounds) && is_clear;
            if is_free && (own.overlaps(whole.bounds) || !whole.is_written) {
                window.components.push(Component { is_arrow, ..whole });
                continue;
            }
            // Letters that touch a wire or the ruling are cut out of it where the detector says.
            for (&pixel, classification) in patch.iter().zip(classifications) {
                if classification == Classification::Writing && own.contains(pixel) {
                    cut.get_or_insert_with(|| GrayImage::new(frame.width, frame.height))
                        [(pixel.x as u32, pixel.y as u32)][0] = 1;
                } else {
                    window.drawing.push(pixel);
                }
            }
        }
        for piece in cut.iter().flat_map(patches).map(|patch| component(patch, true)) {
            if piece.pixels.len() >= MIN_CUT_PIXELS
                && piece.bounds.size().min_side() > SLIVER * LINE_HEIGHT
                && is_deep(&piece)
            {
                window.components.push(piece);
            } else {
                window.drawing.extend(piece.pixels);
            }
        }
        Some(window)
    }

    /// The box around some components, in the sketch.
    pub fn bounds(&self, members: &[usize]) -> Rect {
        let boxes = members.iter().map(|&member| self.components[member].bounds);
        self.frame.to_sketch() * boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// What a frame shows of some components, with all other ink taken out.
    pub fn picture(&self, ink: &Ink, members: &[usize], frame: &Frame) -> GrayImage {
        let mut picture = ink.view(frame);
        if self.is_inverted {
            picture.iter_mut().for_each(|level| *level = !*level);
        }
        let (original, to_picture) = (picture.clone(), frame.to_pixels() * self.frame.to_sketch());
        let whole = Rect::new(0.0, 0.0, frame.width.into(), frame.height.into());
        let mut paint = |pixels: &[Point], reach: f64, level: &dyn Fn(u32, u32) -> u8| {
            for &pixel in pixels {
                let area =
                    (to_picture * Rect::from_center_size(pixel, (2.0 * reach, 2.0 * reach))).round().intersect(whole);
                for y in area.y0 as u32..(area.y1 as u32).min(frame.height) {
                    (area.x0 as u32..(area.x1 as u32).min(frame.width)).for_each(|x| picture[(x, y)][0] = level(x, y));
                }
            }
        };
        let shown = |(_, component): &(usize, &Component)| (to_picture * component.bounds).overlaps(whole);
        let (own, others): (Vec<_>, Vec<_>) =
            self.components.iter().enumerate().filter(shown).partition(|it| members.contains(&it.0));
        for pixels in others.iter().map(|it| &it.1.pixels).chain([&self.drawing]) {
            paint(pixels, HALO + 0.5, &|x, y| original[(x, y)][0].min(self.paper));
        }
        own.iter().for_each(|it| paint(&it.1.pixels, 1.2, &|x, y| original[(x, y)][0]));
        // What lies past the window has not been sorted.
        let seen = (frame.to_pixels() * self.frame.region()).trunc();
        if !seen.contains_rect(whole) {
            let unseen = picture.enumerate_pixels_mut().filter(|pixel| !seen.contains(centre(pixel.0, pixel.1)));
            unseen.for_each(|(_, _, level)| level[0] = 0);
        }
        strip::stretch(&mut picture, self.paper);
        picture
    }

    /// The same for a line that runs up the page, turned to run across it.
    pub fn turned_picture(&self, ink: &Ink, members: &[usize]) -> GrayImage {
        let bounds = self.bounds(members);
        let flat =
            strip::frame(Rect::from_center_size(bounds.center(), (bounds.height(), bounds.width())), strip::INK_HEIGHT);
        image::imageops::rotate90(&self.picture(
            ink,
            members,
            &Frame::around(bounds.center(), flat.scale, flat.height, flat.width),
        ))
    }
}
