//! Generates what the models learn from, through the product's own ink code.

mod arrow;
mod block_diagram;
mod circuit;
mod clutter;
mod dice;
mod embedding;
mod figures;
mod ground;
mod labels;
mod linkage;
mod medium;
mod multibody;
mod network;
mod one_shot;
mod out_of_scope;
mod part_style;
mod partial_labels;
mod photographed;
mod render;
mod sample;
mod scene;
mod shape;
mod sources;
mod strokes;
mod torsional;
mod vibration;
mod writer;
mod yardstick;

use std::fs;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use chalkwork::onnx::{Features, Model};
use clap::{Args, Parser};

use sample::Sample;
use sources::{Outcome, Sources};

/// Serves the training scripts. Examples go to standard output: for each, its ink and then its answer, as bytes.
#[derive(Parser)]
enum Command {
    /// Generated mass-spring systems and linkages.
    Mechanical(Stream),
    /// Generated circuits, about a quarter of them with active parts.
    Electrical(Stream),
    /// Generated multibody and torsional systems, block diagrams and out-of-scope figures.
    Other(Stream),
    /// Pieces of real circuits.
    Circuits(Stream),
    /// Pieces of real pages that hold no element.
    Negatives(Stream),
    /// Crops of real figures of which only the category is known.
    Figures(Stream),
    /// Prints the names of the classes, and the classes that each label byte allows, as JSON.
    Classes,
    /// Strips of labels for the reader.
    Labels(Stream),
    /// The pen strokes of generated diagrams, as a JSON object a line, to try gestures on.
    Strokes(Stream),
    /// Diagrams of made-up symbols, for the backbone of taught domains.
    Networks(Stream),
    /// The network of Fu and Kara, as a yardstick for taught domains.
    #[command(subcommand)]
    Yardstick(yardstick::Command),
    /// Drawings for the shape embedding: the number of classes, then a class (both u32) and a raster for each.
    Shapes(embedding::Options),
    /// Scores the shape library on the unpacked one-shot runs of Omniglot.
    OneShot { runs: PathBuf },
    /// Scores a reader on the labels of `circuit-boxes` that it did not learn from.
    ScoreReader {
        model: PathBuf,
        /// The folder of training data.
        #[arg(long)]
        data: PathBuf,
    },
    /// Runs a model as the product does, from 32-bit floats on standard input to its first output on standard output.
    Run {
        model: PathBuf,
        /// Batch, channels, height and width.
        #[arg(num_args = 4, required = true)]
        shape: Vec<usize>,
    },
}

#[derive(Args)]
struct Stream {
    /// The folder of training data.
    #[arg(long)]
    data: PathBuf,
    #[arg(long)]
    seed: u64,
    /// Without it, examples come until the reader stops.
    #[arg(long)]
    count: Option<usize>,
    /// Font files for printed figures.
    #[arg(required = true)]
    fonts: Vec<PathBuf>,
}

fn main() -> Outcome<()> {
    match Command::parse() {
        Command::Mechanical(stream) => write(&stream, sample::mechanical),
        Command::Electrical(stream) => write(&stream, sample::electrical),
        Command::Other(stream) => write(&stream, sample::other),
        Command::Circuits(stream) => write(&stream, photographed::sample),
        Command::Negatives(stream) => write(&stream, sample::negative),
        Command::Figures(stream) => write(&stream, figures::sample),
        Command::Classes => partial_labels::print_table(),
        Command::Labels(stream) => labels::write(&stream),
        Command::Strokes(stream) => strokes::write(&stream),
        Command::Networks(stream) => write(&stream, network::sample),
        Command::Yardstick(command) => yardstick::run(&command),
        Command::Shapes(options) => embedding::write(&options),
        Command::OneShot { runs } => one_shot::score(&runs),
        Command::ScoreReader { model, data } => labels::score(&model, &data),
        Command::Run { model, shape } => run(&Model::from_onnx(&fs::read(model)?)?, shape[..].try_into()?),
    }
}

fn run(model: &Model, [_, channels, height, width]: [usize; 4]) -> Outcome<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let input: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    let output = model.run(Features::from_planes([height, width, channels], &input))?[0].planes();
    let output: Vec<u8> = output.iter().flat_map(|value| value.to_ne_bytes()).collect();
    Ok(io::stdout().write_all(&output)?)
}

fn write(stream: &Stream, make: fn(&Sources) -> Sample) -> Outcome<()> {
    let sources = Sources::load(&stream.data, &stream.fonts)?;
    fastrand::seed(stream.seed);
    let mut out = io::stdout().lock();
    for _ in 0..stream.count.unwrap_or(usize::MAX) {
        let Sample { ink, answer } = make(&sources);
        out.write_all(&ink)?;
        out.write_all(&answer)?;
    }
    Ok(())
}
