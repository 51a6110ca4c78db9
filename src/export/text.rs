//! Users' labels and our numbers, as text that is safe in each format.

use std::collections::HashSet;
use std::ops::RangeInclusive;

/// Room for a suffix within MATLAB's limit of 63 characters.
const MAX_IDENTIFIER: usize = 40;
/// A label or title in a comment is cut to this many characters.
const MAX_COMMENT: usize = 100;
const GREEK: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "sigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];
/// Accented Latin letters in lower case, by their spelling in ASCII.
#[rustfmt::skip]
const LATIN: [(&str, &str); 23] = [
    ("a", "àáâãäåāăą"), ("ae", "æ"), ("c", "çćĉċč"), ("d", "ðďđ"), ("e", "èéêëēĕėęě"), ("g", "ĝğġģ"), ("h", "ĥħ"), ("i", "ìíîïĩīĭįı"),
    ("j", "ĵ"), ("k", "ķ"), ("l", "ĺļľŀł"), ("n", "ñńņň"), ("o", "òóôõöøōŏő"), ("oe", "œ"), ("r", "ŕŗř"), ("s", "śŝşšș"), ("ss", "ß"),
    ("t", "ţťŧț"), ("th", "þ"), ("u", "ùúûüũūŭůűų"), ("w", "ŵ"), ("y", "ýÿŷ"), ("z", "źżž"),
];
const COMBINING_MARKS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// Twelve significant digits, which drop rounding error, in a form that every format reads.
pub(crate) fn number(value: f64) -> String {
    let rounded = round(value, 12);
    if rounded == 0.0 || (1e-4..1e9).contains(&rounded.abs()) { format!("{rounded}") } else { format!("{rounded:e}") }
}

/// To some significant digits, and never minus zero.
pub(crate) fn round(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value) + 0.0
}

/// One short line with nothing that could end it, hide part of it or turn it around.
pub(crate) fn comment(text: &str) -> String {
    let is_hidden = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars().take(MAX_COMMENT).map(|it| if is_hidden(it) { ' ' } else { it }).collect()
}

/// For an XML element's text or attribute.
pub(crate) fn xml(text: &str) -> String {
    comment(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// ASCII letters, digits and underscores that start with a letter, or `None` if the label has none of them.
pub(crate) fn identifier(label: &str) -> Option<String> {
    let spelled = |it: char| match it {
        _ if it.is_ascii_alphanumeric() => it.to_string(),
        '₀'..='₉' => (it as u32 - '₀' as u32).to_string(),
        'α'..='ω' => GREEK[it as usize - 'α' as usize].into(),
        'Α'..='Ω' => {
            let (first, rest) = GREEK[it as usize - 'Α' as usize].split_at(1);
            first.to_ascii_uppercase() + rest
        }
        'µ' => "mu".into(),
        _ if COMBINING_MARKS.contains(&it) => String::new(),
        _ => transliterate_latin(it).unwrap_or_else(|| " ".into()),
    };
    let spelled: String = label.chars().take(MAX_COMMENT).map(spelled).collect();
    let mut name = spelled.split_whitespace().collect::<Vec<_>>().join("_");
    if name.chars().next()?.is_ascii_digit() {
        name.insert(0, 'n');
    }
    name.truncate(MAX_IDENTIFIER);
    Some(name)
}

fn transliterate_latin(letter: char) -> Option<String> {
    let lower_case = letter.to_lowercase().next()?;
    let (ascii, _) = LATIN.iter().find(|(_, accented)| accented.contains(lower_case))?;
    Some(if letter.is_uppercase() { ascii.to_ascii_uppercase() } else { (*ascii).into() })
}

/// The words of `title` in any script, joined by underscores and with a capital first, or `None` if it has none.
pub(crate) fn format_file_stem(title: &str) -> Option<String> {
    let is_separator = |it: char| !it.is_alphanumeric() && !COMBINING_MARKS.contains(&it);
    let words = title.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let mut letters = words.chars().take(MAX_IDENTIFIER);
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

/// Gives out names that differ from each other and from a language's own.
pub(crate) struct Identifiers(HashSet<String>);

impl Identifiers {
    pub fn avoiding<'a>(reserved: impl IntoIterator<Item = &'a str>) -> Self {
        Self(reserved.into_iter().map(String::from).collect())
    }

    /// The label as an identifier, or `fallback` if it has no usable character.
    pub fn claim(&mut self, label: &str, fallback: &str) -> String {
        self.unique(identifier(label).unwrap_or_else(|| fallback.into()))
    }

    /// A name as it is, with a number if it is taken.
    pub fn unique(&mut self, name: String) -> String {
        let mut candidates = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}_{number}")));
        candidates.find(|candidate| self.0.insert(candidate.clone())).unwrap_or_default()
    }
}

/// Such as `k1 - 0.5*k2`, or `0` for no terms.
pub(crate) fn sum<T: std::fmt::Display>(terms: impl IntoIterator<Item = (f64, T)>) -> String {
    let mut text = String::new();
    for (factor, term) in terms.into_iter().filter(|term| term.0 != 0.0) {
        text += match (text.is_empty(), factor < 0.0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        let size = number(factor.abs());
        text += &if size == "1" { term.to_string() } else { format!("{size}*{term}") };
    }
    if text.is_empty() { "0".into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_become_distinct_identifiers_that_stay_recognizable() {
        let mut names = Identifiers::avoiding(["lambda"]);
        let labels = ["k₁", "k1", "λ", "ΔΩ", "2nd spring", "\"); exit() #", "弹簧", "_x"];
        let expected = ["k1", "k1_2", "lambda_2", "DeltaOmega", "n2nd_spring", "exit", "k", "x"];
        assert_eq!(labels.map(|label| names.claim(label, "k")), expected);
    }

    #[test]
    fn numbers_and_sums_are_short() {
        assert_eq!([0.1 + 0.2, -0.0, 2e-9, 4e12, 1500.0].map(number), ["0.3", "0", "2e-9", "4e12", "1500"]);
        assert_eq!(sum([(-1.0, "a"), (0.0, "b"), (0.5, "c"), (-2.0, "d")]), "-a + 0.5*c - 2*d");
    }
}
