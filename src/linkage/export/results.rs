//! The motion of a mechanism's joints, or the forces in a structure, as a table.

use kurbo::Vec2;

use crate::export::ExportOptions;
use crate::export::csv::Table;
use crate::export::quantity::format_assumptions;
use crate::export::text::identifier;
use crate::linkage::{Simulation, Truss};
use crate::{Diagram, Error, Network, Result};

pub(super) fn results(diagram: &Diagram, options: &ExportOptions) -> Result<Vec<u8>> {
    let mut simulation = Simulation::new(diagram, &options.settings()?)?;
    let model = simulation.model();
    if let Some(problem) = model.problems.iter().find(|problem| problem.code == "shaky") {
        return Err(Error::InvalidArgument(problem.message.clone()));
    }
    if let Some(truss) = &model.truss {
        return Ok(forces(&diagram.network, truss).into_bytes());
    }
    let motor = model.motor.iter().map(|it| if it.tip.is_some() { "motor (rad)" } else { "motor (m)" });
    let traces = (1..=model.traces.len()).map(|number| format!("trace {number}"));
    let points = model.joints.iter().map(|joint| diagram.network.name_of(&joint.id).to_string()).chain(traces);
    let quantities = ["x (m)", "y (m)", "vx (m/s)", "vy (m/s)", "ax (m/s2)", "ay (m/s2)"];
    let columns = points.flat_map(|point| quantities.map(|quantity| format!("{point} {quantity}")));
    let mut assumptions = format_assumptions(&super::list_quantities(&diagram.network, &simulation), "");
    let assumed_motor = model.motor.iter().filter(|motor| motor.assumed);
    assumptions.extend(assumed_motor.filter_map(|motor| {
        Some(format!("motor at {}", identifier(&diagram.network.name_of(&motor.joint).to_string())?))
    }));
    assumptions.extend(model.pushed.then(|| "push at time 0".into()));
    let mut table = Table::new(["time (s)"].into_iter().chain(motor).map(String::from).chain(columns), &assumptions);

    let (duration, samples) = options.span(model.playback_rate);
    // Trying the whole at once refuses a duration that many short steps would spend hours on.
    simulation.clone().advance(duration)?;
    let origin = simulation.state().places[0];
    for sample in 0..samples {
        let state = simulation.state();
        let places = state.places.iter().map(|&place| (place - origin) / model.scale);
        let vectors = places.zip(state.velocities).zip(state.accelerations).flat_map(|((a, b), c)| [a, b, c]);
        let time = duration * sample as f64 / (samples - 1) as f64;
        table.row([time].into_iter().chain(state.input).chain(vectors.flat_map(upward)));
        simulation.advance(duration / (samples - 1) as f64)?;
    }
    Ok(table.into_bytes())
}

fn forces(network: &Network, truss: &Truss) -> Table {
    // The forces do not depend on the scale, and an assumed load is marked in its own rows.
    let mut table = Table::new(["part", "quantity", "force (N)"], &[]);
    for bar in &truss.bars {
        table.labelled_row(&[&network.name_of(&bar.bar).to_string(), "tension"], [bar.tension]);
    }
    let load = if truss.assumed { "assumed load" } else { "load" };
    for (what, forces) in [("reaction", &truss.reactions), (load, &truss.loads)] {
        for it in forces {
            for (axis, force) in ["x", "y"].into_iter().zip(upward(it.force)) {
                table.labelled_row(&[&network.name_of(&it.joint).to_string(), &format!("{what} {axis}")], [force]);
            }
        }
    }
    table
}

fn upward(vector: Vec2) -> [f64; 2] {
    [vector.x, -vector.y]
}
