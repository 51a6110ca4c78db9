//! A running linkage.

use kurbo::Point;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::simulation::flatten;
use super::{from_js, from_js_strict, to_js};
use crate::linkage::{self, LinkageModel, LinkageSettings, LinkageState, Spot};
use crate::{Diagram, Result};

#[wasm_bindgen]
pub struct Linkage(linkage::Simulation);

#[wasm_bindgen]
impl Linkage {
    #[wasm_bindgen(constructor)]
    pub fn new(diagram: Ts<Diagram>, settings: Ts<LinkageSettings>) -> Result<Self> {
        linkage::Simulation::new(&from_js(diagram, "diagram")?, &from_js_strict(settings, "settings")?).map(Self)
    }

    pub fn configure(&mut self, settings: Ts<LinkageSettings>) -> Result<()> {
        self.0.configure(&from_js_strict(settings, "settings")?)
    }

    pub fn model(&self) -> Result<Ts<LinkageModel>> {
        to_js(&self.0.model())
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        self.0.advance(seconds)
    }

    #[wasm_bindgen(js_name = turnTo)]
    pub fn turn_to(&mut self, value: f64) -> Result<()> {
        self.0.turn_to(value)
    }

    pub fn hold(&mut self, id: &str, x: f64, y: f64) -> Result<()> {
        self.0.hold(id, Point::new(x, y))
    }

    pub fn release(&mut self) {
        self.0.release();
    }

    pub fn pose(&self) -> Vec<f64> {
        flatten(self.0.pose())
    }

    pub fn state(&self) -> Result<Ts<LinkageState>> {
        to_js(&self.0.state())
    }

    pub fn sweep(&self, moments: usize) -> Result<Vec<Ts<LinkageState>>> {
        self.0.sweep(moments)?.iter().map(to_js).collect()
    }

    pub fn curves(&self) -> Vec<js_sys::Float64Array> {
        let curves = self.0.curves().into_iter();
        curves.map(|curve| flatten(curve.into_iter().map(Point::to_vec2).collect()).as_slice().into()).collect()
    }

    #[wasm_bindgen(js_name = spotAt)]
    pub fn spot_at(&self, x: f64, y: f64, reach: f64) -> Result<Option<Ts<Spot>>> {
        self.0.spot_at(Point::new(x, y), reach).as_ref().map(to_js).transpose()
    }
}
