//! A small silicon diode: Shockley's junction behind a resistance, as SPICE models it at 27 °C.

use super::nodal::Law;

/// In A. It gives 0.65 V at 1 mA.
pub(super) const SATURATION_CURRENT: f64 = 1e-14;
/// In Ω. It keeps the current finite when a diode is drawn straight across a battery.
pub(super) const SERIES_RESISTANCE: f64 = 0.1;
/// kT/q, in V.
const THERMAL_VOLTAGE: f64 = 0.025_864_926;
/// In S. It gives a net between blocking diodes a voltage, and is SPICE's GMIN.
pub(super) const LEAKAGE: f64 = 1e-9;
/// Above this, in V, a tangent is too flat to trust far.
const KNEE: f64 = 0.55;
/// A tangent has settled when it misses the curve by less than this share of the current, or this many amperes.
const RELATIVE_MISS: f64 = 1e-8;
const LEAST_MISS: f64 = 1e-14;

/// The voltage across the junction, at which the diode is taken to be straight.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Junction(f64);

impl Junction {
    /// At about a milliampere.
    pub const CONDUCTING: Self = Self(0.655);

    /// The slope of the whole diode, in Ω.
    pub fn resistance(self) -> f64 {
        self.conductance().recip() + SERIES_RESISTANCE
    }

    pub fn tangent(self) -> Law<f64> {
        Law::thevenin(self.resistance(), self.0 - self.current() / self.conductance())
    }

    /// Moves to where a solution with its tangent put it. Returns whether that lies on the curve.
    pub fn follow(&mut self, voltage: f64, current: f64) -> bool {
        let (reached, from) = (voltage - SERIES_RESISTANCE * current, self.0.max(KNEE));
        let promised = self.current() + self.conductance() * (reached - self.0);
        // Up the exponential it goes only as far as the current that the tangent promised.
        self.0 = if reached > from {
            from + THERMAL_VOLTAGE * ((reached - from) / THERMAL_VOLTAGE).ln_1p()
        } else {
            reached
        };
        (Self(reached).current() - promised).abs() <= RELATIVE_MISS * promised.abs() + LEAST_MISS
    }

    fn current(self) -> f64 {
        SATURATION_CURRENT * (self.0 / THERMAL_VOLTAGE).exp_m1() + LEAKAGE * self.0
    }

    fn conductance(self) -> f64 {
        SATURATION_CURRENT / THERMAL_VOLTAGE * (self.0 / THERMAL_VOLTAGE).exp() + LEAKAGE
    }
}
