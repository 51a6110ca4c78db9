//! Runs the network over the tiles of a view.

use image::GrayImage;

use super::map::Cell;
use super::tiling::Span;
use super::{CELL, Class, Map, Tiling};
use crate::ink::Frame;
use crate::onnx::{Features, Model, Run, Traces, shipped};
use crate::{Error, Result};

/// The model's output has one place for each square of this many pixels, which holds four cells.
const STRIDE: u32 = 2 * CELL;
/// The channels that follow the classes.
const GEOMETRY: usize = 5;
/// A class whose logit is this far below the best has no chance worth computing.
const NEGLIGIBLE: f32 = 7.0;
/// The number of the output that gives the log odds of a circuit.
const LOOKOUT: usize = 1;
/// The log odds from which a tile may show a circuit. To miss one costs far more than to look in vain.
const LEAST_CIRCUIT_ODDS: f32 = -2.5;
/// While a tile runs, the others keep traces up to this many bytes, since a stroke may fall where tiles meet.
const MOST_TRACED: usize = 130_000_000;

/// A trained network. It knows the first so many classes.
pub struct Detector {
    model: Model,
}

impl Detector {
    /// Loads the shipped weights for mass-spring systems and linkages.
    pub fn new() -> Result<Self> {
        Ok(Self { model: shipped!("detector")? })
    }

    /// Loads the shipped weights for circuits.
    pub fn for_circuits() -> Result<Self> {
        Ok(Self { model: shipped!("circuits")? })
    }

    /// Loads other weights of the same form, such as a fresh training run's.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_onnx(bytes: &[u8]) -> Result<Self> {
        Ok(Self { model: Model::from_onnx(bytes)? })
    }

    /// Classifies every cell of `view`, which shows the tiling's frame.
    pub fn detect(&self, view: &GrayImage, tiling: &Tiling) -> Result<Map> {
        self.begin(view, tiling).finish()
    }

    /// The same, in steps.
    pub(crate) fn begin(&self, view: &GrayImage, tiling: &Tiling) -> Detection<'_> {
        let start = |(spans, ink)| (self.model.start(Features::of_ink(&ink)), spans, ink);
        Detection { frame: tiling.frame, tiles: tiling.inked_tiles(view).map(start).collect() }
    }

    /// As [`Self::detect`], but runs only the tiles that differ from an earlier view of the frame, and of those that ran
    /// lately only the part that differs.
    pub(crate) fn detect_again(&self, view: &GrayImage, tiling: &Tiling, earlier: &mut Tiles) -> Result<Map> {
        let (mut map, mut known) = (Map::blank(tiling.frame), std::mem::take(&mut earlier.tiles));
        for (spans, ink) in tiling.inked_tiles(view) {
            let tile = match known.iter().position(|tile| tile.spans == spans && tile.ink == ink) {
                Some(index) => known.swap_remove(index),
                None => {
                    let trace = earlier.traces.of(spans.clone(), MOST_TRACED);
                    Tile::new(&self.model.rerun(Features::of_ink(&ink), trace)?, spans, ink)?
                }
            };
            tile.enter(&mut map);
            earlier.tiles.push(tile);
        }
        Ok(map)
    }
}

/// A detector on its way over the tiles of a frame.
pub struct Detection<'a> {
    frame: Frame,
    tiles: Vec<(Run<'a>, (Span, Span), GrayImage)>,
}

impl Detection<'_> {
    /// What the map will say of that, for little more than half of the work.
    pub fn may_hold_circuit(&mut self) -> Result<bool> {
        for (run, ..) in &mut self.tiles {
            if is_worth_a_look(run.output(LOOKOUT)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn finish(self) -> Result<Map> {
        let mut map = Map::blank(self.frame);
        for (run, spans, ink) in self.tiles {
            Tile::new(&Vec::from_iter(&run.finish()?), spans, ink)?.enter(&mut map);
        }
        Ok(map)
    }
}

/// What a detector made of one frame.
#[derive(Default)]
pub struct Tiles {
    tiles: Vec<Tile>,
    /// They take far more memory than the rest, and may be dropped.
    pub(crate) traces: Traces<(Span, Span)>,
}

struct Tile {
    spans: (Span, Span),
    ink: GrayImage,
    /// By column and row of the whole map.
    cells: Vec<(u32, u32, Cell)>,
    may_hold_circuit: bool,
}

impl Tile {
    /// The channels are laid out in `train/python/detector_net.py`.
    fn new(outputs: &[&Features], (xs, ys): (Span, Span), ink: GrayImage) -> Result<Self> {
        let (output, mut cells) = (outputs[0], Vec::new());
        let [rows, columns, channels] = output.shape;
        let classes = channels.saturating_sub(GEOMETRY) / 4;
        if !(1..=Class::ALL.len()).contains(&classes)
            || (columns as u32 * STRIDE, rows as u32 * STRIDE) != ink.dimensions()
        {
            return Err(Error::Model("the detector's output has the wrong shape".into()));
        }
        for y in ys.trusted.clone().step_by(CELL as usize) {
            for x in xs.trusted.clone().step_by(CELL as usize) {
                let place = output.at(((y - ys.start) / STRIDE) as usize, ((x - xs.start) / STRIDE) as usize);
                let quarter = (y / CELL % 2 * 2 + x / CELL % 2) as usize;
                if let Some(cell) =
                    decode(&place[quarter * classes..][..classes.min(Class::READ_COUNT)], &place[4 * classes..])
                {
                    cells.push((x / CELL, y / CELL, cell));
                }
            }
        }
        let may_hold_circuit = is_worth_a_look(outputs.get(LOOKOUT).copied());
        Ok(Self { spans: (xs, ys), ink, cells, may_hold_circuit })
    }

    fn enter(&self, map: &mut Map) {
        map.may_hold_circuit |= self.may_hold_circuit;
        map.extend(&self.cells);
    }
}

/// Whether to look for a circuit, by the lookout's word if the model has one.
fn is_worth_a_look(lookout: Option<&Features>) -> bool {
    lookout.is_none_or(|log_odds| log_odds.values[0] > LEAST_CIRCUIT_ODDS)
}

/// `None` where nothing but paper has a chance.
fn decode(logits: &[f32], geometry: &[f32]) -> Option<Cell> {
    let least = logits[Class::Paper as usize] - NEGLIGIBLE;
    if logits.iter().filter(|&&logit| logit > least).count() < 2 {
        return None;
    }
    let best = logits.iter().fold(least, |best, &logit| if logit > best { logit } else { best });
    let (mut odds, mut total) = ([0.0; Class::READ_COUNT], 0.0);
    for (odds, logit) in odds.iter_mut().zip(logits).filter(|(_, logit)| **logit > best - NEGLIGIBLE) {
        *odds = (logit - best).exp();
        total += *odds;
    }
    odds.iter_mut().for_each(|odds| *odds /= total);
    Some(
        Cell {
            chances: odds,
            direction: [geometry[0], geometry[1]],
            doubled_direction: [geometry[2], geometry[3]],
            log_radius: geometry[4] + 2.0 - (CELL as f32).ln(),
            ..Cell::PAPER
        }
        .classified(),
    )
}
