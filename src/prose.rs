//! The words that messages are made of.

use kurbo::Point;

use crate::{Kind, Name};

/// What a kind of part is called. A ground is a linkage's.
pub(crate) fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Ground => "fixed pin",
        Kind::Mass => "mass",
        Kind::Junction | Kind::Net => "junction",
        Kind::Spring => "spring",
        Kind::Damper => "damper",
        Kind::Force => "force",
        Kind::Pivot => "pin",
        Kind::Slider => "slider",
        Kind::Bar => "bar",
        Kind::Resistor => "resistor",
        Kind::Capacitor => "capacitor",
        Kind::Inductor => "inductor",
        Kind::Switch => "switch",
        Kind::AcSource => "AC source",
        Kind::Diode => "diode",
        Kind::VoltageSource => "voltage source",
        Kind::CurrentSource => "current source",
    }
}

/// A part's written name, or else its id as an equation has it: `R₁`.
pub(crate) fn label(kind: Kind, id: &str, written: Option<&str>) -> String {
    let Name { letter, subscript } = Name::of(kind, id);
    let plain = match written {
        Some(name) => name.into(),
        None if subscript == id => id.into(),
        None => format!("{letter}{subscript}"),
    };
    let stem = plain.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem.chars().count() != 1 {
        return plain;
    }
    let lowered = plain[stem.len()..].chars().filter_map(|digit| char::from_u32('₀' as u32 + digit.to_digit(10)?));
    stem.chars().chain(lowered).collect()
}

/// Which end of an axis this is, as it looks on the page.
pub(crate) fn side(axis: [Point; 2], end: usize) -> &'static str {
    let outward = axis[end] - axis[1 - end];
    match (outward.x.abs() >= outward.y.abs(), outward.x > 0.0, outward.y > 0.0) {
        (true, true, _) => "right",
        (true, false, _) => "left",
        (false, _, true) => "lower",
        (false, _, false) => "upper",
    }
}

/// Which way round a part lies along an axis, such as "pointing up".
pub(crate) fn heading(kind: Kind, axis: [Point; 2]) -> String {
    match (kind, side(axis, 1)) {
        (Kind::VoltageSource | Kind::AcSource, _) => format!("plus at the {} end", side(axis, 0)),
        (_, "upper") => "pointing up".into(),
        (_, "lower") => "pointing down".into(),
        (_, side) => format!("pointing {side}"),
    }
}

pub(crate) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['A', 'a', 'e', 'i', 'o']) { "an" } else { "a" })
}

/// Such as "a, b and c".
pub(crate) fn listing(items: impl Iterator<Item = String>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// Starts a sentence. A name such as m₂ keeps its case, which is part of it.
pub(crate) fn capitalized(sentence: &str) -> String {
    match sentence.split_once(' ') {
        Some(("the", rest)) => format!("The {rest}"),
        Some(("a", rest)) => format!("A {rest}"),
        Some(("an", rest)) => format!("An {rest}"),
        Some(("ground", rest)) => format!("Ground {rest}"),
        _ => sentence.into(),
    }
}
