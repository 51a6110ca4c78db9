//! Solves constraints by the least movement of the joints. Redundant equations are welcome.

use kurbo::Vec2;
use nalgebra::{Cholesky, DMatrix, Dyn};

use super::constraint::{Constraint, Vector, each, vector};

/// The error at which a constraint is met, in typical bars.
const MET: f64 = 1e-12;
/// Keeps the equations solvable when some repeat others. It is far above rounding, and too small to bias a solution.
const DAMPING: f64 = 1e-12;
/// An eigenvalue of the Gram matrix below this is zero: the constraints are within about 3e-6 of being dependent.
const DEPENDENT: f64 = 1e-11;

/// How a joint yields to a push: the rows of a symmetric matrix, the inverse of its mass.
#[derive(Debug, Clone, Copy)]
pub(super) struct Give([Vec2; 2]);

impl Give {
    pub const FIXED: Self = Self([Vec2::ZERO; 2]);
    pub const FREE: Self = Self([Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)]);

    pub fn along(direction: Vec2) -> Self {
        Self([direction * direction.x, direction * direction.y])
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self(self.0.map(|row| row * factor))
    }

    pub fn under(self, push: Vec2) -> Vec2 {
        Vec2::new(self.0[0].dot(push), self.0[1].dot(push))
    }
}

#[derive(Debug, Clone)]
pub(super) struct System {
    pub constraints: Vec<Constraint>,
    /// For each joint.
    pub give: Vec<Give>,
}

/// A system's derivatives at one position, ready to solve with.
pub(super) struct Linear {
    /// A column for each constraint.
    gradients: DMatrix<f64>,
    /// How the joints yield to each of those.
    yields: DMatrix<f64>,
    /// `None` only for places that are not finite.
    gram: Option<Cholesky<f64, Dyn>>,
}

impl System {
    pub fn with(&self, constraints: impl IntoIterator<Item = Constraint>) -> Self {
        Self { constraints: self.constraints.iter().cloned().chain(constraints).collect(), give: self.give.clone() }
    }

    pub fn errors(&self, places: &Vector) -> Vector {
        Vector::from_vec(self.constraints.iter().map(|it| it.error(places)).collect())
    }

    /// How the joints would yield to some pushes if they had no bars.
    pub fn under(&self, pushes: &Vector) -> Vector {
        vector(self.give.iter().zip(each(pushes)).map(|(give, push)| give.under(push)))
    }

    pub fn linear(&self, places: &Vector) -> Linear {
        self.damped(places, 0.0)
    }

    /// The number of independent constraints.
    pub fn rank(&self, places: &Vector) -> usize {
        let (gradients, yields) = self.derivatives(places);
        gradients.tr_mul(&yields).symmetric_eigenvalues().iter().filter(|&&value| value > DEPENDENT).count()
    }

    /// Places near `places` that meet every constraint, by Levenberg–Marquardt steps.
    pub fn settle(&self, mut places: Vector, most_steps: usize) -> Option<Vector> {
        for _ in 0..=most_steps {
            let errors = self.errors(&places);
            if errors.iter().all(|error| error.abs() <= MET) {
                return Some(places);
            }
            places -= self.damped(&places, errors.norm_squared()).cause(&errors);
        }
        None
    }

    /// The accelerations nearest to `free` that keep the constraints met.
    pub fn accelerations(&self, linear: &Linear, velocities: &Vector, free: &Vector) -> Vector {
        let drift = Vector::from_vec(self.constraints.iter().map(|it| it.drift(velocities)).collect());
        free - linear.cause(&(linear.gradients.tr_mul(free) + drift))
    }

    /// The gradient of each constraint as a column, and how the joints yield to it.
    pub fn derivatives(&self, places: &Vector) -> (DMatrix<f64>, DMatrix<f64>) {
        let mut gradients = DMatrix::zeros(places.len(), self.constraints.len());
        let mut yields = gradients.clone();
        for (index, constraint) in self.constraints.iter().enumerate() {
            let gradient = constraint.gradient(places);
            yields.set_column(index, &self.under(&gradient));
            gradients.set_column(index, &gradient);
        }
        (gradients, yields)
    }

    fn damped(&self, places: &Vector, damping: f64) -> Linear {
        let (gradients, yields) = self.derivatives(places);
        let mut gram = gradients.tr_mul(&yields);
        gram.set_diagonal(&gram.diagonal().map(|entry| entry + DAMPING * entry.max(1.0) + damping));
        Linear { gradients, yields, gram: gram.cholesky() }
    }
}

impl Linear {
    /// The least movement that would change the errors by this much.
    fn cause(&self, errors: &Vector) -> Vector {
        let unsolvable = || Vector::from_element(self.yields.nrows(), f64::NAN);
        self.gram.as_ref().map_or_else(unsolvable, |gram| &self.yields * gram.solve(errors))
    }

    /// The part of a movement that the constraints allow.
    pub fn allowed(&self, movement: &Vector) -> Vector {
        movement - self.cause(&self.gradients.tr_mul(movement))
    }
}
