//! A rectangle seen in perspective, and its true proportions.

use kurbo::{Point, Size, Vec2};
use nalgebra::{Matrix3, Vector3};
use serde::Serialize;
use tsify::Tsify;

use crate::{Error, Result};

/// The focal length of a usual webcam or phone, in diagonals of its picture.
const USUAL_FOCAL_LENGTH: f64 = 0.7;
/// How much cameras differ from it, as the standard deviation of its logarithm.
const FOCAL_SPREAD: f64 = 0.5;
/// How far from square a board's corner seems, as a cosine, when its corners are a few pixels off.
const SQUARENESS: f64 = 0.005;
/// The most that a board may be longer than it is high, or higher than long.
const MAX_ASPECT: f64 = 50.0;

/// A board or page in a photo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Board {
    /// Top left, top right, bottom right and bottom left, in the photo's pixels. They may lie outside it.
    #[tsify(type = "[Point, Point, Point, Point]")]
    corners: [Point; 4],
    /// Its true width over its height.
    aspect: f64,
    #[serde(skip)]
    from_square: Matrix3<f64>,
}

impl Board {
    /// Refuses corners that do not go clockwise around a convex shape near a photo of this size.
    pub fn new(corners: [Point; 4], width: u32, height: u32) -> Result<Self> {
        let photo = Size::new(width.into(), height.into()).to_rect();
        let near = photo.inflate(photo.width(), photo.height());
        let board = from_square(corners).filter(|_| is_convex(corners) && corners.iter().all(|&it| near.contains(it)));
        let board = board.map(|from_square| Self { corners, aspect: aspect(&from_square, photo.size()), from_square });
        board.filter(|board| (MAX_ASPECT.recip()..MAX_ASPECT).contains(&board.aspect)).ok_or_else(|| {
            Error::InvalidArgument("The corners must go clockwise around the board, without crossing.".into())
        })
    }

    /// Top left, top right, bottom right and bottom left, in the photo's pixels. They may lie outside it.
    pub fn corners(&self) -> [Point; 4] {
        self.corners
    }

    /// Its true width over its height.
    pub fn aspect(&self) -> f64 {
        self.aspect
    }

    /// The perspective map from the unit square to the photo.
    pub(super) fn perspective(&self) -> Matrix3<f64> {
        self.from_square
    }
}

/// Whether the corners go clockwise, on a screen, around a convex shape.
pub(super) fn is_convex(corners: [Point; 4]) -> bool {
    (0..4).all(|i| (corners[(i + 1) % 4] - corners[i]).cross(corners[(i + 2) % 4] - corners[i]) > 0.0)
}

/// For each row of a picture, the indices of the pixels whose centres a convex shape holds.
pub(super) fn rows_within(
    corners: [Point; 4],
    width: u32,
    height: u32,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    (0..height).map(move |row| {
        let y = f64::from(row) + 0.5;
        let sides = (0..4).map(|i| (corners[i], corners[(i + 1) % 4])).filter(|(a, b)| (a.y < y) != (b.y < y));
        let crossings =
            sides.map(|(a, b)| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).round().clamp(0.0, width.into()) as usize);
        let (left, right) = crossings.map(|x| (x, x)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let start = row as usize * width as usize;
        start + left..start + right
    })
}

fn from_square(corners: [Point; 4]) -> Option<Matrix3<f64>> {
    let [origin, right, far, down] = corners.map(|corner| Vector3::new(corner.x, corner.y, 1.0));
    // In space the far corner is right + down − origin, which fixes how deep each of those is.
    let depths = Matrix3::from_columns(&[right, down, -origin]).try_inverse()? * far;
    let origin = origin * depths.z;
    Some(Matrix3::from_columns(&[right * depths.x - origin, down * depths.y - origin, origin]))
}

/// The proportions follow from the focal length that makes the sides square. Where a pair of sides is parallel
/// in the photo any length does, so the usual one is preferred.
fn aspect(from_square: &Matrix3<f64>, photo: Size) -> f64 {
    let (centre, diagonal): (Vec2, f64) = (photo.to_vec2() / 2.0, photo.to_vec2().length());
    let guesses = (-200..=200).map(|step| {
        let deviations = f64::from(step) / 80.0;
        let focal = USUAL_FOCAL_LENGTH * diagonal * (deviations * FOCAL_SPREAD).exp();
        let [across, down] = [0, 1].map(|side| {
            let side = from_square.column(side);
            Vector3::new(side.x - centre.x * side.z, side.y - centre.y * side.z, focal * side.z)
        });
        let skew = across.normalize().dot(&down.normalize());
        // Heavy-tailed: in a cropped or warped photo no focal length fits, and an extreme one would stretch the page.
        let skew_cost = (skew / SQUARENESS).powi(2).ln_1p();
        (deviations.powi(2) + skew_cost, across.norm() / down.norm())
    });
    guesses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |(_, aspect)| aspect)
}
