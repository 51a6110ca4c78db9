//! Photographed lines whose text is known.

use std::path::Path;

use chalkwork::ink::{Frame, Scan};
use chalkwork::text::strip::{ALPHABET, folded, stretch};
use image::GrayImage;
use kurbo::Rect;
use serde::Deserialize;

use crate::sources::{Outcome, Sources, rows};

/// Lines are kept this many pixels high.
const HEIGHT: f64 = 28.0;
/// Model-labelled lines of `circuit-boxes`, in the form of `pages/words.jsonl`.
const CIRCUIT_LABELS: &str = "train/circuit-labels.jsonl";

pub struct Line {
    pub ink: GrayImage,
    pub text: String,
}

#[derive(Deserialize)]
struct Page {
    file: String,
    /// Whether it is kept from training, to score the reader on.
    #[serde(default)]
    held_out: bool,
    words: Vec<Word>,
}

#[derive(Deserialize)]
pub struct Word {
    pub text: String,
    #[serde(rename = "box")]
    edges: [f64; 4],
}

impl Word {
    pub fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = self.edges;
        Rect::new(left, top, right, bottom)
    }
}

/// Short words from the process diagrams.
pub fn words(data: &Path, sources: &Sources) -> Outcome<Vec<Line>> {
    let pages = rows::<Page>(&data.join("pages/words.jsonl"))?;
    let lines = pages.iter().zip(&sources.pages).flat_map(|(page, scan)| page.words.iter().map(|word| cut(scan, word)));
    let is_plain = |line: &Line| {
        let (count, aspect) = (line.text.chars().count() as f64, f64::from(line.ink.width()) / HEIGHT);
        // A box that is narrow for its text holds a word on its side.
        count <= 8.0 && aspect > 0.3 * count && line.text.chars().all(|letter| ALPHABET.contains(folded(letter)))
    };
    Ok(lines.filter(is_plain).collect())
}

/// Names and values from photographed circuits.
pub fn labels(data: &Path) -> Outcome<Vec<Line>> {
    let pages = circuits(data, false)?;
    Ok(pages.iter().flat_map(|(scan, words)| words.iter().map(|word| cut(scan, word))).collect())
}

/// The photographed circuits that are trained on, or those that are held out, each with its labels.
pub fn circuits(data: &Path, held_out: bool) -> Outcome<Vec<(Scan, Vec<Word>)>> {
    let pages = rows::<Page>(Path::new(CIRCUIT_LABELS))?.into_iter().filter(|page| page.held_out == held_out);
    let scan = |file| Outcome::Ok(Scan::new(&image::open(data.join("circuit-boxes").join(file))?.into_rgba8()));
    pages.map(|page| Ok((scan(page.file)?, page.words))).collect()
}

fn cut(scan: &Scan, word: &Word) -> Line {
    let area = word.bounds();
    let scale = HEIGHT / area.height().max(1.0);
    let frame = Frame::around(area.center(), scale, (area.width() * scale).ceil().max(1.0) as u32, HEIGHT as u32);
    let mut ink = scan.view(&frame);
    // The paper's own tone would show as a patch on the sheet that the line is stamped on.
    let mut levels = ink.to_vec();
    let paper = *levels.select_nth_unstable(ink.len() * 2 / 5).1;
    stretch(&mut ink, paper.min(128));
    Line { ink, text: word.text.clone() }
}
