//! `chalkwork recognize`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use chalkwork::detect::Detector;
use chalkwork::{Diagram, Recognizer, Result, Sketch};
use clap::Args;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::input::{self, Input, ReadArgs};
use crate::teach::Taught;
use crate::{Outcome, pictures, report};

#[derive(Args)]
pub struct Recognize {
    /// Pictures (PNG, JPEG, WebP, GIF or BMP), InkML, board files or links.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
    /// Write each picture into this folder, with what was found drawn on it.
    #[arg(long, value_name = "FOLDER")]
    annotate: Option<PathBuf>,
    /// Write a picture of each stage into this folder.
    #[arg(long, value_name = "FOLDER")]
    stages: Option<PathBuf>,
    /// Use these weights instead of the shipped detector of mass-spring systems and linkages.
    #[arg(long, value_name = "ONNX")]
    detector: Option<PathBuf>,
    /// Use these weights instead of the shipped detector of circuits.
    #[arg(long, value_name = "ONNX")]
    circuit_detector: Option<PathBuf>,
    #[command(flatten)]
    taught: Taught,
}

impl Recognize {
    /// A file that fails does not stop the others.
    pub fn run(&self) -> Outcome {
        if let Some(domain) = &self.taught.taught {
            return self.taught.recognize(domain, &self.files, self.json);
        }
        let mut recognizer = match &self.detector {
            Some(file) => Detector::from_onnx(&fs::read(file)?)?.into(),
            None => Recognizer::new()?,
        };
        if let Some(file) = &self.circuit_detector {
            recognizer = recognizer.with_circuit_detector(Detector::from_onnx(&fs::read(file)?)?);
        }
        for folder in self.annotate.iter().chain(&self.stages) {
            fs::create_dir_all(folder)?;
        }
        let progress =
            if self.files.len() > 1 { ProgressBar::new(self.files.len() as u64) } else { ProgressBar::hidden() };
        let files: Vec<_> = self.files.iter().zip(pictures::names(&self.files)).collect();
        let mut all_read = true;
        // Batches keep every core busy, and the results still come in order and as they are ready.
        for batch in files.chunks(8 * thread::available_parallelism()?.get()) {
            let results: Vec<_> = (batch.par_iter())
                .map(|(file, name)| (file, self.recognize(&recognizer, file, name)))
                .inspect(|_| progress.inc(1))
                .collect();
            for (file, result) in results {
                if let Err(error) = &result {
                    all_read = false;
                    progress.suspend(|| eprintln!("{}: {error}", file.display()));
                }
                let text = if self.json { report::json(file, &result) } else { report::text(file, &result) };
                progress.suspend(|| write!(io::stdout(), "{text}"))?;
            }
        }
        progress.finish_and_clear();
        Ok(all_read)
    }

    fn recognize(&self, recognizer: &Recognizer, file: &Path, name: &str) -> Result<Diagram> {
        let (sketch, options) = match input::open(file, self.read)? {
            Input::Drawing(sketch, options) => (sketch, options),
            Input::Diagram(diagram) => return Ok(*diagram),
        };
        let reading = recognizer.read(&sketch, &options)?;
        if let Some(folder) = &self.stages {
            pictures::write_stages(&reading.looks, folder, name)?;
        }
        let diagram = reading.into_diagram();
        if let Sketch::Image(image) = &sketch {
            for folder in self.annotate.iter().chain(&self.stages) {
                pictures::write_annotated(image, &diagram, folder, name)?;
            }
        }
        Ok(diagram)
    }
}
