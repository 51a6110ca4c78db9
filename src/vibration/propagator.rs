//! The exact solution of `ẋ = A x` over a step of any length.

use super::system::Matrix;

/// The longest step that is taken by the power series, in units of the fastest time constant.
const SHORT_STEP: f64 = 0.5;
/// Over a short step, the first term left out of the series is below rounding error.
const TERMS: u32 = 18;

/// Applies `exp(A t)`. Frames are never equally long, so the exponentials of doubling steps are kept: a step
/// then costs a product with a vector for each binary digit of its length.
#[derive(Debug, Clone)]
pub(super) struct Propagator {
    generator: Matrix,
    short_step: f64,
    doublings: Vec<Matrix>,
}

impl Propagator {
    /// `rate` must be positive, and bound the norm of each diagonal block of the block-triangular `generator`.
    pub fn new(generator: Matrix, rate: f64) -> Self {
        Self { generator, short_step: SHORT_STEP / rate, doublings: Vec::new() }
    }

    /// The longest step up to `seconds` that takes a single product.
    pub fn cheap_step(&self, seconds: f64) -> f64 {
        self.short_step * (seconds / self.short_step).log2().floor().exp2()
    }

    /// Moves each column of `state` on by `seconds`.
    pub fn advance(&mut self, mut state: Matrix, seconds: f64) -> Matrix {
        let steps = (seconds / self.short_step) as u64;
        for level in 0..(u64::BITS - steps.leading_zeros()) as usize {
            if level == self.doublings.len() {
                let identity = || Matrix::identity(state.nrows(), state.nrows());
                let next =
                    self.doublings.last().map_or_else(|| self.series(identity(), self.short_step), |half| half * half);
                self.doublings.push(next);
            }
            if steps >> level & 1 == 1 {
                state = &self.doublings[level] * state;
            }
        }
        let rest = seconds - steps as f64 * self.short_step;
        if rest == 0.0 { state } else { self.series(state, rest) }
    }

    fn series(&self, start: Matrix, seconds: f64) -> Matrix {
        (1..=TERMS).rev().fold(start.clone(), |sum, term| &start + &self.generator * sum * (seconds / f64::from(term)))
    }
}
