//! The learned embedding: a glyph as a unit vector, near those of other drawings of the same thing.

mod raster;

use std::sync::LazyLock;

use nalgebra::DVector;
pub use raster::rasterize;
use raster::{DIRECTIONS, SIDE};

use super::glyph::Glyph;
use crate::Result;
use crate::onnx::{Features, Model, shipped};

static MODEL: LazyLock<Result<Model>> = LazyLock::new(|| shipped!("shapes"));

pub type Embedding = DVector<f32>;

pub fn embed(glyph: &Glyph) -> Result<Embedding> {
    let model = MODEL.as_ref().map_err(Clone::clone)?;
    let raster = Features::from_planes([SIDE, SIDE, DIRECTIONS], &rasterize(glyph));
    Ok(Embedding::from(model.run(raster)?.swap_remove(0).values).normalize())
}
