//! Gives each part the name and the value that are written for it, beside it or elsewhere.

use super::conventions::LabelConvention;
use super::interpretation::Interpretation;
use super::matching::{Pairing, chances};
use super::place::{self, gap, may_be_dimension};
use super::unparsed::report_unparsed_labels;
use super::written::Omission;
use super::{Line, TextLabel, Written};
use crate::sorting::SortByNumber;
use crate::{Kind, Symbol};

/// A value is set if it is this sure to be read right and this sure to be the part's. A name needs less.
const MIN_VALUE_PROBABILITY: f64 = 0.9;
const MIN_ASSIGNMENT_PROBABILITY: f64 = 0.75;
const MIN_NAME_PROBABILITY: f64 = 0.7;
/// A value less likely than this is not even suggested.
const MIN_SUGGESTION_PROBABILITY: f64 = 0.2;
/// Pairings with lower odds are left out.
const MIN_ODDS: f64 = 0.02;
/// What is left of the odds of a bare number or a name, which may be about a node or a current instead,
/// and of a definition whose name some other part bears.
const UNSPECIFIC: f64 = 0.2;
const CLAIMED_ELSEWHERE: f64 = 0.005;
/// The chance of a claim that could as well be another's.
const TOSS_UP: f64 = 0.5;
/// Of two definitions of one name, the nearer holds if the other is this many times as far.
const MUCH_FURTHER: f64 = 2.0;

/// A name as it was read.
#[derive(Clone, Copy)]
struct Called<'a> {
    text: &'a str,
    is_case_plain: bool,
}

impl<'a> Called<'a> {
    fn exactly(text: &'a str) -> Self {
        Self { text, is_case_plain: true }
    }

    /// `F(t) = 5` defines `F`.
    fn is(self, other: Called) -> bool {
        let [a, b] = [self.text, other.text].map(|text| text.trim_end_matches("(t)"));
        if self.is_case_plain && other.is_case_plain { a == b } else { a.eq_ignore_ascii_case(b) }
    }
}

/// A line as it reads for one part.
#[derive(Clone, Copy)]
struct Assignment<'a> {
    line: &'a Line,
    interpretation: &'a Interpretation,
    /// The chance that it is about that part.
    chance: f64,
}

impl Interpretation {
    fn called(&self) -> Option<Called<'_>> {
        Some(Called { text: self.phrase.name.as_deref()?, is_case_plain: self.is_case_plain })
    }
}

impl<'a> Assignment<'a> {
    fn name(&self) -> Option<Called<'a>> {
        self.interpretation.called().filter(|_| self.interpretation.name_probability >= MIN_NAME_PROBABILITY)
    }

    /// The same, made less sure by what else must hold.
    fn given(self, chance: f64) -> Self {
        Self { chance: self.chance * chance, ..self }
    }

    fn label(&self) -> TextLabel {
        TextLabel::new(&self.interpretation.text, self.line.bounds)
    }

    fn is_sure(&self) -> bool {
        self.interpretation.value_probability >= MIN_VALUE_PROBABILITY
            && self.chance >= MIN_ASSIGNMENT_PROBABILITY
            && !self.interpretation.phrase.is_ambiguous
    }

    /// Sets the frequency and the phase that are sure, and lists the others as omissions.
    fn take_waveform(&self, written: &mut Written) {
        let Interpretation { phrase, frequency_probability, phase_probability, function_probability, .. } =
            self.interpretation;
        let Some(waveform) = &phrase.waveform else { return };
        let is_sure =
            |probability: &f64| *probability >= MIN_VALUE_PROBABILITY && self.chance >= MIN_ASSIGNMENT_PROBABILITY;
        if is_sure(frequency_probability) && !waveform.is_frequency_doubtful {
            written.frequency = waveform.frequency;
        } else if waveform.frequency.is_some() || waveform.is_frequency_doubtful {
            written.omissions.push(Omission::Frequency(waveform.frequency));
        }
        written.phase = waveform.get_phase().filter(|_| is_sure(phase_probability));
        if written.phase.is_none() {
            // It is a sinusoid even if its angle is unknown.
            written.phase = is_sure(function_probability).then_some(waveform.function_phase);
            written.omissions.push(Omission::Phase(waveform.get_phase()));
        }
        if written.labels.iter().all(|label| label.bounds != self.line.bounds) {
            written.labels.push(self.label());
        }
    }

    /// Sets the frequency from a label of its own, or lists it as an omission.
    fn take_frequency(&self, written: &mut Written) {
        if self.is_sure() {
            written.frequency = self.interpretation.phrase.value;
        } else if self.interpretation.value_probability >= MIN_SUGGESTION_PROBABILITY {
            written.omissions.push(Omission::Frequency(self.interpretation.phrase.value));
        } else {
            return;
        }
        written.labels.push(self.label());
    }
}

/// The lines of a page, and what each means under each convention that its parts have.
struct Page<'a> {
    lines: &'a [Line],
    symbols: &'a [&'a Symbol],
    interpretations: Vec<(LabelConvention, Vec<Option<Interpretation>>)>,
}

/// What is written for each symbol.
pub fn attach(lines: &[Line], symbols: &[&Symbol]) -> Vec<Written> {
    let page = Page::new(lines, symbols);
    let own = |part: usize| LabelConvention::of(symbols[part].kind);
    let names = page.assignments(own, |_, interpretation| if interpretation.has_amount() { 0.0 } else { UNSPECIFIC });
    let name_of =
        |part: usize| names[part].as_ref().filter(|assignment| assignment.chance > 0.5).and_then(Assignment::name);
    let is_borne = |name: Called| (0..symbols.len()).filter_map(name_of).any(|it| it.is(name));
    let amounts = page.assignments(own, |part, interpretation| match (interpretation.called(), name_of(part)) {
        _ if !interpretation.has_amount() => 0.0,
        _ if interpretation.phrase.is_unitless => UNSPECIFIC,
        (Some(said), Some(borne)) if !said.is(borne) => 0.0,
        (Some(said), None) if is_borne(said) => CLAIMED_ELSEWHERE,
        _ => 1.0,
    });
    let alternating = |part| own(part).filter(|convention| convention.alternates).map(|_| LabelConvention::FREQUENCY);
    // Beside a force, `f = 10` is that force.
    let is_frequency = |part: usize, interpretation: &Interpretation| {
        interpretation.phrase.value.is_some()
            && (interpretation.phrase.has_unit || !is_force_name(symbols[part], interpretation))
    };
    let frequencies =
        page.assignments(alternating, |part, interpretation| f64::from(is_frequency(part, interpretation)));

    let written = |part: usize| {
        let mut written = Written::default();
        let beside = amounts[part].filter(|assignment| assignment.chance > MIN_SUGGESTION_PROBABILITY);
        let beside = beside.map(|it| it.given(if may_be_dimension(it.line, symbols[part]) { TOSS_UP } else { 1.0 }));
        let elsewhere = match name_of(part).zip(names[part]) {
            Some((name, assignment)) => {
                (written.name, written.labels) = (Some(name.text.into()), vec![assignment.label()]);
                page.definition(part, name)
                    .map(|it| it.given(assignment.chance * assignment.interpretation.name_probability))
            }
            None => page.unclaimed_definition(part, &names, &amounts),
        };
        let amount = [elsewhere, beside].into_iter().flatten().max_by_key(Assignment::is_sure);
        if let Some(assignment) = amount {
            page.take_amount(part, assignment, is_borne, &mut written);
        }
        // In `F_0 sin ωt` with `F_0 = 10 N`, the waveform is on the line of the name.
        let labels = [amount, names[part].filter(|assignment| assignment.chance > 0.5), elsewhere];
        let waveform_assignment =
            labels.into_iter().flatten().find(|assignment| assignment.interpretation.phrase.waveform.is_some());
        if let Some(assignment) = waveform_assignment {
            assignment.take_waveform(&mut written);
        }
        if written.frequency.is_none() && alternating(part).is_some() {
            let defined = page.find_frequency_definition(part, waveform_assignment);
            let beside = frequencies[part].filter(|assignment| assignment.chance > MIN_SUGGESTION_PROBABILITY);
            if let Some(assignment) = [defined, beside].into_iter().flatten().max_by_key(Assignment::is_sure) {
                assignment.take_frequency(&mut written);
            }
        }
        written
    };
    let mut written: Vec<Written> = (0..symbols.len()).map(written).collect();
    report_unparsed_labels(lines, symbols, &mut written);
    written
}

fn is_force_name(symbol: &Symbol, interpretation: &Interpretation) -> bool {
    symbol.kind == Kind::Force && interpretation.phrase.name.as_ref().is_some_and(|name| name.starts_with('f'))
}

impl<'a> Page<'a> {
    fn new(lines: &'a [Line], symbols: &'a [&'a Symbol]) -> Self {
        let mut interpretations: Vec<(LabelConvention, Vec<Option<Interpretation>>)> = Vec::new();
        let own = symbols.iter().filter_map(|symbol| LabelConvention::of(symbol.kind));
        for convention in own
            .flat_map(|convention| [Some(convention), convention.alternates.then_some(LabelConvention::FREQUENCY)])
            .flatten()
        {
            if interpretations.iter().all(|known| known.0 != convention) {
                interpretations.push((
                    convention,
                    lines.iter().map(|line| Interpretation::of(&line.spellings, &convention)).collect(),
                ));
            }
        }
        Self { lines, symbols, interpretations }
    }

    /// The lines that mean something under a convention, by their numbers.
    fn interpretations(&self, convention: Option<LabelConvention>) -> impl Iterator<Item = (usize, &Interpretation)> {
        let all =
            self.interpretations.iter().filter(move |known| Some(known.0) == convention).flat_map(|known| &known.1);
        all.enumerate().filter_map(|(index, interpretation)| Some((index, interpretation.as_ref()?)))
    }

    /// Shares out the lines to which `weight` gives any, and returns the likeliest for each part.
    fn assignments(
        &self,
        convention: impl Fn(usize) -> Option<LabelConvention>,
        weight: impl Fn(usize, &Interpretation) -> f64,
    ) -> Vec<Option<Assignment<'_>>> {
        let (mut pairings, mut interpretations) = (Vec::new(), Vec::new());
        for (part, symbol) in self.symbols.iter().enumerate() {
            for (label, interpretation) in self.interpretations(convention(part)) {
                let odds = interpretation.fit * place::odds(&self.lines[label], symbol);
                let odds = if odds < MIN_ODDS { 0.0 } else { odds * weight(part, interpretation) };
                if odds >= MIN_ODDS {
                    pairings.push(Pairing { label, part, odds });
                    interpretations.push(interpretation);
                }
            }
        }
        let mut assignments: Vec<Option<Assignment>> = vec![None; self.symbols.len()];
        for ((pairing, interpretation), chance) in pairings.iter().zip(interpretations).zip(chances(&pairings)) {
            if assignments[pairing.part].is_none_or(|best| best.chance < chance) {
                assignments[pairing.part] =
                    Some(Assignment { line: &self.lines[pairing.label], interpretation, chance });
            }
        }
        assignments
    }

    /// Every line that gives a name a value that suits a part, the nearest first.
    fn definitions(&self, part: usize, convention: Option<LabelConvention>) -> Vec<Assignment<'_>> {
        let interpretations = self.interpretations(convention);
        let assignments = interpretations.map(|(label, interpretation)| Assignment {
            line: &self.lines[label],
            interpretation,
            chance: interpretation.name_probability,
        });
        let mut assignments: Vec<_> =
            assignments.filter(|it| it.name().is_some() && it.interpretation.phrase.value.is_some()).collect();
        assignments.sort_rising(|it| self.gap(it, part));
        assignments
    }

    fn gap(&self, assignment: &Assignment, part: usize) -> f64 {
        gap(assignment.line.bounds, self.symbols[part])
    }

    fn definition(&self, part: usize, name: Called) -> Option<Assignment<'_>> {
        let all = self.definitions(part, LabelConvention::of(self.symbols[part].kind));
        self.select_nearest(part, all.into_iter().filter(|it| it.name().is_some_and(|it| it.is(name))))
    }

    /// `ω = 3` or `f = 50 Hz`, anywhere on the page, applies to AC sources and to sinusoidal forces.
    fn find_frequency_definition(
        &self,
        part: usize,
        waveform_assignment: Option<Assignment>,
    ) -> Option<Assignment<'_>> {
        let (symbol, waveform) =
            (self.symbols[part], waveform_assignment.and_then(|it| it.interpretation.phrase.waveform.as_ref()));
        if waveform.map_or(symbol.kind == Kind::Force, |it| it.frequency.is_some() || it.is_frequency_doubtful) {
            return None;
        }
        let own_name = waveform.and_then(|it| it.frequency_name.as_deref());
        let mut all = self.definitions(part, Some(LabelConvention::FREQUENCY));
        all.retain(|it| it.interpretation.phrase.has_unit || !is_force_name(symbol, it.interpretation));
        all.retain(|it| it.name().is_some_and(|name| ["ω", "f"].contains(&name.text) || own_name == Some(name.text)));
        self.select_nearest(part, all.into_iter())
    }

    /// The first of `all`, which is sorted by distance. It is doubtful if another value is about as near.
    fn select_nearest<'c>(&self, part: usize, mut all: impl Iterator<Item = Assignment<'c>>) -> Option<Assignment<'c>> {
        let nearest = all.next()?;
        let is_contested = all.any(|other| {
            other.interpretation.phrase.value != nearest.interpretation.phrase.value
                && self.gap(&other, part) < MUCH_FURTHER * self.gap(&nearest, part)
        });
        Some(nearest.given(if is_contested { TOSS_UP } else { 1.0 }))
    }

    /// `m = 2 kg` needs no `m` on the only mass. Among several unnamed ones it is a suggestion.
    fn unclaimed_definition(
        &self,
        part: usize,
        names: &[Option<Assignment>],
        amounts: &[Option<Assignment>],
    ) -> Option<Assignment<'_>> {
        let convention = LabelConvention::of(self.symbols[part].kind)?;
        let held = || names.iter().chain(amounts).flatten().filter(|assignment| assignment.chance > 0.5);
        let is_usual = |name: Called| name.text.chars().eq(convention.letters.chars().take(1)) || name.text == "M";
        let is_taken = |name: Called| {
            let is_multiplied =
                |it: &Assignment| it.interpretation.phrase.multiple.as_ref().is_some_and(|it| it.1 == name.text);
            held().any(|it| it.name().is_some_and(|it| it.is(name)) || is_multiplied(it))
        };
        let mut free = self.definitions(part, Some(convention));
        free.retain(|assignment| assignment.name().is_some_and(|name| is_usual(name) && !is_taken(name)));
        let peers = self.symbols.iter().filter(|symbol| LabelConvention::of(symbol.kind) == Some(convention)).count();
        free.first().map(|assignment| assignment.given(if free.len() == 1 && peers == 1 { 1.0 } else { TOSS_UP }))
    }

    fn take_amount(
        &self,
        part: usize,
        assignment: Assignment,
        is_borne: impl Fn(Called) -> bool,
        written: &mut Written,
    ) {
        let Interpretation { phrase, value_probability, .. } = assignment.interpretation;
        let (mut value, mut is_sure) = (phrase.value, assignment.is_sure());
        if let Some((factor, name)) = &phrase.multiple {
            let name = Called::exactly(name);
            match self.definition(part, name) {
                Some(unit) => {
                    (value, is_sure) =
                        (unit.interpretation.phrase.value.map(|it| it * factor), is_sure && unit.is_sure());
                }
                // Beside a resistor called R, 2R is not two ohms.
                None if is_borne(name) => is_sure = false,
                None => {}
            }
        }
        if assignment.chance >= MIN_ASSIGNMENT_PROBABILITY {
            written.name = written.name.take().or(assignment.name().map(|name| name.text.into()));
        }
        if is_sure {
            written.value = value;
        }
        if value.is_some() && *value_probability >= MIN_SUGGESTION_PROBABILITY {
            written.labels.push(TextLabel {
                value: written.value,
                suggestion: value.filter(|_| !is_sure),
                unit: LabelConvention::of(self.symbols[part].kind)
                    .and_then(|convention| Some(convention.measure?.symbol().into())),
                ..assignment.label()
            });
        }
    }
}
