//! Projective maps between the coordinates of a photo and those of the flat, upright page in it.

use kurbo::{Affine, Point, Rect};
use nalgebra::{Matrix3, Vector3};
use serde::{Deserialize, Serialize};

use crate::geometry::corners;
use crate::sketch::{MAX_COORDINATE, bounds};
use crate::{Diagram, Error, Result};

/// Bounds the coefficients of a matrix and of its inverse, so that no product with a coordinate overflows.
const MAX_COEFFICIENT: f64 = 1e15;
/// Lower bound on the homogeneous coordinate, which is zero on the horizon and negative beyond it.
const MIN_DEPTH: f64 = 1e-12;

/// An invertible projective map. It is serialized as the nine coefficients of its matrix, row by row.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 9]", into = "[f64; 9]")]
pub struct Homography(pub(super) Matrix3<f64>);

impl Homography {
    /// Maps every point to itself.
    pub const IDENTITY: Self = Self(Matrix3::new(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0));

    /// The inverse map.
    pub fn invert(&self) -> Self {
        self.0.try_inverse().map_or(Self::IDENTITY, Self)
    }

    /// Maps `point`. The result is clamped to [`MAX_COORDINATE`], so it is finite even on or beyond the horizon.
    pub fn map_point(&self, point: Point) -> Point {
        let mapped = self.0 * Vector3::new(point.x, point.y, 1.0);
        let divide = |value: f64| (value / mapped.z.max(MIN_DEPTH)).clamp(-MAX_COORDINATE, MAX_COORDINATE);
        Point::new(divide(mapped.x), divide(mapped.y))
    }

    /// The bounding box of the mapped corners of `rect`.
    pub fn map_rect(&self, rect: Rect) -> Rect {
        bounds(corners(rect).map(|corner| self.map_point(corner))).unwrap_or_default()
    }

    /// Maps every coordinate of `diagram`.
    pub fn map_diagram(&self, diagram: &mut Diagram) {
        let map_in_place = |point: &mut Point| *point = self.map_point(*point);
        for symbol in &mut diagram.symbols {
            let paths = symbol.outline.iter_mut().chain(symbol.leads.iter_mut().flatten());
            paths.chain(symbol.axis.iter_mut().flatten()).chain(&mut symbol.pin).for_each(map_in_place);
            // A box taken from the outline does not grow with each mapping.
            let outline_bounds = bounds(symbol.outline.iter().copied()).filter(|_| symbol.outline.len() >= 3);
            symbol.bounds = outline_bounds.unwrap_or_else(|| self.map_rect(symbol.bounds));
        }
        diagram.wires.iter_mut().flat_map(|wire| &mut wire.path).for_each(map_in_place);
        let problem_bounds = diagram.problems.iter_mut().filter_map(|problem| problem.bounds.as_mut());
        for bounds in diagram.labels.iter_mut().map(|label| &mut label.bounds).chain(problem_bounds) {
            *bounds = self.map_rect(*bounds);
        }
    }
}

impl std::ops::Mul for Homography {
    type Output = Self;

    /// Applies `first`, and then `self`.
    fn mul(self, first: Self) -> Self {
        Self(self.0 * first.0)
    }
}

impl From<Affine> for Homography {
    fn from(affine: Affine) -> Self {
        let [a, b, c, d, e, f] = affine.as_coeffs();
        Self(Matrix3::new(a, c, e, b, d, f, 0.0, 0.0, 1.0))
    }
}

impl From<Homography> for [f64; 9] {
    fn from(homography: Homography) -> Self {
        std::array::from_fn(|index| homography.0[(index / 3, index % 3)])
    }
}

impl TryFrom<[f64; 9]> for Homography {
    type Error = Error;

    fn try_from(coefficients: [f64; 9]) -> Result<Self> {
        let matrix = Matrix3::from_row_slice(&coefficients);
        let is_bounded = |matrix: &Matrix3<f64>| matrix.iter().all(|value| value.abs() <= MAX_COEFFICIENT);
        if is_bounded(&matrix) && matrix.try_inverse().is_some_and(|inverse| is_bounded(&inverse)) {
            return Ok(Self(matrix));
        }
        Err(Error::InvalidArgument(format!("a homography must be finite and invertible, got {coefficients:?}")))
    }
}
