//! Circuits as pictures, results and netlists for other programs.

mod spice;

use super::{CircuitParameters, Simulation};
use crate::export::csv::Table;
use crate::export::picture::{Annotations, Picture};
use crate::export::quantity::{Quantity, format_assumptions};
use crate::export::{ExportOptions, Format, Writer};
use crate::{Diagram, Result};

pub(crate) const WRITERS: &[(Format, Writer)] = &[
    (Format::Svg, |diagram, options| Ok(picture(diagram, options)?.svg())),
    (Format::Png, |diagram, options| picture(diagram, options)?.png()),
    (Format::Csv, results),
    (Format::Spice, spice::netlist),
];

fn picture(diagram: &Diagram, options: &ExportOptions) -> Result<Picture> {
    let simulation = Simulation::new(diagram, &options.settings()?)?;
    let mut shown = diagram.clone();
    for element in &mut shown.network.elements {
        element.closed = simulation.model().closed.get(&element.id) == Some(&true);
    }
    let annotations = Annotations { quantities: list_quantities(&simulation.model().numbers), loads: Vec::new() };
    Picture::new(&shown, None, &annotations, options.title())
}

/// The values, and then the frequencies and the phases that are not zero.
fn list_quantities(numbers: &CircuitParameters) -> Vec<Quantity> {
    let frequencies = numbers.frequencies.iter().map(|frequency| ('f', frequency));
    let phases = numbers.phases.iter().filter(|phase| phase.value != 0.0).map(|phase| ('φ', phase));
    let waveforms = frequencies
        .chain(phases)
        .map(|(letter, it)| Quantity::of_part(letter, &it.name, it.value, it.unit, it.assumed));
    numbers.parameters.iter().map(Quantity::from).chain(waveforms).collect()
}

fn list_assumptions(numbers: &CircuitParameters) -> Vec<String> {
    let initial: Vec<_> = numbers.initial.iter().map(Quantity::from).collect();
    [format_assumptions(&list_quantities(numbers), ""), format_assumptions(&initial, "(0)")].concat()
}

/// The voltage of each net, and then the voltage and current of each element.
fn results(diagram: &Diagram, options: &ExportOptions) -> Result<Vec<u8>> {
    let simulation = Simulation::new(diagram, &options.settings()?)?;
    let (duration, samples) = options.span(simulation.model().playback_rate);
    let response = simulation.time_response(duration, samples)?;
    let (network, values) = (&diagram.network, &response.values);
    let mut columns = vec![("time (s)".to_string(), &response.times)];
    columns.extend(network.nodes.iter().map(|net| (format!("v({}) (V)", net.id), &values.voltages[&net.id])));
    for element in &network.elements {
        let name = network.name_of(&element.id);
        columns.push((format!("v({name}) (V)"), &values.voltages[&element.id]));
        columns.push((format!("i({name}) (A)"), &values.currents[&element.id]));
    }
    let mut table = Table::new(columns.iter().map(|column| &column.0), &list_assumptions(&simulation.model().numbers));
    (0..samples).for_each(|sample| table.row(columns.iter().map(|column| column.1[sample])));
    Ok(table.into_bytes())
}
