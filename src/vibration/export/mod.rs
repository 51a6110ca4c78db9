//! Masses, springs and dampers as pictures, results and models for other programs.

mod matrices;
mod modelica;
mod statement;

use self::matrices::{MATLAB, PYTHON, script};
use super::{Model, Simulation};
use crate::export::csv::Table;
use crate::export::picture::{Annotations, Picture};
use crate::export::quantity::{Quantity, format_assumptions};
use crate::export::{ExportOptions, Format, Writer};
use crate::{Diagram, Result};

pub(crate) const WRITERS: &[(Format, Writer)] = &[
    (Format::Svg, |diagram, options| Ok(picture(diagram, options)?.svg())),
    (Format::Png, |diagram, options| picture(diagram, options)?.png()),
    (Format::Csv, results),
    (Format::Python, |diagram, options| script(&PYTHON, diagram, options)),
    (Format::Matlab, |diagram, options| script(&MATLAB, diagram, options)),
    (Format::Modelica, modelica::model),
];

/// The parameters, and then the waveform of each force and base.
fn list_quantities(model: &Model) -> Vec<Quantity> {
    let mut quantities: Vec<_> = model.parameters.iter().map(Quantity::from).collect();
    for excitation in &model.excitations {
        let mut add = |letter, value, unit, assumed| {
            quantities.push(Quantity::of_part(letter, &excitation.name, value, unit, assumed));
        };
        if excitation.is_base {
            add('A', excitation.amplitude, "m", false);
        }
        if excitation.is_sine() {
            add('ω', excitation.waveform.frequency(), "rad/s", excitation.frequency_assumed);
        }
        if excitation.phase != 0.0 {
            add('φ', excitation.phase, "°", false);
        }
    }
    quantities
}

fn list_assumptions(model: &Model) -> Vec<String> {
    let mut assumptions = format_assumptions(&list_quantities(model), "");
    for coordinate in model.coordinates.iter().filter(|coordinate| coordinate.assumed) {
        let (suffix, value, unit) = if coordinate.velocity == 0.0 {
            ("(0)", coordinate.initial, "m")
        } else {
            ("'(0)", coordinate.velocity, "m/s")
        };
        assumptions
            .push(Quantity { names: vec![coordinate.name.clone()], value, unit, assumed: true }.format_ascii(suffix));
    }
    assumptions
}

fn picture(diagram: &Diagram, options: &ExportOptions) -> Result<Picture> {
    let simulation = Simulation::new(diagram, &options.settings()?)?;
    let annotations = Annotations { quantities: list_quantities(simulation.model()), loads: Vec::new() };
    Picture::new(diagram, None, &annotations, options.title())
}

fn results(diagram: &Diagram, options: &ExportOptions) -> Result<Vec<u8>> {
    let mut simulation = Simulation::new(diagram, &options.settings()?)?;
    let (duration, samples) = options.span(simulation.model().playback_rate);
    let traces = simulation.time_response(duration, samples)?;
    let headings = simulation.model().coordinates.iter().map(|it| format!("{} (m)", it.name));
    let mut table =
        Table::new(std::iter::once("time (s)".into()).chain(headings), &list_assumptions(simulation.model()));
    for sample in 0..samples {
        let time = duration * sample as f64 / (samples - 1) as f64;
        table.row(std::iter::once(time).chain(traces.iter().map(|trace| trace[sample])));
    }
    Ok(table.into_bytes())
}
