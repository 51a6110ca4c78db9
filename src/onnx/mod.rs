//! Runs the convolutional networks: `tract-onnx` reads their files, and tract's kernels multiply their matrices.
//!
//! The shipped files are read at build time, since to call any of `tract-onnx` links all of it, which alone is over
//! the download's limit. The layers are walked here, so that any size of picture runs at once, and can be redone in part.

mod convolution;
mod features;
#[cfg(not(target_arch = "wasm32"))]
mod graph;
mod layer;
mod plan;
mod product;
mod run;
#[cfg(test)]
mod tests;
mod trace;
mod window;
mod winograd;

pub use features::Features;
pub use run::Run;
pub use trace::{Trace, Traces};

use crate::{Error, Result};
use convolution::Packed;
use features::Area;
use plan::Plan;

/// The model that was read from `models/NAME.onnx`.
macro_rules! shipped {
    ($name:literal) => {
        $crate::onnx::Model::from_plan(include_bytes!(concat!(env!("OUT_DIR"), "/", $name)))
    };
}
pub(crate) use shipped;

/// A network with one input.
pub struct Model {
    plan: Plan,
    /// For each layer.
    packed: Vec<Packed>,
}

impl Model {
    /// Reads the bytes of an ONNX file.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_onnx(bytes: &[u8]) -> Result<Self> {
        graph::read(bytes).map(Self::new).map_err(failure)
    }

    pub(crate) fn from_plan(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map(Self::new).map_err(failure)
    }

    fn new(plan: Plan) -> Self {
        Self { packed: plan.layers.iter().map(|_| Packed::default()).collect(), plan }
    }

    /// Each output.
    pub fn run(&self, input: Features) -> Result<Vec<Features>> {
        self.start(input).finish()
    }

    /// A run that has computed nothing yet.
    pub fn start(&self, input: Features) -> Run<'_> {
        Run::new(self, input)
    }

    /// The same outputs as [`Model::run`] but for rounding, computed only as far as a change in the input reaches.
    pub fn rerun<'a>(&self, input: Features, trace: &'a mut Trace) -> Result<Vec<&'a Features>> {
        // Taken, so that a failure leaves no half of a run behind.
        let mut values = std::mem::take(&mut trace.0);
        let layers = self.plan.layers.iter().zip(&self.packed);
        if let Some(before) = values.first_mut().filter(|before| before.shape == input.shape) {
            let mut changes: Vec<Area> = vec![input.difference(before)];
            *before = input;
            for (layer, packed) in layers {
                let (earlier, later) = values.split_at_mut(changes.len());
                changes.push(layer.update(packed, earlier, &changes, &mut later[0]).map_err(failure)?);
            }
        } else {
            values = vec![input];
            for (layer, packed) in layers {
                values.push(layer.make(packed, &values).map_err(failure)?);
            }
        }
        trace.0 = values;
        Ok(self.plan.outputs.iter().map(|&output| &trace.0[output]).collect())
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::Model(format!("{error:#}"))
}
