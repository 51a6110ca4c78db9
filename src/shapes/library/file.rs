//! The library file: labels and original strokes, from which everything else is learned again.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use super::{Library, add, check_size, checked_label};
use crate::shapes::strokes_of;
use crate::{Error, Result, Sketch, Stroke};

const FORMAT: &str = "chalkwork-library";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 200_000_000;

/// The fields that every version has, which are read before the rest.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Version1 {
    format: String,
    version: u32,
    categories: Vec<StoredCategory>,
}

#[derive(Serialize, Deserialize)]
struct StoredCategory {
    label: String,
    examples: Vec<StoredExample>,
}

#[derive(Serialize, Deserialize)]
struct StoredExample {
    strokes: Vec<Vec<[f64; 2]>>,
}

impl Library {
    /// The text of a library file.
    pub fn export(&self) -> String {
        let stroke = |stroke: &Stroke| stroke.iter().map(|point| [point.x, point.y]).collect();
        let categories = self.categories.iter().map(|category| StoredCategory {
            label: category.label.clone(),
            examples: Vec::from_iter(
                category.examples.iter().map(|it| StoredExample { strokes: it.strokes.iter().map(stroke).collect() }),
            ),
        });
        let file = Version1 { format: FORMAT.into(), version: VERSION, categories: categories.collect() };
        serde_json::to_string(&file).expect("strings and finite numbers can be written as JSON")
    }

    /// Learns the examples of a library file that it does not have yet, as one change, and returns their number.
    ///
    /// A damaged file is refused whole, and the error calls it by `name`.
    pub fn import(&mut self, text: &str, name: &str) -> Result<usize> {
        let refuse = |cause: String| Error::UnreadableFile(format!("“{name}” {cause}"));
        if text.len() > MAX_BYTES {
            return Err(Error::TooLarge(format!("“{name}” is over the limit of {} MB", MAX_BYTES / 1_000_000)));
        }
        let file = parse(text.trim_start_matches('\u{feff}')).map_err(refuse)?;
        check_size(file.categories.iter().map(|category| category.examples.len()).sum())?;
        let mut new = Vec::new();
        for category in &file.categories {
            let label = checked_label(&category.label).map_err(|error| refuse(format!("is damaged: {error}")))?;
            for (number, stored) in (1..).zip(&category.examples) {
                let damaged = |error| refuse(format!("is damaged at example {number} of “{label}”: {error}"));
                let strokes = stored.read().map_err(damaged)?;
                if self.holder_of(&strokes).is_none() {
                    new.push((label, self.example(strokes, new.len()).map_err(damaged)?));
                }
            }
        }
        let count = new.len();
        if count > 0 {
            self.change(|all, options| new.into_iter().try_for_each(|(label, it)| add(all, label, it, options)))?;
        }
        Ok(count)
    }
}

impl StoredExample {
    fn read(&self) -> Result<Vec<Stroke>> {
        let stroke = |stroke: &Vec<[f64; 2]>| stroke.iter().map(|&[x, y]| Point::new(x, y)).collect();
        strokes_of(&Sketch::from_strokes(self.strokes.iter().map(stroke).collect())?)
    }
}

/// On failure, the rest of a sentence that starts with the file's name.
fn parse(text: &str) -> std::result::Result<Version1, String> {
    let damaged = |error: serde_json::Error| format!("is damaged: {error}");
    match serde_json::from_str::<Header>(text) {
        Ok(Header { format, version: VERSION }) if format == FORMAT => serde_json::from_str(text).map_err(damaged),
        Ok(Header { format, version }) if format == FORMAT => {
            Err(format!("is a library of version {version}, and this Chalkwork reads up to version {VERSION}"))
        }
        Err(error) if text.contains(FORMAT) => Err(damaged(error)),
        _ => Err("is not a Chalkwork shape library".into()),
    }
}
