//! Resolves the keys of settings, which are ids or names of parts, to ids.

use std::collections::BTreeMap;

use crate::export::text::{comment, identifier};
use crate::{Error, Kind, Network, Result};

/// The most ids that an error message lists.
const MAX_LISTED_IDS: usize = 20;

/// What happens to a key that names no part to which its setting applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnknownKeys {
    Reject,
    /// For the settings in board files, where the app has also stored ids that the diagram lacks.
    Drop,
}

/// Something that a setting can apply to: a part, a coordinate, or the distance between two joints.
pub(crate) struct KeyTarget {
    pub id: String,
    /// Its other names, in falling order of precedence.
    pub aliases: Vec<String>,
}

impl Network {
    /// The nodes and elements whose kind passes `applies_to`, each with its printed and written name.
    pub(crate) fn list_key_targets(&self, applies_to: impl Fn(Kind) -> bool) -> Vec<KeyTarget> {
        let nodes = self.nodes.iter().map(|node| (&node.id, node.kind, &node.name));
        let elements = self.elements.iter().map(|element| (&element.id, element.kind, &element.name));
        let parts = nodes.chain(elements).filter(|&(_, kind, _)| applies_to(kind));
        parts
            .map(|(id, _, written_name)| KeyTarget {
                id: id.clone(),
                aliases: std::iter::once(self.name_of(id).to_string()).chain(written_name.clone()).collect(),
            })
            .collect()
    }
}

impl KeyTarget {
    /// The precedence with which `key` names it, lowest first. Case and punctuation count only for precedence, since
    /// exports change both.
    fn rank_key(&self, key: &str) -> Option<usize> {
        let mut names = std::iter::once(&self.id).chain(&self.aliases);
        names.clone().position(|name| name == key).or_else(|| {
            let key = normalize_name(key)?;
            names.any(|name| normalize_name(name).as_ref() == Some(&key)).then_some(usize::MAX)
        })
    }
}

fn normalize_name(name: &str) -> Option<String> {
    Some(identifier(name)?.replace('_', "").to_lowercase())
}

impl UnknownKeys {
    /// The id that `key` stands for in the setting `field`, or `None` if the key is dropped.
    pub fn resolve_key(self, field: &str, key: &str, targets: &[KeyTarget]) -> Result<Option<String>> {
        if targets.iter().any(|target| target.id == key) {
            return Ok(Some(key.into()));
        }
        let ranks: Vec<_> = targets.iter().map(|target| target.rank_key(key)).collect();
        let best_rank = ranks.iter().flatten().min().copied();
        let best = targets.iter().zip(&ranks).filter(|(_, rank)| rank.is_some() && **rank == best_rank);
        let matches: Vec<_> = best.map(|(target, _)| target).collect();
        let reason = match matches[..] {
            [target] => return Ok(Some(target.id.clone())),
            _ if self == Self::Drop => return Ok(None),
            [] if targets.is_empty() => "but it applies to no part of this diagram".into(),
            [] => format!("but it applies only to {}", list_ids(targets.iter())),
            _ => format!("which is ambiguous: use one of the ids {}", list_ids(matches.into_iter())),
        };
        Err(Error::InvalidArgument(format!("The setting `{field}` names `{}`, {reason}.", comment(key))))
    }

    /// `table` with ids as its keys. `list_targets` is called only if it has any.
    pub fn resolve_table<T: Clone>(
        self,
        field: &str,
        table: &BTreeMap<String, T>,
        list_targets: impl FnOnce() -> Vec<KeyTarget>,
    ) -> Result<BTreeMap<String, T>> {
        let targets = if table.is_empty() { Vec::new() } else { list_targets() };
        let mut resolved = BTreeMap::new();
        for (key, value) in table {
            let Some(id) = self.resolve_key(field, key, &targets)? else { continue };
            let is_duplicate = id != *key && (table.contains_key(&id) || resolved.contains_key(&id));
            if !is_duplicate {
                resolved.insert(id, value.clone());
            } else if self == Self::Reject {
                let message = format!("The setting `{field}` names {id} twice, once as `{}`.", comment(key));
                return Err(Error::InvalidArgument(message));
            }
        }
        Ok(resolved)
    }
}

fn list_ids<'a>(targets: impl ExactSizeIterator<Item = &'a KeyTarget>) -> String {
    let ellipsis = (targets.len() > MAX_LISTED_IDS).then_some("…");
    targets.take(MAX_LISTED_IDS).map(|target| target.id.as_str()).chain(ellipsis).collect::<Vec<_>>().join(", ")
}
