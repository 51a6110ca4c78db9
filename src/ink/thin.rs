//! Wears a mask of ink down to lines one cell wide.

/// A picture of cells with an empty border, so that every inked cell has eight neighbours.
pub struct Grid {
    pub width: usize,
    pub cells: Vec<bool>,
}

impl Grid {
    /// The neighbours of a cell, clockwise from the one above it.
    pub fn around(&self, cell: usize) -> [usize; 8] {
        let (up, down) = (cell - self.width, cell + self.width);
        [up, up + 1, cell + 1, down + 1, down, down - 1, cell - 1, up - 1]
    }

    /// The inked neighbours, without diagonal ones that a side neighbour already leads to.
    pub fn links(&self, cell: usize) -> impl Iterator<Item = usize> {
        let ring = self.around(cell);
        let inked = ring.map(|other| self.cells[other]);
        let direct = move |place: usize| place.is_multiple_of(2) || !(inked[place - 1] || inked[(place + 1) % 8]);
        (0..8).filter(move |&place| inked[place] && direct(place)).map(move |place| ring[place])
    }

    pub fn inked(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell]).collect()
    }

    /// Guo and Hall's parallel thinning, which keeps diagonals and the ends of lines.
    pub fn thin(&mut self) {
        let on_border = |&cell: &usize| self.around(cell).iter().any(|&other| !self.cells[other]);
        let mut fresh: Vec<usize> = self.inked().into_iter().filter(on_border).collect();
        let mut waiting = Vec::new();
        // A cell is looked at once by each kind of pass after a neighbour goes, so filled areas cost no more than lines.
        for pass in 0.. {
            let mut worn: Vec<usize> = fresh.iter().chain(&waiting).copied().collect();
            if worn.is_empty() {
                return;
            }
            worn.retain(|&cell| self.cells[cell] && self.is_removable(cell, pass % 2 == 0));
            worn.iter().for_each(|&cell| self.cells[cell] = false);
            waiting = fresh;
            fresh = worn.iter().flat_map(|&cell| self.around(cell)).filter(|&cell| self.cells[cell]).collect();
            fresh.sort_unstable();
            fresh.dedup();
        }
    }

    fn is_removable(&self, cell: usize, from_the_left: bool) -> bool {
        let ring = self.around(cell).map(|other| self.cells[other]);
        let at = |place: usize| ring[place % 8];
        let count = |test: &dyn Fn(usize) -> bool| [0, 2, 4, 6].into_iter().filter(|&side| test(side)).count();
        let pieces = count(&|side| !at(side) && (at(side + 1) || at(side + 2)));
        let neighbours = count(&|side| at(side + 7) || at(side)).min(count(&|side| at(side) || at(side + 1)));
        let side = if from_the_left { 6 } else { 2 };
        let sheltered = at(side) && (at(side + 6) || at(side + 7) || !at(side + 1));
        pieces == 1 && (2..=3).contains(&neighbours) && !sheltered
    }
}
