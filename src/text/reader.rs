//! Runs the network over the lines of a page that may matter.

use std::ops::Range;
use std::sync::Arc;

use image::{GrayImage, imageops};
use kurbo::Rect;

use super::blocks::{self, Block};
use super::fractions::{self, StackedFraction};
use super::interpretation::phrases;
use super::passages::{Passage, Passages};
use super::place::gap;
use super::rows::{self, Row};
use super::slash::restore_slash;
use super::spelling::{Lattice, Spelling, pooled};
use super::strip::{self, INK_HEIGHT, STEP, Strip};
use super::window::{Component, Window};
use crate::ink::{Frame, Ink};
use crate::onnx::{Features, Model, Trace, Traces, shipped};
use crate::sorting::SortByNumber;
use crate::{Look, Result, Symbol};

/// No wider line is read, in pixels.
const WIDEST: u32 = 768;
/// A line is followed by this much of a strip: the stripes that end it, and some paper.
const TAIL: u32 = 3 * STEP;
/// Writing within this many of its heights of a part may be its label. Further off it can only be a definition.
const NEAR: f64 = 5.0;
/// So that a page of prose costs little, only so many pixels are looked at and read: for the page, and for each part.
const WINDOW_PIXELS: (u64, u64) = (150_000, 40_000);
const STRIP_PIXELS: (u32, u32) = (640, 220);
/// Parts past this many add nothing to those allowances, which keeps the fullest page to a few seconds.
const MAX_PARTS: usize = 250;
/// A number whose best spelling has less than this chance is read again, at this height in pixels.
const CLEAR: f64 = 0.97;
const SECOND_HEIGHT: f64 = 20.0;
/// Writing this many times as high as it is wide may run up or down the page.
const UPRIGHT: f64 = 1.6;
/// The traces of lines are kept up to this many bytes: a full page of them.
const MAX_TRACED: usize = 24_000_000;

/// One statement in writing, such as `R₁ = 5 Ω`.
#[derive(Debug, Clone)]
pub struct Line {
    /// Around its ink, in the sketch.
    pub bounds: Rect,
    /// What it may say, the likeliest first.
    pub spellings: Vec<Spelling>,
    /// Of its letters, in the sketch.
    pub height: f64,
}

impl Line {
    /// The chance that it gives a value with a name or a unit.
    fn get_value_probability(&self) -> f64 {
        let has_value = |it: &&Spelling| phrases(&it.text).any(|phrase| phrase.value.is_some() && !phrase.is_unitless);
        self.spellings.iter().filter(has_value).map(|spelling| spelling.chance).sum()
    }
}

/// The trained network.
pub struct Reader {
    model: Model,
}

impl Reader {
    /// Loads the shipped weights.
    pub fn new() -> Result<Self> {
        Ok(Self { model: shipped!("reader")? })
    }

    /// Loads other weights of the same form, such as a fresh training run's.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_onnx(bytes: &[u8]) -> Result<Self> {
        Ok(Self { model: Model::from_onnx(bytes)? })
    }

    /// The writing near some symbols, and the definitions further off, the nearest first.
    pub(super) fn lines(
        &self,
        ink: &Ink,
        looks: &[Look],
        symbols: &[&Symbol],
        known: &mut Passages,
    ) -> Result<Vec<Line>> {
        let blocks = nearest_blocks(looks, symbols).into_iter();
        let passages: Vec<_> = blocks.filter_map(|block| known.open(ink, block, looks)).collect();
        let mut lines = Vec::new();
        for (passage, index) in chosen_rows(&passages, symbols) {
            let (row, read) = &passage.rows[index];
            lines.extend(read.get_or_init(|| self.level(ink, &passage.window, row, &mut known.traces)).clone()?);
        }
        // Upright writing is read on its side where the level reading makes no value.
        for Passage { window, turned, .. } in passages.iter().map(Arc::as_ref) {
            let members: Row =
                (0..window.components.len()).filter(|&index| window.components[index].is_written).collect();
            let bounds = window.bounds(&members);
            let is_within = |line: &Line| bounds.contains(line.bounds.center());
            if members.len() > 1
                && bounds.height() > UPRIGHT * bounds.width()
                && lines.iter().any(is_within)
                && !lines.iter().any(|line| is_within(line) && line.get_value_probability() > 0.5)
                && let Some(line) = turned.get_or_init(|| self.turned(ink, window, &members)).clone()?
            {
                lines.retain(|level| !is_within(level));
                lines.push(line);
            }
        }
        Ok(lines)
    }

    /// The statements in a row. A doubtful number is read again at another size.
    fn level(&self, ink: &Ink, window: &Window, row: &Row, traces: &mut Traces<Frame>) -> Result<Vec<Line>> {
        if let Some(fraction) = rows::find_fraction(row, &window.components) {
            return Ok(vec![self.read_stacked_fraction(ink, window, row, &fraction)?]);
        }
        let mut read = |row: &Row, height| {
            let bounds = window.bounds(row);
            let frame = strip::frame(bounds, height);
            // A picture is never read again, so its traces would only take memory.
            let trace = if matches!(ink, Ink::Pen(_)) { traces.of(frame, MAX_TRACED) } else { &mut Trace::default() };
            let picture = window.picture(ink, row, &frame);
            self.lattice(&picture, trace).map(|it| statements(bounds, &it, &picture))
        };
        let is_doubtful = |line: &Line| {
            line.spellings.first().is_some_and(|best| best.chance < CLEAR) && line.get_value_probability() > 1.0 - CLEAR
        };
        let sure: Row = row.iter().copied().filter(|&component| !window.components[component].is_arrow).collect();
        let mut lines = read(&sure, INK_HEIGHT)?;
        if lines.iter().any(is_doubtful) {
            average(&mut lines, read(&sure, SECOND_HEIGHT)?);
        }
        // An arrow that stands like a digit leaves the number in doubt.
        let stands = |component: &Component| component.is_arrow && component.bounds.height() > component.bounds.width();
        if row.iter().any(|&component| stands(&window.components[component])) {
            let again = read(row, INK_HEIGHT)?;
            if again.iter().any(|line| line.get_value_probability() > CLEAR) {
                average(&mut lines, again);
            }
        }
        Ok(lines)
    }

    /// Reads the terms of `fraction` and the text on each side of it separately, and joins them into one line.
    fn read_stacked_fraction(&self, ink: &Ink, window: &Window, row: &Row, fraction: &StackedFraction) -> Result<Line> {
        let [before, numerator, denominator, after] = fraction.split_row(row, &window.components).map(|segment| {
            if segment.is_empty() {
                return Ok(Vec::new());
            }
            let picture = window.picture(ink, &segment, &strip::frame(window.bounds(&segment), INK_HEIGHT));
            self.spell(&[picture]).map(|hypotheses| hypotheses.concat())
        });
        let (bounds, spellings) =
            (window.bounds(row), fractions::join_segments([before?, numerator?, denominator?, after?]));
        Ok(Line { bounds, spellings, height: bounds.height() })
    }

    /// The value that some components make when read upward or downward, if they clearly make one.
    fn turned(&self, ink: &Ink, window: &Window, members: &Row) -> Result<Option<Line>> {
        let (bounds, picture) = (window.bounds(members), window.turned_picture(ink, members));
        let ways = self.spell(&[imageops::rotate180(&picture), picture])?.into_iter();
        let ways = ways.map(|spellings| Line { bounds, spellings, height: bounds.width() });
        let best = ways.map(|line| (line.get_value_probability(), line)).max_by(|a, b| a.0.total_cmp(&b.0));
        Ok(best.filter(|best| best.0 > 0.7).map(|best| best.1))
    }

    /// What each of some lines may say, the likeliest first. Each is a picture in a [`strip::frame`].
    pub fn spell(&self, pictures: &[GrayImage]) -> Result<Vec<Vec<Spelling>>> {
        let lattices = pictures.iter().map(|picture| self.lattice(picture, &mut Trace::default()));
        lattices.map(|lattice| lattice.map(|it| it.spellings(0..it.len()))).collect()
    }

    /// That of a picture that is too wide is empty.
    fn lattice(&self, picture: &GrayImage, trace: &mut Trace) -> Result<Lattice> {
        let mut strip = Strip::new(picture.width().min(WIDEST) + TAIL);
        let Some(steps) = strip.push(picture) else { return Ok(Lattice::default()) };
        let outputs = self.model.rerun(Features::of_ink(&strip.ink), trace)?;
        Ok(Lattice::new(outputs[0].span(0, steps), outputs[0].span(0, 0..1).len()))
    }
}

fn distance(bounds: Rect, symbols: &[&Symbol]) -> f64 {
    symbols.iter().fold(f64::INFINITY, |least, symbol| {
        let (across, down) = rows::gaps(bounds, symbol.bounds);
        if across > least || down > least { least } else { least.min(gap(bounds, symbol)) }
    })
}

pub(super) fn nearest_blocks(looks: &[Look], symbols: &[&Symbol]) -> Vec<Block> {
    let mut blocks: Vec<_> =
        blocks::find(looks, symbols).into_iter().map(|it| (distance(it.bounds, symbols), it)).collect();
    blocks.sort_rising(|it| it.0);
    let mut allowance = WINDOW_PIXELS.0 + WINDOW_PIXELS.1 * symbols.len().min(MAX_PARTS) as u64;
    blocks.retain(|(_, block)| {
        allowance.checked_sub(Window::frame(block).pixels()).map(|left| allowance = left).is_some()
    });
    blocks.into_iter().map(|(_, block)| block).collect()
}

/// The nearest rows that may be labels or definitions, each by its number in its passage.
fn chosen_rows<'a>(passages: &'a [Arc<Passage>], symbols: &[&Symbol]) -> Vec<(&'a Passage, usize)> {
    let mut rows = Vec::new();
    for passage in passages.iter().map(Arc::as_ref) {
        for (index, (row, _)) in passage.rows.iter().enumerate() {
            let bounds = passage.window.bounds(row);
            let distance = distance(bounds, symbols);
            if distance < NEAR * bounds.height() || rows::may_define(row, &passage.window.components) {
                rows.push((distance, strip::frame(bounds, INK_HEIGHT).width, (passage, index)));
            }
        }
    }
    rows.sort_rising(|it| it.0);
    let mut allowance = STRIP_PIXELS.0 + STRIP_PIXELS.1 * symbols.len().min(MAX_PARTS) as u32;
    rows.retain(|&(_, width, _)| {
        width <= WIDEST && allowance.checked_sub(width).map(|left| allowance = left).is_some()
    });
    rows.into_iter().map(|row| row.2).collect()
}

/// Gives a second reading half of the say, if it has the same statements.
fn average(lines: &mut [Line], again: Vec<Line>) {
    if lines.len() == again.len() {
        for (line, other) in lines.iter_mut().zip(again) {
            let both = line.spellings.drain(..).chain(other.spellings);
            line.spellings = pooled(both.map(|it| Spelling { chance: it.chance / 2.0, ..it }));
        }
    }
}

/// The statements in one row of writing.
fn statements(bounds: Rect, lattice: &Lattice, picture: &GrayImage) -> Vec<Line> {
    let path = lattice.best_path();
    let x = |step: usize| bounds.x0 + bounds.width() * step as f64 / lattice.len().max(1) as f64;
    let line = |steps: Range<usize>| Line {
        bounds: Rect::new(x(steps.start), bounds.y0, x(steps.end), bounds.y1),
        spellings: restore_slash(
            lattice.spellings(steps.clone()),
            path.iter().filter(|it| steps.contains(&it.0)),
            picture,
        ),
        height: bounds.height(),
    };
    let letters: Vec<char> = path.iter().map(|it| it.1).collect();
    let cuts = super::clauses::breaks(&letters).into_iter().map(|index| path[index].0 + 1);
    let edges: Vec<usize> = [0].into_iter().chain(cuts).chain([lattice.len()]).collect();
    edges.windows(2).map(|pair| line(pair[0]..pair[1])).collect()
}
