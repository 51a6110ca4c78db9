//! Lifts a diagram's moving ink off a picture, and fills in the board behind it.

use std::collections::BTreeMap;

use image::{GrayImage, Rgba, RgbaImage, imageops};
use kurbo::{Point, Rect, Size, Vec2};

use super::contrast::Contrast;
use super::fill::Fill;
use super::filters::{erode, zip};
use super::owners::{Owner, owners};
use super::planes::{Colour, Planes, difference, quantile};
use crate::geometry::distance_outside;
use crate::ink::Polarity;
use crate::motion::{PieceMotion, STILL, fit, surroundings, typical_size};
use crate::{Diagram, Error, Kind, Result};

/// Half the widest solid mark, such as an arrow's head, in sizes of a typical symbol.
const SOLID_MARK: f64 = 0.2;
/// How far a stroke's blur reaches past its mask, in pen widths, beside one pixel.
const HALO: f64 = 0.5;
/// A body whose inside differs from the board by this many grey levels is painted, and its paint moves too.
const PAINT: u8 = 12;
/// One pixel in this many is looked at to tell: a prime, so that they do not line up.
const PAINT_SAMPLING: usize = 7;
/// Ink is opaque where it differs from the board by this part of what strong ink does.
const OPAQUE: f32 = 0.7;

/// Pixels with straight alpha, and where they lie in the picture.
#[derive(Debug, Clone)]
pub struct Sprite {
    /// The picture's column at its left edge.
    pub left: u32,
    /// The picture's row at its top edge.
    pub top: u32,
    /// Its pixels.
    pub image: RgbaImage,
}

/// A diagram's ink in pieces that can move. The picture itself is not changed.
#[derive(Debug, Clone)]
pub struct LiftedInk {
    /// Drawn over the picture, this hides the moving ink behind bare board.
    pub patch: Sprite,
    /// The moving ink.
    pub sprites: Vec<Sprite>,
    /// The map of each sprite at a pose.
    pub motion: PieceMotion,
}

/// The part of the picture around the diagram.
struct Crop {
    corner: Vec2,
    width: usize,
    picture: Planes,
}

/// Cuts out the ink of a diagram that was recognized in `picture`.
pub fn lift_ink(diagram: &Diagram, picture: &RgbaImage) -> Result<LiftedInk> {
    let crop = Crop::new(picture, surroundings(diagram))?;
    let size = typical_size(diagram).min(picture.width().max(picture.height()).into());
    let polarity = Polarity::of(&crop.picture.brightness());
    let mask = Contrast::of(&crop.picture, polarity, (SOLID_MARK * size).ceil() as u32).mask(|_| true);
    let pen = pen_width(&mask);
    let rig = fit(diagram, &marked(&mask).map(|index| crop.point(index)).collect::<Vec<_>>(), pen)?;

    let walls = diagram.symbols.iter().filter(|symbol| symbol.kind == Kind::Ground);
    let walls: Vec<Rect> = walls.map(|wall| wall.bounds).collect();
    let mut owners = owners(&mask, |index| crop.point(index), &*rig, &walls, size, 1 + (HALO * pen) as u32);

    let (bodies, mut holes) = (rig.bodies(), owners.iter().map(Option::is_some).collect::<Vec<_>>());
    bodies.iter().flat_map(|body| crop.pixels(body, 2.0 * pen)).for_each(|index| holes[index] = true);
    let board = Fill::new(&crop.picture, |index| holes[index]);
    let behind = |index: usize| board.at(index % crop.width, index / crop.width);
    let contrast = |index: usize| difference(crop.picture.at(index), behind(index));
    for body in &bodies {
        let bare = crop.pixels(body, 0.0).filter(|&index| owners[index].is_none());
        if quantile(bare.step_by(PAINT_SAMPLING).map(contrast), 0.5) >= PAINT {
            for index in crop.pixels(body, 2.0 * pen) {
                owners[index].get_or_insert_with(|| Owner::at(&*rig, crop.point(index)));
            }
        }
    }
    let opaque = (OPAQUE * f32::from(quantile(marked(&mask).map(contrast), 0.9))).max(1.0);
    let (mut pieces, mut hidden) = (BTreeMap::<usize, Vec<usize>>::new(), Vec::new());
    for (index, owner) in owners.into_iter().enumerate() {
        if let Some(owner) = owner.filter(|owner| owner.moves()) {
            pieces.entry(owner.piece.into()).or_default().push(index);
            let crossing = rig.crossing(crop.point(index), owner.piece.into());
            if let Some(piece) = crossing.filter(|&piece| piece != STILL) {
                pieces.entry(piece).or_default().push(index);
            }
            hidden.extend((!owner.shared && crossing != Some(STILL)).then_some(index));
        }
    }
    Ok(LiftedInk {
        patch: crop.sprite(&hidden, |index| with_alpha(behind(index), u8::MAX)),
        sprites: pieces
            .values()
            .map(|it| crop.sprite(it, |index| unmix(crop.picture.at(index), behind(index), opaque)))
            .collect(),
        motion: PieceMotion(rig.pieces().select(&pieces.into_keys().collect::<Vec<_>>())),
    })
}

impl Crop {
    fn new(picture: &RgbaImage, wanted: Rect) -> Result<Self> {
        let area = wanted.expand().intersect(Size::new(picture.width().into(), picture.height().into()).to_rect());
        if !area.area().is_normal() {
            return Err(Error::InvalidArgument("The diagram does not lie on this picture.".into()));
        }
        let [left, top, width, height] = [area.x0, area.y0, area.width(), area.height()].map(|value| value as u32);
        let picture =
            Planes::of(picture, 1).map(|plane| imageops::crop_imm(plane, left, top, width, height).to_image());
        Ok(Self { corner: area.origin().to_vec2(), width: width as usize, picture })
    }

    /// The centre of a pixel, in the whole picture.
    fn point(&self, index: usize) -> Point {
        Point::new((index % self.width) as f64 + 0.5, (index / self.width) as f64 + 0.5) + self.corner
    }

    /// The pixels within `margin` of a convex polygon in the whole picture.
    fn pixels(&self, polygon: &[Point], margin: f64) -> impl Iterator<Item = usize> {
        let area =
            crate::sketch::bounds(polygon.iter().copied()).unwrap_or_default().inflate(margin, margin) - self.corner;
        let (width, height) = (self.width, self.picture.len() / self.width);
        let columns = area.x0 as usize..width.min(area.x1 as usize);
        (area.y0 as usize..height.min(area.y1 as usize))
            .flat_map(move |y| columns.clone().map(move |x| y * width + x))
            .filter(move |&index| distance_outside(polygon, self.point(index)) <= margin)
    }

    fn sprite(&self, pixels: &[usize], paint: impl Fn(usize) -> Rgba<u8>) -> Sprite {
        let area = crate::sketch::bounds(pixels.iter().map(|&index| self.point(index)));
        let area = area.unwrap_or(Rect::new(0.5, 0.5, 0.5, 0.5)).inflate(0.5, 0.5);
        let mut image = RgbaImage::new(area.width() as u32, area.height() as u32);
        for &index in pixels {
            let at = self.point(index) - area.origin();
            image.put_pixel(at.x as u32, at.y as u32, paint(index));
        }
        Sprite { left: area.x0 as u32, top: area.y0 as u32, image }
    }
}

fn marked(mask: &GrayImage) -> impl Iterator<Item = usize> {
    mask.iter().enumerate().filter(|&(_, &value)| value != 0).map(|(index, _)| index)
}

/// A line's area over half its outline.
fn pen_width(mask: &GrayImage) -> f64 {
    let outline = zip(erode(mask, 1), mask, |inner, all| all - inner);
    (2.0 * marked(mask).count() as f64 / marked(&outline).count() as f64).max(2.0)
}

/// The ink and alpha that give `seen` when laid over `board`.
fn unmix(seen: Colour, board: Colour, opaque: f32) -> Rgba<u8> {
    let [seen, board] = [seen, board].map(|colour| colour.map(f32::from));
    // No ink is darker than black or lighter than white, which sets the least alpha in each channel.
    let least = |c: usize| {
        (seen[c] - board[c]).abs() / (if seen[c] < board[c] { board[c] } else { 255.0 - board[c] }).clamp(1.0, opaque)
    };
    let alpha = least(0).max(least(1)).max(least(2)).min(1.0);
    with_alpha(
        [0, 1, 2].map(|c| (board[c] + (seen[c] - board[c]) / alpha).round() as u8),
        (255.0 * alpha).round() as u8,
    )
}

fn with_alpha([red, green, blue]: Colour, alpha: u8) -> Rgba<u8> {
    Rgba([red, green, blue, alpha])
}
