//! Scores a reader on the photographed labels that are held out of training.

use std::fs;
use std::path::Path;

use chalkwork::text::Reader;
use chalkwork::text::strip::{INK_HEIGHT, folded};

use super::{picture, real};
use crate::sources::Outcome;

/// Prints each misreading, and then how many labels are spelled right, spaces and subscripts aside.
pub fn score(model: &Path, data: &Path) -> Outcome<()> {
    let reader = Reader::from_onnx(&fs::read(model)?)?;
    let plain = |text: &str| text.replace([' ', '_'], "").chars().map(folded).collect::<String>();
    let (mut right, mut all) = (0, 0);
    for (scan, words) in real::circuits(data, true)? {
        let pictures: Vec<_> = words.iter().map(|word| picture(&scan, word.bounds(), INK_HEIGHT)).collect();
        for (word, spellings) in words.iter().zip(reader.spell(&pictures)?) {
            all += 1;
            match spellings.first() {
                Some(best) if plain(&best.text) == plain(&word.text) => right += 1,
                Some(best) => println!("{} as {} ({:.2})", word.text, best.text, best.chance),
                None => println!("{} as nothing", word.text),
            }
        }
    }
    println!("{right} of {all} held-out labels spelled right");
    Ok(())
}
