//! Reports labels that resemble a value but could not be parsed, such as `j10 Ω` or `k = 50 dyn/cm`.

use super::conventions::LabelConvention;
use super::interpretation::phrases;
use super::phrase::{parse, resembles_quantity};
use super::strip::ILLEGIBLE;
use super::written::Omission;
use super::{Line, TextLabel, Written, place};
use crate::{Kind, Symbol};

/// The minimum probability that a line resembles a value.
const MIN_QUANTITY_PROBABILITY: f64 = 0.6;

/// Adds an omission to each part that has no value, if such a label is beside it or defines its name.
pub fn report_unparsed_labels(lines: &[Line], symbols: &[&Symbol], written: &mut [Written]) {
    let is_quantity = |text: &str| resembles_quantity(text) && !text.contains(ILLEGIBLE);
    let is_used = |line: &Line| written.iter().flat_map(|it| &it.labels).any(|label| label.bounds == line.bounds);
    let is_candidate = |line: &&Line| {
        let probability: f64 = line.spellings.iter().filter(|it| is_quantity(&it.text)).map(|it| it.chance).sum();
        probability >= MIN_QUANTITY_PROBABILITY && !is_used(line)
    };
    let candidates: Vec<(&Line, &str)> = (lines.iter().filter(is_candidate))
        .filter_map(|line| Some((line, &*line.spellings.iter().find(|it| is_quantity(&it.text))?.text)))
        .collect();
    for (symbol, written) in symbols.iter().zip(written) {
        let Some((convention, measure)) = LabelConvention::of(symbol.kind).and_then(|it| Some((it, it.measure?)))
        else {
            continue;
        };
        let is_own = |&&(line, text): &&(&Line, &str)| match text.split_once('=') {
            _ if parse(text, &convention).is_some() => false,
            Some((left, _)) if let Some(name) = parse(left, &convention).and_then(|it| it.0.name) => {
                match &written.name {
                    Some(own_name) => *own_name == name,
                    None => place::is_beside(line, symbol, symbols) || is_only_one_of_kind(symbol, symbols),
                }
            }
            // Other quantities are defined beside a mechanical part, such as an eccentricity. `W` is its weight.
            Some((left, _)) if !convention.drops_unit && !left.starts_with('w') => false,
            // Loads, angles and dimensions stand beside the parts of a linkage without being their values.
            _ if matches!(symbol.kind, Kind::Pivot | Kind::Slider) => false,
            _ if symbol.kind == Kind::Bar && (text.contains('°') || phrases(text).next().is_some()) => false,
            _ => place::is_beside(line, symbol, symbols),
        };
        let has_value = written.labels.iter().any(|label| label.unit.is_some());
        if !has_value && let Some(&(line, text)) = candidates.iter().find(is_own) {
            written.labels.push(TextLabel::new(text, line.bounds));
            written.omissions.push(Omission::Unparsed { text: text.trim().into(), unit: measure.symbol() });
        }
    }
}

fn is_only_one_of_kind(symbol: &Symbol, symbols: &[&Symbol]) -> bool {
    symbols.iter().filter(|other| other.kind == symbol.kind).count() == 1
}
