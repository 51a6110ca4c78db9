//! Sinusoids and phasors: `10 cos(3t)`, `5 sin(120πt + 30°) V`, `F_0 sin ωt`, `10∠90°`.

use std::f64::consts::TAU;

use super::number::{Number, Source, split_leading};
use super::quantity::Quantity;
use super::units::Measure;

/// The spellings of each function, and its phase as a sine in degrees.
const FUNCTIONS: [(&str, f64); 6] =
    [("sin", 0.0), ("sIn", 0.0), ("sIN", 0.0), ("cos", 90.0), ("c0s", 90.0), ("co5", 90.0)];
/// The letters that may name an angular frequency or a frequency.
const FREQUENCY_LETTERS: [char; 4] = ['ω', 'w', 'Ω', 'f'];
/// How π is misread in an argument, where these letters have no other meaning.
const PI_LOOKALIKES: [&str; 5] = ["TT", "Tl", "IT", "TI", "n"];
/// The prior weight of an argument that is not understood, and of an angle without its unit.
const UNPARSED_WEIGHT: f64 = 0.03;
const UNITLESS_ANGLE_WEIGHT: f64 = 0.1;

/// The time dependence `sin(2π · frequency · t + phase)`. A phasor's angle is the phase of this sine.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Waveform {
    /// In Hz, if it is a number.
    pub frequency: Option<f64>,
    /// The name of the frequency, such as `ω` or `ω0`, if it is a symbol.
    pub frequency_name: Option<String>,
    /// The phase of the function alone, in degrees: 90 for a cosine.
    pub function_phase: f64,
    /// The angle that is added to the argument, in degrees. `None` if it is symbolic, ambiguous or not understood.
    pub angle: Option<f64>,
    /// Whether the frequency is ambiguous or not understood.
    pub is_frequency_doubtful: bool,
}

/// A label that is split at its function or angle sign.
pub struct WaveformLabel {
    /// The text before the function, joined with the unit after its argument.
    pub amplitude: String,
    pub waveform: Waveform,
    /// Its prior weight, at most 1.
    pub weight: f64,
}

impl Waveform {
    /// In degrees, within (−180, 180].
    pub fn get_phase(&self) -> Option<f64> {
        let phase = 180.0 - (180.0 - self.function_phase - self.angle?).rem_euclid(360.0);
        // Removes the rounding error of the conversion from radians.
        Some((phase * 1e9).round() / 1e9)
    }
}

/// Whether `text` contains a function or an angle sign.
pub fn contains_waveform(text: &str) -> bool {
    text.contains('∠') || FUNCTIONS.iter().any(|function| text.contains(function.0))
}

/// Whether `text` ends inside the argument of a function or before the angle of a phasor.
pub fn is_waveform_incomplete(text: &str) -> bool {
    let text = text.replace(' ', "");
    let argument = FUNCTIONS.iter().find_map(|function| text.split_once(function.0));
    argument.is_some_and(|(_, it)| !it.contains('t') || (it.starts_with('(') && split_parenthesized(it).is_none()))
        || text.trim_end_matches(['-', '+']).ends_with('∠')
}

/// `text` has no spaces. Returns `None` if it contains no waveform.
pub fn parse_waveform(text: &str) -> Option<WaveformLabel> {
    let (amplitude, (waveform, unit, weight)) = match text.split_once('∠') {
        Some((amplitude, angle)) => (amplitude, parse_phasor(angle)),
        None => FUNCTIONS.iter().find_map(|&(function, function_phase)| {
            let (amplitude, argument) = text.split_once(function)?;
            Some((amplitude, parse_sinusoid(argument, function_phase)))
        })?,
    };
    Some(WaveformLabel { amplitude: format!("{}{unit}", amplitude.trim_end_matches(['.', 'x'])), waveform, weight })
}

/// Returns the waveform, the text after its angle, and its prior weight.
fn parse_phasor(text: &str) -> (Waveform, &str, f64) {
    let (angle, unit) = split_leading(text, |letter| letter.is_ascii_digit() || "+-.,/π°^oφθ".contains(letter));
    let (angle, weight) = parse_angle(angle);
    (Waveform { angle, ..Waveform::default() }, unit, weight)
}

/// Returns the waveform, the text after its argument, and its prior weight.
fn parse_sinusoid(text: &str, function_phase: f64) -> (Waveform, &str, f64) {
    let (argument, unit) = split_parenthesized(text).unwrap_or_else(|| {
        let text = text.trim_start_matches('(').trim_end_matches(')');
        let tail = text.find('t').map_or("", |index| &text[index + 1..]);
        let unit = if tail.starts_with(['+', '-', '/']) { "" } else { tail };
        text.split_at(text.len() - unit.len())
    });
    let restore_pi = |text: String, lookalike: &&str| text.replace(lookalike, "π");
    // The subscript of `ω_n` is no π.
    let lookalikes = PI_LOOKALIKES.iter().filter(|_| !argument.contains('_'));
    let argument = lookalikes.fold(argument.to_string(), restore_pi);
    let (rate, angle) = argument.split_at(argument.find(['+', '-']).unwrap_or(argument.len()));
    let (angle, weight) = if angle.is_empty() { (Some(0.0), 1.0) } else { parse_angle(angle) };
    let waveform = Waveform { function_phase, angle, ..Waveform::default() };
    match parse_rate(rate, waveform.clone()) {
        Some(waveform) => (waveform, unit, weight),
        None => (Waveform { is_frequency_doubtful: true, ..waveform }, unit, weight * UNPARSED_WEIGHT),
    }
}

/// Splits `(a(b))c` into `a(b)` and `c`.
fn split_parenthesized(text: &str) -> Option<(&str, &str)> {
    let (inner, mut depth) = (text.strip_prefix('(')?, 1);
    let end = inner.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    Some((&inner[..end], &inner[end + 1..]))
}

/// Sets the frequency of `waveform` from a product such as `3t`, `2π·50t`, `πt/2` or `ω_0t`.
fn parse_rate(text: &str, mut waveform: Waveform) -> Option<Waveform> {
    let (factors, divisor) = text.split_once('t')?;
    let divisor: f64 = if divisor.is_empty() { 1.0 } else { divisor.strip_prefix('/')?.parse::<u16>().ok()?.into() };
    let (mut rest, mut rate) = (factors.trim_end_matches(['.', 'x']), 1.0 / divisor);
    while !rest.is_empty() {
        if rest.starts_with(FREQUENCY_LETTERS) {
            let (name, unit_rate) =
                (rest.replace('_', "").replace('w', "ω"), if rest.starts_with('f') { TAU } else { 1.0 });
            let is_name = name.chars().count() <= 2 && name.chars().all(char::is_alphanumeric);
            // With another coefficient, as in `2ωt`, the definition of the symbol is not the frequency.
            waveform.is_frequency_doubtful = rate != unit_rate;
            waveform.frequency_name = (rate == unit_rate).then_some(name);
            return is_name.then_some(waveform);
        }
        let (number, tail) = Number::parse(rest, Source::Label)?;
        rate *= number.scale(0)?;
        waveform.is_frequency_doubtful |= number.alternative.is_some() || number.has_leading_zero();
        rest = tail.trim_start_matches(['.', 'x', '(', ')']);
    }
    rate.is_normal().then_some(Waveform { frequency: Some(rate / TAU), ..waveform })
}

/// Returns a signed angle in degrees unless it is symbolic or ambiguous, and its prior weight.
fn parse_angle(text: &str) -> (Option<f64>, f64) {
    // A degree sign resembles a small or raised letter o.
    let degrees = ["^o", "^0", "o"].iter().find_map(|sign| text.strip_suffix(sign)).map(|number| format!("{number}°"));
    match Quantity::parse(degrees.as_deref().unwrap_or(text), Measure::Angle, Source::Label) {
        Some(it) if it.prefix != 0 || it.value.abs() > 360.0 => (None, UNPARSED_WEIGHT),
        Some(it) if it.unit.is_some() => (it.number.alternative.is_none().then_some(it.value), 1.0),
        // Without a unit it may be in degrees or in radians.
        Some(it) => ((it.value == 0.0).then_some(0.0), UNITLESS_ANGLE_WEIGHT),
        None if text.trim_start_matches(['+', '-']).starts_with(['φ', 'θ']) => (None, 1.0),
        None => (None, UNPARSED_WEIGHT),
    }
}
