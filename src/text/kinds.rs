//! Lets a unit outweigh doubtful ink: beside `20 Ω`, what might have been a battery is a resistor.
//! A voltage source that is labelled with a waveform is an AC source.

use super::conventions::LabelConvention;
use super::interpretation::Interpretation;
use super::{Line, place};
use crate::figure::{Figure, Part};
use crate::{Kind, Symbol};

/// A symbol with this score stands, whatever is written beside it.
const BEYOND_DOUBT: f64 = 0.95;
/// A label suits a kind from the first fit, and rules it out below the second.
const SUITS: f64 = 0.5;
const RULES_OUT: f64 = 0.02;
/// Where ink and label disagree, the part is shown as doubtful.
const OVERRULED: f64 = 0.7;

pub fn resolve_kinds(figure: &mut Figure, lines: &[Line]) {
    let all: Vec<_> = figure.parts.iter().map(|part| &part.symbol).collect();
    let kinds: Vec<_> = all.iter().map(|symbol| by_unit(symbol, lines, &all)).collect();
    let alternating: Vec<_> = all.iter().map(|symbol| is_labelled_as_alternating(symbol, lines, &all)).collect();
    for ((Part { symbol, .. }, kind), is_alternating) in figure.parts.iter_mut().zip(kinds).zip(alternating) {
        if is_alternating {
            symbol.alternatives.retain(|&other| other != Kind::AcSource);
            symbol.alternatives.insert(0, std::mem::replace(&mut symbol.kind, Kind::AcSource));
        } else if let Some(place) = symbol.alternatives.iter().position(|&other| Some(other) == kind) {
            std::mem::swap(&mut symbol.kind, &mut symbol.alternatives[place]);
            symbol.score = symbol.score.min(OVERRULED);
        }
    }
}

/// Textbooks draw a sinusoidal source as a circle with + and −, like a DC one. A kind that the user set stands.
pub(super) fn is_labelled_as_alternating(symbol: &Symbol, lines: &[Line], all: &[&Symbol]) -> bool {
    let is_waveform = |line: &Line| {
        let interpretation =
            LabelConvention::of(Kind::AcSource).and_then(|convention| Interpretation::of(&line.spellings, &convention));
        interpretation.is_some_and(|it| it.phrase.waveform.is_some() && it.function_probability > SUITS)
    };
    symbol.kind == Kind::VoltageSource
        && symbol.score < 1.0
        && lines.iter().any(|line| place::is_beside(line, symbol, all) && is_waveform(line))
}

/// The runner-up that a symbol's label shows it to be.
pub(super) fn by_unit(symbol: &Symbol, lines: &[Line], all: &[&Symbol]) -> Option<Kind> {
    if symbol.score >= BEYOND_DOUBT || symbol.axis.is_none() {
        return None;
    }
    let fit = |kind: Kind| {
        let interpretations = lines
            .iter()
            .filter(|line| place::is_beside(line, symbol, all))
            .filter_map(|line| Interpretation::of(&line.spellings, &LabelConvention::of(kind)?));
        interpretations
            .filter(|it| it.phrase.value.is_some() && !it.phrase.is_unitless)
            .map(|it| it.fit)
            .fold(0.0, f64::max)
    };
    let suited = symbol.alternatives.iter().copied().find(|&kind| fit(kind) > SUITS);
    suited.filter(|_| fit(symbol.kind) < RULES_OUT)
}
