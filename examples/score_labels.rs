//! Counts the written values that are read right, left unset and read wrong, and those that are invented.
//!
//!     cargo run --release --example score_labels -- FOLDER...
//!
//! Each folder holds pictures and a `cases.jsonl`, whose rows have a `file` and its network as `truth`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use chalkwork::detect::Detector;
use chalkwork::text::Reader;
use chalkwork::{Diagram, Kind, Options, Recognizer, Sketch};
use clap::Parser;
use serde::Deserialize;

#[derive(Parser)]
struct Arguments {
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Other weights for the reader.
    #[arg(long)]
    reader: Option<PathBuf>,
    /// Other weights for the detector.
    #[arg(long)]
    detector: Option<PathBuf>,
    /// Prints every line that was read.
    #[arg(long)]
    lines: bool,
}

#[derive(Deserialize)]
struct Case {
    file: String,
    truth: Parts,
}

#[derive(Deserialize)]
struct Parts {
    nodes: Vec<Part>,
    elements: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    #[serde(default)]
    id: String,
    kind: Kind,
    #[serde(default)]
    nodes: Vec<String>,
    value: Option<f64>,
}

impl Parts {
    /// The elements, and each mass as an element on its own node.
    fn valued(self) -> Vec<Part> {
        let bodies = self.nodes.into_iter().filter(|node| matches!(node.kind, Kind::Mass | Kind::Pivot | Kind::Slider));
        self.elements.into_iter().chain(bodies.map(|body| Part { nodes: vec![body.id.clone()], ..body })).collect()
    }
}

/// For each true part, the index of the found one that stands for it.
type Pairs = Vec<Option<usize>>;

fn agree(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).is_some_and(|(a, b)| (a - b).abs() <= 1e-3 * a.abs())
}

/// Every way to pair all parts that keeps their connections.
fn isomorphisms(truth: &[Part], found: &[Part], pairs: Pairs, nodes: &[(&String, &String)]) -> Vec<Pairs> {
    let Some(part) = truth.get(pairs.len()) else { return vec![pairs] };
    let mut all = Vec::new();
    for (index, other) in found.iter().enumerate().filter(|it| it.1.kind == part.kind && !pairs.contains(&Some(it.0))) {
        for turn in 0..other.nodes.len() {
            let ends: Vec<_> = part.nodes.iter().zip(other.nodes.iter().cycle().skip(turn)).collect();
            if ends.iter().all(|new| nodes.iter().all(|old| (old.0 == new.0) == (old.1 == new.1))) {
                all.extend(isomorphisms(truth, found, [&pairs[..], &[Some(index)]].concat(), &[nodes, &ends].concat()));
            }
        }
    }
    all
}

/// Where the network itself is misread, parts can only be paired by kind: equal values first, then any values.
fn by_kind(truth: &[Part], found: &[Part]) -> Pairs {
    let mut pairs = vec![None; truth.len()];
    let tests: [fn(&Part, &Part) -> bool; 2] = [|a, b| agree(a.value, b.value), |a, b| a.value.and(b.value).is_some()];
    for test in tests {
        for (index, part) in truth.iter().enumerate() {
            let suits = |other: &usize| found[*other].kind == part.kind && test(part, &found[*other]);
            pairs[index] = pairs[index].or((0..found.len()).filter(suits).find(|&it| !pairs.contains(&Some(it))));
        }
    }
    pairs
}

/// What became of each value, with a note for those that were not read right.
fn outcomes(truth: &[Part], found: &[Part], diagram: &Diagram) -> Vec<(&'static str, String)> {
    let value = |pair: &Option<usize>| found[(*pair)?].value;
    let right = |pairs: &Pairs| truth.iter().zip(pairs).filter(|(part, pair)| agree(part.value, value(pair))).count();
    let whole = if truth.len() == found.len() { isomorphisms(truth, found, Vec::new(), &[]) } else { Vec::new() };
    let pairs = whole.into_iter().max_by_key(right).unwrap_or_else(|| by_kind(truth, found));
    let written = truth.iter().zip(&pairs).filter_map(|(part, pair)| {
        let outcome = match (part.value, value(pair)) {
            (None, None) => return None,
            (None, Some(_)) => "invented",
            (wanted, None) if diagram.labels.iter().any(|it| agree(wanted, it.suggestion)) => "unset, but suggested",
            (_, None) => "unset",
            (wanted, read) if agree(wanted, read) => "right",
            _ => "wrong",
        };
        Some((outcome, format!("{:?} {:?} as {:?}", part.kind, part.value, value(pair))))
    });
    let unpaired =
        found.iter().enumerate().filter(|(index, part)| part.value.is_some() && !pairs.contains(&Some(*index)));
    written.chain(unpaired.map(|(_, part)| ("invented", format!("{} {:?}", part.id, part.value)))).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut recognizer = match &arguments.detector {
        Some(file) => Detector::from_onnx(&fs::read(file)?)?.into(),
        None => Recognizer::new()?,
    };
    if let Some(file) = &arguments.reader {
        recognizer = recognizer.with_reader(Reader::from_onnx(&fs::read(file)?)?);
    }
    for folder in &arguments.folders {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for row in fs::read_to_string(folder.join("cases.jsonl"))?.lines() {
            let Case { file, truth } = serde_json::from_str(row)?;
            let reading =
                recognizer.read(&Sketch::Image(image::open(folder.join(&file))?.into_rgba8()), &Options::default())?;
            for line in reading.lines.iter().filter(|_| arguments.lines) {
                let spellings: Vec<_> =
                    line.spellings.iter().take(3).map(|it| (&it.text, (100.0 * it.chance) as u8)).collect();
                println!("{file}: line {:.0} {spellings:?}", line.bounds);
            }
            let diagram = reading.into_diagram();
            let found: Parts = serde_json::from_value(serde_json::to_value(&diagram.network)?)?;
            for (outcome, note) in outcomes(&truth.valued(), &found.valued(), &diagram) {
                *counts.entry(outcome).or_default() += 1;
                if outcome != "right" {
                    println!("{file}: {outcome}: {note}");
                }
            }
        }
        println!("{}: {counts:?}", folder.display());
    }
    Ok(())
}
