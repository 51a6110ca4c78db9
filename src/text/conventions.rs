//! How each kind of part is labelled.

use super::units::Measure;
use crate::Kind;

/// What a label beside a part of one kind is expected to be like. Weights compare with 1 for the usual form.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LabelConvention {
    /// The letters that its name may start with, in the case that they are shown in.
    pub letters: &'static str,
    /// What its value is in, if it has one.
    pub measure: Option<Measure>,
    /// The weight of each prefix, by its power of ten. No other is believed.
    pub prefixes: &'static [(i32, f64)],
    /// Whether `10k` is a value. Beside a spring it is ten times `k`.
    pub drops_unit: bool,
    /// Numbers with no name, prefix or unit that are believed. Small whole ones often only number the parts.
    pub bare: [f64; 2],
    /// Whether its value may be the amplitude of a sine.
    pub alternates: bool,
}

const NO_BARE: [f64; 2] = [0.0, 0.0];
const SMALL_PREFIXES: &[(i32, f64)] = &[(0, 1.0), (-3, 1.0), (-6, 1.0), (-9, 0.5), (-12, 0.5)];
const LARGE_PREFIXES: &[(i32, f64)] = &[(0, 1.0), (3, 1.0), (6, 0.1)];

impl LabelConvention {
    const fn circuit(letters: &'static str, measure: Measure, prefixes: &'static [(i32, f64)], most: f64) -> Self {
        Self { letters, measure: Some(measure), prefixes, drops_unit: true, bare: [0.01, most], alternates: false }
    }

    const fn mechanical(letters: &'static str, measure: Measure, prefixes: &'static [(i32, f64)]) -> Self {
        Self { drops_unit: false, bare: [10.0, 1e6], ..Self::circuit(letters, measure, prefixes, 0.0) }
    }

    const fn name_only(letters: &'static str) -> Self {
        Self { letters, measure: None, prefixes: &[], drops_unit: false, bare: NO_BARE, alternates: false }
    }

    /// The frequency of a source or a force, which has a label of its own.
    pub const FREQUENCY: Self = Self { bare: NO_BARE, ..Self::mechanical("fωw", Measure::Frequency, LARGE_PREFIXES) };
    pub const MASS: Self = Self::mechanical("mM", Measure::Mass, &[(0, 1.0)]);
    pub const FORCE: Self = Self { alternates: true, ..Self::mechanical("FfP", Measure::Force, LARGE_PREFIXES) };
    /// The arrows that are not forces.
    pub const MOTION: Self = Self::name_only("xyg");

    /// `None` for a part that is never labelled.
    pub fn of(kind: Kind) -> Option<Self> {
        let volts = Self::circuit("VEUe", Measure::Voltage, &[(0, 1.0), (-3, 0.3), (3, 0.03)], 1000.0);
        Some(match kind {
            Kind::Resistor => {
                Self::circuit("RrZ", Measure::Resistance, &[(0, 1.0), (3, 1.0), (6, 0.5), (-3, 0.03)], 1e6)
            }
            // A bare 100 beside a capacitor is in some small unit that goes without saying.
            Kind::Capacitor => Self::circuit("C", Measure::Capacitance, SMALL_PREFIXES, 0.0),
            Kind::Inductor => Self::circuit("L", Measure::Inductance, SMALL_PREFIXES, 0.0),
            Kind::VoltageSource => Self { drops_unit: false, bare: [1.1, 1000.0], ..volts },
            Kind::AcSource => Self { drops_unit: false, bare: [1.1, 1000.0], alternates: true, ..volts },
            Kind::CurrentSource => Self::circuit("IiJ", Measure::Current, &[(0, 1.0), (-3, 1.0), (-6, 0.3)], 100.0),
            Kind::Diode => Self::name_only("D"),
            Kind::Switch => Self::name_only("S"),
            Kind::Mass => Self::MASS,
            Kind::Spring => Self::mechanical("k", Measure::Stiffness, LARGE_PREFIXES),
            Kind::Damper => Self::mechanical("cbdBD", Measure::Damping, LARGE_PREFIXES),
            Kind::Force => Self::FORCE,
            Kind::Bar => Self { bare: NO_BARE, ..Self::mechanical("lLrabcd", Measure::Length, &[(0, 1.0), (-3, 1.0)]) },
            Kind::Pivot | Kind::Slider => {
                Self { bare: NO_BARE, ..Self::mechanical("mMABCDEGHOPQabdeh", Measure::Mass, &[(0, 1.0)]) }
            }
            Kind::Ground => Self::name_only("ABCDEGHOPQabdeh"),
            Kind::Junction | Kind::Net => return None,
        })
    }
}
