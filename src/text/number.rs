//! The numeric part of a value: `4,7`, `2×10^3`, `1/4`, `120π`, `110√2`.

use std::f64::consts::PI;

/// Where a text comes from. A label's spaces are unreliable, and its author's locale is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Field,
    Label,
}

/// `digits × 10^exponent × factor`. The decimal part stays text, so that `4.7k` is exactly 4700.
#[derive(Debug, Clone, PartialEq)]
pub struct Number {
    /// With at most one point, and no other separator.
    pub digits: String,
    pub exponent: i32,
    /// The product of π, a square root and the reciprocal of a denominator, where present.
    pub factor: f64,
    /// The other reading of an ambiguous number, such as 1.5 for `1,500`.
    pub alternative: Option<f64>,
    pub is_fraction: bool,
}

impl Number {
    /// Parses the unsigned number at the start of `text`, and returns the remainder with it.
    pub fn parse(text: &str, source: Source) -> Option<(Self, &str)> {
        let (mantissa, rest) = split_mantissa(text);
        let (exponent, rest) = parse_exponent(rest).map_or((None, rest), |(exponent, rest)| (Some(exponent), rest));
        let mantissa = if mantissa.is_empty() && (exponent.is_some() || rest.starts_with(['π', '√'])) {
            text.starts_with(['1', 'π', '√']).then_some("1")?
        } else {
            mantissa
        };
        let (digits, alternative) = parse_separators(mantissa, source, exponent.is_some())?;
        let mut number = Self { digits, exponent: exponent.unwrap_or(0), factor: 1.0, alternative, is_fraction: false };
        let rest = number.parse_irrational_factor(rest);
        let rest = number.parse_denominator(rest, source)?;
        Some((number, rest))
    }

    /// Its value times `10^power`.
    pub fn scale(&self, power: i32) -> Option<f64> {
        let decimal: f64 = format!("{}e{}", self.digits, self.exponent.checked_add(power)?).parse().ok()?;
        Some(decimal * self.factor)
    }

    /// Whether it consists of digits only.
    pub fn is_integer(&self) -> bool {
        !self.digits.contains('.') && self.exponent == 0 && self.factor == 1.0 && !self.is_fraction
    }

    /// Whether it starts like `05`, where a point has probably been missed.
    pub fn has_leading_zero(&self) -> bool {
        self.digits.strip_prefix('0').is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()))
    }

    pub fn count_significant_digits(&self) -> usize {
        self.digits.replace('.', "").trim_matches('0').len()
    }

    fn parse_irrational_factor<'a>(&mut self, text: &'a str) -> &'a str {
        let operand = text.strip_prefix(['x', '*']).unwrap_or(text);
        if let Some(rest) = operand.strip_prefix('π') {
            self.factor *= PI;
            return rest;
        }
        let (radicand, rest) = split_digits(operand.strip_prefix('√').unwrap_or_default());
        let Ok(radicand) = radicand.parse::<f64>() else { return text };
        self.factor *= radicand.sqrt();
        rest
    }

    /// Returns `None` for a denominator of zero.
    fn parse_denominator<'a>(&mut self, text: &'a str, source: Source) -> Option<&'a str> {
        let (digits, rest) = split_digits(text.strip_prefix('/').unwrap_or_default());
        let Ok(denominator) = digits.parse::<f64>() else { return Some(text) };
        // In a label, `11/2` may be `1 1/2`.
        let numerator: f64 = self.digits.parse().ok()?;
        let (integer, last_digit) = ((numerator / 10.0).floor(), numerator % 10.0);
        let may_be_mixed = self.is_integer() && numerator > denominator.max(10.0) && last_digit < denominator;
        if source == Source::Label && may_be_mixed && last_digit > 0.0 {
            self.alternative = Some(numerator / denominator);
            self.digits = (integer * denominator + last_digit).to_string();
        }
        (self.factor, self.is_fraction) = (self.factor / denominator, true);
        (!digits.starts_with('0')).then_some(rest)
    }
}

/// Splits `text` after its longest prefix of characters that satisfy `predicate`.
pub fn split_leading(text: &str, predicate: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|letter| !predicate(letter)).unwrap_or(text.len()))
}

pub fn split_digits(text: &str) -> (&str, &str) {
    split_leading(text, |letter| letter.is_ascii_digit())
}

/// Splits before the power of ten, if any. A point before `10^` is a multiplication dot.
fn split_mantissa(text: &str) -> (&str, &str) {
    let (digits, rest) = split_leading(text, |letter| letter.is_ascii_digit() || ".,".contains(letter));
    match digits.strip_suffix(".10").or((digits == "10").then_some("")) {
        Some(mantissa) if rest.starts_with('^') => text.split_at(mantissa.len()),
        _ => (digits, rest),
    }
}

fn parse_exponent(text: &str) -> Option<(i32, &str)> {
    let exponent = ["e", "E", "x10^", "*10^", ".10^", "10^"].iter().find_map(|mark| text.strip_prefix(mark))?;
    let (exponent, rest) = split_leading(exponent, |letter| letter.is_ascii_digit() || "+-".contains(letter));
    Some((exponent.parse().ok()?, rest))
}

/// Resolves decimal signs and thousands separators. Returns the digits, and the other reading if there is one.
fn parse_separators(text: &str, source: Source, has_exponent: bool) -> Option<(String, Option<f64>)> {
    const SIGNS: [char; 2] = ['.', ','];
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let Some(last_index) = text.rfind(SIGNS) else { return Some((text.into(), None)) };
    let (head, tail, is_comma) = (&text[..last_index], &text[last_index + 1..], text[last_index..].starts_with(','));
    let is_grouped = |text: &str, separator: char| {
        let mut groups = text.split(separator);
        let is_group = |group: &str| group.len() == 3 && !group.contains(SIGNS);
        groups.next().is_some_and(|first| is_group(&format!("{first:0>3}")) && first.starts_with(|it| it > '0'))
            && groups.all(is_group)
    };
    let (sign, other_sign) = if is_comma { (',', '.') } else { ('.', ',') };
    let (integer, decimal) = (text.replace(SIGNS, ""), format!("{}.{tail}", head.replace(SIGNS, "")));
    if head.contains(SIGNS) {
        return if is_grouped(text, sign) {
            Some((integer, None))
        } else {
            is_grouped(head, other_sign).then_some((decimal, None))
        };
    }
    if has_exponent || !is_grouped(text, sign) {
        return Some((decimal, None));
    }
    // Fields display values such as `1.592`, so they must accept them. They never display a trailing zero.
    Some(match (is_comma || tail.ends_with('0'), source) {
        (true, _) => (integer, decimal.parse().ok()),
        (false, Source::Label) => (decimal, integer.parse().ok()),
        (false, Source::Field) => (decimal, None),
    })
}
