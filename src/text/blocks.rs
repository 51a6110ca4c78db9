//! Where the detector saw writing. Its maps are coarse, so a block may hold several lines, or miss a letter.

use kurbo::{Point, Rect, TranslateScale};

use crate::detect::{Class, Map};
use crate::geometry::{self, sides};
use crate::ink::Frame;
use crate::statistics::median;
use crate::{Kind, Look, Symbol};

const WRITING: [Class; 2] = [Class::Text, Class::ForceText];
/// The classes whose ink is not part of the drawing's lines.
const OPEN: [Class; 5] = [Class::Paper, Class::Text, Class::ForceText, Class::Mass, Class::Block];
/// A cell with this chance of writing starts a block, and a patch needs this many such cells.
const LIKELY: f64 = 0.4;
const MIN_CELLS: usize = 4;
/// Patches within this many line heights of each other, across and down, are one block.
const NEIGHBOURING: (f64, f64) = (1.4, 0.1);
/// A body's own outline takes up this share of its shorter side, and its label is about this share as high.
const RIM: f64 = 0.08;
const LABEL_IN_BODY: f64 = 0.4;
/// A letter that touches the outline reaches deeper than this share, which the outline's own wobble does not.
const CORE: f64 = 0.24;

/// A place to look for lines, in the sketch.
#[derive(Clone, PartialEq)]
pub struct Block {
    pub bounds: Rect,
    /// About that of one line.
    pub line_height: f64,
    /// The detector calls all of a body "mass", so its inside is always looked at. This is its outline.
    pub body: Option<Vec<Point>>,
}

/// What some ink is taken for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Classification {
    Writing,
    Drawing,
    /// Not a force.
    Arrow,
    Unknown,
}

impl Block {
    /// How far inside its body a point is, in shares of the shorter side.
    fn depth(&self, point: Point) -> Option<f64> {
        let outline = self.body.as_ref()?;
        let distance = geometry::distance(sides(outline), point) / self.bounds.size().min_side();
        Some(if geometry::contains(outline, point) { distance } else { 0.0 })
    }

    /// Whether ink that comes from the drawing's lines and reaches this point may be a letter.
    pub fn is_core(&self, point: Point) -> bool {
        self.depth(point).is_none_or(|depth| depth > CORE)
    }
}

/// What the detector takes a block's window for, in squares.
#[derive(PartialEq)]
pub struct ClassificationGrid {
    columns: usize,
    squares: Vec<Classification>,
}

impl ClassificationGrid {
    /// The side of a square, in the window's pixels: finer than the maps' cells are there.
    const SIDE: u32 = 3;

    pub fn new(block: &Block, window: &Frame, looks: &[Look]) -> Self {
        let to_sketch = window.to_sketch() * TranslateScale::scale(Self::SIDE.into());
        let covers = |map: &&Map| map.frame.region().contains(block.bounds.center());
        let maps = looks.iter().map(|look| &look.map).filter(covers);
        let maps: Vec<_> = maps.map(|map| (map, map.to_sketch().inverse() * to_sketch)).collect();
        let judge = |square: Point| {
            if let Some(depth) = block.depth(to_sketch * square) {
                return if depth > RIM { Classification::Writing } else { Classification::Drawing };
            }
            let (mut writing, mut drawing, mut arrow) = (0.0, 0.0, 0.0);
            for (map, cell) in
                maps.iter().map(|(map, to_map)| (map, *to_map * square)).filter(|it| it.0.is_marked(it.1))
            {
                writing += map.chance_of_any(cell, &WRITING);
                drawing += 1.0 - map.chance_of_any(cell, &OPEN);
                arrow += map.chance(cell, Class::Arrow);
            }
            match maps.len() as f64 {
                count if writing > LIKELY * count && writing > drawing => Classification::Writing,
                count if drawing > 0.5 * count && arrow > 0.5 * drawing => Classification::Arrow,
                count if drawing > 0.5 * count => Classification::Drawing,
                _ => Classification::Unknown,
            }
        };
        let [columns, rows] = [window.width, window.height].map(|side| side.div_ceil(Self::SIDE));
        let mut squares = Vec::with_capacity((columns * rows) as usize);
        for y in 0..rows {
            squares.extend((0..columns).map(|x| judge(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5))));
        }
        Self { columns: columns as usize, squares }
    }

    /// At a pixel of the window.
    pub fn at(&self, x: u32, y: u32) -> Classification {
        self.squares[(y / Self::SIDE) as usize * self.columns + (x / Self::SIDE) as usize]
    }
}

/// The blocks of a page, and the insides of its bodies.
pub fn find(looks: &[Look], symbols: &[&Symbol]) -> Vec<Block> {
    let patches = looks.iter().flat_map(|Look { map, .. }| {
        let regions = map.regions_where(Class::Text, |cell| map.chance_of_any(cell, &WRITING) > LIKELY);
        regions.into_iter().filter(|it| it.cells.len() >= MIN_CELLS).map(|it| map.to_sketch() * it.bounds())
    });
    let patches: Vec<Rect> = patches.collect();
    let usual = median(patches.iter().map(|patch| patch.size().min_side())).unwrap_or_default();
    let mut blocks: Vec<Block> = Vec::new();
    for bounds in patches {
        // A patch much higher than the others is several lines.
        let mut block = Block { bounds, line_height: bounds.height().clamp(0.7 * usual, 1.4 * usual), body: None };
        let is_near = |a: &Block, b: &Block| {
            let height = a.line_height.min(b.line_height);
            a.bounds.inflate(NEIGHBOURING.0 * height, NEIGHBOURING.1 * height).overlaps(b.bounds)
        };
        while let Some(index) = blocks.iter().position(|other| is_near(&block, other)) {
            let other = blocks.swap_remove(index);
            (block.bounds, block.line_height) =
                (block.bounds.union(other.bounds), block.line_height.max(other.line_height));
        }
        blocks.push(block);
    }
    let bodies = symbols.iter().filter(|symbol| symbol.kind == Kind::Mass).map(|symbol| Block {
        bounds: symbol.bounds,
        line_height: LABEL_IN_BODY * symbol.bounds.size().min_side(),
        body: Some(geometry::outline(symbol)),
    });
    blocks.extend(bodies);
    blocks.retain(|block| block.line_height > 0.0);
    blocks
}
