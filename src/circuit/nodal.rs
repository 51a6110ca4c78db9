//! Modified nodal analysis of any linear network of two-terminal branches.
//!
//! Each connected piece has its lowest node at zero, and loops of shorts share their current evenly, so the equations
//! have one solution whatever is drawn.

use imageproc::union_find::DisjointSetForest;
use nalgebra::{ComplexField, DMatrix, DVector, Dyn, LU};

/// Real for an instant, and complex for a frequency.
pub(super) trait Number: ComplexField<RealField = f64> + Copy {}
impl<T: ComplexField<RealField = f64> + Copy> Number for T {}

/// The nodes that a branch's voltage falls, and its current flows, from and to.
pub(super) type Ends = [usize; 2];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Slope<T> {
    /// The current is this times the voltage, plus the offset.
    Admittance(T),
    /// The voltage is this times the current, plus the offset. The current is an unknown of its own.
    Impedance(T),
}

/// How a branch's voltage and current are related. Its slope is at most 1, so that no weak conductance is rounded
/// away in a sum with a huge one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Law<T> {
    slope: Slope<T>,
    offset: T,
}

impl<T: Number> Law<T> {
    pub fn norton(admittance: T, current: T) -> Self {
        if admittance.norm1() > 1.0 {
            Self { slope: Slope::Impedance(admittance.recip()), offset: -current / admittance }
        } else {
            Self { slope: Slope::Admittance(admittance), offset: current }
        }
    }

    pub fn thevenin(impedance: T, voltage: T) -> Self {
        if impedance.norm1() > 1.0 {
            Self { slope: Slope::Admittance(impedance.recip()), offset: -voltage / impedance }
        } else {
            Self { slope: Slope::Impedance(impedance), offset: voltage }
        }
    }

    pub fn current(current: T) -> Self {
        Self::norton(T::zero(), current)
    }

    pub fn voltage(voltage: T) -> Self {
        Self::thevenin(T::zero(), voltage)
    }

    fn is_short(&self) -> bool {
        self.slope == Slope::Impedance(T::zero())
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Solution<T> {
    /// By node.
    pub potentials: Vec<T>,
    /// By branch.
    pub currents: Vec<T>,
}

impl<T: Number> Solution<T> {
    pub fn across(&self, [from, to]: Ends) -> T {
        self.potentials[from] - self.potentials[to]
    }
}

/// A factored matrix, which serves all laws that have the same slopes.
#[derive(Debug, Clone)]
pub(super) struct Equations<T: Number> {
    ends: Vec<Ends>,
    slopes: Vec<Slope<T>>,
    /// The unknown of each node that is not a reference.
    node_rows: Vec<Option<usize>>,
    /// The unknown of each impedance, unless it closes a loop of shorts.
    branch_rows: Vec<Option<usize>>,
    size: usize,
    factors: LU<T, Dyn, Dyn>,
    /// If there is a loop of shorts, the network in which they are equal resistors.
    sharing: Option<Box<Self>>,
}

impl<T: Number> Equations<T> {
    pub fn new(nodes: usize, ends: &[Ends], laws: &[Law<T>]) -> Self {
        let (mut pieces, mut shorts) = (DisjointSetForest::new(nodes), DisjointSetForest::new(nodes));
        let mut rows = 0..;
        let mut has_loop = false;
        let mut branch_rows = Vec::with_capacity(laws.len());
        for (&[from, to], law) in ends.iter().zip(laws) {
            let closes_loop = law.is_short() && shorts.find(from, to);
            has_loop |= closes_loop;
            if law.is_short() {
                shorts.union(from, to);
            }
            if law.slope != Slope::Admittance(T::zero()) {
                pieces.union(from, to);
            }
            branch_rows.push(if matches!(law.slope, Slope::Impedance(_)) && !closes_loop { rows.next() } else { None });
        }
        let mut has_reference = vec![false; nodes];
        let node_row = |node| std::mem::replace(&mut has_reference[pieces.root(node)], true).then(|| rows.next())?;
        let node_rows: Vec<_> = (0..nodes).map(node_row).collect();

        // A spare row keeps the matrix from being empty.
        let size = rows.start + 1;
        let mut matrix = DMatrix::zeros(size, size);
        matrix[(size - 1, size - 1)] = T::one();
        for ((ends, law), &branch_row) in ends.iter().zip(laws).zip(&branch_rows) {
            match (law.slope, branch_row) {
                (Slope::Admittance(admittance), _) => {
                    for (row, sign) in terminals::<T>(&node_rows, *ends) {
                        for (column, other) in terminals::<T>(&node_rows, *ends) {
                            matrix[(row, column)] += sign * other * admittance;
                        }
                    }
                }
                (Slope::Impedance(impedance), Some(own)) => {
                    matrix[(own, own)] = -impedance;
                    for (row, sign) in terminals::<T>(&node_rows, *ends) {
                        matrix[(row, own)] += sign;
                        matrix[(own, row)] += sign;
                    }
                }
                (Slope::Impedance(_), None) => {}
            }
        }
        let sharing = has_loop.then(|| Box::new(Self::new(nodes, ends, &shared(laws, &vec![T::zero(); laws.len()]))));
        let slopes = laws.iter().map(|law| law.slope).collect();
        Self { ends: ends.into(), slopes, node_rows, branch_rows, size, factors: matrix.lu(), sharing }
    }

    pub fn serves(&self, laws: &[Law<T>]) -> bool {
        laws.iter().map(|law| &law.slope).eq(&self.slopes)
    }

    /// `None` at an undamped resonance, or where numbers overflow.
    pub fn solve(&self, laws: &[Law<T>]) -> Option<Solution<T>> {
        let mut unknowns = DVector::zeros(self.size);
        for ((&ends, law), &branch_row) in self.ends.iter().zip(laws).zip(&self.branch_rows) {
            if let Some(own) = branch_row {
                unknowns[own] = law.offset;
            } else if !law.is_short() {
                terminals::<T>(&self.node_rows, ends).for_each(|(row, sign)| unknowns[row] -= sign * law.offset);
            }
        }
        if !self.factors.solve_mut(&mut unknowns) || !unknowns.iter().all(ComplexField::is_finite) {
            return None;
        }
        let unknown = |row: &Option<usize>| row.map_or(T::zero(), |row| unknowns[row]);
        let potentials: Vec<T> = self.node_rows.iter().map(unknown).collect();
        let current = |((&[from, to], law), row): ((&Ends, &Law<T>), _)| match law.slope {
            Slope::Admittance(admittance) => admittance * (potentials[from] - potentials[to]) + law.offset,
            Slope::Impedance(_) => unknown(row),
        };
        let mut currents: Vec<T> = self.ends.iter().zip(laws).zip(&self.branch_rows).map(current).collect();
        if let Some(sharing) = &self.sharing {
            currents = sharing.solve(&shared(laws, &currents))?.currents;
        }
        Some(Solution { potentials, currents })
    }
}

/// Solves a network once.
pub(super) fn solve<T: Number>(nodes: usize, ends: &[Ends], laws: &[Law<T>]) -> Option<Solution<T>> {
    Equations::new(nodes, ends, laws).solve(laws)
}

/// The rows of a branch's nodes, each with the sign of the current that leaves it. A branch to itself has none.
fn terminals<T: Number>(rows: &[Option<usize>], [from, to]: Ends) -> impl Iterator<Item = (usize, T)> {
    let both = [(rows[from], T::one()), (rows[to], -T::one())].into_iter();
    both.filter_map(move |(row, sign)| Some((row.filter(|_| from != to)?, sign)))
}

fn shared<T: Number>(laws: &[Law<T>], currents: &[T]) -> Vec<Law<T>> {
    let law = |(law, &current): (&Law<T>, &T)| {
        if law.is_short() { Law::norton(T::one(), T::zero()) } else { Law::current(current) }
    };
    laws.iter().zip(currents).map(law).collect()
}
