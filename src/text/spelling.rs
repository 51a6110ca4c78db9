//! From the reader's chances at each step to the likeliest texts, by a CTC prefix search.

use std::ops::Range;

use super::strip::ALPHABET;
use crate::sorting::SortByNumber;

/// This many texts are kept after each step.
const BEAM: usize = 24;
/// A letter or a text less likely than this is not followed.
const NEGLIGIBLE: f32 = 2e-4;

/// A text that a line may say.
#[derive(Debug, Clone, PartialEq)]
pub struct Spelling {
    /// In the reader's alphabet.
    pub text: String,
    /// From 0 to 1.
    pub chance: f64,
}

/// What the reader holds possible at each step along a line, the likeliest first. `None` is "nothing new".
#[derive(Debug, Default)]
pub struct Lattice(Vec<Vec<(Option<char>, f32)>>);

/// A text so far, with the chances that it ends in a pause and that its last letter is still going on.
struct Prefix {
    text: String,
    paused: f32,
    held: f32,
}

impl Lattice {
    /// From the logits of one step after another. A model may know only the first `class_count` classes.
    pub fn new(logits: &[f32], class_count: usize) -> Self {
        let classes = || std::iter::once(None).chain(ALPHABET.chars().map(Some));
        let at = |step: &[f32]| {
            let best = step.iter().copied().fold(f32::MIN, f32::max);
            let likely = classes().zip(step).filter(|&(_, logit)| logit - best > NEGLIGIBLE.ln());
            let mut chances: Vec<_> = likely.map(|(class, logit)| (class, (logit - best).exp())).collect();
            let total: f32 = chances.iter().map(|chance| chance.1).sum();
            chances.iter_mut().for_each(|chance| chance.1 /= total);
            chances.sort_falling(|it| f64::from(it.1));
            chances
        };
        Self(logits.chunks_exact(class_count.max(1)).map(at).collect())
    }

    /// The number of steps.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The letters of the likeliest path, each with the step at which it starts.
    pub fn best_path(&self) -> Vec<(usize, char)> {
        let best = |step: usize| self.0[step].first().and_then(|chance| chance.0);
        let starts = (0..self.len()).filter(|&step| step == 0 || best(step) != best(step - 1));
        starts.filter_map(|step| Some((step, best(step)?))).collect()
    }

    /// What some of the steps may say, the likeliest first.
    pub fn spellings(&self, steps: Range<usize>) -> Vec<Spelling> {
        let mut beam = vec![Prefix { text: String::new(), paused: 1.0, held: 0.0 }];
        for chances in &self.0[steps] {
            let mut next: Vec<Prefix> = Vec::new();
            for Prefix { text, paused, held } in &beam {
                for &(letter, chance) in chances.iter().take_while(|it| it.1 * (paused + held) > NEGLIGIBLE / 4.0) {
                    match letter {
                        None => add(&mut next, text.clone(), (paused + held) * chance, 0.0),
                        Some(letter) if text.ends_with(letter) => {
                            add(&mut next, text.clone(), 0.0, held * chance);
                            add(&mut next, format!("{text}{letter}"), 0.0, paused * chance);
                        }
                        Some(letter) => add(&mut next, format!("{text}{letter}"), 0.0, (paused + held) * chance),
                    }
                }
            }
            next.sort_falling(|it| f64::from(it.paused + it.held));
            next.truncate(BEAM);
            beam = next;
        }
        pooled(beam.into_iter().map(|it| Spelling { text: it.text, chance: (it.paused + it.held).into() }))
    }
}

fn add(prefixes: &mut Vec<Prefix>, text: String, paused: f32, held: f32) {
    match prefixes.iter_mut().find(|prefix| prefix.text == text) {
        Some(prefix) => (prefix.paused, prefix.held) = (prefix.paused + paused, prefix.held + held),
        None => prefixes.push(Prefix { text, paused, held }),
    }
}

/// Adds up spellings that differ only in their spaces, and sorts them.
pub fn pooled(spellings: impl IntoIterator<Item = Spelling>) -> Vec<Spelling> {
    fn letters(spelling: &Spelling) -> impl Iterator<Item = u8> {
        spelling.text.bytes().filter(|&byte| byte != b' ')
    }
    let mut pool: Vec<Spelling> = Vec::new();
    for spelling in spellings {
        match pool.iter().position(|other| letters(other).eq(letters(&spelling))) {
            Some(index) => pool[index].chance += spelling.chance,
            None => pool.push(spelling),
        }
    }
    pool.sort_falling(|it| it.chance);
    pool
}
