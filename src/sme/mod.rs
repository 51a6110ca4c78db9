//! The structure-mapping engine (SME) and generalization (SEQL), for any vocabulary.
//!
//! [`find_analogies`] takes facts as named terms. Under it, [`map`] works on numbered [`Description`]s, which callers
//! build once and compare many times.
//!
//! ```
//! use chalkwork::sme::{AnalogyOptions, Formula, find_analogies};
//!
//! let orbits = |small: &str, large: &str| Formula::apply("orbits", [small.into(), large.into()]);
//! let solar = [orbits("planet", "sun"), Formula::apply("heavy", ["sun".into()])];
//! let best = &find_analogies(&solar, &[orbits("electron", "nucleus")], &AnalogyOptions::default())?[0];
//! assert_eq!(best.inferences, [Formula::apply("heavy", ["nucleus".into()])]);
//! # Ok::<(), chalkwork::Error>(())
//! ```

mod alignment;
mod analogy;
mod description;
mod generalization;
mod hypotheses;
mod mapping;
mod merge;
mod parameters;
#[cfg(test)]
mod tests;

pub use analogy::{Analogy, AnalogyOptions, Formula, find_analogies};
pub use description::{Declaration, Description, DescriptionBuilder, Expression, Item, Predicate};
pub use generalization::{Generalization, Origin};
pub use mapping::Mapping;
pub use merge::{map, map_guided};
pub use parameters::Parameters;
