//! `chalkwork export`.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use chalkwork::Domain;
use chalkwork::export::{ExportOptions, Format, export};
use clap::Args;
use serde_json::{Map, Value};

use crate::input::{self, ReadArgs};
use crate::{Outcome, by_name};

#[derive(Args)]
pub struct Export {
    /// A picture, InkML, a board file or link, or a diagram as `recognize --json` prints it.
    file: PathBuf,
    /// The file to write, whose extension names the format. Without it, standard output.
    #[arg(short, long, value_name = "FILE", required_unless_present = "format")]
    output: Option<PathBuf>,
    /// svg, png, csv, python, matlab, modelica, mujoco or spice.
    #[arg(short, long, value_parser = by_name::<Format>)]
    format: Option<Format>,
    #[command(flatten)]
    read: ReadArgs,
    /// Which of several diagrams, counted from the main one.
    #[arg(long, value_name = "NUMBER", default_value = "1")]
    diagram: NonZeroUsize,
    /// Settings of the simulation, on top of a board's own, such as '{"values": {"k1": 200}}'.
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Map<_, _>>(text))]
    settings: Option<Map<String, Value>>,
    /// How long to simulate.
    #[arg(long, value_name = "SECONDS")]
    duration: Option<f64>,
    /// At how many times to give results.
    #[arg(long, value_name = "COUNT")]
    samples: Option<usize>,
}

impl Export {
    pub fn run(&self) -> Outcome {
        let is_link = input::get_link(&self.file).is_some();
        let name = if is_link { "the link".into() } else { self.file.display().to_string() };
        let (title, models) = input::find_models(&self.file, self.read).map_err(|error| format!("{name}: {error}"))?;
        let count = models.len();
        let Some(mut model) = models.into_iter().nth(self.diagram.get() - 1) else {
            return Err(format!("{name}: there is no diagram {}; {count} were found", self.diagram).into());
        };
        if count > 1 {
            eprintln!("{name}: this is diagram {} of {count}; --diagram picks another", self.diagram);
        }
        for problem in model.diagram.problems.iter().filter(|problem| !problem.blocking) {
            eprintln!("{name}: {}", problem.message);
        }
        if let Some(changes) = &self.settings {
            model.merge_settings(changes)?;
        }
        let (diagram, settings) = (model.diagram, model.settings);
        // Modelica looks for a model in the file of its name.
        let stem = |file: &Path| Some(file.file_stem()?.to_string_lossy().into_owned());
        let title = self.output.as_deref().and_then(stem).or(title).or_else(|| stem(&self.file).filter(|_| !is_link));
        let options = ExportOptions { settings, duration: self.duration, samples: self.samples, title };
        let bytes = export(&diagram, self.format(diagram.domain)?, &options)?.bytes;
        match &self.output {
            Some(output) => write(output, &bytes, &self.file)?,
            None => io::stdout().write_all(&bytes)?,
        }
        Ok(true)
    }

    fn format(&self, domain: Domain) -> Result<Format, String> {
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let named = domain.formats().find(|it| extension.eq_ignore_ascii_case(it.extension)).map(|it| it.format);
        self.format.or(named).ok_or_else(|| {
            let extensions: Vec<_> = domain.formats().map(|it| it.extension).collect();
            format!("give --format, or end the output's name with .{}", extensions.join(", ."))
        })
    }
}

/// Writes a file, but never over the one that it was made from.
pub fn write(output: &Path, bytes: &[u8], source: &Path) -> Result<(), String> {
    if fs::canonicalize(output).is_ok_and(|output| fs::canonicalize(source).is_ok_and(|source| source == output)) {
        return Err(format!("{} is the input; choose another name for the output", output.display()));
    }
    fs::write(output, bytes).map_err(|error| format!("cannot write {}: {error}", output.display()))
}
