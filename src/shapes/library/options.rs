//! A library's settings.

use serde::Deserialize;
use tsify::Tsify;

use crate::{Error, Result};

const MAX_FACT_LIMIT: usize = 1000;
const MAX_GENERALIZATIONS: usize = 20;

/// How a drawing is compared with a category.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Structure mapping and the learned embedding together.
    #[default]
    Combined,
    /// Structure mapping alone, with nothing learned in advance.
    Structure,
    /// The embedding alone. Structure mapping still explains the answer.
    Embedding,
}

/// A library's settings.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct LibraryOptions {
    /// How a drawing is compared with a category: `combined`.
    pub method: Method,
    /// The most facts kept about one drawing: 175.
    pub fact_limit: usize,
    /// The most generalizations in one category: 4.
    pub max_generalizations: usize,
}

impl Default for LibraryOptions {
    fn default() -> Self {
        Self { method: Method::default(), fact_limit: 175, max_generalizations: 4 }
    }
}

impl LibraryOptions {
    pub(super) fn check(&self) -> Result<()> {
        let within = |name: &str, value: usize, most: usize| match (1..=most).contains(&value) {
            true => Ok(()),
            false => Err(Error::InvalidArgument(format!("{name} is {value}, but must be from 1 to {most}"))),
        };
        within("factLimit", self.fact_limit, MAX_FACT_LIMIT)?;
        within("maxGeneralizations", self.max_generalizations, MAX_GENERALIZATIONS)
    }
}
