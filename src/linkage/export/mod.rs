//! Linkages as pictures, results and MuJoCo models. Exported places are in metres from the first joint, with y up.

mod mechanism;
mod mjcf;
mod results;
mod tree;
mod truss;

use super::drive::Drive;
use super::{JointForce, Mover, Simulation};
use crate::export::picture::{Annotations, LoadArrow, Picture};
use crate::export::quantity::Quantity;
use crate::export::{ExportOptions, Format, Writer};
use crate::{Diagram, Network, Result};

pub(crate) const WRITERS: &[(Format, Writer)] = &[
    (Format::Svg, |diagram, options| Ok(picture(diagram, options)?.svg())),
    (Format::Png, |diagram, options| picture(diagram, options)?.png()),
    (Format::Csv, results::results),
    (Format::Mujoco, mujoco),
];

fn picture(diagram: &Diagram, options: &ExportOptions) -> Result<Picture> {
    let simulation = Simulation::new(diagram, &options.settings()?)?;
    let (model, state) = (simulation.model(), simulation.state());
    let loads = model.truss.iter().flat_map(|truss| truss.loads.iter().map(|load| (load, truss.assumed)));
    let loads = loads.filter(|(load, _)| load.force.length().is_normal()).filter_map(|(load, assumed)| {
        let joint = state.places[model.joints.iter().position(|joint| joint.id == load.joint)?];
        Some(LoadArrow { joint, direction: load.force.normalize(), assumed })
    });
    let annotations =
        Annotations { quantities: list_quantities(&diagram.network, &simulation), loads: loads.collect() };
    Picture::new(diagram, Some(simulation.pose()), &annotations, options.title())
}

/// The lengths, the masses, and the motor's speed or the loads. A mass that has no effect is listed only if given.
fn list_quantities(network: &Network, simulation: &Simulation) -> Vec<Quantity> {
    let model = simulation.model();
    let mut quantities = Vec::new();
    for length in &model.lengths {
        let names = length.joints.iter().map(|id| network.name_of(id)).collect();
        quantities.push(Quantity { names, value: length.value, unit: "m", assumed: length.assumed });
    }
    let mut add = |letter, joint: &str, value, unit, assumed| {
        quantities.push(Quantity::of_part(letter, &network.name_of(joint), value, unit, assumed));
    };
    for joint in &model.joints {
        if !joint.mass_assumed || (model.mover == Mover::Gravity && joint.mass > 0.0) {
            add('m', &joint.id, joint.mass, "kg", joint.mass_assumed);
        }
    }
    if let Some(motor) = &model.motor {
        add('ω', &motor.joint, motor.speed, "rad/s", simulation.is_speed_assumed());
    }
    if let Some(truss) = &model.truss {
        for JointForce { joint, force } in &truss.loads {
            add('F', joint, force.length(), "N", truss.assumed);
            add('θ', joint, -force.angle().to_degrees(), "°", truss.assumed);
        }
    }
    quantities
}

fn mujoco(diagram: &Diagram, options: &ExportOptions) -> Result<Vec<u8>> {
    let simulation = Simulation::new(diagram, &options.settings()?)?;
    let mut document = mjcf::Document::new(diagram, &simulation);
    match simulation.parts().1 {
        Drive::Loads { truss, .. } => truss::write(&mut document, truss)?,
        _ => mechanism::write(&mut document, &simulation),
    }
    Ok(document.finish(options.title()).into())
}
