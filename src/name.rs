//! How parts and their values are named in equations and drawings.

mod lookup;

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use tsify::Tsify;

pub(crate) use self::lookup::{KeyTarget, UnknownKeys};
use crate::{Kind, Network};

/// A letter with a subscript, as in an equation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Name {
    /// Such as `m`, `k` or `F`.
    pub letter: char,
    /// As it is written, or else the number in the part's id. It may be empty.
    pub subscript: String,
}

impl Name {
    /// Names something of the part `id`, whose kind has ids such as `{prefix}1`.
    pub(crate) fn new(letter: char, prefix: char, id: &str) -> Self {
        let number = id.strip_prefix(prefix).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        Self { letter, subscript: number.unwrap_or(id).into() }
    }

    /// From a written name such as `R1` or `F(t)`, which keeps only its letters and digits.
    pub(crate) fn written(text: &str) -> Option<Self> {
        let mut letters = text.trim_end_matches("(t)").chars().filter(|letter| letter.is_alphanumeric());
        Some(Self { letter: letters.next().filter(|letter| letter.is_alphabetic())?, subscript: letters.collect() })
    }

    /// Names a part by its id.
    pub(crate) fn of(kind: Kind, id: &str) -> Self {
        let prefix = if kind == Kind::Junction { 'm' } else { kind.id_letter() };
        // Forces and circuit elements are written with capitals.
        let is_capital = kind == Kind::Force || kind.is_circuit_element();
        Self::new(if is_capital { prefix.to_ascii_uppercase() } else { prefix }, prefix, id)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.letter, self.subscript)
    }
}

impl Network {
    /// What equations and exports call a part: its written name, or one made from its id where it has none or shares
    /// it. No two parts get the same, in either case of letter.
    pub fn name_of(&self, id: &str) -> Name {
        let nodes = self.nodes.iter().map(|node| (&node.id, node.kind, &node.name));
        let parts = nodes.chain(self.elements.iter().map(|element| (&element.id, element.kind, &element.name)));
        let Some((_, kind, written)) = parts.clone().find(|part| part.0 == id) else {
            return Name::written(id).unwrap_or(Name { letter: '?', subscript: String::new() });
        };
        let is_free = |name: &Name| {
            let others = parts.clone().filter(|part| part.0 != id);
            let mut taken = others
                .flat_map(|(id, kind, name)| [Some(Name::of(kind, id)), name.as_deref().and_then(Name::written)])
                .flatten();
            !taken.any(|it| {
                it.letter.eq_ignore_ascii_case(&name.letter) && it.subscript.eq_ignore_ascii_case(&name.subscript)
            })
        };
        written.as_deref().and_then(Name::written).filter(is_free).unwrap_or_else(|| Name::of(kind, id))
    }
}

/// Hands out ids. A part that is labelled k₂ is `k2`, and the others fill the gaps in order.
pub(crate) struct Ids {
    reserved: BTreeSet<(char, usize)>,
    given: BTreeSet<(char, usize)>,
}

impl Ids {
    /// For parts of these kinds, some with a number in their written name.
    pub fn new(parts: impl Iterator<Item = (Kind, Option<usize>)>) -> Self {
        let reserved = parts.filter_map(|(kind, number)| Some((kind.id_letter(), number?))).collect();
        Self { reserved, given: BTreeSet::new() }
    }

    pub fn next(&mut self, kind: Kind, written: Option<usize>) -> String {
        let letter = kind.id_letter();
        let unreserved = (1..).filter(|&number| !self.reserved.contains(&(letter, number)));
        let number = written.into_iter().chain(unreserved).find(|&number| self.given.insert((letter, number)));
        format!("{letter}{}", number.unwrap_or_default())
    }
}
