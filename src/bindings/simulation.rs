//! A running mass-spring-damper system.

use kurbo::{Point, Vec2};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{from_js, from_js_strict, to_js};
use crate::vibration::{self, FrequencyResponse, Model, SimulationSettings};
use crate::{Diagram, Result};

#[wasm_bindgen]
pub struct Simulation(vibration::Simulation);

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(diagram: Ts<Diagram>, settings: Ts<SimulationSettings>) -> Result<Self> {
        vibration::Simulation::new(&from_js(diagram, "diagram")?, &from_js_strict(settings, "settings")?).map(Self)
    }

    pub fn configure(&mut self, settings: Ts<SimulationSettings>) -> Result<()> {
        self.0.configure(&from_js_strict(settings, "settings")?)
    }

    pub fn model(&self) -> Result<Ts<Model>> {
        to_js(self.0.model())
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    pub fn scale(&self) -> f64 {
        self.0.scale()
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        self.0.advance(seconds)
    }

    pub fn displacements(&self) -> Vec<f64> {
        self.0.displacements().to_vec()
    }

    pub fn pose(&self) -> Vec<f64> {
        flatten(self.0.pose())
    }

    #[wasm_bindgen(js_name = modePose)]
    pub fn mode_pose(&self, mode: usize, phase: f64) -> Result<Vec<f64>> {
        self.0.mode_pose(mode, phase).map(flatten)
    }

    #[wasm_bindgen(js_name = bodyAt)]
    pub fn body_at(&self, x: f64, y: f64) -> Option<String> {
        self.0.body_at(Point::new(x, y)).map(String::from)
    }

    pub fn hold(&mut self, id: &str, dx: f64, dy: f64) -> Result<()> {
        self.0.hold(id, Vec2::new(dx, dy))
    }

    pub fn release(&mut self) {
        self.0.release();
    }

    /// The samples of each coordinate in turn.
    #[wasm_bindgen(js_name = timeResponse)]
    pub fn time_response(&mut self, duration: f64, samples: usize) -> Result<Vec<f64>> {
        Ok(self.0.time_response(duration, samples)?.concat())
    }

    #[wasm_bindgen(js_name = frequencyResponse)]
    pub fn frequency_response(&self, input: Option<String>, at: Option<Vec<f64>>) -> Result<Ts<FrequencyResponse>> {
        to_js(&self.0.frequency_response(input.as_deref(), at)?)
    }
}

pub(super) fn flatten(pose: Vec<Vec2>) -> Vec<f64> {
    pose.into_iter().flat_map(|offset| [offset.x, offset.y]).collect()
}
