//! Real strokes, words, zigzags and pages that generated drawings borrow.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path as FilePath, PathBuf};
use std::sync::OnceLock;

use ab_glyph::FontVec;
use chalkwork::ink::{Frame, Scan};
use chalkwork::sketch::bounds;
use image::{GrayImage, imageops};
use kurbo::{Point, Rect};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::figures::Figures;
use crate::labels::omega;
use crate::photographed::{Photo, get_core_label};
use crate::shape::Path;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// Strokes within a box whose top left is the origin and whose longer side is one.
pub struct Doodle {
    pub strokes: Vec<Path>,
    pub size: kurbo::Size,
}

pub struct Sources {
    pub letters: BTreeMap<char, Vec<Doodle>>,
    pub doodles: Vec<Doodle>,
    pub squares: Vec<Doodle>,
    pub circles: Vec<Doodle>,
    /// Photographed words, as ink.
    pub words: Vec<GrayImage>,
    /// Photographed resistors and inductors, lying flat: they are drawn just as springs are.
    pub zigzags: Vec<GrayImage>,
    /// Process diagrams, which hold no spring or damper.
    pub pages: Vec<Scan>,
    pub circuits: Vec<Photo>,
    pub fonts: Vec<FontVec>,
    data_directory: PathBuf,
    figures: OnceLock<Figures>,
}

#[derive(Deserialize)]
pub struct StrokeRow {
    pub word: String,
    pub drawing: Vec<[Vec<f64>; 2]>,
}

#[derive(Deserialize)]
struct BoxRow {
    file: String,
    #[serde(alias = "words")]
    symbols: Vec<Boxed>,
}

#[derive(Deserialize)]
struct Boxed {
    #[serde(alias = "text")]
    kind: String,
    #[serde(rename = "box")]
    edges: [f64; 4],
}

impl Boxed {
    fn region(&self) -> Rect {
        let [left, top, right, bottom] = self.edges;
        Rect::new(left, top, right, bottom)
    }
}

const GREEK: [(&str, char); 9] = [
    ("Greek/character01", 'α'),
    ("Greek/character02", 'β'),
    ("Greek/character04", 'δ'),
    ("Greek/character08", 'θ'),
    ("Greek/character12", 'μ'),
    ("Greek/character16", 'π'),
    ("Greek/character19", 'τ'),
    ("Greek/character21", 'φ'),
    ("Greek/character24", 'ω'),
];
const SPRING_LIKE: [&str; 3] = ["R", "resistor", "inductor"];
/// Quick, Draw! categories that could fairly be read as a part.
const PART_LIKE: [&str; 6] = ["zigzag", "squiggle", "square", "circle", "line", "lightning"];

impl Sources {
    pub fn load(data: &FilePath, fonts: &[PathBuf]) -> Outcome<Self> {
        let mut letters: BTreeMap<char, Vec<Doodle>> = BTreeMap::new();
        for row in rows::<StrokeRow>(&data.join("handwriting/unipen-characters.ndjson"))? {
            letters.entry(row.word.chars().next().unwrap_or(' ')).or_default().extend(doodle(&row));
        }
        for row in rows::<StrokeRow>(&data.join("sketches/omniglot/background.ndjson"))? {
            if let Some(&(_, letter)) = GREEK.iter().find(|greek| greek.0 == row.word) {
                letters.entry(letter).or_default().extend(doodle(&row));
            }
        }
        let quickdraw = rows::<StrokeRow>(&data.join("sketches/quickdraw-train/drawings.ndjson"))?;
        let drawings =
            |keep: &dyn Fn(&str) -> bool| quickdraw.iter().filter(|r| keep(&r.word)).filter_map(doodle).collect();

        let (mut words, mut pages, mut zigzags, mut circuits) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for row in rows::<BoxRow>(&data.join("pages/words.jsonl"))? {
            let page = Scan::new(&image::open(data.join("pages").join(&row.file))?.into_rgba8());
            words.extend(row.symbols.iter().map(|word| cut(&page, word)).filter(|word| word.width() > word.height()));
            pages.push(page);
        }
        for row in rows::<BoxRow>(&data.join("circuit-boxes/boxes.jsonl"))? {
            let page = Scan::new(&image::open(data.join("circuit-boxes").join(&row.file))?.into_rgba8());
            // That source draws half of its resistors as boxes.
            if !row.file.starts_with("cghd") {
                let cuts = row.symbols.iter().filter(|s| SPRING_LIKE.contains(&&*s.kind)).map(|s| cut(&page, s));
                let flat = cuts.map(|cut| if cut.height() > cut.width() { imageops::rotate90(&cut) } else { cut });
                zigzags.extend(flat.filter(|cut| 2 * cut.width() > 3 * cut.height()));
            }
            let symbols: Vec<_> =
                row.symbols.iter().filter_map(|s| Some((get_core_label(&s.kind)?, s.region()))).collect();
            if symbols.iter().any(|symbol| symbol.0.is_some()) {
                circuits.push(Photo { page, symbols });
            }
        }
        letters.insert('Ω', (0..300).filter_map(|_| fitted(omega())).collect());
        Ok(Self {
            letters,
            doodles: drawings(&|word| !PART_LIKE.contains(&word)),
            squares: drawings(&|word| word == "square"),
            circles: drawings(&|word| word == "circle"),
            words,
            zigzags,
            pages,
            circuits,
            fonts: fonts.iter().map(|file| Ok(FontVec::try_from_vec(fs::read(file)?)?)).collect::<Outcome<_>>()?,
            data_directory: data.into(),
            figures: OnceLock::new(),
        })
    }

    /// Loads the real figures on first use, since only one stream needs them.
    pub fn get_figures(&self) -> &Figures {
        self.figures.get_or_init(|| Figures::load(&self.data_directory).expect("the data directory must hold figures/"))
    }
}

pub fn rows<T: DeserializeOwned>(file: &FilePath) -> Outcome<Vec<T>> {
    let text = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn doodle(row: &StrokeRow) -> Option<Doodle> {
    let points = |[xs, ys]: &[Vec<f64>; 2]| xs.iter().zip(ys).map(|(&x, &y)| Point::new(x, y)).collect::<Path>();
    fitted(row.drawing.iter().map(points).filter(|stroke| !stroke.is_empty()).collect())
}

fn fitted(mut strokes: Vec<Path>) -> Option<Doodle> {
    let extent = bounds(strokes.iter().flatten().copied())?;
    let side = extent.size().max_side().max(1e-6);
    strokes.iter_mut().flatten().for_each(|point| *point = ((*point - extent.origin()) / side).to_point());
    Some(Doodle { strokes, size: extent.size() / side })
}

/// The ink in a box, small enough to be drawn again without aliasing.
fn cut(page: &Scan, boxed: &Boxed) -> GrayImage {
    const SHORT_SIDE: f64 = 24.0;
    let region = boxed.region();
    let scale = SHORT_SIDE / region.size().min_side().max(4.0);
    let size = (region.size() * scale).ceil();
    page.view(&Frame { origin: region.origin(), scale, width: size.width as u32, height: size.height as u32 })
}
