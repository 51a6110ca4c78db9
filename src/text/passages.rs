//! Each block's rows of writing, kept from one reading of strokes to the next while nothing about the block changes.

use std::sync::{Arc, OnceLock};

use image::GrayImage;

use super::blocks::{Block, ClassificationGrid};
use super::reader::Line;
use super::rows::{self, Row};
use super::window::Window;
use crate::ink::{Frame, Ink};
use crate::onnx::Traces;
use crate::{Look, Result};

/// A window, with what has been read in it so far.
pub struct Passage {
    pub window: Window,
    pub rows: Vec<(Row, OnceLock<Result<Vec<Line>>>)>,
    /// All of it as one line that runs up or down the page.
    pub turned: OnceLock<Result<Option<Line>>>,
}

/// A passage and all that it was made from. A blank block has none.
struct Known {
    block: Block,
    strokes: Vec<u64>,
    view: GrayImage,
    classifications: ClassificationGrid,
    passage: Option<Arc<Passage>>,
}

#[derive(Default)]
pub struct Passages {
    /// The blocks that this reading has opened, which it may ask for again.
    opened: Vec<(Block, Option<Arc<Passage>>)>,
    /// This reading's, and the last one's.
    known: [Vec<Known>; 2],
    /// Of the lines, so that a stroke within one has only the letters around it read again.
    pub(super) traces: Traces<Frame>,
}

impl Passages {
    /// Starts a new reading.
    pub fn advance(&mut self) {
        self.opened.clear();
        self.known[1] = std::mem::take(&mut self.known[0]);
    }

    pub(super) fn open(&mut self, ink: &Ink, block: Block, looks: &[Look]) -> Option<Arc<Passage>> {
        if let Some((_, passage)) = self.opened.iter().find(|opened| opened.0 == block) {
            return passage.clone();
        }
        let passage = self.segment_block(ink, block.clone(), looks);
        self.opened.push((block, passage.clone()));
        passage
    }

    fn segment_block(&mut self, ink: &Ink, block: Block, looks: &[Look]) -> Option<Arc<Passage>> {
        let frame = Window::frame(&block);
        let classifications = ClassificationGrid::new(&block, &frame, looks);
        let Ink::Pen(pen) = ink else {
            return Window::open(ink.view(&frame), &block, &classifications).map(Passage::new);
        };
        let strokes = pen.marks(&frame);
        let is_earlier = |known: &mut Known| known.block == block && strokes.starts_with(&known.strokes);
        let earlier = self.known[1].extract_if(.., is_earlier).next();
        let known = match earlier {
            Some(known) if known.strokes == strokes && known.classifications == classifications => known,
            earlier => {
                let (view, before) = match earlier {
                    Some(Known { view, strokes: drawn, passage, .. }) => {
                        (pen.view_over(view, &frame, drawn.len()), passage.filter(|_| drawn == strokes))
                    }
                    None => (pen.view(&frame), None),
                };
                // A stroke nearby shifts a few classifications, which seldom sorts the ink in another way.
                let passage = Window::open(view.clone(), &block, &classifications)
                    .map(|window| before.filter(|it| it.window == window).unwrap_or_else(|| Passage::new(window)));
                Known { block, strokes, view, classifications, passage }
            }
        };
        let passage = known.passage.clone();
        self.known[0].push(known);
        passage
    }
}

impl Passage {
    fn new(window: Window) -> Arc<Self> {
        let rows = rows::rows(&window.components).into_iter().map(|row| (row, OnceLock::new())).collect();
        Arc::new(Self { window, rows, turned: OnceLock::new() })
    }
}
