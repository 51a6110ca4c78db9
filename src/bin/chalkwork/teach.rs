//! `chalkwork teach`, and what `chalkwork recognize` does with a taught domain.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chalkwork::teach::{
    AnyWay, GraphFormat, Lesson, LessonOptions, LessonPage, LessonSymbol, LinkKind, TaughtDiagram, TaughtDomain,
    Teacher,
};
use chalkwork::{Rect, board};
use clap::Args;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Deserialize;

use crate::{Outcome, by_name, export, input, report};

#[derive(Args)]
pub struct Teach {
    /// JSON: [{"sketch": "one.jpg", "symbols": [{"kind": "and", "box": [left, top, right, bottom]}]}].
    lesson: PathBuf,
    /// The file to write, such as gates.chalkdomain.
    output: PathBuf,
    /// What the domain is called. The default is the output's name.
    #[arg(long)]
    name: Option<String>,
    /// Let the symbols of these kinds face any way, or all if none is named.
    #[arg(long, num_args = 0.., value_name = "KIND")]
    any_way: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Listed {
    /// Relative to the lesson's file.
    sketch: PathBuf,
    symbols: Vec<LessonSymbol>,
}

fn about(file: &Path, error: impl std::fmt::Display) -> String {
    format!("{}: {error}", file.display())
}

impl Teach {
    pub fn run(&self) -> Outcome {
        const TICKS: u64 = 100;
        let bytes = input::bytes(&self.lesson).map_err(|error| about(&self.lesson, error))?;
        let listed: Vec<Listed> =
            serde_json::from_str(&board::decode(&bytes)).map_err(|error| about(&self.lesson, error))?;
        let page = |Listed { sketch, symbols }| {
            let file = self.lesson.with_file_name("").join(sketch);
            input::drawing(&file)
                .map(|(sketch, _)| LessonPage::new(sketch, symbols))
                .map_err(|error| about(&file, error))
        };
        let stem = self.output.file_stem().unwrap_or_default().to_string_lossy();
        let any_way = match self.any_way.clone() {
            Some(kinds) if !kinds.is_empty() => AnyWay::Kinds(kinds),
            all => AnyWay::All(all.is_some()),
        };
        let options = LessonOptions { name: self.name.clone().unwrap_or(stem.into()), any_way, draft: false };
        let mut teacher = Teacher::new(Lesson::new(listed.into_iter().map(page).collect::<Result<_, _>>()?, options)?);
        let progress = ProgressBar::new(TICKS);
        while progress.position() < TICKS {
            progress.set_position((teacher.step()? * TICKS as f64) as u64);
        }
        progress.finish_and_clear();
        let domain = teacher.finish()?;
        domain.problems().iter().for_each(|problem| eprintln!("! {}", problem.message));
        export::write(&self.output, domain.to_file().as_bytes(), &self.lesson)?;
        Ok(true)
    }
}

#[derive(Args)]
pub struct Taught {
    /// Read each drawing in the taught domain of this file.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["domain", "annotate", "stages", "detector"])]
    pub taught: Option<PathBuf>,
    /// Print a taught domain's network as graphviz or mermaid.
    #[arg(long, value_parser = by_name::<GraphFormat>, requires = "taught", conflicts_with = "json")]
    graph: Option<GraphFormat>,
}

impl Taught {
    /// A file that fails does not stop the others.
    pub fn recognize(&self, domain: &Path, files: &[PathBuf], json: bool) -> Outcome {
        let domain =
            input::bytes(domain).and_then(|it| TaughtDomain::from_file(&it)).map_err(|error| about(domain, error))?;
        let read = |file: &PathBuf| {
            let (sketch, region) = input::drawing(file)?;
            domain.recognize(&sketch, region.map(|[left, top, right, bottom]| Rect::new(left, top, right, bottom)))
        };
        // Batches keep every core busy, and the results still come in order and as they are ready.
        let batches = files.chunks(4 * rayon::current_num_threads());
        let mut all_read = true;
        for (file, result) in files.iter().zip(batches.flat_map(|it| it.par_iter().map(read).collect::<Vec<_>>())) {
            if let Err(error) = &result {
                all_read = false;
                eprintln!("{}", about(file, error));
            }
            let text = match (&result, self.graph) {
                _ if json => report::json(file, &result),
                (Ok(diagram), Some(format)) => diagram.to_graph(format)?,
                (Ok(diagram), None) => format!("{}\n{}", file.display(), listing(diagram)),
                (Err(_), _) => continue,
            };
            write!(io::stdout(), "{text}")?;
        }
        Ok(all_read)
    }
}

/// The symbols, the links and the problems, a line each.
fn listing(diagram: &TaughtDiagram) -> String {
    let symbols = diagram.symbols.iter().map(|symbol| format!("  {:<4}{}\n", symbol.id, symbol.kind));
    let links = diagram.network.elements.iter().map(|link| {
        format!("  {:<4}{}\n", link.id, link.nodes.join(if link.kind == LinkKind::Arrow { " -> " } else { " - " }))
    });
    symbols.chain(links).chain(diagram.problems.iter().map(|problem| format!("  ! {}\n", problem.message))).collect()
}
