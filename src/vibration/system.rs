//! The linear system `M q̈ + C q̇ + K q = B u`, for one set of values.

use nalgebra::{DMatrix, DVector};

use super::excitation::list_excitations;
use super::layout::Layout;
use super::parameters::parameters;
use super::svd::singular_pairs;
use super::{Excitation, Parameter, SimulationSettings};
use crate::{Kind, Result};

/// Below this, a singular value of a matrix of direction cosines is zero. It never sees a physical value.
const NO_RESTRAINT: f64 = 1e-7;

pub(super) type Matrix = DMatrix<f64>;
pub(super) type Vector = DVector<f64>;

/// A force or the motion of a base, and where it acts.
#[derive(Debug, Clone)]
pub(super) struct Input {
    pub excitation: Excitation,
    /// The force on each coordinate, or the displacement of each, for a unit of the input.
    pub pattern: Vector,
}

/// All the springs, or all the dampers.
#[derive(Debug, Clone)]
pub(super) struct Links {
    /// A row for each link that has a value: how each coordinate stretches it.
    stretch: Matrix,
    /// The same rows times the root of the value, so that `rootᵀ root` is K or C. Working with these rows keeps
    /// a soft spring that would be rounded away in a sum with a stiff one.
    pub root: Matrix,
}

/// What links do when some directions have no inertia and give way at once.
pub(super) struct Relaxed {
    /// Takes any motion to that which leaves those directions in equilibrium.
    pub settle: Matrix,
    /// How far they give way under a force.
    pub compliance: Matrix,
}

#[derive(Debug, Clone)]
pub(super) struct System {
    pub parameters: Vec<Parameter>,
    /// The diagonal of M.
    pub masses: Vector,
    pub springs: Links,
    pub dampers: Links,
    pub inputs: Vec<Input>,
    /// For each coordinate, whether its motion is imposed.
    pub imposed: Vec<bool>,
}

impl System {
    /// The keys of `settings` must be ids.
    pub fn new(layout: &Layout, settings: &SimulationSettings) -> Result<Self> {
        settings.check()?;
        let (network, freedoms) = (&layout.diagram.network, &layout.freedoms);
        let parameters = parameters(network, settings)?;
        let value = |id: &str| parameters.iter().find(|parameter| parameter.id == id).map_or(0.0, |found| found.value);
        let node_id = |coordinate: usize| &network.nodes[freedoms[coordinate].node].id;
        let of_kind = |kind| network.elements.iter().enumerate().filter(move |(_, element)| element.kind == kind);
        let links = |kind| {
            let live: Vec<_> =
                of_kind(kind).map(|(index, link)| (index, value(&link.id))).filter(|link| link.1 > 0.0).collect();
            let stretch =
                Matrix::from_fn(live.len(), freedoms.len(), |row, i| layout.influence(live[row].0, &freedoms[i]));
            Links { root: stretch.map_with_location(|row, _, cosine| cosine * live[row].1.sqrt()), stretch }
        };
        let create_input = |excitation: Excitation| {
            let force = network.elements.iter().position(|element| element.id == excitation.id);
            let driven_coordinate = (0..freedoms.len()).find(|&i| *node_id(i) == excitation.id);
            let pattern = Vector::from_fn(freedoms.len(), |i, _| match force {
                Some(force) => layout.influence(force, &freedoms[i]),
                None => f64::from(Some(i) == driven_coordinate),
            });
            Input { excitation, pattern }
        };
        Ok(Self {
            masses: Vector::from_fn(freedoms.len(), |i, _| value(node_id(i))),
            springs: links(Kind::Spring),
            dampers: links(Kind::Damper),
            inputs: list_excitations(layout, settings, &parameters)?.into_iter().map(create_input).collect(),
            imposed: (0..freedoms.len()).map(|i| settings.bases.contains_key(node_id(i))).collect(),
            parameters,
        })
    }

    /// The number of coordinates.
    pub fn size(&self) -> usize {
        self.masses.len()
    }

    /// The free coordinates that have mass.
    pub fn bodies(&self) -> Vec<usize> {
        (0..self.size()).filter(|&i| !self.imposed[i] && self.masses[i] > 0.0).collect()
    }

    /// A unit column for each free coordinate that has no mass.
    pub fn massless(&self) -> Matrix {
        self.unit_columns(|i| !self.imposed[i] && self.masses[i] == 0.0)
    }

    /// A unit column for each chosen coordinate.
    pub fn unit_columns(&self, chosen: impl Fn(usize) -> bool) -> Matrix {
        let columns: Vec<_> = (0..self.size()).filter(|&i| chosen(i)).collect();
        Matrix::identity(self.size(), self.size()).select_columns(&columns)
    }

    /// A column for each of [`Self::bodies`], of unit modal mass.
    pub fn body_columns(&self) -> Matrix {
        let bodies = self.bodies();
        Matrix::from_fn(
            self.size(),
            bodies.len(),
            |i, body| if i == bodies[body] { self.masses[i].sqrt().recip() } else { 0.0 },
        )
    }

    /// Whether an input moves anything.
    pub fn feels(&self, input: &Input) -> bool {
        input.excitation.is_base
            || input.pattern.iter().zip(&self.imposed).any(|(&force, &imposed)| force != 0.0 && !imposed)
    }
}

impl Links {
    /// K or C.
    pub fn matrix(&self) -> Matrix {
        self.root.tr_mul(&self.root)
    }

    /// Splits the span of orthonormal columns into the directions that these links resist, and the rest.
    pub fn split(&self, directions: &Matrix) -> (Matrix, Matrix) {
        let pairs = singular_pairs(&self.stretch * directions);
        let resisted = pairs.partition_point(|pair| pair.0 > NO_RESTRAINT);
        let turned = directions * Matrix::from_fn(pairs.len(), pairs.len(), |row, column| pairs[column].1[row]);
        (turned.columns_range(..resisted).into_owned(), turned.columns_range(resisted..).into_owned())
    }

    /// Static condensation of `directions`, all of which these links must resist.
    pub fn relax(&self, directions: &Matrix) -> Relaxed {
        let size = self.root.ncols();
        if directions.ncols() == 0 {
            return Relaxed { settle: Matrix::identity(size, size), compliance: Matrix::zeros(size, size) };
        }
        let (q, r) = (&self.root * directions).qr().unpack();
        let half = r.tr_solve_upper_triangular_unchecked(&directions.transpose());
        Relaxed {
            settle: Matrix::identity(size, size) - half.tr_mul(&q.tr_mul(&self.root)),
            compliance: half.tr_mul(&half),
        }
    }
}
