//! Finds the board or page in a photo: the four edges that best enclose a plain surface and its writing.
//!
//! Cutting off a diagram is far worse than leaving a wall in view, so in doubt there is no board.

use image::{GrayImage, RgbaImage};
use kurbo::{Point, Vec2};

use super::board::{Board, is_convex, rows_within};
use super::edges::{Line, find_lines};
use super::filters::{blur, dilate, median};
use super::margin::is_uniform_paper;
use super::planes::{Colour, Planes, brightness, difference, quantile};
use crate::sorting::SortByNumber;

/// The longer side of the thumbnail, in pixels. Strokes are thin in it, and a board's frame is not.
const THUMBNAIL: u32 = 384;
/// The least part of the photo that a board fills.
const LEAST_AREA: f64 = 0.12;
/// The least part of a side that shows an edge. A lecturer may hide the rest.
const LEAST_SUPPORT: f64 = 0.5;
/// The cosine of the sharpest corner that perspective makes: 55°.
const SHARPEST_CORNER: f64 = 0.57;
/// How far inside its edges a board is cut, in thumbnail pixels, so that no frame is left to pass for ink.
const INSET: f64 = 1.0;
/// How far from an edge, in thumbnail pixels, its blur reaches.
const EDGE_BLUR: u32 = 2;
/// The least contrast of writing in the thumbnail, in grey levels.
const WRITING: u8 = 8;
/// The most writing that may be left outside on a surface like the board's, for each part that is inside.
const MOST_LEFT_OUT: f64 = 0.25;
/// Two colours are one surface in light and shade if their brightness is within this factor,
const SHADE: f32 = 2.0;
/// and each channel's part of it is within this.
const SAME_HUE: f32 = 0.12;
/// Surroundings with no more than this part of their pixels on an edge may be a drawing's paper.
const PLAIN: f64 = 0.04;
/// A picture with this part of its pixels in two exact colours, and with sides within this many radians of level,
/// never went through a camera.
const SYNTHETIC: f64 = 0.45;
const LEVEL: f64 = 0.03;
/// The widest drawn line, in thumbnail pixels.
const WIDEST_LINE: f64 = 14.0;
/// Surfaces that differ by this part of their brightness are two.
const SURFACE_STEP: f32 = 0.15;
/// Even a whiteboard and a white wall differ by this much.
const SURFACE_TINT: f32 = 0.03;
/// The least part of a side that shows an edge, where the colour is the same beyond it.
const FRAME_SUPPORT: f64 = 0.8;
/// How many of the best outlines are checked before giving up.
const TRIES: usize = 12;

/// Top, right, bottom and left.
type Sides<'a> = [&'a Line; 4];

struct Scene {
    picture: Planes,
    /// The picture with its writing wiped out.
    surface: Planes,
    edges: GrayImage,
    /// The contrast of thin marks away from any edge.
    writing: Vec<u8>,
}

/// The board or page in a photo. `None` for a scan, a screenshot, or a photo that shows too few of its edges.
pub fn find_board(photo: &RgbaImage) -> Option<Board> {
    if is_uniform_paper(photo) {
        return None;
    }
    let (picture, shrink) = Planes::thumbnail(photo, THUMBNAIL);
    let surface = picture.map(median);
    let (lines, edges) = find_lines(&surface.map(blur));
    let near_edges = dilate(&edges, EDGE_BLUR);
    let mark = |index: usize| Some(difference(picture.at(index), surface.at(index))).filter(|&it| it >= WRITING);
    let writing =
        near_edges.iter().enumerate().map(|(index, &near)| mark(index).filter(|_| near == 0).unwrap_or(0)).collect();
    let scene = Scene { picture, surface, edges, writing };

    let far = Point::new(photo.width().into(), photo.height().into()).to_vec2() / f64::from(shrink);
    let borders = |normal: Vec2| [Point::ZERO, far.to_point()].map(|point| Line::unseen(point, normal));
    let (level, upright) = (borders(Vec2::new(0.0, 1.0)), borders(Vec2::new(1.0, 0.0)));
    let (level, upright) = (facing_pairs(&lines, &level, far), facing_pairs(&lines, &upright, far));
    let outlines =
        level.iter().flat_map(|[top, bottom]| upright.iter().map(move |[left, right]| [*top, right, bottom, left]));
    let edges_before = running_total(&scene.edges);
    let mut scored: Vec<_> = outlines.filter_map(|sides| Some((scene.score(sides, &edges_before)?, sides))).collect();
    scored.sort_falling(|it| it.0);
    let (_, sides) =
        scored.into_iter().take(TRIES).find(|&(_, sides)| scene.has_edges(sides) && scene.is_board(sides))?;
    let corners =
        corners(complete(sides).each_ref(), INSET).map(|corner| (corner.to_vec2() * f64::from(shrink)).to_point());
    Board::new(corners, photo.width(), photo.height()).ok()
}

/// Every two lines that run roughly like `borders`, or are those, the upper or left one first.
fn facing_pairs<'a>(lines: &'a [Line], borders: &'a [Line; 2], far: Vec2) -> Vec<[&'a Line; 2]> {
    let along = |line: &&Line| line.normal.dot(borders[0].normal) > 0.5f64.sqrt();
    let mut lines: Vec<&Line> = lines.iter().filter(along).chain(borders).collect();
    let from_centre = |line: &Line| line.offset - line.normal.dot(far / 2.0);
    lines.sort_rising(|line| from_centre(line));
    (0..lines.len())
        .flat_map(|second| (0..second).map(move |first| [first, second]))
        .map(|pair| pair.map(|i| lines[i]))
        .collect()
}

/// The corners, clockwise from top left, when each side that was seen is moved in by `inset`.
fn corners(sides: Sides, inset: f64) -> [Point; 4] {
    let moved = |side: usize| {
        let (line, inward) = (sides[side], [1.0, -1.0, -1.0, 1.0][side]);
        let offset = line.offset + if line.is_seen() { inset * inward } else { 0.0 };
        Line::unseen((line.normal * offset).to_point(), line.normal)
    };
    [0, 1, 2, 3].map(|side| moved(side).crossing(&moved((side + 3) % 4)))
}

/// Turns the sides that are out of view to match those in view, and moves them out so that nothing is cut off.
fn complete(sides: Sides) -> [Line; 4] {
    let corners = corners(sides, 0.0);
    [0, 1, 2, 3].map(|side| {
        let [own, next, opposite, previous] = [0, 1, 2, 3].map(|turn| sides[(side + turn) % 4]);
        if own.is_seen() {
            return own.clone();
        }
        let normal =
            if opposite.is_seen() { opposite.normal } else { (next.normal + previous.normal).normalize().turn_90() };
        let normal = normal * normal.dot(own.normal).signum();
        let [a, b] = [corners[side], corners[(side + 1) % 4]];
        let outward = [-1.0, 1.0, 1.0, -1.0][side];
        Line::unseen(if normal.dot(a - b) * outward > 0.0 { a } else { b }, normal)
    })
}

fn running_total(picture: &GrayImage) -> Vec<u32> {
    let totals = picture.iter().scan(0, |total, &value| {
        *total += u32::from(value);
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}

impl Scene {
    /// The length of edge along the sides, less that which is missing from them and that which lies inside.
    /// A frame's inner edge thus beats its outer one.
    fn score(&self, sides: Sides, edges_before: &[u32]) -> Option<f64> {
        let (width, height) = self.edges.dimensions();
        let ends = corners(sides, 0.0);
        let square = (0..4).all(|side| sides[side].normal.dot(sides[(side + 1) % 4].normal).abs() < SHARPEST_CORNER);
        let area = (ends[2] - ends[0]).cross(ends[3] - ends[1]) / 2.0;
        let seen = || (0..4).filter(|&side| sides[side].is_seen());
        if seen().count() < 2 || !square || !is_convex(ends) || area < LEAST_AREA * self.edges.len() as f64 {
            return None;
        }
        let mut score = 0.0;
        for side in seen() {
            let (from, to) = (self.in_view(ends[side]), self.in_view(ends[(side + 1) % 4]));
            let (support, length) = (sides[side].support(from, to), from.distance(to));
            if support <= LEAST_SUPPORT * length {
                return None;
            }
            score += 2.0 * support - length;
        }
        let inside = rows_within(corners(sides, EDGE_BLUR.into()), width, height);
        Some(score - f64::from(inside.map(|row| edges_before[row.end] - edges_before[row.start]).sum::<u32>()))
    }

    /// Rules out a filled box in a drawing, the edge of a shadow, one panel of two, and a window on a screen.
    fn is_board(&self, sides: Sides) -> bool {
        let (width, height) = self.edges.dimensions();
        let mut is_inside = vec![false; self.writing.len()];
        rows_within(corners(sides, 0.0), width, height).for_each(|row| is_inside[row].fill(true));
        let is_inside = &is_inside;
        let part = |inside: bool| (0..is_inside.len()).filter(move |&index| is_inside[index] == inside);
        let usual = |inside| [0, 1, 2].map(|c| quantile(part(inside).map(|index| self.surface.at(index)[c]), 0.5));
        let writing_on = |inside, colour: Colour| -> f64 {
            let marks = part(inside).filter(|&index| self.writing[index] > 0);
            let on_it = marks.filter(|&index| same_surface(self.surface.at(index), colour));
            on_it.map(|index| f64::from(self.writing[index])).sum()
        };
        let (board, around) = (usual(true), usual(false));
        let written = writing_on(true, board);
        let plain_around = share(part(false).map(|index| self.edges.as_raw()[index] != 0)) < PLAIN;
        let flat = share((0..is_inside.len()).map(|index| [board, around].contains(&self.picture.at(index))));
        let level = sides.iter().all(|side| (side.normal.x * side.normal.y).abs() < LEVEL);
        written > 0.0
            && writing_on(false, board) <= MOST_LEFT_OUT * written
            && !(plain_around && writing_on(false, around) > written)
            && !(level && flat > SYNTHETIC)
    }

    /// Rules out bold drawn lines, such as a wall and a floor. Like a frame they have the same colour on both sides,
    /// but a frame goes all round, or else some side is plainly an edge and the others are paired or unbroken.
    fn has_edges(&self, sides: Sides) -> bool {
        let corners = corners(sides, 0.0).map(|corner| self.in_view(corner));
        let ends = |side: usize| (corners[side], corners[(side + 1) % 4]);
        let seen = (0..4).filter(|&side| sides[side].is_seen());
        let (steps, frames): (Vec<_>, Vec<_>) = seen.partition(|&side| self.is_step(ends(side), SURFACE_STEP));
        let credible = |&side: &usize| {
            let (from, to) = ends(side);
            sides[(side + 2) % 4].is_seen() || sides[side].support(from, to) >= FRAME_SUPPORT * from.distance(to)
        };
        // A drawn loop goes all round too, but on one paper. Light that slopes can tint only two of its sides.
        let tinted = frames.iter().filter(|&&side| self.is_step(ends(side), SURFACE_TINT)).count();
        (!steps.is_empty() || (frames.len() == 4 && tinted > 2)) && frames.iter().all(credible)
    }

    /// Whether the surface beyond a side differs from that within it by a `least` part of its brightness.
    fn is_step(&self, (from, to): (Point, Point), least: f32) -> bool {
        const PROBES: u32 = 20;
        let inward = (to - from).normalize().turn_90();
        let colour = |point: Point| {
            let Point { x, y } = self.in_view(point);
            self.surface.at(y as usize * self.edges.width() as usize + x as usize)
        };
        let differs = |probe: u32| {
            let point = from.lerp(to, (f64::from(probe) + 0.5) / f64::from(PROBES));
            let [within, beyond] = [WIDEST_LINE, -WIDEST_LINE].map(|depth| colour(point + inward * depth));
            f32::from(difference(within, beyond)) > least * brightness(within).max(brightness(beyond))
        };
        share((0..PROBES).map(differs)) > 0.5
    }

    fn in_view(&self, point: Point) -> Point {
        let [right, bottom] = [self.edges.width(), self.edges.height()].map(|side| f64::from(side) - 0.5);
        Point::new(point.x.clamp(0.0, right), point.y.clamp(0.0, bottom))
    }
}

fn share(tests: impl Iterator<Item = bool>) -> f64 {
    let (passed, all) = tests.fold((0.0, 0.0), |(passed, all), test| (passed + f64::from(test), all + 1.0));
    passed / all
}

fn same_surface(a: Colour, b: Colour) -> bool {
    let [light_a, light_b] = [a, b].map(|colour| brightness(colour).max(1.0));
    (SHADE.recip()..SHADE).contains(&(light_a / light_b))
        && (0..3).all(|c| (f32::from(a[c]) / light_a - f32::from(b[c]) / light_b).abs() < SAME_HUE)
}
