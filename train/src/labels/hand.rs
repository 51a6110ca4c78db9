//! Writes or typesets one line, with capitals one unit high and the baseline at zero.

use ab_glyph::{Font, FontVec};
use chalkwork::sketch::bounds;
use kurbo::{Affine, Point, Vec2};

use super::forms::form;
use crate::dice::{Wave, between, chance, jitter, noise, pick, size};
use crate::shape::{Path, at, circle, round_corners, subdivide};
use crate::sources::Sources;
use crate::writer::printed;

/// The habits that hold for one line.
pub struct Hand<'a> {
    sources: &'a Sources,
    /// For units and digits, and for the letters of names.
    fonts: Option<[&'a FontVec; 2]>,
    slant: f64,
    width: f64,
    spacing: f64,
    small_letters: f64,
    /// Units are often written smaller or larger than their numbers.
    letter_size: f64,
    unsteadiness: f64,
    joins: f64,
}

fn transform_paths(mut paths: Vec<Path>, transform: Affine) -> Vec<Path> {
    paths.iter_mut().flatten().for_each(|point| *point = transform * *point);
    paths
}

impl<'a> Hand<'a> {
    pub fn random(sources: &'a Sources, is_print: bool) -> Self {
        let font = pick(&sources.fonts);
        Self {
            sources,
            fonts: is_print.then(|| [font, if chance(0.5) { font } else { pick(&sources.fonts) }]),
            slant: if is_print { noise(0.02) } else { noise(0.15) - 0.05 },
            width: if is_print { noise(0.07) } else { noise(0.24) - 0.12 }.exp(),
            spacing: size(0.09, 0.42) - 0.06,
            small_letters: between(0.5, 0.85),
            letter_size: noise(0.13).exp(),
            unsteadiness: between(0.4, 1.5),
            joins: if chance(0.15) { 0.5 } else { 0.0 },
        }
    }

    /// Lays out `text`, in which `[1/2]` is a fraction over a bar and `{1/2}` a small diagonal one.
    pub fn lay_out(&self, text: &str) -> Vec<Path> {
        let (mut paths, mut x) = (Vec::new(), 0.0);
        for segment in text.split_inclusive(['[', ']', '{', '}']) {
            let content = segment.trim_end_matches(['[', ']', '{', '}']);
            let (segment_paths, advance) = match content.split_once('/') {
                Some((top, bottom)) if segment.ends_with(']') => self.lay_out_stacked_fraction(top, bottom),
                Some((top, bottom)) if segment.ends_with('}') => self.lay_out_diagonal_fraction(top, bottom),
                _ => self.lay_out_run(content),
            };
            paths.extend(transform_paths(segment_paths, Affine::translate((x, 0.0))));
            x += advance;
        }
        paths
    }

    fn lay_out_stacked_fraction(&self, numerator: &str, denominator: &str) -> (Vec<Path>, f64) {
        let (scale, gap, bar_y) = (between(0.6, 1.0), between(0.12, 0.3), -between(0.3, 0.55));
        let terms = [numerator, denominator].map(|text| self.lay_out_run(text).0);
        let extents = terms.each_ref().map(|paths| bounds(paths.iter().flatten().copied()).unwrap_or_default());
        let width = scale * extents[0].width().max(extents[1].width()) + between(0.1, 0.6);
        let mut paths = vec![self.draw_rule(at(0.1, bar_y), at(0.1 + width, bar_y))];
        for ((term, extent), side) in terms.into_iter().zip(extents).zip([-1.0, 1.0]) {
            let center = (0.1 + width / 2.0, bar_y + side * (gap + scale * extent.height() / 2.0));
            let transform =
                Affine::translate(center) * Affine::scale(scale) * Affine::translate(-extent.center().to_vec2());
            paths.extend(transform_paths(term, transform));
        }
        (paths, width + between(0.2, 0.45))
    }

    fn lay_out_diagonal_fraction(&self, numerator: &str, denominator: &str) -> (Vec<Path>, f64) {
        let (scale, slash_width) = (between(0.52, 0.75), between(0.5, 0.8));
        let [(top, top_advance), (bottom, bottom_advance)] = [numerator, denominator].map(|it| self.lay_out_run(it));
        let slash_x = scale * top_advance - between(0.0, 0.25);
        let bottom_x = slash_x + slash_width - between(0.0, 0.2);
        let mut paths = transform_paths(top, Affine::translate((0.0, -between(0.4, 0.55))) * Affine::scale(scale));
        paths.push(self.draw_rule(at(slash_x, 0.05), at(slash_x + slash_width, -1.05)));
        paths.extend(transform_paths(bottom, Affine::translate((bottom_x, between(0.0, 0.2))) * Affine::scale(scale)));
        (paths, bottom_x + scale * bottom_advance)
    }

    /// A straight line: a thin filled contour in print, and a stroke in handwriting.
    fn draw_rule(&self, from: Point, to: Point) -> Path {
        if self.fonts.is_none() {
            return vec![from + jitter(0.04), to + jitter(0.04)];
        }
        let offset = (to - from).normalize().turn_90() * between(0.025, 0.05);
        vec![from - offset, to - offset, to + offset, from + offset]
    }

    /// Returns the paths of a text without fraction markup, and its advance width.
    fn lay_out_run(&self, text: &str) -> (Vec<Path>, f64) {
        let (mut paths, mut x) = (Vec::<Path>::new(), 0.0);
        let tracking = if self.fonts.is_some() { between(-0.02, 0.08) } else { 0.0 };
        let (mut script, mut before) = (None, ' ');
        for (index, letter) in text.chars().enumerate() {
            let continues = "_^-".contains(before)
                || (letter.is_ascii_digit() && before.is_ascii_digit())
                || (letter.is_alphabetic() && before.is_alphabetic());
            script = script.filter(|_| continues);
            match letter {
                '_' => script = Some((between(0.45, 0.78), between(0.12, 0.42))),
                '^' => script = Some((between(0.5, 0.7), -between(0.5, 0.75))),
                ' ' if self.fonts.is_some() => x += between(0.25, 0.5),
                ' ' => x += between(0.3, 0.8) + self.spacing,
                _ => {
                    let (mut glyph, advance) = match self.fonts {
                        Some(fonts) => {
                            let is_variable = (index == 0 && letter.is_alphabetic()) || "tπωφ".contains(letter);
                            self.typeset(fonts[usize::from(is_variable)], letter)
                        }
                        None => self.written(letter),
                    };
                    let (scale, drop) = script.unwrap_or((1.0, 0.0));
                    let place = Affine::skew(self.slant, 0.0)
                        * Affine::translate((x, drop))
                        * Affine::scale_non_uniform(scale * self.width, scale);
                    glyph.iter_mut().flatten().for_each(|point| *point = place * *point);
                    let may_join = self.fonts.is_none() && letter.is_alphanumeric() && before.is_alphanumeric();
                    if let Some(&from) = paths.last().and_then(|path| path.last())
                        && may_join
                        && from.distance(glyph[0][0]) < 0.9
                        && chance(self.joins)
                    {
                        paths.push(vec![from, glyph[0][0]]);
                    }
                    paths.extend(glyph);
                    let end = x + advance * scale * self.width + tracking;
                    // A radical may extend over its argument, and an angle sign under it.
                    if before == '√' && chance(0.8) {
                        paths.push(self.draw_rule(at(x - 0.1, -1.2), at(end, -1.2)));
                    } else if before == '∠' && chance(0.25) {
                        paths.push(self.draw_rule(at(x - 0.4, 0.15), at(end + between(0.0, 0.8), 0.15)));
                    }
                    x = end;
                }
            }
            before = letter;
        }
        (paths, x)
    }

    fn typeset(&self, font: &FontVec, letter: char) -> (Vec<Path>, f64) {
        let letter = if letter == '-' && chance(0.5) { '−' } else { letter };
        let has_it = |font: &&FontVec| font.glyph_id(letter).0 != 0;
        printed(Some(font).filter(has_it).or_else(|| self.sources.fonts.iter().find(has_it)).unwrap_or(font), letter)
    }

    fn strokes(&self, letter: char) -> Vec<Path> {
        let letter = if letter == '×' { 'x' } else { letter };
        if matches!(letter, '.' | '·') {
            return vec![if chance(0.6) { circle(at(0.0, 0.0), 1.0) } else { vec![at(0.0, 0.0), at(noise(1.0), 1.0)] }];
        }
        let recorded = self.sources.letters.get(&letter);
        let share_of_forms = if letter.is_ascii() {
            0.3
        } else if letter == 'Ω' {
            1.0
        } else {
            0.65
        };
        let invented = if recorded.is_none() || chance(share_of_forms) { form(letter) } else { None };
        let smooth = |stroke: &Path| round_corners(stroke, 0.25);
        invented
            .or_else(|| Some(pick(recorded?).strokes.iter().map(smooth).collect()))
            .unwrap_or(vec![vec![at(0.0, 0.0)]])
    }

    /// How tall a character is, how wide it may be, and how far below the baseline it ends.
    fn room(&self, letter: char) -> (f64, f64, f64) {
        let small = self.small_letters;
        match letter {
            '.' => (size(0.03, 0.14), 0.14, -between(-0.05, 0.22)),
            '·' => (size(0.03, 0.12), 0.12, -0.42),
            ',' => (between(0.22, 0.5), 0.22, between(0.12, 0.3)),
            '°' => (0.33, 0.35, -0.72),
            '-' | '~' => (0.25, between(0.35, 0.8), -0.38),
            '=' => (between(0.25, 0.5), between(0.4, 0.85), -0.24),
            '+' | '×' => (0.6, 0.7, -0.15),
            'g' | 'p' | 'q' | 'y' | 'j' | 'μ' => (small + 0.42, 1.2, between(0.1, 0.5)),
            '(' | ')' | 'f' | 'φ' => (1.25, 0.8, 0.15),
            '/' => (between(1.05, 1.5), 0.9, between(0.05, 0.25)),
            '√' => (1.3, 0.9, 0.1),
            'π' => (between(small, 1.0), 1.2, 0.0),
            'm' | 'w' | 'ω' => (small, 1.4, 0.0),
            'Ω' => (between(0.55, 1.1), 2.1, noise(0.05)),
            _ if "acenorsuvxz".contains(letter) => (small, 0.9, 0.0),
            _ => (1.0, 1.15, 0.0),
        }
    }

    fn written(&self, letter: char) -> (Vec<Path>, f64) {
        let mut strokes = self.strokes(letter);
        let side = bounds(strokes.iter().flatten().copied()).unwrap_or_default().size().max_side().max(1e-6);
        let (across, down, sway) = (Wave::new(1.6), Wave::new(1.6), 0.03 * self.unsteadiness);
        let distort = Affine::rotate(noise(0.06 * self.unsteadiness))
            * Affine::scale_non_uniform(noise(0.12).exp() / side, side.recip());
        for stroke in &mut strokes {
            let slip = Vec2::new(noise(0.02), noise(0.02)) * self.unsteadiness;
            let bent = subdivide(stroke, side / 6.0).into_iter().map(|point| distort * point);
            *stroke = bent
                .map(|p| p + slip + sway * Vec2::new(across.at(p.y + 0.5 * p.x), down.at(p.x + 0.5 * p.y)))
                .collect();
        }
        let extent = bounds(strokes.iter().flatten().copied()).unwrap_or_default();
        let (height, widest, bottom) = self.room(letter);
        let growth =
            noise(0.08 * self.unsteadiness).exp() * if letter.is_alphabetic() { self.letter_size } else { 1.0 };
        let scale = growth * (height / extent.height().max(1e-3)).min(widest / extent.width().max(1e-3));
        let place = Affine::translate((0.0, bottom + noise(0.05 * self.unsteadiness)))
            * Affine::scale(scale)
            * Affine::translate((-extent.x0, -extent.y1));
        strokes.iter_mut().flatten().for_each(|point| *point = place * *point);
        // Bare uprights and points would vanish into a neighbour that they touched.
        let least = if extent.width() * scale < 0.25 { 0.15 } else { -0.08 };
        let lead = (least - self.spacing).max(0.0);
        strokes.iter_mut().flatten().for_each(|point| point.x += lead);
        (strokes, lead + extent.width() * scale + (self.spacing + noise(0.06)).max(least))
    }
}
