//! The engine's settings.

use serde::Deserialize;
use tsify::Tsify;

use crate::{Error, Result};

const MAX_ATTEMPTS: usize = 100;
/// Keeps the score of the deepest fact that can be stated finite.
const MAX_FACTOR: f64 = 100.0;

/// How mappings are scored, and how many are sought. The default scores are those of SME v4.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Parameters {
    /// The starting score of two expressions with the same predicate: 0.0005.
    pub same_predicate: f64,
    /// The starting score of two different functions: 0.0002.
    pub different_functions: f64,
    /// The multiple of a match's score that each of its arguments gains: 8.
    pub trickle_down: f64,
    /// The most mappings returned: 3.
    pub max_mappings: usize,
    /// Mappings that score less than this share of the best are dropped: 0.8.
    pub cutoff: f64,
    /// The number of greedy merges, each from a different start: 12.
    pub attempts: usize,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            same_predicate: 0.0005,
            different_functions: 0.0002,
            trickle_down: 8.0,
            max_mappings: 3,
            cutoff: 0.8,
            attempts: 12,
        }
    }
}

impl Parameters {
    pub(super) fn check(&self) -> Result<()> {
        let ranges = [
            ("samePredicate", self.same_predicate, 1e-12, MAX_FACTOR),
            ("differentFunctions", self.different_functions, 0.0, MAX_FACTOR),
            ("trickleDown", self.trickle_down, 0.0, MAX_FACTOR),
            ("maxMappings", self.max_mappings as f64, 1.0, MAX_ATTEMPTS as f64),
            ("cutoff", self.cutoff, 0.0, 1.0),
            ("attempts", self.attempts as f64, 1.0, MAX_ATTEMPTS as f64),
        ];
        match ranges.into_iter().find(|(_, value, low, high)| !(low..=high).contains(&value)) {
            Some((name, value, low, high)) => {
                Err(Error::InvalidArgument(format!("{name} is {value}, but must be from {low} to {high}")))
            }
            None => Ok(()),
        }
    }
}
