//! Names and values, set in STIX Two Text as the app sets them.

use std::sync::LazyLock;

use kurbo::{Point, Rect};
use ttf_parser::{Face, GlyphId};

use super::{Color, GREY_INK, INK};
use crate::Name;
use crate::export::quantity::Quantity;
use crate::export::text::{comment, number, round};
use crate::text::format_value;

// As shares of the type's size.
const SUBSCRIPT_SIZE: f64 = 0.7;
const SUBSCRIPT_DROP: f64 = 0.17;
/// From the centre of a name down to its baseline.
const BASELINE: f64 = 0.24;

static UPRIGHT: LazyLock<Face> = LazyLock::new(|| face(include_bytes!("fonts/upright.ttf")));
static ITALIC: LazyLock<Face> = LazyLock::new(|| face(include_bytes!("fonts/italic.ttf")));

fn face(font: &[u8]) -> Face<'_> {
    Face::parse(font, 0).expect("the built-in fonts are valid")
}

/// Text in one style.
pub(super) struct Run {
    pub text: String,
    pub is_italic: bool,
    pub size: f64,
    /// How far it lies below the baseline.
    pub drop: f64,
}

/// A line of runs.
pub(super) struct Writing {
    pub runs: Vec<Run>,
    /// The middle of its baseline.
    pub anchor: Point,
    pub color: Color,
    size: f64,
}

impl Run {
    pub fn face(&self) -> &'static Face<'static> {
        if self.is_italic { &ITALIC } else { &UPRIGHT }
    }

    /// What turns the font's units into the picture's.
    pub fn scale(&self) -> f64 {
        self.size / f64::from(self.face().units_per_em())
    }

    /// Each glyph and its width. A character that the font lacks is a box.
    pub fn glyphs(&self) -> impl Iterator<Item = (GlyphId, f64)> {
        let glyphs = self.text.chars().map(|it| self.face().glyph_index(it).unwrap_or_default());
        glyphs.map(|glyph| (glyph, f64::from(self.face().glyph_hor_advance(glyph).unwrap_or(0)) * self.scale()))
    }
}

impl Writing {
    pub fn name(name: &Name, size: f64) -> Self {
        Self { runs: name_runs(name, size).into(), anchor: Point::ZERO, color: INK, size }
    }

    /// Such as `k₁ = 2 kN/m`, after `prefix`.
    pub fn equation(prefix: &str, quantity: &Quantity, size: f64) -> Self {
        let value = match quantity.unit {
            "°" => format!("{}°", number(round(quantity.value, 4))),
            "rad/s" => format!("{} rad/s", number(round(quantity.value, 4))),
            unit => format_value(quantity.value, unit),
        };
        let upright = |text: String| Run { text, is_italic: false, size, drop: 0.0 };
        let mut runs = vec![upright(prefix.into())];
        runs.extend(quantity.names.iter().flat_map(|name| name_runs(name, size)));
        runs.push(upright(format!(" = {}", value.replace('-', "−"))));
        Self { runs, anchor: Point::ZERO, color: if quantity.assumed { GREY_INK } else { INK }, size }
    }

    pub fn at(self, centre: Point) -> Self {
        Self { anchor: Point::new(centre.x, centre.y + BASELINE * self.size), ..self }
    }

    pub fn width(&self) -> f64 {
        self.runs.iter().flat_map(Run::glyphs).map(|(_, width)| width).sum()
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_center_size((self.anchor.x, self.anchor.y - BASELINE * self.size), (self.width(), self.size))
    }
}

fn name_runs(name: &Name, size: f64) -> [Run; 2] {
    [
        Run { text: comment(&name.letter.to_string()), is_italic: true, size, drop: 0.0 },
        Run {
            text: comment(&name.subscript),
            is_italic: false,
            size: SUBSCRIPT_SIZE * size,
            drop: SUBSCRIPT_DROP * size,
        },
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fonts_have_every_sign_of_a_name_and_a_value() {
        for (letter, value, unit) in
            [('R', 2200.0, "Ω"), ('θ', 1e-6, "F"), ('ω', -999_999.0, "N·s/m"), ('φ', -30.0, "°")]
        {
            let quantity =
                Quantity { names: vec![Name { letter, subscript: "eq2".into() }], value, unit, assumed: true };
            let runs = Writing::equation("Assumed: ", &quantity, 20.0).runs;
            assert!(runs.iter().flat_map(Run::glyphs).all(|(glyph, _)| glyph != GlyphId::default()), "{letter}");
        }
    }
}
