//! What the detector says about every place in a frame.

use std::ops::Range;

use image::GrayImage;
use kurbo::{Point, Rect, TranslateScale};

use super::{CELL, Class, Region};
use crate::ink::{Frame, for_each_blot};

/// The detector's answer for one place.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub chances: [f32; Class::READ_COUNT],
    /// Where a force points, or a damper from its cup to its rod.
    pub direction: [f32; 2],
    /// At twice the angle of the symbol's axis, so that both ways along it agree.
    pub doubled_direction: [f32; 2],
    /// Of half the symbol's width, in cells.
    pub log_radius: f32,
    /// The likeliest, once it is [classified](Self::classified).
    pub class: Class,
}

impl Cell {
    pub const PAPER: Self = {
        let mut chances = [0.0; Class::READ_COUNT];
        chances[Class::Paper as usize] = 1.0;
        Self { chances, direction: [0.0; 2], doubled_direction: [0.0; 2], log_radius: 0.0, class: Class::Paper }
    };

    pub fn classified(self) -> Self {
        let mut best = (Class::Paper, self.chances[Class::Paper as usize]);
        if best.1 <= 0.5 {
            best =
                Class::ALL.into_iter().zip(self.chances).fold(best, |best, it| if it.1 > best.1 { it } else { best });
        }
        Self { class: best.0, ..self }
    }
}

/// A grid of cells over a frame. Its own coordinates count cells, with a cell's centre at the half.
#[derive(Clone)]
pub struct Map {
    /// What it covers.
    pub frame: Frame,
    /// False where a detector that knows no circuits saw nothing like one.
    pub may_hold_circuit: bool,
    /// For each cell, the number of its answer. Most are the first, which is plain paper.
    slots: Vec<u32>,
    answers: Vec<Cell>,
}

impl Map {
    pub(super) fn blank(frame: Frame) -> Self {
        Self {
            frame,
            may_hold_circuit: false,
            slots: vec![0; (frame.width / CELL * frame.height / CELL) as usize],
            answers: vec![Cell::PAPER],
        }
    }

    /// The number of columns and of rows.
    pub fn size(&self) -> (u32, u32) {
        (self.frame.width / CELL, self.frame.height / CELL)
    }

    /// From the map's coordinates to the sketch's.
    pub fn to_sketch(&self) -> TranslateScale {
        self.frame.to_sketch() * TranslateScale::scale(CELL.into())
    }

    /// Sets plain cells, each given with its column and row.
    pub(super) fn extend(&mut self, cells: &[(u32, u32, Cell)]) {
        let columns = self.size().0;
        for (slot, (column, row, _)) in (self.answers.len() as u32..).zip(cells) {
            self.slots[(row * columns + column) as usize] = slot;
        }
        self.answers.extend(cells.iter().map(|cell| cell.2));
    }

    /// Beyond the edges is paper.
    pub(super) fn cell(&self, point: Point) -> &Cell {
        &self.answers[self.slot(point)]
    }

    fn slot(&self, point: Point) -> usize {
        self.index(point).map_or(0, |index| self.slots[index] as usize)
    }

    /// Whether a point is more than plain paper.
    pub(crate) fn is_marked(&self, point: Point) -> bool {
        self.slot(point) > 0
    }

    /// The number and the centre of each cell that is more than plain paper, in reading order.
    pub(crate) fn marked(&self) -> impl Iterator<Item = (usize, Point)> {
        let columns = self.size().0 as usize;
        let marked = self.slots.iter().enumerate().filter(|(_, slot)| **slot > 0);
        marked.map(move |(index, _)| (index, centre(index % columns, index / columns)))
    }

    /// The number of the cell at a point, in reading order.
    pub fn index(&self, point: Point) -> Option<usize> {
        let (columns, rows) = self.size();
        let is_inside = (0.0..columns.into()).contains(&point.x) && (0.0..rows.into()).contains(&point.y);
        is_inside.then(|| (point.y as u32 * columns + point.x as u32) as usize)
    }

    /// How likely a class is at a point.
    pub fn chance(&self, point: Point, class: Class) -> f64 {
        self.chance_of_any(point, &[class])
    }

    /// How likely it is that a point has one of some classes.
    pub fn chance_of_any(&self, point: Point, classes: &[Class]) -> f64 {
        let chances = &self.cell(point).chances;
        classes.iter().filter_map(|&class| chances.get(class as usize)).map(|&chance| f64::from(chance)).sum()
    }

    /// How many cells of each class an area of the sketch holds, counted by their chances.
    pub fn census(&self, area: Rect) -> [f32; Class::READ_COUNT] {
        let mut counts = [0.0; Class::READ_COUNT];
        for &slot in self.rows_within(area).flat_map(|row| &self.slots[row]) {
            counts.iter_mut().zip(self.answers[slot as usize].chances).for_each(|(count, chance)| *count += chance);
        }
        counts
    }

    /// The most likely class at a point.
    pub fn class(&self, point: Point) -> Class {
        self.cell(point).class
    }

    /// Averages in what a look at another scale says about the same places, so that the two vote.
    pub fn blend(&mut self, other: &Map, weight: f32) {
        let (to_other, (columns, rows)) = (other.to_sketch().inverse() * self.to_sketch(), self.size());
        let shift = to_other.scale.ln() as f32;
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let Some(there) = other.index(to_other * centre(column as usize, row as usize)) else { continue };
            let (own, theirs) = (self.slots[(row * columns + column) as usize] as usize, other.slots[there] as usize);
            if own == 0 && theirs == 0 {
                continue;
            }
            // Paper has no say in a symbol's shape.
            let say = if own == 0 {
                1.0
            } else if theirs == 0 {
                0.0
            } else {
                weight
            };
            let (mut cell, theirs) = (self.answers[own], &other.answers[theirs]);
            mix(&mut cell.chances, &theirs.chances, weight);
            mix(&mut cell.direction, &theirs.direction, say);
            mix(&mut cell.doubled_direction, &theirs.doubled_direction, say);
            cell.log_radius += say * (theirs.log_radius - shift - cell.log_radius);
            if own == 0 {
                self.extend(&[(column, row, cell.classified())]);
            } else {
                self.answers[own] = cell.classified();
            }
        }
    }

    /// The map as one domain reads it: the chance of each first class goes to the second.
    pub fn merging(&self, pairs: &[(Class, Class)]) -> Self {
        let mut merged = self.clone();
        let is_affected = |cell: &&mut Cell| pairs.iter().any(|pair| cell.chances[pair.0 as usize] > 0.0);
        for cell in merged.answers.iter_mut().filter(is_affected) {
            for &(from, into) in pairs {
                cell.chances[into as usize] += std::mem::take(&mut cell.chances[from as usize]);
            }
            *cell = cell.classified();
        }
        merged
    }

    /// Makes plain paper of an area of the sketch.
    pub(crate) fn erase(&mut self, area: Rect) {
        self.rows_within(area).for_each(|row| self.slots[row].fill(0));
    }

    /// The numbers of the cells in an area of the sketch, row by row.
    fn rows_within(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let (area, (columns, rows)) = ((self.to_sketch().inverse() * area).expand(), self.size());
        let [left, right] = [area.x0, area.x1].map(|x| (x as usize).min(columns as usize));
        let [top, bottom] = [area.y0, area.y1].map(|y| (y as usize).min(rows as usize));
        (top..bottom).map(move |row| row * columns as usize + left..row * columns as usize + right)
    }

    /// Every patch of touching cells with the same class, but for paper, writing and the arrows that go with it.
    pub fn regions(&self) -> Vec<Region> {
        self.regions_by(|cell| Some(self.class(cell)).filter(|&class| class >= Class::Force).unwrap_or(Class::Paper))
    }

    /// Every patch of touching cells that pass a test, as regions of one class.
    pub fn regions_where(&self, class: Class, test: impl Fn(Point) -> bool) -> Vec<Region> {
        self.regions_by(|cell| if test(cell) { class } else { Class::Paper })
    }

    /// The connected components of the cells in `area` of the sketch that pass `test`, which is not asked of plain paper.
    pub(crate) fn find_regions_within(&self, area: Rect, test: impl Fn(Point) -> bool) -> Vec<Region> {
        let (rows, columns): (Vec<_>, _) = (self.rows_within(area).collect(), self.size().0 as usize);
        let width = rows.first().map_or(0, Range::len);
        let get_center = |index: usize| centre(index % columns, index / columns);
        let passes = |index: usize| u8::from(self.slots[index] > 0 && test(get_center(index)));
        let mask = rows.iter().cloned().flatten().map(passes).collect();
        let mask = GrayImage::from_raw(width as u32, rows.len() as u32, mask).unwrap_or_default();
        let mut regions = Vec::new();
        for_each_blot(&mask, |component| {
            let cells: Vec<_> =
                component.iter().map(|index| get_center(rows[index / width].start + index % width)).collect();
            regions.push(Region { class: self.class(cells[0]), cells });
        });
        regions
    }

    /// Every patch of touching cells to which `classify` gives the same class, paper aside. It is not asked of plain paper.
    pub fn regions_by(&self, classify: impl Fn(Point) -> Class) -> Vec<Region> {
        let (columns, rows) = self.size();
        let mut classes = vec![Class::Paper as u8; self.slots.len()];
        self.marked().for_each(|(index, cell)| classes[index] = classify(cell) as u8);
        let classes = GrayImage::from_raw(columns, rows, classes).unwrap_or_default();
        let (mut regions, columns) = (Vec::new(), columns as usize);
        for_each_blot(&classes, |blot| {
            let cells = blot.iter().map(|index| centre(index % columns, index / columns)).collect();
            regions.push(Region { class: Class::ALL[usize::from(classes.as_raw()[blot[0]])], cells });
        });
        regions
    }
}

#[cfg(test)]
impl Map {
    /// A map of 128 × 128 cells, for testing a reader without weights. Each area is left, top, right and bottom in
    /// cells, is certain of its class, and covers the areas before it.
    pub(crate) fn from_areas(areas: &[(Class, [f64; 4])]) -> Self {
        let mut map = Self::blank(Frame { origin: Point::ORIGIN, scale: 1.0, width: 128 * CELL, height: 128 * CELL });
        for &(class, edges) in areas {
            let mut cell = Cell { class, chances: [0.0; Class::READ_COUNT], log_radius: 1.2, ..Cell::PAPER };
            cell.chances[class as usize] = 1.0;
            let [left, top, right, bottom] = edges.map(|edge| edge as u32);
            let cells = (top..bottom).flat_map(|row| (left..right).map(move |column| (column, row, cell)));
            map.extend(&cells.collect::<Vec<_>>());
        }
        map
    }
}

fn centre(column: usize, row: usize) -> Point {
    Point::new(column as f64 + 0.5, row as f64 + 0.5)
}

fn mix<const N: usize>(own: &mut [f32; N], theirs: &[f32; N], weight: f32) {
    own.iter_mut().zip(theirs).for_each(|(a, b)| *a += weight * (b - *a));
}
