//! Weighs the spellings of a label against each other, in the light of the part that it may belong to.

use super::conventions::LabelConvention;
use super::phrase::{Phrase, parse};
use super::spelling::Spelling;
use super::waveform::Waveform;
use crate::Kind;

/// The weight of a spelling that says nothing about the part, against 1 for a usual label.
const OTHER_TEXT: f64 = 0.05;
/// A label with less weight than this is not about the part.
const MIN_FIT: f64 = 0.004;
/// The case of a name is plain if this share of the name's chance is for it.
const PLAIN_CASE: f64 = 0.95;
/// Between them, these take every value and most names.
const KINDS: [Kind; 10] = [
    Kind::Resistor,
    Kind::AcSource,
    Kind::CurrentSource,
    Kind::Capacitor,
    Kind::Inductor,
    Kind::Mass,
    Kind::Spring,
    Kind::Damper,
    Kind::Force,
    Kind::Bar,
];

/// The likeliest thing that a label says about a part of some kind.
#[derive(Debug, Clone)]
pub struct Interpretation {
    /// Its likeliest spelling that says so.
    pub text: String,
    pub phrase: Phrase,
    /// How much the label is like one for such a part, from 0 to 1.
    pub fit: f64,
    /// The chances that its name, in either case of letter, its value, its frequency and its phase are as stated.
    pub name_probability: f64,
    pub value_probability: f64,
    pub frequency_probability: f64,
    pub phase_probability: f64,
    /// The probability that it is a waveform with the stated function.
    pub function_probability: f64,
    /// The probability that it has a unit, or is a waveform whose amplitude is a number or a name of such a part.
    pub explicit_probability: f64,
    /// Whether the case of its name is plain. Many hands write `m` and `M` alike.
    pub is_case_plain: bool,
}

impl Interpretation {
    pub fn of(spellings: &[Spelling], convention: &LabelConvention) -> Option<Self> {
        let parsed = spellings.iter().filter_map(|spelling| Some((spelling, parse(&spelling.text, convention)?)));
        let phrases: Vec<(&Spelling, Phrase, f64)> =
            parsed.map(|(it, (says, weight))| (it, says, weight * it.chance)).collect();
        let fit: f64 = phrases.iter().map(|it| it.2).sum();
        let unparsed = 1.0 - phrases.iter().map(|it| it.0.chance).sum::<f64>();
        let total = fit + OTHER_TEXT * unparsed.max(0.0);
        let chance = |agrees: &dyn Fn(&Phrase) -> bool| {
            phrases.iter().filter(|it| agrees(&it.1)).map(|it| it.2).sum::<f64>() / total
        };
        let same_amount =
            |a: &Phrase, b: &Phrase| a.value == b.value && (a.value.is_some() || a.multiple == b.multiple);
        let support = |it: &(&Spelling, Phrase, f64)| (chance(&|other| same_amount(other, &it.1)), it.2);
        let (spelling, phrase, _) =
            phrases.iter().max_by(|a, b| support(a).partial_cmp(&support(b)).unwrap_or(std::cmp::Ordering::Equal))?;
        let lowered = |phrase: &Phrase| phrase.name.as_deref().map(str::to_ascii_lowercase);
        let name_probability = chance(&|other| lowered(other) == lowered(phrase));
        let compare_waveforms = |property: fn(&Waveform) -> Option<f64>| {
            chance(&|other| other.waveform.as_ref().map(property) == phrase.waveform.as_ref().map(property))
        };
        (fit >= MIN_FIT).then(|| Self {
            text: spelling.text.trim().into(),
            phrase: phrase.clone(),
            fit,
            name_probability,
            value_probability: chance(&|other| same_amount(other, phrase)),
            frequency_probability: compare_waveforms(|it| it.frequency),
            phase_probability: compare_waveforms(Waveform::get_phase),
            function_probability: compare_waveforms(|it| Some(it.function_phase)),
            explicit_probability: chance(&|other| {
                other.has_unit || (other.waveform.is_some() && (other.value.is_some() || other.name.is_some()))
            }),
            is_case_plain: chance(&|other| other.name == phrase.name) > PLAIN_CASE * name_probability,
        })
    }

    /// Whether it says how much, in figures or as a multiple.
    pub fn has_amount(&self) -> bool {
        self.phrase.value.is_some() || self.phrase.multiple.is_some()
    }
}

/// What a text says about each kind of part that it could label.
pub fn phrases(text: &str) -> impl Iterator<Item = Phrase> {
    let conventions = KINDS.into_iter().filter_map(LabelConvention::of).chain([LabelConvention::FREQUENCY]);
    conventions.filter_map(|convention| parse(text, &convention)).map(|parsed| parsed.0)
}
