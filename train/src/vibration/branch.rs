//! Elements alone, in series and in parallel.

use crate::dice::chance;

/// What runs between two points.
pub enum Branch {
    Spring,
    Damper,
    Series(Vec<Branch>),
    /// Side by side on a yoke.
    Parallel(Vec<Branch>),
}

impl Branch {
    pub fn single(damper_chance: f64) -> Self {
        if chance(damper_chance) { Self::Damper } else { Self::Spring }
    }

    pub fn random(damper_chance: f64) -> Self {
        let pair = || vec![Self::single(0.15), Self::single(0.4)];
        match fastrand::u32(..100) {
            0..6 => Self::Series(pair()),
            6..12 | 22 | 23 => Self::Series(vec![Self::Spring, Self::Spring]),
            12 => Self::Series(vec![Self::Spring, Self::single(0.4), Self::single(0.3)]),
            13..18 => Self::Parallel(vec![Self::Spring, Self::single(0.7)]),
            18..20 => Self::Parallel(vec![Self::single(0.2), Self::Series(pair())]),
            20 => Self::Series(vec![Self::single(0.2), Self::Parallel(pair())]),
            21 => Self::Series(vec![Self::Parallel(pair()), Self::single(0.2)]),
            _ => Self::single(damper_chance),
        }
    }

    /// The room that it needs, in elements.
    pub fn length(&self) -> f64 {
        match self {
            Self::Spring | Self::Damper => 1.0,
            Self::Series(parts) => 0.78 * parts.iter().map(Self::length).sum::<f64>(),
            Self::Parallel(parts) => 0.3 + parts.iter().map(Self::length).fold(0.0, f64::max),
        }
    }

    pub fn lanes(&self) -> f64 {
        match self {
            Self::Spring | Self::Damper => 1.0,
            Self::Series(parts) => parts.iter().map(Self::lanes).fold(0.0, f64::max),
            Self::Parallel(parts) => parts.iter().map(Self::lanes).sum(),
        }
    }
}
