//! A truss in MuJoCo: joints that are free in the plane, stiff springs for bars, and damping that lets it settle.

use kurbo::Vec2;

use super::mjcf::{Document, inertial, nest, triple};
use crate::export::text::{number, round};
use crate::linkage::Truss;
use crate::{Error, Result};

/// How far the most loaded bar stretches: too little to change the forces.
const STRAIN: f64 = 1e-5;
/// The frequency of a joint on the shortest bar, in rad/s. Masses are chosen to give it, and play no part once at rest.
const PACE: f64 = 2000.0;
/// In seconds: stable where a dozen such bars meet.
const STEP: f64 = 1e-4;
/// Damping over mass, in 1/s: critical for the sway of a truss of a few bays.
const DAMPING: f64 = 100.0;

pub(super) fn write(document: &mut Document, truss: &Truss) -> Result<()> {
    let (skeleton, metres) = (&document.assembly.skeleton, document.assembly.metres);
    if !document.assembly.welds.is_empty() {
        return Err(Error::InvalidArgument("MuJoCo's truss has pin joints only; make the rigid joints pins".into()));
    }
    let forces = truss.bars.iter().map(|bar| bar.tension.abs()).chain(truss.loads.iter().map(|it| it.force.length()));
    let rigidity = round(forces.reduce(f64::max).filter(|it| it.is_normal()).unwrap_or(1.0) / STRAIN, 1);
    let stiffness = |ends: [usize; 2]| rigidity / (skeleton.length(ends) * metres);
    let mass =
        round(skeleton.links().map(|bar| stiffness(bar.ends)).fold(rigidity / metres, f64::max) / PACE.powi(2), 1);
    document.note("EA of every bar", rigidity, "N", true);
    document.note("mass of every joint", mass, "kg", true);
    let sections = &mut document.sections;
    sections.notes.push("Once it has settled, a bar's tension is its tendon's stiffness times its stretch.".into());
    sections.option = format!(r#"timestep="{STEP}" gravity="0 0 0""#);
    sections.defaults.push(format!(r#"<joint type="slide" damping="{}"/>"#, number(DAMPING * mass)));

    for joint in skeleton.moving() {
        let (name, place) = (&document.joints[joint], document.place(joint));
        let axes = skeleton.joints[joint].guide.map_or(vec![Vec2::new(1.0, 0.0), Vec2::new(0.0, -1.0)], |it| vec![it]);
        let mut lines: Vec<_> = axes.into_iter().map(|axis| format!(r#"<joint axis="{}"/>"#, triple(axis))).collect();
        lines.extend([inertial(Vec2::ZERO, mass, 1.0), document.site(name, joint, place)]);
        let body = nest(format!(r#"<body name="{name}" pos="{}">"#, triple(place)), lines, "body");
        document.sections.worldbody.extend(body);
    }
    let bars = skeleton.bars.iter().zip(&document.bars);
    for (bar, name) in bars.filter(|(bar, _)| skeleton.links().any(|link| link.id == bar.id)) {
        let ends = bar.ends.map(|end| format!(r#"<site site="{}"/>"#, document.joints[end]));
        let start = format!(r#"<spatial name="{name}" stiffness="{}">"#, number(stiffness(bar.ends)));
        document.sections.tendon.extend(nest(start, ends.into(), "spatial"));
    }
    for load in &truss.loads {
        let Some(name) = skeleton.joint(&load.joint).map(|joint| document.joints[joint].clone()) else { continue };
        document.note(
            &format!("load at {name}, which its control adds multiples of"),
            load.force.length(),
            "N",
            truss.assumed,
        );
        let gear = triple(load.force);
        let actuator =
            format!(r#"<general name="{name}" site="{name}" gear="{gear} 0 0 0" biastype="affine" biasprm="1"/>"#);
        document.sections.actuator.push(actuator);
    }
    Ok(())
}
