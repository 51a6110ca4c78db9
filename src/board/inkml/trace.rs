//! The text of a trace: points between commas, whose values may be differences and may run together.

use kurbo::Point;

/// What a channel's values stand for, until a prefix says otherwise.
#[derive(Debug, Clone, Copy, Default)]
enum Order {
    #[default]
    Explicit,
    Difference,
    SecondDifference,
}

/// One value of a point. `*` has no number and repeats the last; so do `?`, `T` and `F`, which no coordinate is.
#[derive(Debug, Clone, Copy)]
struct Token {
    order: Option<Order>,
    number: Option<f64>,
}

/// How far a channel has been decoded.
#[derive(Debug, Clone, Copy, Default)]
struct Decoder {
    order: Order,
    written: f64,
    value: Option<f64>,
    velocity: f64,
}

/// The state of X and Y, which carries over to a trace's continuation.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Pen([Decoder; 2]);

impl Decoder {
    fn next(&mut self, token: Token) -> f64 {
        self.order = token.order.unwrap_or(self.order);
        self.written = token.number.unwrap_or(self.written);
        let last = self.value.unwrap_or(0.0);
        let value = match self.order {
            Order::Explicit => self.written,
            Order::Difference => last + self.written,
            Order::SecondDifference => last + self.velocity + self.written,
        };
        self.velocity = self.value.replace(value).map_or(0.0, |last| value - last);
        value
    }
}

impl Pen {
    /// The points of a trace whose X and Y are the values at these `columns`, or else the point that is at fault.
    /// Other values are passed over: data sets often write more or fewer than they declare.
    pub fn points<'a>(&mut self, text: &'a str, columns: [usize; 2]) -> impl Iterator<Item = Result<Point, &'a str>> {
        text.split(',').map(str::trim).filter(|point| !point.is_empty()).map(move |point| {
            let (mut rest, mut found) = (point, [None; 2]);
            for column in 0.. {
                if rest.is_empty() {
                    break;
                }
                let token = token(&mut rest).ok_or(point)?;
                if let Some(axis) = columns.iter().position(|&wanted| wanted == column) {
                    found[axis] = Some(self.0[axis].next(token));
                }
            }
            found[0].zip(found[1]).map(Point::from).ok_or(point)
        })
    }
}

/// Takes the first value off some text.
fn token(text: &mut &str) -> Option<Token> {
    let order = take(text, &['!', '\'', '"']).map(|prefix| match prefix {
        '!' => Order::Explicit,
        '\'' => Order::Difference,
        _ => Order::SecondDifference,
    });
    if take(text, &['*', '?', 'T', 'F']).is_some() {
        return Some(Token { order, number: None });
    }
    let sign = if take(text, &['-', '+']) == Some('-') { -1.0 } else { 1.0 };
    let size = if take(text, &['#']).is_some() {
        let digits = text.find(|it: char| !it.is_ascii_hexdigit()).unwrap_or(text.len());
        u64::from_str_radix(split_off(text, digits), 16).ok()? as f64
    } else {
        split_off(text, decimal_length(text.as_bytes())).parse().ok()?
    };
    Some(Token { order, number: Some(sign * size) })
}

/// Takes the first character after any white space, if it is one of some.
fn take(text: &mut &str, wanted: &[char]) -> Option<char> {
    *text = text.trim_start();
    let first = text.chars().next().filter(|first| wanted.contains(first))?;
    *text = text[1..].trim_start();
    Some(first)
}

fn split_off<'a>(text: &mut &'a str, length: usize) -> &'a str {
    let (first, rest) = text.split_at(length);
    *text = rest;
    first
}

/// The longest number that some text starts with, so that `0.9.4` is two.
fn decimal_length(text: &[u8]) -> usize {
    let digits = |from: usize| from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let whole = digits(0);
    let mantissa = if text.get(whole) == Some(&b'.') { digits(whole + 1) } else { whole };
    match text[mantissa..] {
        [b'e' | b'E', b'+' | b'-', ..] => digits(mantissa + 2),
        [b'e' | b'E', ..] => digits(mantissa + 1),
        _ => mantissa,
    }
}
