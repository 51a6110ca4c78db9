//! Drawings that follow a simulation's pose.

use kurbo::{Point, Vec2};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsSketch, from_js, to_js};
use crate::motion::{self, Label, PathInfo};
use crate::{Diagram, Result};

#[wasm_bindgen]
pub struct StrokeMotion(motion::StrokeMotion);

#[wasm_bindgen]
impl StrokeMotion {
    #[wasm_bindgen(constructor)]
    pub fn new(diagram: Ts<Diagram>, sketch: &JsSketch) -> Result<Self> {
        let strokes = sketch.read_strokes()?;
        motion::StrokeMotion::new(&from_js(diagram, "diagram")?, &strokes).map(Self)
    }

    pub fn starts(&self) -> Vec<u32> {
        self.0.paths.starts().to_vec()
    }

    pub fn sources(&self) -> Vec<u32> {
        self.0.sources.clone()
    }

    pub fn at(&self, pose: &[f64]) -> Result<Vec<f32>> {
        self.0.paths.at(&offsets(pose)).map(flatten)
    }
}

#[wasm_bindgen]
pub struct Schematic(motion::Schematic);

#[wasm_bindgen]
impl Schematic {
    #[wasm_bindgen(constructor)]
    pub fn new(diagram: Ts<Diagram>) -> Result<Self> {
        motion::Schematic::new(&from_js(diagram, "diagram")?).map(Self)
    }

    pub fn starts(&self) -> Vec<u32> {
        self.0.paths.starts().to_vec()
    }

    pub fn paths(&self) -> Result<Vec<Ts<PathInfo>>> {
        self.0.info.iter().map(to_js).collect()
    }

    pub fn labels(&self) -> Result<Vec<Ts<Label>>> {
        self.0.labels.iter().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = lineWidth)]
    pub fn line_width(&self) -> f64 {
        self.0.line_width
    }

    pub fn at(&self, pose: &[f64]) -> Result<Vec<f32>> {
        self.0.paths.at(&offsets(pose)).map(flatten)
    }

    #[wasm_bindgen(js_name = labelsAt)]
    pub fn labels_at(&self, pose: &[f64]) -> Result<Vec<f32>> {
        self.0.labels_at(&offsets(pose)).map(flatten)
    }
}

/// An x with no y becomes an offset that is not finite, which is refused.
pub(super) fn offsets(pose: &[f64]) -> Vec<Vec2> {
    pose.chunks(2).map(|pair| Vec2::new(pair[0], pair.get(1).copied().unwrap_or(f64::NAN))).collect()
}

fn flatten(points: Vec<Point>) -> Vec<f32> {
    points.into_iter().flat_map(|point| [point.x as f32, point.y as f32]).collect()
}
