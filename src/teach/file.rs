//! The file of a taught domain: its lesson, and what was learned from it. `docs/teaching.md` describes it.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::GrayImage;
use kurbo::Point;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::find::{Habits, Learned};
use super::lesson::{KEPT_PIXELS, MAX_SKETCHES, check_count, on_white};
use super::{Lesson, LessonOptions, LessonPage, LessonSymbol, TaughtDomain, Teacher};
use crate::{Error, Problem, Result, Sketch, board};

const FORMAT: &str = "chalkwork-domain";
const VERSION: u64 = 1;
/// Names what a head's weights mean. Change it whenever the heads, or the backbone that they are shown, change: older
/// files are then taught again as they open.
const FEATURES: &str = "1-3d219200";
const COMPRESSION: u8 = 6;

/// Read first, since a newer version's other fields may have any form.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

#[derive(Serialize, Deserialize)]
struct Version1 {
    format: String,
    version: u64,
    options: LessonOptions,
    lesson: Vec<StoredPage>,
    /// Of any form, since only the release that wrote it can use it.
    #[serde(default)]
    learned: Value,
}

#[derive(Serialize, Deserialize)]
struct StoredPage {
    sketch: StoredSketch,
    symbols: Vec<LessonSymbol>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredSketch {
    Strokes(Vec<Vec<[f64; 2]>>),
    Ink { width: u32, height: u32, data: String },
}

#[derive(Serialize, Deserialize)]
struct StoredLearning {
    features: String,
    weights: String,
    habits: Vec<Habits>,
    problems: Vec<Problem>,
}

/// What a file holds for this release.
pub enum Opened {
    /// It is ready to use.
    Taught(Box<TaughtDomain>),
    /// It was taught on other features, so its lesson must be taught again.
    Lesson(Lesson),
}

impl TaughtDomain {
    /// The text of its file.
    pub fn to_file(&self) -> String {
        let mut learned = self.learned.clone();
        let weights: Vec<u8> = learned.weights().flat_map(|weight| weight.to_le_bytes()).collect();
        let (weights, problems) = (BASE64_STANDARD.encode(weights), self.problems.clone());
        let learning = StoredLearning { features: FEATURES.into(), weights, habits: learned.habits, problems };
        let file = Version1 {
            format: FORMAT.into(),
            version: VERSION,
            options: self.lesson.options.clone(),
            lesson: self.lesson.pages.iter().map(StoredPage::of).collect(),
            learned: serde_json::json!(learning),
        };
        // Strings, numbers and lists cannot fail to be written.
        serde_json::to_string(&file).unwrap_or_default() + "\n"
    }

    /// Reads a file, and teaches its lesson again if it comes from a release with other features.
    pub fn from_file(bytes: &[u8]) -> Result<Self> {
        match Opened::read(bytes, None)? {
            Opened::Taught(domain) => Ok(*domain),
            Opened::Lesson(lesson) => Teacher::new(lesson).finish(),
        }
    }
}

impl Opened {
    /// Reads a file in UTF-8 or UTF-16. A `name` replaces the domain's own.
    pub fn read(bytes: &[u8], name: Option<String>) -> Result<Self> {
        board::check_size(bytes.len() as u64)?;
        let text = board::decode(bytes);
        let unreadable = |reason: &str| Error::UnreadableFile(reason.into());
        let foreign = || unreadable("this is not a taught Chalkwork domain");
        let header: Header = serde_json::from_str(&text)
            .map_err(|error| if text.contains(FORMAT) { damaged(error) } else { foreign() })?;
        if header.format.is_none_or(|format| format != FORMAT) {
            return Err(foreign());
        }
        if header.version.and_then(|it| it.as_u64()).ok_or_else(|| damaged("it has no version"))? > VERSION {
            return Err(unreadable("this domain comes from a newer Chalkwork; update to open it"));
        }
        let file: Version1 = serde_json::from_str(&text).map_err(damaged)?;
        check_count(file.lesson.len(), MAX_SKETCHES, "the lesson", "sketches")?;
        let pages = file.lesson.into_iter().map(StoredPage::read).collect::<Result<_>>()?;
        let lesson = Lesson::new(pages, LessonOptions { name: name.unwrap_or(file.options.name), ..file.options })?;
        Ok(match restore(file.learned, lesson.kinds.len()) {
            Some((learned, problems)) => Self::Taught(Box::new(TaughtDomain { lesson, learned, problems })),
            None => Self::Lesson(lesson),
        })
    }
}

/// `None` unless it was learned on this release's features, and is whole.
fn restore(stored: Value, kinds: usize) -> Option<(Learned, Vec<Problem>)> {
    let stored = StoredLearning::deserialize(stored).ok().filter(|it| it.features == FEATURES)?;
    let bytes = BASE64_STANDARD.decode(stored.weights).ok()?;
    let mut values = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    let mut learned = Learned { habits: stored.habits, ..Learned::new(kinds) };
    for weight in learned.weights() {
        *weight = values.next().filter(|value| value.is_finite())?;
    }
    (values.next().is_none() && learned.habits.len() == kinds).then_some((learned, stored.problems))
}

impl StoredPage {
    fn of(page: &LessonPage) -> Self {
        let sketch = match &page.sketch {
            Sketch::Strokes(strokes) => {
                StoredSketch::Strokes(strokes.iter().map(|it| it.iter().map(|p| [p.x, p.y]).collect()).collect())
            }
            Sketch::Image(image) => {
                let ink: Vec<u8> = image.pixels().map(|pixel| !pixel[0]).collect();
                let data = BASE64_STANDARD.encode(compress_to_vec_zlib(&ink, COMPRESSION));
                StoredSketch::Ink { width: image.width(), height: image.height(), data }
            }
        };
        Self { sketch, symbols: page.symbols.clone() }
    }

    fn read(self) -> Result<LessonPage> {
        let sketch = match self.sketch {
            StoredSketch::Strokes(strokes) => {
                let points = |stroke: Vec<[f64; 2]>| stroke.into_iter().map(|[x, y]| Point::new(x, y)).collect();
                Sketch::from_strokes(strokes.into_iter().map(points).collect())?
            }
            StoredSketch::Ink { width, height, data } => {
                let packed = BASE64_STANDARD.decode(data).map_err(damaged)?;
                let ink = decompress_to_vec_zlib_with_limit(&packed, 2 * KEPT_PIXELS as usize).map_err(damaged)?;
                let fits = !ink.is_empty() && ink.len() as u64 == u64::from(width) * u64::from(height);
                let ink = GrayImage::from_raw(width, height, ink).filter(|_| fits);
                Sketch::Image(on_white(&ink.ok_or_else(|| damaged("a picture's data does not fit its size"))?))
            }
        };
        Ok(LessonPage { sketch, symbols: self.symbols })
    }
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::UnreadableFile(format!("the taught domain is damaged: {reason}"))
}

#[test]
fn a_new_backbone_gets_a_new_name_for_its_features() {
    let checksum = miniz_oxide::mz_adler32_oxide(1, include_bytes!("../../models/symbols.onnx"));
    assert_eq!((FEATURES, checksum), ("1-3d219200", 0xd3be2dce));
}
