//! From strokes or pixels to ink: one grey picture, 0 for paper and 255 for a full stroke, whatever the medium.

mod blots;
mod flatten;
mod frame;
mod gray;
mod islands;
mod pen;
mod scan;
pub(crate) mod thin;

use image::GrayImage;
use kurbo::{Point, Rect};

pub(crate) use blots::for_each_blot;
pub use flatten::Polarity;
pub use frame::Frame;
pub(crate) use gray::backdrop;
pub use gray::gray;
pub use pen::Pen;
pub use scan::Scan;

use crate::sketch::Sketch;

/// A drawing that can be looked at in any place and at any scale.
pub enum Ink<'a> {
    /// Strokes.
    Pen(Pen<'a>),
    /// Pixels with their light and polarity flattened.
    Scan(Scan),
}

impl<'a> Ink<'a> {
    /// The ink of a sketch, or only what lies within a region of it.
    pub fn new(sketch: &'a Sketch, region: Option<Rect>) -> Self {
        match sketch {
            Sketch::Strokes(strokes) => {
                let is_outside = |point: &Point| region.is_some_and(|region| !region.contains(*point));
                Self::Pen(Pen::new(strokes.iter().flat_map(|stroke| stroke.split(is_outside))))
            }
            Sketch::Image(image) => Self::Scan(Scan::of_region(image, region)),
        }
    }

    /// The boxes around what is drawn, the fullest first. A blank page has none.
    pub fn extents(&self) -> Vec<Rect> {
        match self {
            Self::Pen(pen) => pen.extents(),
            Self::Scan(scan) => scan.extent().into_iter().collect(),
        }
    }

    /// The least scale at which the drawing's detail survives.
    pub fn legible_scale(&self) -> f64 {
        match self {
            Self::Pen(pen) => pen.legible_scale(),
            Self::Scan(scan) => scan.legible_scale(),
        }
    }

    /// The ink within a frame.
    pub fn view(&self, frame: &Frame) -> GrayImage {
        match self {
            Self::Pen(pen) => pen.view(frame),
            Self::Scan(scan) => scan.view(frame),
        }
    }
}
