//! A crop of a made-up diagram, and what the backbone should say about it. `train/python/symbol_net.py` reads it.

use chalkwork::detect::CELL;
use chalkwork::ink::{Frame, Scan};
use chalkwork::sketch::bounds;
use chalkwork::teach::Role;
use kurbo::{Affine, Point, Rect, Size};

use super::{Sheet, points};
use crate::dice::{chance, jitter, noise, size, weighted};
use crate::sample::{SIDE, Sample};
use crate::scene::Scene;
use crate::sources::Sources;
use crate::writer::Writer;
use crate::{medium, render};

const CELLS: u32 = SIDE / CELL;
/// The most symbols in an answer.
const SYMBOLS: usize = 48;
/// A symbol's ink is described on a grid over its box, with this many cells to a side.
const GRID: usize = 6;

/// The answer is the role of each cell, then for each symbol its box and its grid as floats, then zeros.
pub fn sample(sources: &Sources) -> Sample {
    // The pyramid also shows each drawing far too small and far too large.
    let scale = weighted(&[(7, size(0.42, 0.7)), (80, noise(0.25).exp()), (13, size(1.5, 3.0))]);
    let window = Rect::from_center_size(Point::ORIGIN, Size::new(SIDE.into(), SIDE.into()) / scale);
    let drawn = if chance(0.3) { window.scale_from_origin(0.75) } else { window.inflate(25.0, 25.0) };
    let writer = std::iter::repeat_with(|| Writer::random(sources)).take(3).find(|writer| writer.slop > 0.0);
    let writer = writer.filter(|_| chance(0.88)).unwrap_or_else(|| Writer::random(sources));
    let mut sheet = Sheet::new(Scene::new(sources, writer), drawn + jitter(15.0));

    let middle = f64::from(SIDE) / 2.0;
    let view = Affine::translate((middle, middle)) * Affine::rotate(noise(0.03)) * Affine::scale(scale);
    let is_pen = chance(0.55);
    let pen_width = if is_pen { size(1.4, 2.1) } else { size(0.75, 2.8) * scale.powf(0.7) };
    let mut ink = render::coverage(&sheet.scene, view, SIDE, pen_width);
    if !is_pen {
        let frame = Frame { origin: Point::ORIGIN, scale: 1.0, width: SIDE, height: SIDE };
        ink = Scan::from_gray(medium::photograph(&ink, sheet.scene.is_print())).view(&frame);
    }
    let symbols = sheet.symbols.iter().filter_map(|marks| {
        describe(&points(&sheet.scene.marks[marks.clone()]).map(|point| view * point).collect::<Vec<_>>())
    });
    let symbols: Vec<u8> = symbols.take(SYMBOLS).flatten().flat_map(f32::to_le_bytes).collect();
    let mut answer = [roles(&mut sheet, view, pen_width), symbols].concat();
    answer.resize(3 * (CELLS * CELLS) as usize, 0);
    Sample { ink, answer }
}

fn roles(sheet: &mut Sheet, view: Affine, pen_width: f64) -> Vec<u8> {
    const FAINTEST: u8 = 40;
    let mut marks: Vec<_> = sheet.scene.marks.drain(..).zip(&sheet.roles).collect();
    let mut cells = vec![(FAINTEST, Role::Paper as u8); (CELLS * CELLS) as usize];
    for role in [Role::Text, Role::Line, Role::Head, Role::Symbol] {
        sheet.scene.marks = marks.extract_if(.., |mark| *mark.1 == role).map(|mark| mark.0).collect();
        let to_cells = Affine::scale(f64::from(CELL).recip()) * view;
        let cover = render::coverage(&sheet.scene, to_cells, CELLS, pen_width / f64::from(CELL) + 0.3);
        for (cell, &ink) in cells.iter_mut().zip(cover.iter()).filter(|(cell, ink)| **ink >= cell.0) {
            *cell = (FAINTEST.max(ink / 2), role as u8);
        }
    }
    cells.into_iter().map(|cell| cell.1).collect()
}

/// `None` for a symbol that is out of sight.
fn describe(ink: &[Point]) -> Option<Vec<f32>> {
    let extent = bounds(ink.iter().copied()).filter(|it| it.overlaps(Size::new(SIDE.into(), SIDE.into()).to_rect()))?;
    let mut grid = [0.0; GRID * GRID];
    let last = (GRID - 1) as f64;
    for point in ink {
        let (x, y) = (last * (point.x - extent.x0) / extent.width(), last * (point.y - extent.y0) / extent.height());
        for (index, cell) in grid.iter_mut().enumerate() {
            let nearness = |a: f64, b: usize| (1.0 - (a - b as f64).abs()).max(0.0);
            *cell += nearness(x, index % GRID) * nearness(y, index / GRID) / ink.len() as f64;
        }
    }
    Some([extent.x0, extent.y0, extent.x1, extent.y1].into_iter().chain(grid).map(|value| value as f32).collect())
}
