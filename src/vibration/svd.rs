//! Singular values by one-sided Jacobi rotations.
//!
//! nalgebra's own SVD divides by the smaller singular value of a 2×2 block. With a rigid-body mode that value is
//! rounding error, and a frequency came out wrong in its fourth digit. Rotations also keep small values accurate.

use super::system::{Matrix, Vector};
use crate::sorting::SortByNumber;

/// Convergence is quadratic, and takes under ten sweeps.
const MAX_SWEEPS: usize = 40;

/// Each singular value with its right singular vector, the largest first: one for each column.
pub(super) fn singular_pairs(mut matrix: Matrix) -> Vec<(f64, Vector)> {
    let count = matrix.ncols();
    let mut vectors = Matrix::identity(count, count);
    let negligible = (f64::EPSILON * matrix.norm()).powi(2);
    for _ in 0..MAX_SWEEPS {
        let mut rotated = false;
        for (i, j) in (0..count).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let (a, b) = (matrix.column(i), matrix.column(j));
            let (aa, bb, ab) = (a.norm_squared(), b.norm_squared(), a.dot(&b));
            if aa.min(bb) <= negligible || ab.abs() <= 4.0 * f64::EPSILON * (aa * bb).sqrt() {
                continue;
            }
            let (sin, cos) = ((2.0 * ab / (aa - bb)).atan() / 2.0).sin_cos();
            for turned in [&mut matrix, &mut vectors] {
                let (mut a, mut b) = turned.columns_range_pair_mut(i, j);
                a.iter_mut().zip(b.iter_mut()).for_each(|(a, b)| (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a));
            }
            rotated = true;
        }
        if !rotated {
            break;
        }
    }
    let mut pairs: Vec<_> = (0..count).map(|i| (matrix.column(i).norm(), vectors.column(i).into_owned())).collect();
    pairs.sort_falling(|it| it.0);
    pairs
}
