//! Finds where one statement ends and the next begins within a row, as in `m = 2 kg, k = 200`, `R1 10k` or `10k R1`.

use super::interpretation::phrases;
use super::number::split_leading;
use super::waveform::is_waveform_incomplete;

/// The places of the spaces and commas that end a statement.
pub fn breaks(letters: &[char]) -> Vec<usize> {
    let mut breaks: Vec<usize> = Vec::new();
    for index in (0..letters.len()).filter(|&index| [' ', ','].contains(&letters[index])) {
        let before: String = letters[breaks.last().map_or(0, |last| last + 1)..index].iter().collect();
        let after: String = letters[index + 1..].iter().collect();
        let (word, rest) = split_leading(&after, |letter| !" =".contains(letter));
        let is_defined = rest.trim_start().starts_with('=');
        let is_break = match word.chars().next() {
            _ if !is_defined && is_waveform_incomplete(&before) => false,
            Some('0'..='9') if !is_defined => {
                // A number that is cut at a space or a decimal comma would lose digits.
                let is_open =
                    before.trim_end().ends_with(|letter: char| letter.is_ascii_digit() || "+-".contains(letter))
                        || before.ends_with('.');
                // In `100 Ω 2 W`, a lone digit starts a statement, since a unit precedes it and another follows.
                let has_unit_after = rest.trim_start().starts_with(char::is_alphabetic);
                let is_name = letters[index] == ' ' && before.len() > 1 && !before.contains('=');
                phrases(&before).any(|said| {
                    if said.value.is_some() {
                        !is_open && (word.len() > 1 || (said.has_unit && has_unit_after))
                    } else {
                        is_name && said.name.is_some()
                    }
                })
            }
            Some(letter) if is_defined => letter.is_alphabetic() && before.trim().len() > 1,
            Some(_) => is_name_after_value(&before, word),
            None => false,
        };
        if is_break {
            breaks.push(index);
        }
    }
    breaks
}

/// A lone letter may be the value's unit, or the rest of it.
fn is_name_after_value(before: &str, word: &str) -> bool {
    word.chars().count() > 1
        && phrases(word).any(|said| said.name.is_some())
        && phrases(before).any(|said| said.value.is_some() && !said.is_unitless && said.name.is_none())
        && phrases(&format!("{before}{word}")).next().is_none()
}
