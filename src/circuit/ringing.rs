//! The oscillating modes of a circuit. The error of each time step stays in such a mode for as long as it rings.

use super::pace::{LASTING_QUALITY, Pole, magnitude, poles_either_way, quality};
use super::system::{Device, System};

/// After this many time constants a mode has decayed to 2e-9 of its amplitude.
const LIFETIME_TIME_CONSTANTS: f64 = 20.0;

/// The poles with a quality above 1, with every diode conducting and with none.
#[derive(Debug, Clone, Default)]
pub(super) struct Ringing(Vec<Pole>);

/// A stretch of time in which some mode with a quality above [`LASTING_QUALITY`] rings.
#[derive(Debug, Clone, Copy)]
pub(super) struct RingingInterval {
    /// Of the fastest mode that has not decayed, in rad/s.
    pub angular_frequency: f64,
    /// When the next mode has decayed, in seconds since the excitation. Infinite if nothing damps any.
    pub end: f64,
}

fn get_lifetime(pole: Pole) -> f64 {
    LIFETIME_TIME_CONSTANTS / pole.re.abs()
}

impl Ringing {
    pub fn new(system: &System) -> Self {
        let has_inductor = system.devices.iter().any(|device| matches!(device, Device::Inductor(_)));
        let poles = if has_inductor { poles_either_way(system, &system.devices) } else { Vec::new() };
        Self(poles.into_iter().filter(|&pole| quality(pole) > 1.0).collect())
    }

    /// The interval that holds the time `elapsed` seconds after an excitation, or `None` if no mode of high quality is left.
    pub fn find_interval(&self, elapsed: f64) -> Option<RingingInterval> {
        let active = || self.0.iter().copied().filter(|&pole| get_lifetime(pole) > elapsed);
        active().any(|pole| quality(pole) > LASTING_QUALITY).then(|| RingingInterval {
            angular_frequency: active().map(magnitude).fold(0.0, f64::max),
            end: active().map(get_lifetime).fold(f64::INFINITY, f64::min),
        })
    }

    /// The radians in one time constant of the least damped mode.
    pub fn get_decay_radians(&self) -> f64 {
        self.0.iter().map(|&pole| 2.0 * quality(pole)).fold(0.0, f64::max)
    }
}
