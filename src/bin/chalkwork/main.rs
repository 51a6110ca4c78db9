//! The command line. Each subcommand is a file of its own.

mod compare;
mod convert;
mod decode;
mod export;
mod input;
mod pictures;
mod recognize;
mod report;
mod teach;

use std::process::ExitCode;

use clap::Parser;
use serde::de::DeserializeOwned;

/// Turns a hand-drawn engineering diagram into a model that runs.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Finds the symbols in drawings, and the network that they form.
    Recognize(recognize::Recognize),
    /// Writes a diagram as a clean picture, a table of results or a model for another program.
    Export(export::Export),
    /// Says whether drawings are the same network as a reference, and what to change if not.
    Compare(compare::Compare),
    /// Learns a new kind of diagram from a few sketches whose symbols are boxed and named.
    Teach(teach::Teach),
    /// Turns InkML into a board file, or a board's strokes into InkML.
    Convert(convert::Convert),
}

/// Whether a subcommand succeeded, or else an error that it has not yet reported.
type Outcome = Result<bool, Box<dyn std::error::Error>>;

/// Reads an argument that names a variant, spelled as in JSON.
fn by_name<T: DeserializeOwned>(name: &str) -> serde_json::Result<T> {
    serde_json::from_value(name.into())
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Recognize(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Teach(command) => command.run(),
        Command::Convert(command) => command.run(),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("chalkwork: {error}");
            ExitCode::FAILURE
        }
    }
}
