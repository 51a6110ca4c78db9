//! What one spelling of a label says about a part: `R_1=5Ω`, `k2`, `2m`, `10sin(3t)`.

use std::f64::consts::TAU;

use super::conventions::LabelConvention;
use super::number::{Source, split_leading};
use super::quantity::Quantity;
use super::strip::folded;
use super::units::{Measure, STANDARD_GRAVITY};
use super::waveform::{Waveform, WaveformLabel, contains_waveform, parse_waveform};

/// Letters that are written just as digits are, and the weight of reading each as that digit.
const LOOKALIKES: [(char, char, f64); 9] = [
    ('o', '0', 0.6),
    ('l', '1', 0.4),
    ('I', '1', 0.4),
    ('s', '5', 0.3),
    ('z', '2', 0.3),
    ('g', '9', 0.3),
    ('q', '9', 0.3),
    ('b', '6', 0.2),
    ('G', '6', 0.2),
];
/// The weight of reading a `u` as the V of volts, which many hands round.
const ROUND_V: f64 = 0.5;
/// The weight of a number with nothing to say what it is: a unit is easily taken for one more digit.
const UNITLESS_WEIGHT: f64 = 0.2;
/// The weight of a unit that is rare, and is written like a digit or like the end of another unit.
const RARE_UNITS: [(&str, f64); 6] = [("E", 0.1), ("g", 0.1), ("t", 0.02), ("in", 0.3), ("lb", 0.3), ("yd", 0.1)];
/// The weight of a name whose subscript is in letters, which any short word resembles.
const LETTERED: f64 = 0.3;
/// The weight of a number by its significant digits. Values are mostly round, and a stray stroke reads as a digit.
const BY_DIGITS: [f64; 5] = [1.0, 1.0, 1.0, 0.4, 0.15];
/// The weight of a fraction, whose slash resembles a 1: that of a number with three digits.
const FRACTION_WEIGHT: f64 = 0.4;

/// What a label states.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Phrase {
    /// Such as `R1`, `Vs` or `F(t)`.
    pub name: Option<String>,
    /// In SI units.
    pub value: Option<f64>,
    /// If there is one, the name, value or multiple is that of its amplitude.
    pub waveform: Option<Waveform>,
    /// A factor and a name, as in `2k`.
    pub multiple: Option<(f64, String)>,
    /// Whether the value is a number with no name, prefix or unit.
    pub is_unitless: bool,
    /// Whether the value has a unit, not just a prefix.
    pub has_unit: bool,
    /// Whether the value may mean something else, however clearly it is written.
    pub is_ambiguous: bool,
}

/// What a text states about a part with this convention, and how usual that is: at most 1.
pub fn parse(text: &str, convention: &LabelConvention) -> Option<(Phrase, f64)> {
    let text = text.replace(' ', "");
    // Full stops end abbreviations, and signs mark a source's poles.
    let text = text.trim_end_matches(['.', ',', '-', '+']).trim_start_matches(['+', '=']);
    let Some((left, right)) = text.split_once('=') else {
        let inner = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).filter(|inner| inner.len() > 1);
        return parse_expression(text, convention, false).or_else(|| value(inner?, convention, false));
    };
    if let Some(mass) = parse_weight(left, right, convention) {
        return Some(mass);
    }
    let (name, name_weight) = name(left, convention)?;
    let (mut phrase, weight) =
        if right == "?" { (Phrase::default(), 1.0) } else { parse_expression(right, convention, true)? };
    // `k_1 = k_2` and `k_2 = 2k` relate two names, which is not followed.
    if phrase.value.is_none() && phrase.waveform.is_none() && right != "?" {
        return None;
    }
    let is_angular = convention.measure == Some(Measure::Frequency) && !name.starts_with('f');
    if is_angular && !phrase.has_unit {
        phrase.value = phrase.value.map(|rate| rate / TAU);
    }
    let name = if is_angular { name.replace('w', "ω") } else { name };
    Some((Phrase { name: Some(name), ..phrase }, name_weight * weight))
}

/// Whether `text` resembles a number with a unit, a definition of one or a waveform, whether or not it parses.
pub fn resembles_quantity(text: &str) -> bool {
    let text = text.replace(' ', "");
    let (is_definition, amount) = text.split_once('=').map_or((false, &*text), |(_, right)| (true, right));
    let amount = amount.trim_start_matches(['+', '-', 'j', '.']);
    let starts_with_digit = amount.starts_with(|letter: char| letter.is_ascii_digit());
    let has_letter = text.contains(|letter: char| letter.is_alphabetic());
    // `2c_1` and `3x` are multiples of a symbol.
    let is_multiple = match text.replace('_', "").as_bytes() {
        [digit, letter, subscript @ ..] => {
            digit.is_ascii_digit() && letter.is_ascii_lowercase() && subscript.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    contains_waveform(amount) || (starts_with_digit && !is_multiple && (is_definition || has_letter))
}

/// A name, a value or a multiple, which may be the amplitude of a waveform.
fn parse_expression(text: &str, convention: &LabelConvention, is_named: bool) -> Option<(Phrase, f64)> {
    let Some(WaveformLabel { amplitude, waveform, weight }) = parse_waveform(text) else {
        return parse_amount(text, convention, is_named);
    };
    let (phrase, amplitude_weight) = match &*amplitude {
        _ if !convention.alternates => return None,
        // The amplitude of an unnamed `sin(3t)` may have been cut off.
        "" => (Phrase { value: Some(1.0), is_ambiguous: !is_named, ..Phrase::default() }, UNITLESS_WEIGHT),
        // The waveform says what a number is, as a unit does.
        _ => match parse_amount(&amplitude, convention, true) {
            Some((phrase, weight)) if phrase.value.is_some() && !phrase.has_unit => (phrase, weight / UNITLESS_WEIGHT),
            Some(parsed) => parsed,
            None if is_symbol(&amplitude) => (Phrase::default(), LETTERED),
            None => return None,
        },
    };
    Some((Phrase { waveform: Some(waveform), ..phrase }, weight * amplitude_weight.min(1.0)))
}

/// Whether `text` is a letter with an optional subscript. `x` and `y` name the amplitudes of motions.
fn is_symbol(text: &str) -> bool {
    let mut letters = text.chars();
    letters.next().is_some_and(|first| first.is_alphabetic() && !"xy".contains(first))
        && (letters.as_str().is_empty() || (letters.as_str().starts_with('_') && text.len() <= 5))
}

fn parse_amount(text: &str, convention: &LabelConvention, is_named: bool) -> Option<(Phrase, f64)> {
    let named = name(text, convention).map(|(name, weight)| (Phrase { name: Some(name), ..Phrase::default() }, weight));
    // After an equals sign, `lo` is a misread 10 rather than a name.
    let valued = || value(text, convention, is_named);
    (if is_named { valued().or(named) } else { named.or_else(valued) })
        .or_else(|| multiple(text, convention).map(|it| (Phrase { multiple: Some(it), ..Phrase::default() }, 1.0)))
}

/// Reads the weight `W = 20 N` as the mass `m` under standard gravity.
fn parse_weight(left: &str, right: &str, convention: &LabelConvention) -> Option<(Phrase, f64)> {
    let subscript = left.strip_prefix('w').filter(|_| *convention == LabelConvention::MASS)?;
    let (name, name_weight) = name(&format!("m{subscript}"), convention)?;
    let (force, weight) = value(right, &LabelConvention::FORCE, true).filter(|(force, _)| force.has_unit)?;
    let mass = force.value.filter(|&newtons| newtons > 0.0)? / STANDARD_GRAVITY;
    Some((Phrase { name: Some(name), value: Some(mass), ..force }, name_weight * weight))
}

fn name(text: &str, convention: &LabelConvention) -> Option<(String, f64)> {
    let (text, argument) = text.strip_suffix("(t)").map_or((text, ""), |text| (text, "(t)"));
    let mut letters = text.chars();
    let first = letters.next()?;
    let letter = convention.letters.chars().find(|&letter| folded(letter) == first)?;
    let (is_lowered, subscript) = letters.as_str().strip_prefix('_').map_or((false, letters.as_str()), |it| (true, it));
    let subscript = if subscript == "o" && !convention.letters.contains('V') { "0" } else { subscript };
    let weight = match subscript.len() {
        0 if is_lowered => return None,
        0..=2 if subscript.bytes().all(|byte| byte.is_ascii_digit()) => 1.0,
        1..=4 if is_lowered && subscript.bytes().all(|byte| byte.is_ascii_alphanumeric()) => LETTERED,
        1..=3 if ["s", "L", "in", "out", "eq", "cc"].contains(&subscript) => LETTERED,
        _ => return None,
    };
    Some((format!("{letter}{subscript}{argument}"), weight))
}

/// `2k`, `3m_1` or `k/2`.
fn multiple(text: &str, convention: &LabelConvention) -> Option<(f64, String)> {
    let (text, divisor) = text.split_once('/').unwrap_or((text, "1"));
    let (factor, rest) = split_leading(text, |letter| letter.is_ascii_digit() || letter == '.');
    let factor = if factor.is_empty() { 1.0 } else { factor.parse().ok()? } / f64::from(divisor.parse::<u8>().ok()?);
    factor.is_normal().then_some((factor, name(rest, convention)?.0))
}

fn value(text: &str, convention: &LabelConvention, is_named: bool) -> Option<(Phrase, f64)> {
    let measure = convention.measure?;
    // `~230V` means the same as `230V~`.
    let digits = &match text.strip_prefix('~') {
        Some(volts) if volts.ends_with('v') => format!("{volts}~"),
        unmarked => unmarked.unwrap_or(text).into(),
    };
    let round_v = digits.strip_suffix('u').filter(|_| measure == Measure::Voltage);
    let (quantity, mut weight) = match (quantity(digits, measure, convention), round_v) {
        (Some(quantity), _) => (quantity, 1.0),
        (None, Some(number)) => (quantity(&format!("{number}v"), measure, convention)?, ROUND_V),
        (None, None) => {
            let (mended, weight) = with_digits(digits)?;
            (
                quantity(&mended, measure, convention).filter(|it| is_named || it.unit.is_some() || it.prefix != 0)?,
                weight,
            )
        }
    };
    let Quantity { value: size, number, prefix, unit } = quantity;
    weight *= convention.prefixes.iter().find(|it| it.0 == prefix)?.1;
    weight *= RARE_UNITS.iter().find(|rare| unit.is_some_and(|it| it.symbol == rare.0)).map_or(1.0, |rare| rare.1);
    weight *= BY_DIGITS[number.count_significant_digits().min(BY_DIGITS.len() - 1)];
    weight *= if number.is_fraction { FRACTION_WEIGHT } else { 1.0 };
    let has_no_unit = unit.is_none() && prefix == 0;
    let is_unitless = has_no_unit && !is_named;
    let [least, most] = convention.bare;
    // A lone 1 is as likely to be the I of a current, or a scrap of line.
    let is_unbelieved = is_unitless && (size == 1.0 || size > most || (size < least && size.fract() == 0.0));
    if is_unbelieved && !convention.drops_unit && (size < 10.0 || most == 0.0) {
        return None;
    }
    let is_unit_unsuited = !convention.alternates && unit.is_some_and(|unit| unit.is_alternating());
    let phrase = Phrase {
        value: Some(size),
        multiple: multiple(text, convention).filter(|it| it.0 < 10.0),
        is_unitless,
        has_unit: unit.is_some(),
        // A minus may be the mark of a source's pole.
        is_ambiguous: number.alternative.is_some() || size < 0.0 || is_unbelieved || is_unit_unsuited,
        ..Phrase::default()
    };
    Some((phrase, if has_no_unit { UNITLESS_WEIGHT * weight } else { weight }))
}

/// A quantity that someone would write beside such a part.
fn quantity(text: &str, measure: Measure, convention: &LabelConvention) -> Option<Quantity> {
    let quantity = Quantity::parse(text, measure, Source::Label)?;
    let is_signed = [Measure::Voltage, Measure::Current, Measure::Force].contains(&measure);
    let is_possible = quantity.value > 0.0 || (is_signed && quantity.value < 0.0);
    let is_complete = quantity.unit.is_some() || quantity.prefix == 0 || convention.drops_unit;
    (is_possible && is_complete && !quantity.number.has_leading_zero()).then_some(quantity)
}

/// The text with the letters in its number taken as digits, if it has any.
fn with_digits(text: &str) -> Option<(String, f64)> {
    let lookalike = |letter: char| LOOKALIKES.iter().find(|it| it.0 == letter);
    let (number, rest) =
        split_leading(text, |letter| letter.is_ascii_digit() || ".,".contains(letter) || lookalike(letter).is_some());
    let weight: f64 = number.chars().filter_map(lookalike).map(|it| it.2).product();
    let digits = number.chars().map(|letter| lookalike(letter).map_or(letter, |it| it.1));
    (weight < 1.0).then(|| (digits.chain(rest.chars()).collect(), weight))
}
