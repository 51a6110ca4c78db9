//! Parses and formats values with prefixes and units. Labels and fields share this parser.

use super::number::{Number, Source, split_digits};
use super::strip::folded;
use super::units::{Measure, PREFIXES, Unit};
use crate::{Error, Result};

const SUPERSCRIPTS: [(char, char); 12] = [
    ('⁰', '0'),
    ('¹', '1'),
    ('²', '2'),
    ('³', '3'),
    ('⁴', '4'),
    ('⁵', '5'),
    ('⁶', '6'),
    ('⁷', '7'),
    ('⁸', '8'),
    ('⁹', '9'),
    ('⁻', '-'),
    ('⁺', '+'),
];
const VULGAR_FRACTIONS: [(char, &str); 7] =
    [('½', "1/2"), ('⅓', "1/3"), ('⅔', "2/3"), ('¼', "1/4"), ('¾', "3/4"), ('⅕', "1/5"), ('⅛', "1/8")];

/// A value, and how it was spelled.
#[derive(Debug, Clone, PartialEq)]
pub struct Quantity {
    /// In the unit of its measure.
    pub value: f64,
    pub number: Number,
    /// The power of ten of its prefix.
    pub prefix: i32,
    pub unit: Option<Unit>,
}

impl Quantity {
    /// `text` is in the reader's alphabet, without spaces.
    pub fn parse(text: &str, measure: Measure, source: Source) -> Option<Self> {
        let (sign, text) = split_sign(text);
        let (mut number, rest) = Number::parse(text, source)?;
        // In 4k7 and 3V3, the letter stands for the point.
        let mut suffix = rest.to_string();
        if let Some(letter) = rest.chars().next().filter(|letter| number.is_integer() && letter.is_alphabetic())
            && let (decimals, tail) = split_digits(&rest[letter.len_utf8()..])
            && (1..=3).contains(&decimals.len())
        {
            (number.digits, suffix) = (format!("{}.{decimals}", number.digits), format!("{letter}{tail}"));
        }
        let (prefix, unit) = match measure.parse_prefixed_unit(&suffix) {
            Some((prefix, unit)) => (prefix, Some(unit)),
            // A multiple of π is an angle in radians.
            None if measure == Measure::Angle && suffix.is_empty() && text.contains('π') => {
                measure.parse_prefixed_unit("rad").map(|(prefix, unit)| (prefix, Some(unit)))?
            }
            None => (measure.parse_prefix(&suffix)?, None),
        };
        let value = sign * number.scale(prefix)? * unit.map_or(1.0, |unit| unit.scale);
        value.is_finite().then_some(Self { value, number, prefix, unit })
    }
}

/// Returns ±1 and the text after its sign.
pub fn split_sign(text: &str) -> (f64, &str) {
    text.strip_prefix('-').map_or((1.0, text.strip_prefix('+').unwrap_or(text)), |rest| (-1.0, rest))
}

/// The unit of a field.
struct FieldUnit {
    measure: Measure,
    /// Its size in the unit of `measure`: 1000 for `kN`.
    scale: f64,
    /// False for units such as `kg` and `kN`, where `2m` would have two prefixes.
    takes_prefix: bool,
}

impl FieldUnit {
    fn parse(unit: &str) -> Self {
        let (measure, scale) = match Measure::ALL.into_iter().find(|measure| measure.symbol() == unit) {
            Some(measure) => (measure, 1.0),
            None => {
                let prefixed = Measure::ALL
                    .into_iter()
                    .filter(|&it| it != Measure::Dimensionless)
                    .find_map(|it| Some((it, 10_f64.powi(it.parse_prefix(unit.strip_suffix(it.symbol())?)?))));
                prefixed.unwrap_or((Measure::Dimensionless, 1.0))
            }
        };
        Self { measure, scale, takes_prefix: scale == 1.0 && !matches!(measure, Measure::Mass | Measure::Angle) }
    }
}

/// Converts typed text to the reader's alphabet.
fn normalize_text(text: &str) -> String {
    let (mut normalized, mut was_superscript) = (String::new(), false);
    for letter in text.chars() {
        let superscript = SUPERSCRIPTS.iter().find(|pair| pair.0 == letter);
        if superscript.is_some() && !was_superscript {
            normalized.push('^');
        }
        was_superscript = superscript.is_some();
        match (letter, VULGAR_FRACTIONS.iter().find(|pair| pair.0 == letter)) {
            (_, Some((_, fraction))) => normalized.extend([" ", fraction]),
            ('\u{2126}', _) => normalized.push('Ω'),
            ('\u{b5}', _) => normalized.push('μ'),
            ('−' | '–', _) => normalized.push('-'),
            ('⋅', _) => normalized.push('.'),
            ('⁄', _) => normalized.push('/'),
            _ => normalized.push(superscript.map_or(folded(letter), |pair| pair.1)),
        }
    }
    let normalized = normalized.replace("pi", "π");
    convert_mixed_number(normalized.trim()).unwrap_or(normalized).split_whitespace().collect()
}

/// Rewrites `1 1/2 kg` as `3/2 kg`.
fn convert_mixed_number(text: &str) -> Option<String> {
    let (sign, text) = split_sign(text);
    let (integer, rest) = split_digits(text);
    let (numerator, rest) = split_digits(rest.trim_start());
    let (denominator, rest) = split_digits(rest.trim_start().strip_prefix('/')?.trim_start());
    let numerator = integer.parse::<f64>().ok()? * denominator.parse::<f64>().ok()? + numerator.parse::<f64>().ok()?;
    Some(format!("{}/{denominator}{rest}", sign * numerator))
}

/// Reads a typed value in `unit`, such as `4k7` or `2,2 kΩ` in `Ω`. Labels are read by the same rules.
///
/// A unit that is not known here may only be repeated as it is.
pub fn parse_value(text: &str, unit: &str) -> Result<f64> {
    let (text, FieldUnit { measure, scale, takes_prefix }) = (text.trim(), FieldUnit::parse(unit));
    let known_part = if measure == Measure::Dimensionless { text.strip_suffix(unit).unwrap_or(text) } else { text };
    let quantity = Quantity::parse(&normalize_text(known_part), measure, Source::Field);
    let Some(quantity) = quantity.filter(|it| takes_prefix || it.unit.is_some() || it.prefix == 0) else {
        return Err(Error::InvalidArgument(match (measure, takes_prefix) {
            (Measure::Dimensionless, _) => "Type a number, such as 2.5 or 4e3.".into(),
            (_, true) => format!("Type a value in {unit}, such as 2.5, 4e3 or 4.7k."),
            (_, false) => format!("Type a value in {unit}, such as 2.5 or 4e3."),
        }));
    };
    match quantity.number.alternative {
        Some(decimal) => Err(Error::InvalidArgument(format!(
            "Write {} or {decimal}, since the number in {text} could be either.",
            quantity.number.digits
        ))),
        None => Ok(if quantity.unit.is_some() { quantity.value / scale } else { quantity.value }),
    }
}

/// A value to four digits, with a prefix if its unit usually takes one: `4.7 kΩ`, `2000 kg`.
///
/// [`parse_value`] reads the result back.
pub fn format_value(value: f64, unit: &str) -> String {
    let round = |value: f64| format!("{value:.3e}").parse().unwrap_or(value);
    let FieldUnit { measure, takes_prefix, .. } = FieldUnit::parse(unit);
    let power = match ((round(value).abs().log10() / 3.0 + 1e-9).floor() as i32).saturating_mul(3) {
        _ if !takes_prefix => 0,
        6 if !measure.has_mega_prefix() => 3,
        power => power,
    };
    let (prefix, power) = PREFIXES.into_iter().find(|prefix| prefix.1 == power).unwrap_or(PREFIXES[0]);
    format!("{} {prefix}{unit}", round(value / 10_f64.powi(power)))
}
