//! `chalkwork convert`.

use std::path::PathBuf;

use chalkwork::board::Board;
use clap::Args;

use crate::{Outcome, export, input};

#[derive(Args)]
pub struct Convert {
    /// InkML or a board file.
    file: PathBuf,
    /// The file to write: its name ends with .chalk or .inkml.
    output: PathBuf,
}

impl Convert {
    pub fn run(&self) -> Outcome {
        let read = input::bytes(&self.file).and_then(|bytes| Board::read(&bytes));
        let board = read.map_err(|error| format!("{}: {error}", self.file.display()))?;
        let text = match self.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("chalk") => board.to_file(),
            Some("inkml") => board.to_inkml(),
            _ => return Err("end the output's name with .chalk or .inkml".into()),
        };
        export::write(&self.output, text.as_bytes(), &self.file)?;
        Ok(true)
    }
}
