//! Reads the labels of a diagram, and gives its parts their names and values.

mod arrows;
mod attach;
mod blocks;
mod clauses;
mod conventions;
mod fractions;
mod interpretation;
mod kinds;
mod legibility;
mod matching;
mod number;
mod passages;
mod phrase;
mod place;
mod quantity;
mod reader;
mod rows;
mod slash;
mod spelling;
pub mod strip;
#[cfg(test)]
mod tests;
mod units;
mod unparsed;
mod waveform;
mod window;
mod written;

pub(crate) use legibility::OrientationEstimate;
pub(crate) use passages::Passages;
pub use quantity::{format_value, parse_value};
pub use reader::{Line, Reader};
pub use spelling::Spelling;
pub use written::TextLabel;
pub(crate) use written::Written;

use crate::figure::{Figure, Role};
use crate::ink::Ink;
use crate::vibration::read::find_plain_arrows;
use crate::{Domain, Look, Result, Symbol};

fn list_connected_symbols(figures: &[Figure]) -> Vec<&Symbol> {
    figures.iter().flat_map(Figure::connected).collect()
}

impl Reader {
    /// Adds to `figures` each plain arrow whose label has a unit of force or is a waveform.
    ///
    /// It runs before corrections are applied, so that these forces can be corrected like any other.
    pub(crate) fn add_labelled_forces(
        &self,
        ink: &Ink,
        looks: &[Look],
        figures: &mut [Figure],
        passages: &mut Passages,
    ) -> Result<()> {
        let plain_arrows = find_plain_arrows(looks, figures);
        if plain_arrows.is_empty() {
            return Ok(());
        }
        let candidates: Vec<&Symbol> = plain_arrows.iter().map(|arrow| &arrow.symbol).collect();
        let parts = list_connected_symbols(figures);
        let lines = self.lines(ink, looks, &[&parts[..], &candidates].concat(), passages)?;
        for index in arrows::find_force_arrows(&candidates, &parts, &lines) {
            plain_arrows[index].add_as_force(figures, ink);
        }
        Ok(())
    }

    /// Gives the parts of a page's figures what is written for them, and returns the lines that it read.
    pub(crate) fn annotate(
        &self,
        ink: &Ink,
        looks: &[Look],
        figures: &mut [Figure],
        passages: &mut Passages,
    ) -> Result<Vec<Line>> {
        if !figures.iter().any(Figure::is_connected) {
            return Ok(Vec::new());
        }
        let lines = self.lines(ink, looks, &list_connected_symbols(figures), passages)?;
        figures.iter_mut().for_each(|figure| figure.parts.retain(|part| !arrows::is_motion_arrow(part, &lines)));
        for figure in figures.iter_mut().filter(|figure| figure.domain == Domain::Circuit) {
            kinds::resolve_kinds(figure, &lines);
        }
        let written = attach::attach(&lines, &list_connected_symbols(figures));
        let parts = figures.iter_mut().flat_map(|figure| &mut figure.parts).filter(|part| part.role != Role::Apart);
        parts.zip(written).for_each(|(part, written)| part.written = written);
        Ok(lines)
    }
}
