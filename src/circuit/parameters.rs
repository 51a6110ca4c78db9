//! The numbers of each element: typed, written, or else assumed to suit those that are written.

use std::f64::consts::TAU;

use serde::Serialize;
use tsify::Tsify;

use super::CircuitSettings;
use crate::export::text::round;
use crate::statistics::median;
use crate::vibration::Parameter;
use crate::{Element, Kind, Network};

/// With nothing written, in Ω, V, s and Hz.
const USUAL_RESISTANCE: f64 = 100.0;
const USUAL_VOLTAGE: f64 = 5.0;
const USUAL_TIME_CONSTANT: f64 = 1e-3;
const USUAL_FREQUENCY: f64 = 50.0;
/// L / R²C: a quality of about 3 in series, so that a few cycles are seen.
const SQUARED_QUALITY: f64 = 10.0;
/// A rectifier is driven this much faster than it decays, so that its capacitor smooths.
const SMOOTHING: f64 = 10.0;

/// The numbers that a simulation uses.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct CircuitParameters {
    /// For each element but diodes and switches.
    pub parameters: Vec<Parameter>,
    /// For each sine source.
    pub frequencies: Vec<Parameter>,
    /// For the same sources, in degrees. One that nobody gave is zero.
    pub phases: Vec<Parameter>,
    /// For each capacitor and inductor.
    pub initial: Vec<Parameter>,
}

/// What is assumed. Only written values shape it, so that moving one slider moves no other.
struct Usual {
    resistance: f64,
    capacitance: f64,
    inductance: f64,
    voltage: f64,
    current: f64,
    frequency: f64,
}

impl Usual {
    fn of(network: &Network) -> Self {
        let of_kind = |kind| network.elements.iter().filter(move |element| element.kind == kind);
        let has = |kind| of_kind(kind).next().is_some();
        let written = |kind| median(of_kind(kind).filter_map(|it| it.value).map(f64::abs).filter(|&value| value > 0.0));
        let (c, l) = (written(Kind::Capacitor), written(Kind::Inductor));
        let tuned = l.zip(c).map(|(l, c)| (l / c / SQUARED_QUALITY).sqrt());
        let resistance = written(Kind::Resistor).or(tuned).unwrap_or(USUAL_RESISTANCE);
        let l_over_c = SQUARED_QUALITY * resistance * resistance;
        let capacitance = c.or(l.map(|l| l / l_over_c)).unwrap_or(USUAL_TIME_CONSTANT / resistance);
        let inductance = l.unwrap_or(l_over_c * capacitance);
        let voltage = written(Kind::VoltageSource).or(written(Kind::AcSource)).unwrap_or(USUAL_VOLTAGE);
        let pace = match (has(Kind::Capacitor), has(Kind::Inductor)) {
            (true, true) => (inductance * capacitance).sqrt().recip(),
            (true, false) if has(Kind::Diode) => SMOOTHING / (resistance * capacitance),
            (true, false) => (resistance * capacitance).recip(),
            (false, true) => resistance / inductance,
            (false, false) => TAU * USUAL_FREQUENCY,
        };
        let frequency = median(network.elements.iter().filter_map(|it| it.frequency)).unwrap_or(pace / TAU);
        let current = written(Kind::CurrentSource).unwrap_or(voltage / resistance);
        Self { resistance, capacitance, inductance, voltage, current, frequency }
    }
}

pub(crate) fn is_source(kind: Kind) -> bool {
    matches!(kind, Kind::VoltageSource | Kind::AcSource | Kind::CurrentSource)
}

impl CircuitParameters {
    pub(super) fn of(network: &Network, settings: &CircuitSettings) -> Self {
        let usual = Usual::of(network);
        let mut all = Self::default();
        // With no source, nothing would happen unless something started charged.
        let is_started = |it: &Element| is_source(it.kind) || settings.initial.contains_key(&it.id);
        let first = |kind| network.elements.iter().find(|element| element.kind == kind);
        let charged =
            first(Kind::Capacitor).or(first(Kind::Inductor)).filter(|_| !network.elements.iter().any(is_started));
        for element in &network.elements {
            let Element { id, kind, .. } = element;
            let parameter = |given: Option<f64>, (usual, unit): (f64, &'static str)| Parameter {
                id: id.clone(),
                name: network.name_of(id),
                kind: *kind,
                // An assumed value should not look measured.
                value: given.unwrap_or_else(|| round(usual, 1)),
                unit,
                assumed: given.is_none(),
            };
            let (own, stored) = match kind {
                Kind::Resistor => ((usual.resistance, "Ω"), None),
                Kind::Capacitor => ((usual.capacitance, "F"), Some((usual.voltage, "V"))),
                Kind::Inductor => ((usual.inductance, "H"), Some((usual.current, "A"))),
                Kind::VoltageSource | Kind::AcSource => ((usual.voltage, "V"), None),
                Kind::CurrentSource => ((usual.current, "A"), None),
                _ => continue,
            };
            all.parameters.push(parameter(settings.values.get(id).copied().or(element.value), own));
            let frequency = settings.frequencies.get(id).copied().or(element.frequency);
            let phase = settings.phases.get(id).copied().or(element.phase);
            let has_waveform = frequency.map_or(phase.is_some(), |hertz| hertz != 0.0);
            if *kind == Kind::AcSource || (is_source(*kind) && has_waveform) {
                all.phases.push(parameter(phase.or(Some(0.0)), (0.0, "°")));
                all.frequencies.push(parameter(frequency, (usual.frequency, "Hz")));
            }
            let initial = settings.initial.get(id).copied().or((charged != Some(element)).then_some(0.0));
            all.initial.extend(stored.map(|stored| parameter(initial, stored)));
        }
        all
    }
}

/// The number of an element in one of the lists, or zero.
pub(super) fn value_in(list: &[Parameter], id: &str) -> f64 {
    list.iter().find(|parameter| parameter.id == id).map_or(0.0, |parameter| parameter.value)
}
