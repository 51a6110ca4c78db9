//! A running circuit whose values and switches can change.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::flow::{Flow, Track};
use super::pace::{CircuitMode, playback_rate, poles};
use super::parameters::CircuitParameters;
use super::system::{Device, System};
use super::transient::{Allowance, Transient};
use super::{CircuitSettings, Readings, Sweep, picture, problems, steady, sweep};
use crate::error::format_number;
use crate::name::UnknownKeys;
use crate::{Diagram, Error, Kind, Result};

/// The most numbers in one result: its samples, times its voltages and currents.
pub const MAX_NUMBERS: usize = 10_000_000;

/// What is known of a circuit before it runs, for one choice of settings.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub struct CircuitModel {
    /// Its values, and which of them are assumed.
    pub numbers: CircuitParameters,
    /// By switch.
    pub closed: BTreeMap<String, bool>,
    /// The net that voltages are measured from: the ground, or else a source's minus side.
    pub reference: String,
    /// The sources that a sweep can drive, sines first.
    pub inputs: Vec<String>,
    /// Slowest first. A circuit with diodes has none.
    pub modes: Vec<CircuitMode>,
    /// Simulated seconds for each real one at which it can be followed.
    pub playback_rate: f64,
}

/// Every voltage and current over time.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Waveforms {
    /// In seconds.
    pub times: Vec<f64>,
    /// At those times.
    pub values: Readings<Vec<f64>>,
}

/// A circuit in time. At time zero its sources come on.
///
/// ```
/// use chalkwork::circuit::{CircuitSettings, Simulation};
///
/// let diagram = serde_json::from_str(r#"{"domain": "circuit", "network": {
///     "nodes": [{"id": "n0", "kind": "net"}, {"id": "n1", "kind": "net"}, {"id": "n2", "kind": "net"}],
///     "elements": [{"id": "v1", "kind": "voltage-source", "nodes": ["n1", "n0"], "value": 1},
///                  {"id": "r1", "kind": "resistor", "nodes": ["n1", "n2"], "value": 1000},
///                  {"id": "c1", "kind": "capacitor", "nodes": ["n2", "n0"], "value": 1e-6}]}}"#)?;
/// let mut simulation = Simulation::new(&diagram, &CircuitSettings::default())?;
/// simulation.advance(0.001)?;
/// assert!((simulation.readings().voltages["r1"] - (-1f64).exp()).abs() < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulation {
    diagram: Diagram,
    pub(super) system: System,
    model: CircuitModel,
    transient: Transient,
    flow: Flow,
}

impl Simulation {
    /// Refuses a circuit with a blocking one of [`problems`](super::problems), with these settings.
    pub fn new(diagram: &Diagram, settings: &CircuitSettings) -> Result<Self> {
        let system = problems::checked(diagram, &settings.resolve_keys(diagram, UnknownKeys::Reject)?)?;
        let model = CircuitModel::of(&system);
        let transient = Transient::start(&system, model.playback_rate)?;
        Ok(Self { diagram: diagram.clone(), system, model, transient, flow: Flow::new(diagram) })
    }

    /// Changes the settings, and keeps the time, charges and fluxes; at time zero, starts afresh.
    /// If it fails, nothing has changed.
    pub fn configure(&mut self, settings: &CircuitSettings) -> Result<()> {
        let system = problems::checked(&self.diagram, &settings.resolve_keys(&self.diagram, UnknownKeys::Reject)?)?;
        let model = CircuitModel::of(&system);
        let span = model.playback_rate;
        self.transient =
            if self.time() == 0.0 { Transient::start(&system, span) } else { self.transient.resumed(&system, span) }?;
        (self.system, self.model) = (system, model);
        Ok(())
    }

    /// What holds for the present settings.
    pub fn model(&self) -> &CircuitModel {
        &self.model
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.transient.time
    }

    /// Goes back to time zero.
    pub fn reset(&mut self) -> Result<()> {
        self.transient = Transient::start(&self.system, self.model.playback_rate)?;
        Ok(())
    }

    /// Moves on. If it fails, the time tells how far it got.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        check_duration(seconds)?;
        self.transient.advance(&self.system, seconds, &mut Allowance::new(&self.system, 0))
    }

    /// The voltages and currents now.
    pub fn readings(&self) -> Readings<f64> {
        Readings::at(&self.system.netlist, &self.transient.solution)
    }

    /// Where it comes to rest with its sines at zero. Refused, with the source at fault, if it never would.
    pub fn operating_point(&self) -> Result<Readings<f64>> {
        Ok(Readings::at(&self.system.netlist, &steady::operating_point(&self.system)?))
    }

    /// At evenly spaced times from zero to `duration`. The run is not disturbed.
    pub fn time_response(&self, duration: f64, samples: usize) -> Result<Waveforms> {
        check_duration(duration)?;
        self.check_samples(samples)?;
        let system = &self.system;
        let interval = duration / samples.saturating_sub(1).max(1) as f64;
        let mut transient = Transient::start(system, if duration > 0.0 { duration } else { self.model.playback_rate })?;
        let mut allowance = Allowance::new(system, samples);
        let mut solutions = Vec::with_capacity(samples);
        for sample in 0..samples {
            transient.advance(system, if sample == 0 { 0.0 } else { interval }, &mut allowance)?;
            solutions.push(transient.solution.clone());
        }
        let times = (0..samples).map(|sample| sample as f64 * interval).collect();
        Ok(Waveforms { times, values: Readings::of(&system.netlist, &solutions, |values| values) })
    }

    /// The answer to a unit sine at `input`: by default the model's first, on a grid in Hz through every mode.
    pub fn frequency_response(&self, input: Option<&str>, frequencies: Option<Vec<f64>>) -> Result<Sweep> {
        self.check_samples(frequencies.as_ref().map_or(0, Vec::len))?;
        sweep::sweep(&self.system, input, frequencies)
    }

    /// The lines that current flows along, as drawn or as [`Schematic`](crate::motion::Schematic) has them.
    pub fn tracks(&self, clean: bool) -> Vec<Track> {
        if clean { Track::all(&picture::straightened(&self.diagram)) } else { Track::all(&self.diagram) }
    }

    /// For each track, the current along it now.
    pub fn flow(&self) -> Vec<f64> {
        self.flow.along_tracks(&self.transient.solution.currents)
    }

    fn check_samples(&self, samples: usize) -> Result<()> {
        let netlist = &self.system.netlist;
        let most = (MAX_NUMBERS / (netlist.nets.len() + 2 * netlist.ends.len())).min(crate::export::MAX_SAMPLES);
        if samples > most {
            return Err(Error::TooLarge(format!("A response of this circuit can have {most} samples, not {samples}.")));
        }
        Ok(())
    }
}

impl Diagram {
    /// A circuit with each resistor pointing along its current at time zero, so that its first readings are positive.
    pub fn orient_resistors(mut self) -> Result<Self> {
        let currents = Simulation::new(&self, &CircuitSettings::default())?.readings().currents;
        for resistor in
            self.network.elements.iter_mut().filter(|it| it.kind == Kind::Resistor && currents[&it.id] < 0.0)
        {
            resistor.nodes.reverse();
            let symbol = self.symbols.iter_mut().find(|symbol| symbol.id == resistor.id);
            symbol.into_iter().flat_map(|symbol| &mut symbol.axis).for_each(|axis| axis.reverse());
        }
        Ok(self)
    }
}

fn check_duration(seconds: f64) -> Result<()> {
    if (0.0..f64::INFINITY).contains(&seconds) {
        return Ok(());
    }
    Err(Error::InvalidArgument(format!("A duration must be zero or more seconds, not {}.", format_number(seconds))))
}

impl CircuitModel {
    fn of(system: &System) -> Self {
        let (netlist, devices) = (&system.netlist, &system.devices);
        let switches = netlist.network.elements.iter().zip(devices).filter(|(element, _)| element.kind == Kind::Switch);
        let poles = if devices.contains(&Device::Diode) { Vec::new() } else { poles(system, devices) };
        let reference = netlist.ends.iter().flatten().min().map(|&net| netlist.nets[net].clone());
        Self {
            numbers: system.numbers.clone(),
            closed: switches.map(|(element, &device)| (element.id.clone(), device == Device::Short)).collect(),
            reference: reference.unwrap_or_default(),
            inputs: sweep::inputs(system).into_iter().map(|source| netlist.id(source).into()).collect(),
            modes: poles.into_iter().map(CircuitMode::of).collect(),
            playback_rate: playback_rate(system),
        }
    }
}
