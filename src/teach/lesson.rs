//! What a teacher gives: sketches with a named box around each symbol, checked once on the way in.

use image::{GrayImage, Rgba, RgbaImage};
use kurbo::Rect;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::backbone::size;
use crate::diagram::edges;
use crate::geometry::subdivide;
use crate::ink::{Frame, Ink, Scan};
use crate::sketch::MAX_COORDINATE;
use crate::{Error, Problem, Result, Sketch};

/// The most sketches in a lesson.
pub const MAX_SKETCHES: usize = 40;
/// The most kinds of symbol in a lesson.
pub const MAX_KINDS: usize = 30;
/// The most boxes on one sketch.
pub const MAX_BOXES: usize = 300;
const MAX_NAME: usize = 60;
/// Fewer examples of a kind cannot show what varies in it.
const FEWEST_EXAMPLES: usize = 2;
/// With fewer, other people's hands are often misread.
const ENOUGH_EXAMPLES: usize = 4;
/// A picture is kept with at most this many pixels.
pub(super) const KEPT_PIXELS: f64 = 1.5e6;
/// A kept picture has this many shades, which compress well.
const SHADES: u8 = 16;
/// A box of a picture is empty if its darkest ink is fainter than this, out of 255.
const FAINTEST_INK: u8 = 96;
/// A box smaller than this share of its sketch is a slip of the hand, and too small for the pyramid to see.
const SPECK: f64 = 0.008;

/// A box around one symbol, and what it is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct LessonSymbol {
    /// Any name.
    pub kind: String,
    /// Left, top, right, bottom.
    #[serde(rename = "box", with = "edges")]
    #[tsify(type = "[left: number, top: number, right: number, bottom: number]")]
    pub bounds: Rect,
}

/// One labelled sketch. Whatever has no box is learned as no symbol.
#[derive(Debug, Clone)]
pub struct LessonPage {
    pub(super) sketch: Sketch,
    pub(super) symbols: Vec<LessonSymbol>,
}

/// Which symbols may face any way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum AnyWay {
    /// All, or none.
    All(bool),
    /// Those of these kinds.
    Kinds(Vec<String>),
}

/// How to teach.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct LessonOptions {
    /// What the domain is called. The default is "taught".
    #[tsify(optional)]
    pub name: String,
    /// By default a symbol faces as it does in the lesson, so that a diamond is no turned square.
    #[tsify(optional)]
    pub any_way: AnyWay,
    /// Accepts kinds with one example, which is enough to propose boxes for the next sketch.
    #[tsify(optional)]
    pub draft: bool,
}

impl Default for LessonOptions {
    fn default() -> Self {
        Self { name: "taught".into(), any_way: AnyWay::All(false), draft: false }
    }
}

/// Labelled sketches that can be learned from.
#[derive(Debug, Clone)]
pub struct Lesson {
    pub(super) options: LessonOptions,
    pub(super) pages: Vec<LessonPage>,
    /// In the order of their names.
    pub(super) kinds: Vec<String>,
    notes: Vec<Problem>,
}

impl Lesson {
    /// Refuses a lesson that cannot teach, and says why.
    pub fn new(mut pages: Vec<LessonPage>, mut options: LessonOptions) -> Result<Self> {
        check_count(pages.len(), MAX_SKETCHES, "the lesson", "sketches")?;
        options.name = checked_name(&options.name, "the domain")?;
        let mut notes = Vec::new();
        for (number, page) in pages.iter_mut().enumerate() {
            notes.extend(page.check(number + 1)?);
        }
        let mut kinds: Vec<String> = pages.iter().flat_map(|page| &page.symbols).map(|it| it.kind.clone()).collect();
        kinds.sort();
        kinds.dedup();
        check_count(kinds.len(), MAX_KINDS, "the lesson", "kinds of symbol")?;
        let lesson = Self { options, pages, kinds, notes };
        if lesson.kinds.is_empty() {
            return Err(refusal("the lesson has no examples: box each symbol in a sketch, and name it"));
        }
        if let Some(kind) =
            lesson.kinds.iter().find(|kind| !lesson.options.draft && lesson.examples(kind) < FEWEST_EXAMPLES)
        {
            return Err(refusal(format!(
                "\"{kind}\" has only one example: box at least two of each kind, and five if you can"
            )));
        }
        if let AnyWay::Kinds(turning) = &lesson.options.any_way
            && let Some(kind) = turning.iter().find(|kind| !lesson.kinds.contains(kind))
        {
            return Err(refusal(format!("\"{kind}\" may face any way, but the lesson has no such kind")));
        }
        Ok(lesson)
    }

    /// The domain's name, and which of its symbols may face any way.
    pub fn options(&self) -> &LessonOptions {
        &self.options
    }

    /// The sketches as they are kept.
    pub fn pages(&self) -> &[LessonPage] {
        &self.pages
    }

    /// The names of its kinds of symbol, sorted.
    pub fn kinds(&self) -> &[String] {
        &self.kinds
    }

    fn examples(&self, kind: &str) -> usize {
        self.pages.iter().flat_map(|page| &page.symbols).filter(|symbol| symbol.kind == kind).count()
    }

    pub(super) fn may_turn(&self, kind: usize) -> bool {
        match &self.options.any_way {
            AnyWay::All(all) => *all,
            AnyWay::Kinds(kinds) => kinds.contains(&self.kinds[kind]),
        }
    }

    pub(super) fn advice(&self) -> Vec<Problem> {
        let scarce = self.kinds.iter().map(|kind| (kind, self.examples(kind))).filter(|it| it.1 < ENOUGH_EXAMPLES);
        let advise = |(kind, count): (&String, usize)| {
            let examples = if count == 1 { "one example".into() } else { format!("{count} examples") };
            let message = format!("\"{kind}\" has only {examples}. More would help with other people's drawings.");
            Problem::warning("few-examples", &[kind], message)
        };
        scarce.map(advise).chain(self.notes.clone()).collect()
    }
}

impl LessonPage {
    /// Of a picture it keeps only the ink, in grey and in at most 1.5 megapixels, and scales the boxes to match.
    pub fn new(sketch: Sketch, mut symbols: Vec<LessonSymbol>) -> Self {
        let Sketch::Image(image) = &sketch else { return Self { sketch, symbols } };
        let scale = (KEPT_PIXELS / (f64::from(image.width()) * f64::from(image.height()))).sqrt().min(1.0);
        let [width, height] = [image.width(), image.height()].map(|side| ((f64::from(side) * scale) as u32).max(1));
        let mut ink = Scan::new(image).view(&Frame { origin: kurbo::Point::ORIGIN, scale, width, height });
        ink.iter_mut().for_each(|value| *value = *value / SHADES * (u8::MAX / (SHADES - 1)));
        symbols.iter_mut().for_each(|symbol| symbol.bounds = symbol.bounds.scale_from_origin(scale));
        Self { sketch: Sketch::Image(on_white(&ink)), symbols }
    }

    /// The sketch as it is kept.
    pub fn sketch(&self) -> &Sketch {
        &self.sketch
    }

    /// Its named boxes.
    pub fn symbols(&self) -> &[LessonSymbol] {
        &self.symbols
    }

    /// Leaves out each box around a mere speck, and returns a note for it.
    fn check(&mut self, number: usize) -> Result<Vec<Problem>> {
        check_count(self.symbols.len(), MAX_BOXES, &format!("sketch {number}"), "boxes")?;
        let extent = Ink::new(&self.sketch, None).extents().into_iter().reduce(|a, b| a.union(b));
        let Some(extent) = extent else { return Err(Error::InvalidSketch(format!("sketch {number} has no ink"))) };
        let (speck, mut notes) = (SPECK * size(extent), Vec::new());
        for (index, symbol) in self.symbols.iter_mut().enumerate() {
            symbol.kind = checked_name(&symbol.kind, &format!("box {} of sketch {number}", index + 1))?;
            let (area, place) = (symbol.bounds, format!("box {} of sketch {number} (\"{}\")", index + 1, symbol.kind));
            if !(area == area.abs() && [area.x0, area.y0, area.x1, area.y1].iter().all(|it| it.abs() <= MAX_COORDINATE))
            {
                return Err(refusal(format!(
                    "{place} must be [left, top, right, bottom], in the sketch's coordinates"
                )));
            }
            if !has_ink(&self.sketch, area.inflate(speck / 2.0, speck / 2.0)) {
                return Err(refusal(format!("{place} is empty: draw it around a symbol, or remove it")));
            }
            if size(area) < speck {
                notes.push(Problem::warning(
                    "speck",
                    &[&symbol.kind],
                    format!("Only a speck is in {place}, so it is left out."),
                ));
            }
        }
        self.symbols.retain(|symbol| size(symbol.bounds) >= speck);
        Ok(notes)
    }
}

pub(super) fn on_white(ink: &GrayImage) -> RgbaImage {
    RgbaImage::from_fn(ink.width(), ink.height(), |x, y| {
        let shade = !ink.get_pixel(x, y)[0];
        Rgba([shade, shade, shade, u8::MAX])
    })
}

fn has_ink(sketch: &Sketch, area: Rect) -> bool {
    match sketch {
        Sketch::Strokes(strokes) => {
            let near = strokes.iter().flat_map(|stroke| stroke.windows(stroke.len().clamp(1, 2)));
            let mut near = near.filter(|pair| Rect::from_points(pair[0], pair[pair.len() - 1]).overlaps(area));
            near.any(|pair| subdivide(pair, size(area) / 8.0).into_iter().any(|point| area.contains(point)))
        }
        Sketch::Image(image) => {
            let span = |from: f64, to: f64, side: u32| from as u32..side.min(to.ceil() as u32);
            let is_ink = |x, y| !image.get_pixel(x, y)[0] >= FAINTEST_INK;
            span(area.y0, area.y1, image.height()).any(|y| span(area.x0, area.x1, image.width()).any(|x| is_ink(x, y)))
        }
    }
}

fn refusal(message: impl Into<String>) -> Error {
    Error::InvalidArgument(message.into())
}

pub(super) fn check_count(count: usize, limit: usize, owner: &str, things: &str) -> Result<()> {
    if count > limit {
        Err(Error::TooLarge(format!("{owner} has {count} {things}; the limit is {limit}")))
    } else {
        Ok(())
    }
}

fn checked_name(name: &str, owner: &str) -> Result<String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    check_count(name.chars().count(), MAX_NAME, &format!("the name of {owner}"), "characters")?;
    if name.is_empty() { Err(refusal(format!("{owner} has no name"))) } else { Ok(name) }
}
