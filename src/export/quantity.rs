//! The values that a picture or a table of results reports.

use super::text::{identifier, number, round};
use crate::Name;
use crate::vibration::Parameter;

/// A value in use, and whether it was assumed.
pub(crate) struct Quantity {
    /// One name, or those of the joints at the ends of a length.
    pub names: Vec<Name>,
    /// In `unit`.
    pub value: f64,
    pub unit: &'static str,
    pub assumed: bool,
}

impl From<&Parameter> for Quantity {
    fn from(parameter: &Parameter) -> Self {
        let &Parameter { value, unit, assumed, .. } = parameter;
        Self { names: vec![parameter.name.clone()], value, unit, assumed }
    }
}

impl Quantity {
    /// A quantity of a part, named by `letter` with the part's name as subscript: the frequency of `F1` is `ω_F1`.
    pub fn of_part(letter: char, part: &Name, value: f64, unit: &'static str, assumed: bool) -> Self {
        Self { names: vec![Name { letter, subscript: part.to_string() }], value, unit, assumed }
    }

    /// Such as `omega_F1 = 8 rad/s`. `suffix` follows the name. It is ASCII, so a CSV file needs no byte order mark.
    pub fn format_ascii(&self, suffix: &str) -> String {
        let spell_name = |name: &Name| {
            let has_word_subscript = name.subscript.starts_with(char::is_alphabetic);
            format!("{}{}{}", name.letter, if has_word_subscript { "_" } else { "" }, name.subscript)
        };
        let names: Vec<_> = self.names.iter().filter_map(|name| identifier(&spell_name(name))).collect();
        let unit = self.unit.replace('·', " ").replace('Ω', "ohm").replace('°', "deg");
        format!("{}{suffix} = {} {unit}", names.join("-"), number(round(self.value, 6)))
    }
}

/// The assumed ones of `quantities`, as [`Quantity::format_ascii`] gives them.
pub(crate) fn format_assumptions(quantities: &[Quantity], suffix: &str) -> Vec<String> {
    quantities.iter().filter(|quantity| quantity.assumed).map(|quantity| quantity.format_ascii(suffix)).collect()
}
