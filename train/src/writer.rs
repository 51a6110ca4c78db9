//! A simulated writer or typesetter, and the text that they put on a scene.

use ab_glyph::{Font, FontVec, OutlineCurve};
use chalkwork::detect::Class;
use chalkwork::sketch::bounds;
use kurbo::{Affine, CubicBez, ParamCurve, Point, QuadBez, Rect, Vec2};

use crate::dice::{between, chance, noise, pick, size};
use crate::scene::{Caption, Mark, Scene};
use crate::shape::{Path, at, circle, corners, round_corners};
use crate::sources::Sources;

pub struct Writer<'a> {
    /// How far lines stray, in scene units. Print has none.
    pub slop: f64,
    pub tremor: f64,
    pub overtracing: f64,
    /// How much width and darkness vary between strokes.
    pub unevenness: f64,
    /// The height of a capital.
    pub text_size: f64,
    /// The probability that a stroke ends in a small hook.
    pub hook_probability: f64,
    /// The standard deviation of the logarithm of the pen's pressure along a stroke.
    pub pressure_variation: f64,
    /// The width and darkness of captions, relative to the drawing.
    caption_pen: (f64, f64),
    /// The probability that a caption touches the part that it names.
    overlap_probability: f64,
    is_cursive: bool,
    /// The ratio of a glyph's width to its natural width.
    aspect_ratio: f64,
    slant: f64,
    font: Option<&'a FontVec>,
}

impl<'a> Writer<'a> {
    pub fn random(sources: &'a Sources) -> Self {
        let typesetter = Self {
            slop: 0.0,
            tremor: 0.0,
            overtracing: 0.0,
            unevenness: 0.0,
            text_size: size(8.0, 21.0),
            hook_probability: 0.0,
            pressure_variation: 0.0,
            caption_pen: if chance(0.3) { (size(0.65, 1.3), between(0.5, 1.0)) } else { (1.0, 1.0) },
            overlap_probability: 0.03,
            is_cursive: false,
            aspect_ratio: 1.0,
            slant: 0.0,
            font: Some(pick(&sources.fonts)),
        };
        if chance(0.32) {
            return typesetter;
        }
        Self {
            slop: size(0.25, 2.0),
            tremor: if chance(0.2) { between(0.1, 0.35) } else { 0.0 },
            overtracing: if chance(0.3) { between(0.0, 0.3) } else { 0.0 },
            unevenness: between(0.02, 0.2),
            hook_probability: if chance(0.3) { between(0.0, 0.5) } else { 0.0 },
            pressure_variation: if chance(0.2) { between(0.1, 0.4) } else { 0.0 },
            overlap_probability: between(0.0, 0.3),
            is_cursive: chance(0.18),
            aspect_ratio: noise(0.13).exp(),
            slant: noise(0.13) - 0.05,
            font: None,
            ..typesetter
        }
    }

    /// Lays out text with capitals one unit high. `_` lowers the next character and `^` raises it. `'` dots the last
    /// one, and the combining circumflex, macron and right arrow accent it.
    fn lay_out(&self, text: &str, sources: &Sources) -> Vec<Path> {
        let (mut paths, mut x, mut script_drop) = (Vec::new(), 0.0, None);
        let spacing = between(-0.02, 0.25);
        let mut ligature_start: Option<Point> = None;
        for letter in text.chars() {
            match letter {
                '_' => script_drop = Some(0.3),
                '^' => script_drop = Some(-0.55),
                ' ' => (x, ligature_start) = (x + 0.4, None),
                '\u{302}' | '\u{304}' | '\u{20d7}' => paths.push(self.lay_out_accent(letter, x - 0.35)),
                '\'' => paths.push(circle(at(x - 0.35, -0.95), 0.06)),
                _ => {
                    let (glyph, advance) = match self.font {
                        Some(font) => printed(font, letter),
                        None => handwritten(sources, letter, spacing),
                    };
                    let (scale, drop) = script_drop.take().map_or((1.0, 0.0), |drop| (0.65, drop));
                    let transform = Affine::skew(self.slant, 0.0)
                        * Affine::translate((x, drop))
                        * Affine::scale_non_uniform(scale * self.aspect_ratio, scale);
                    let glyph: Vec<Path> =
                        glyph.iter().map(|path| path.iter().map(|&point| transform * point).collect()).collect();
                    let joined = glyph.first().filter(|_| self.is_cursive && letter.is_lowercase() && drop == 0.0);
                    if let (Some(start), Some(stroke)) = (ligature_start, joined) {
                        paths.push(round_corners(&[start, at(x, -0.05), stroke[0]], 0.25));
                    }
                    ligature_start = joined.and_then(|stroke| stroke.last().copied());
                    paths.extend(glyph);
                    x += advance * scale * self.aspect_ratio;
                }
            }
        }
        paths
    }

    /// Returns the stroke of a combining `accent` centered on `x`, or its contour for a typesetter.
    fn lay_out_accent(&self, accent: char, x: f64) -> Path {
        let points: &[(f64, f64)] = match accent {
            '\u{302}' => &[(-0.25, 0.1), (0.0, -0.15), (0.25, 0.1)],
            '\u{304}' => &[(-0.35, 0.0), (0.35, 0.0)],
            _ => &[(-0.4, 0.0), (0.45, 0.0), (0.2, -0.17), (0.44, 0.0), (0.2, 0.17)],
        };
        let stroke: Path = points.iter().map(|&(dx, dy)| at(x + dx, dy - 1.28)).collect();
        let underside = stroke.iter().rev().filter(|_| self.font.is_some()).map(|point| at(point.x, point.y + 0.08));
        stroke.iter().copied().chain(underside).collect()
    }
}

pub fn printed(font: &FontVec, letter: char) -> (Vec<Path>, f64) {
    let (id, unit) = (font.glyph_id(letter), 0.7 * f64::from(font.units_per_em().unwrap_or(1000.0)));
    let p = |point: ab_glyph::Point| at(f64::from(point.x) / unit, -f64::from(point.y) / unit);
    let mut contours: Vec<Path> = Vec::new();
    for curve in font.outline(id).map(|outline| outline.curves).unwrap_or_default() {
        let curve = match curve {
            OutlineCurve::Line(a, b) => CubicBez::new(p(a), p(a), p(b), p(b)),
            OutlineCurve::Quad(a, b, c) => QuadBez::new(p(a), p(b), p(c)).raise(),
            OutlineCurve::Cubic(a, b, c, d) => CubicBez::new(p(a), p(b), p(c), p(d)),
        };
        let points = [curve.eval(0.5), curve.p3];
        match contours.last_mut().filter(|contour| contour.last() == Some(&curve.p0)) {
            Some(contour) => contour.extend(points),
            None => contours.push([&[curve.p0][..], &points].concat()),
        }
    }
    (contours, f64::from(font.h_advance_unscaled(id)) / unit)
}

fn handwritten(sources: &Sources, letter: char, spacing: f64) -> (Vec<Path>, f64) {
    let Some(samples) = sources.letters.get(&letter) else { return (Vec::new(), 0.5) };
    let sample = pick(samples);
    let (side, bottom) = match letter {
        '.' | ',' => (0.12, 0.0),
        '-' | '=' | '+' | '*' => (0.6, -0.4 + 0.3 * sample.size.height),
        'g' | 'p' | 'q' | 'y' | 'j' | 'μ' => (1.05, 0.4),
        '(' | ')' | 'f' | '/' => (1.25, 0.15),
        'm' | 'w' | 'ω' => (1.0, 0.0),
        'Ω' => (1.2, 0.0),
        _ if "acenorsuvxz".contains(letter) => (0.7, 0.0),
        _ => (1.0, 0.0),
    };
    let side = side * noise(0.1).exp();
    let top = bottom + noise(0.05) - side * sample.size.height;
    let place = |stroke: &Path| stroke.iter().map(|p| at(side * p.x, top + side * p.y)).collect();
    (sample.strokes.iter().map(place).collect(), side * sample.size.width + spacing)
}

/// Text that is laid out around the origin.
pub struct Lettering {
    paths: Vec<Path>,
    pub extent: Rect,
}

impl Scene<'_> {
    pub fn lettering(&self, text: &str, room: f64) -> Lettering {
        let mut paths = self.writer.lay_out(text, self.sources);
        let natural = bounds(paths.iter().flatten().copied()).unwrap_or_default();
        let scale = (self.writer.text_size * noise(0.1 * self.writer.slop).exp()).min(room / natural.width().max(0.1));
        let place = Affine::rotate(noise(0.03 * self.writer.slop))
            * Affine::scale(scale)
            * Affine::translate(-natural.center().to_vec2());
        paths.iter_mut().flatten().for_each(|point| *point = place * *point);
        Lettering { extent: bounds(paths.iter().flatten().copied()).unwrap_or_default(), paths }
    }

    pub fn write(&mut self, mut lettering: Lettering, class: Class, centre: Point) {
        lettering.paths.iter_mut().flatten().for_each(|point| *point += centre.to_vec2());
        if self.is_print() {
            self.marks.push(Mark::Fill { contours: lettering.paths, darkness: [self.pen.1; 2] });
        } else {
            lettering.paths.iter().for_each(|path| self.trace(path));
        }
        if class != Class::Paper {
            self.area(class, &corners(lettering.extent.inflate(1.0, 1.0) + centre.to_vec2()));
        }
    }

    /// Writes each caption near its anchor, where it covers the least.
    pub fn write_captions(&mut self) {
        for Caption { text, class, place, room } in std::mem::take(&mut self.captions) {
            let lettering = self.lettering(&text, room);
            let (anchor, side) = (place[0], place[1] - place[0]);
            if side.length() < 0.5 {
                let darkness = if class == Class::Paper { 0.0 } else { self.pen.1 };
                self.with_pen((self.pen.0, darkness), |scene| scene.write(lettering, class, anchor));
                continue;
            }
            let extent = lettering.extent;
            let may_overlap = chance(self.writer.overlap_probability);
            let spot = |turn: f64| {
                let direction = Vec2::from_angle(side.atan2() + turn + noise(0.15));
                let half = extent.size() / 2.0;
                let clearance = side.length() + if may_overlap { between(-2.5, 1.0) } else { size(1.0, 8.0) };
                let reach =
                    ((half.width + clearance) / direction.x.abs()).min((half.height + clearance) / direction.y.abs());
                let centre = anchor + direction * reach;
                (self.crowding(extent.inflate(0.5, 0.5) + centre.to_vec2()), centre)
            };
            let turns = [0.0, 0.5, -0.5, std::f64::consts::PI, 1.1, -1.1, 2.5, -2.5];
            let turn_count = if may_overlap { 3 } else { turns.len() };
            // Positions are tried in order, and the first that covers nothing ends the search.
            let mut best = spot(turns[0]);
            for &turn in &turns[1..turn_count] {
                if best.0 > 0 {
                    best = std::cmp::min_by_key(best, spot(turn), |spot| spot.0);
                }
            }
            let max_crowding = if may_overlap { 14 } else { 6 };
            if best.0 < max_crowding || class == Class::ForceText {
                let (width, darkness) = self.writer.caption_pen;
                let pen = (self.pen.0 * width, self.pen.1 * darkness);
                self.with_pen(pen, |scene| scene.write(lettering, class, best.1));
            }
        }
    }
}
