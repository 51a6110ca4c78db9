//! `chalkwork compare`.

use std::cell::LazyCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chalkwork::compare::compare;
use chalkwork::{Diagram, Recognizer, Result};
use clap::Args;

use crate::Outcome;
use crate::input::{self, Input, ReadArgs};

#[derive(Args)]
pub struct Compare {
    /// The right answer: a picture, InkML, a board file, or a diagram in JSON.
    reference: PathBuf,
    /// Likewise, read as the same kind of diagram. The exit status is 0 only if each is the same network as the reference.
    #[arg(required = true)]
    attempts: Vec<PathBuf>,
    /// Print one line of JSON for each attempt.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
}

impl Compare {
    pub fn run(&self) -> Outcome {
        let recognizer: LazyCell<_> = LazyCell::new(Recognizer::new);
        let name = self.reference.display();
        let reference = open(&self.reference, self.read, &recognizer).map_err(|error| format!("{name}: {error}"))?;
        if reference.network.nodes.is_empty() {
            return Err(format!("{name}: no diagram was found to compare with").into());
        }
        let mut attempt_args = self.read;
        attempt_args.domain = Some(reference.domain);
        let mut all_match = true;
        for file in &self.attempts {
            let result = open(file, attempt_args, &recognizer).and_then(|attempt| compare(&reference, &attempt));
            all_match &= result.as_ref().is_ok_and(|comparison| comparison.matches);
            if let Err(error) = &result {
                eprintln!("{}: {error}", file.display());
            }
            let text = match &result {
                _ if self.json => crate::report::json(file, &result),
                Ok(comparison) => {
                    let lines = comparison.differences.iter().map(|difference| format!("  {}\n", difference.message));
                    let verdict = if comparison.matches { "matches" } else { "differs" };
                    format!("{}: {verdict}\n{}", file.display(), lines.collect::<String>())
                }
                Err(_) => String::new(),
            };
            write!(io::stdout(), "{text}")?;
        }
        Ok(all_match)
    }
}

/// A board's main diagram, or all of a drawing as one: a wrong answer may well be in pieces.
fn open(file: &Path, args: ReadArgs, recognizer: &LazyCell<Result<Recognizer>>) -> Result<Diagram> {
    let diagram = match input::open(file, args)? {
        Input::Diagram(diagram) => *diagram,
        Input::Drawing(sketch, options) => recognizer.as_ref().map_err(Clone::clone)?.recognize(&sketch, &options)?,
    };
    for doubt in diagram.problems.iter().filter(|problem| problem.code == "doubtful") {
        eprintln!("{}: {}", file.display(), doubt.message);
    }
    Ok(diagram)
}
