//! Scores the shape library on Omniglot's 20-way one-shot runs, from their images.

use std::fs;
use std::path::Path;

use chalkwork::Sketch;
use chalkwork::shapes::{Library, LibraryOptions, Method};

use crate::sources::Outcome;

const RUNS: usize = 20;

pub fn score(folder: &Path) -> Outcome<()> {
    let sketch = |file: &str| -> Outcome<Sketch> { Ok(Sketch::Image(image::open(folder.join(file))?.into_rgba8())) };
    for method in [Method::Combined, Method::Embedding, Method::Structure] {
        let (mut right, mut asked) = (0, 0);
        for run in 1..=RUNS {
            let answers = fs::read_to_string(folder.join(format!("run{run:02}/class_labels.txt")))?;
            let pairs: Vec<_> = answers.lines().filter_map(|line| line.split_once(' ')).collect();
            let mut library = Library::new(LibraryOptions { method, ..LibraryOptions::default() })?;
            for (_, example) in &pairs {
                library.teach(example, &sketch(example)?)?;
            }
            for (query, example) in pairs {
                right += u32::from(library.classify(&sketch(query)?)?.ranked[0].label == example);
                asked += 1;
            }
        }
        println!("{method:?}: {right} of {asked} right");
    }
    Ok(())
}
