//! The units and SI prefixes of each physical quantity.

use std::f64::consts::{PI, SQRT_2, TAU};

/// Each prefix with its power of ten. `Meg` is SPICE's way to tell mega from milli.
pub const PREFIXES: [(&str, i32); 11] = [
    ("", 0),
    ("p", -12),
    ("n", -9),
    ("μ", -6),
    ("u", -6),
    ("m", -3),
    ("k", 3),
    ("M", 6),
    ("Meg", 6),
    ("meg", 6),
    ("G", 9),
];
/// In m/s².
pub const STANDARD_GRAVITY: f64 = 9.806_65;
const POUND: f64 = 0.453_592_37;
const POUND_FORCE: f64 = POUND * STANDARD_GRAVITY;
const INCH: f64 = 0.0254;
const FOOT: f64 = 12.0 * INCH;

/// A unit's symbol, and its size in the SI unit.
type Factor = (&'static str, f64);

const LENGTHS: &[Factor] =
    &[("m", 1.0), ("cm", 0.01), ("mm", 1e-3), ("in", INCH), ("inch", INCH), ("ft", FOOT), ("yd", 3.0 * FOOT)];
const FORCES: &[Factor] = &[
    ("N", 1.0),
    ("lb", POUND_FORCE),
    ("lbs", POUND_FORCE),
    ("lbf", POUND_FORCE),
    ("kgf", STANDARD_GRAVITY),
    ("kip", 1e3 * POUND_FORCE),
    ("kips", 1e3 * POUND_FORCE),
];
const MASSES: &[Factor] = &[
    ("kg", 1.0),
    ("g", 1e-3),
    ("t", 1e3),
    ("lb", POUND),
    ("lbs", POUND),
    ("lbm", POUND),
    ("slug", POUND_FORCE / FOOT),
    ("slugs", POUND_FORCE / FOOT),
];
/// An alternating voltage is converted to its amplitude.
const ALTERNATING_VOLTAGES: &[Factor] =
    &[("Vac", SQRT_2), ("V~", SQRT_2), ("Vrms", SQRT_2), ("Veff", SQRT_2), ("Vp", 1.0), ("Vpk", 1.0), ("Vpp", 0.5)];
/// These take no SI prefix: `min` is not a thousandth of an inch.
const UNPREFIXED: [&str; 20] = [
    "cm", "mm", "in", "inch", "ft", "yd", "lb", "lbs", "lbf", "lbm", "kgf", "kip", "kips", "kg", "t", "slug", "slugs",
    "rpm", "°", "deg",
];

/// A physical quantity, which determines the units that a value may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Resistance,
    Capacitance,
    Inductance,
    Current,
    Voltage,
    Frequency,
    AngularFrequency,
    Angle,
    Mass,
    Length,
    Force,
    Stiffness,
    Damping,
    Dimensionless,
}

/// A parsed unit, without its prefix.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Unit {
    /// For a compound unit, the symbol of its first factor.
    pub symbol: &'static str,
    /// Its size in the measure's own unit.
    pub scale: f64,
}

impl Unit {
    /// Whether only an alternating quantity has this unit.
    pub fn is_alternating(self) -> bool {
        ALTERNATING_VOLTAGES.iter().any(|factor| factor.0 == self.symbol)
    }
}

impl Measure {
    pub const ALL: [Self; 14] = [
        Self::Resistance,
        Self::Capacitance,
        Self::Inductance,
        Self::Current,
        Self::Voltage,
        Self::Frequency,
        Self::AngularFrequency,
        Self::Angle,
        Self::Mass,
        Self::Length,
        Self::Force,
        Self::Stiffness,
        Self::Damping,
        Self::Dimensionless,
    ];

    /// The symbol of the unit that values are converted to.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Stiffness => "N/m",
            Self::Damping => "N·s/m",
            _ => self.factors().first().map_or("", |factor| factor.0),
        }
    }

    /// False where `M` is a capitalized milli, as in `4MA`, since no real value is large enough for mega.
    pub fn has_mega_prefix(self) -> bool {
        !matches!(self, Self::Capacitance | Self::Inductance | Self::Current | Self::Voltage | Self::Length)
    }

    fn factors(self) -> &'static [Factor] {
        match self {
            Self::Resistance => &[("Ω", 1.0), ("R", 1.0), ("E", 1.0), ("ohm", 1.0), ("ohms", 1.0)],
            Self::Capacitance => &[("F", 1.0)],
            Self::Inductance => &[("H", 1.0)],
            Self::Current => &[("A", 1.0), ("amp", 1.0), ("amps", 1.0)],
            Self::Voltage => &[("V", 1.0), ("volt", 1.0), ("volts", 1.0), ("Vdc", 1.0)],
            Self::Frequency => &[("Hz", 1.0), ("rad/s", 1.0 / TAU), ("rad/sec", 1.0 / TAU), ("rpm", 1.0 / 60.0)],
            Self::AngularFrequency => &[("rad/s", 1.0), ("rad/sec", 1.0), ("Hz", TAU), ("rpm", TAU / 60.0)],
            Self::Angle => &[("°", 1.0), ("deg", 1.0), ("rad", 180.0 / PI)],
            Self::Mass => MASSES,
            Self::Length => LENGTHS,
            Self::Force => FORCES,
            Self::Damping => &[("kg/s", 1.0), ("kg/sec", 1.0)],
            Self::Stiffness | Self::Dimensionless => &[],
        }
    }

    /// Parses a unit with an optional prefix, and returns the prefix's power of ten with it.
    ///
    /// The unit's case is ignored, and so are the separators between its factors.
    pub fn parse_prefixed_unit(self, text: &str) -> Option<(i32, Unit)> {
        PREFIXES.iter().find_map(|&(prefix, power)| {
            let unit = self.parse_unit(&text.strip_prefix(prefix)?.replace("^-", "^").replace(SEPARATORS, ""))?;
            (power == 0 || !UNPREFIXED.contains(&unit.symbol)).then_some((self.resolve_prefix(prefix, power), unit))
        })
    }

    /// Parses a prefix that has no unit after it, and returns its power of ten.
    pub fn parse_prefix(self, text: &str) -> Option<i32> {
        PREFIXES.iter().find(|prefix| prefix.0 == text).map(|&(prefix, power)| self.resolve_prefix(prefix, power))
    }

    fn resolve_prefix(self, prefix: &str, power: i32) -> i32 {
        if prefix == "M" && !self.has_mega_prefix() { -3 } else { power }
    }

    /// `text` has no separators, and `^1` in it stands for the power −1.
    fn parse_unit(self, text: &str) -> Option<Unit> {
        find_unit(self.factors(), text).or_else(|| match self {
            Self::Voltage => find_unit(ALTERNATING_VOLTAGES, text),
            Self::Stiffness => parse_force_per_length(text, &[""]),
            Self::Damping => parse_force_per_length(text, &["s", "sec"]),
            _ => None,
        })
    }
}

const SEPARATORS: [char; 6] = ['.', '-', '*', '_', '(', ')'];

fn find_unit(factors: &[Factor], text: &str) -> Option<Unit> {
    factors.iter().find(|factor| factor.0.eq_ignore_ascii_case(text)).map(|&(symbol, scale)| Unit { symbol, scale })
}

/// Parses a force, times one of `time_symbols`, over a length: `lbf/in`, `Nm^1` or `Ns/mm`.
fn parse_force_per_length(text: &str, time_symbols: &[&str]) -> Option<Unit> {
    let (numerator, denominator) = text.split_once('/').or_else(|| Some((text.strip_suffix("m^1")?, "m")))?;
    let force = time_symbols.iter().find_map(|time| find_unit(FORCES, numerator.strip_suffix(time)?))?;
    Some(Unit { scale: force.scale / find_unit(LENGTHS, denominator)?.scale, ..force })
}
