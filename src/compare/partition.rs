//! Colour refinement: splits a graph's vertices into cells that their neighbourhoods cannot tell apart.

use std::collections::VecDeque;

/// A graph with labelled vertices and arcs. Every edge is an arc each way.
#[derive(Debug, Clone, Default)]
pub(super) struct Coloured {
    pub colours: Vec<u64>,
    pub arcs: Vec<Vec<(usize, u64)>>,
}

/// The coarsest equitable partition. Its cells lie in an order that does not depend on how vertices are numbered.
pub(super) struct Partition {
    /// A digest of every split. Isomorphic graphs have the same.
    pub trace: u64,
    /// For each vertex, where its cell starts in `order`.
    pub cell_of: Vec<usize>,
    order: Vec<usize>,
    position: Vec<usize>,
    /// For each start of a cell, its end.
    ends: Vec<usize>,
    waiting: VecDeque<usize>,
    is_waiting: Vec<bool>,
}

/// Folds a number into a digest, with the finalizer of SplitMix64.
pub(super) fn mix(digest: u64, number: u64) -> u64 {
    let mut bits = (digest.rotate_left(23) ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Coloured {
    /// The part on these vertices, which are in rising order.
    pub fn induced(&self, vertices: &[usize], colour: impl Fn(usize) -> u64) -> Self {
        let inner = |&(to, label): &(usize, u64)| Some((vertices.binary_search(&to).ok()?, label));
        Self {
            colours: vertices.iter().map(|&vertex| colour(vertex)).collect(),
            arcs: vertices.iter().map(|&vertex| self.arcs[vertex].iter().filter_map(inner).collect()).collect(),
        }
    }
}

impl Partition {
    /// Takes time near the number of arcs times its logarithm, since the largest piece of a split is never revisited.
    pub fn of(graph: &Coloured) -> Self {
        let count = graph.colours.len();
        let mut partition = Self {
            trace: count as u64,
            cell_of: vec![0; count],
            order: (0..count).collect(),
            position: (0..count).collect(),
            ends: vec![count; count],
            waiting: (0..count.min(1)).collect(),
            is_waiting: (0..count).map(|cell| cell == 0).collect(),
        };
        let mut signals: Vec<(usize, u64)> = graph.colours.iter().copied().zip(0..).map(|(c, v)| (v, c)).collect();
        loop {
            partition.split_by(&mut signals);
            let Some(cell) = partition.waiting.pop_front() else { return partition };
            partition.is_waiting[cell] = false;
            signals.clear();
            signals.extend(partition.cell(cell).iter().flat_map(|&vertex| &graph.arcs[vertex]));
        }
    }

    /// The vertices of the cell that starts here.
    pub fn cell(&self, start: usize) -> &[usize] {
        &self.order[start..self.ends[start]]
    }

    /// The vertices that share a cell with this one, itself among them.
    pub fn peers(&self, vertex: usize) -> &[usize] {
        self.cell(self.cell_of[vertex])
    }

    /// Parts the vertices of each cell that get different sets of labels.
    fn split_by(&mut self, signals: &mut [(usize, u64)]) {
        signals.sort_unstable();
        let digest = |run: &[(usize, u64)]| run.iter().fold(0, |digest, signal| mix(digest, signal.1));
        let runs = signals.chunk_by(|a, b| a.0 == b.0);
        let mut touched: Vec<_> = runs.map(|run| (self.cell_of[run[0].0], digest(run), run[0].0)).collect();
        touched.sort_unstable();
        for members in touched.chunk_by(|a, b| a.0 == b.0) {
            self.split(members);
        }
    }

    /// `touched` is the cell, digest and vertex of some members of one cell, in order. They move to its end.
    fn split(&mut self, touched: &[(usize, u64, usize)]) {
        let cell = touched[0].0;
        let mut next = self.ends[cell] - touched.len();
        let mut pieces = Vec::from_iter((next > cell).then_some(cell..next));
        for piece in touched.chunk_by(|a, b| a.1 == b.1) {
            let start = next;
            for &(_, _, vertex) in piece {
                let (from, displaced) = (self.position[vertex], self.order[next]);
                self.order.swap(from, next);
                self.position.swap(vertex, displaced);
                self.cell_of[vertex] = start;
                next += 1;
            }
            self.trace = [start as u64, next as u64, piece[0].1].into_iter().fold(self.trace, mix);
            pieces.push(start..next);
        }
        let largest = pieces.iter().max_by_key(|piece| piece.len()).map_or(cell, |piece| piece.start);
        let spared = if self.is_waiting[cell] { cell } else { largest };
        for piece in pieces {
            self.ends[piece.start] = piece.end;
            if piece.start != spared {
                self.is_waiting[piece.start] = true;
                self.waiting.push_back(piece.start);
            }
        }
    }
}
