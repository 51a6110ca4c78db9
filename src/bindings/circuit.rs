//! A running circuit, and the twin of a mass-spring system.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{from_js, from_js_strict, to_js};
use crate::circuit::{self, CircuitModel, CircuitSettings, Readings, Sweep, Track, Twin, Waveforms};
use crate::vibration::SimulationSettings;
use crate::{Diagram, Result};

/// Every voltage and current at one time.
#[derive(Serialize, Tsify)]
pub struct Snapshot(Readings<f64>);

#[wasm_bindgen]
pub struct Circuit(circuit::Simulation);

#[wasm_bindgen]
impl Circuit {
    #[wasm_bindgen(constructor)]
    pub fn new(diagram: Ts<Diagram>, settings: Ts<CircuitSettings>) -> Result<Self> {
        circuit::Simulation::new(&from_js(diagram, "diagram")?, &from_js_strict(settings, "settings")?).map(Self)
    }

    pub fn configure(&mut self, settings: Ts<CircuitSettings>) -> Result<()> {
        self.0.configure(&from_js_strict(settings, "settings")?)
    }

    pub fn model(&self) -> Result<Ts<CircuitModel>> {
        to_js(self.0.model())
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    pub fn reset(&mut self) -> Result<()> {
        self.0.reset()
    }

    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        self.0.advance(seconds)
    }

    pub fn readings(&self) -> Result<Ts<Snapshot>> {
        to_js(&Snapshot(self.0.readings()))
    }

    #[wasm_bindgen(js_name = operatingPoint)]
    pub fn operating_point(&self) -> Result<Ts<Snapshot>> {
        to_js(&Snapshot(self.0.operating_point()?))
    }

    #[wasm_bindgen(js_name = timeResponse)]
    pub fn time_response(&self, duration: f64, samples: usize) -> Result<Ts<Waveforms>> {
        to_js(&self.0.time_response(duration, samples)?)
    }

    #[wasm_bindgen(js_name = frequencyResponse)]
    pub fn frequency_response(&self, input: Option<String>, at: Option<Vec<f64>>) -> Result<Ts<Sweep>> {
        to_js(&self.0.frequency_response(input.as_deref(), at)?)
    }

    pub fn tracks(&self, clean: bool) -> Result<Vec<Ts<Track>>> {
        self.0.tracks(clean).iter().map(to_js).collect()
    }

    pub fn flow(&self) -> Vec<f64> {
        self.0.flow()
    }
}

#[wasm_bindgen(js_name = electricalTwin)]
pub fn electrical_twin(diagram: Ts<Diagram>, settings: Ts<SimulationSettings>) -> Result<Ts<Twin>> {
    to_js(&circuit::twin(&from_js(diagram, "diagram")?, &from_js_strict(settings, "settings")?)?)
}

#[wasm_bindgen(js_name = orientResistors)]
pub fn orient_resistors(diagram: Ts<Diagram>) -> Result<Ts<Diagram>> {
    to_js(&from_js(diagram, "diagram")?.orient_resistors()?)
}
