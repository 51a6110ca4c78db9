//! The forces in a structure, by the stiffness method.
//!
//! Where statics alone decides them, they are those of the method of joints. Where there are bars to spare, every
//! bar is taken to be of the same section and material.

use kurbo::Vec2;
use nalgebra::DMatrix;
use serde::Serialize;
use tsify::Tsify;

use super::assembly::Assembly;
use super::constraint::{Vector, add, at, each, largest, vector};
use super::settings::LinkageSettings;
use super::skeleton::Skeleton;
use crate::Kind;

/// A kilonewton, downwards.
const ASSUMED_LOAD: Vec2 = Vec2::new(0.0, 1000.0);
/// A force below this part of the largest load is rounding error in a bar that carries none.
const NOTHING: f64 = 1e-10;
/// The largest deflection as it is shown, in typical bars.
const SHOWN_DEFLECTION: f64 = 0.08;

/// The forces in a structure, in newtons.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Truss {
    /// What is applied.
    pub loads: Vec<JointForce>,
    /// Whether the load was assumed because none was given.
    pub assumed: bool,
    /// For each bar with an end that is not fixed. Empty if the structure cannot carry loads.
    pub bars: Vec<BarForce>,
    /// What each support exerts.
    pub reactions: Vec<JointForce>,
}

/// A force on a joint.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct JointForce {
    /// The id of the joint.
    pub joint: String,
    /// With y pointing down.
    #[tsify(type = "{ x: number; y: number }")]
    pub force: Vec2,
}

/// The force along a bar.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct BarForce {
    /// The id of the bar.
    pub bar: String,
    /// Negative for compression.
    pub tension: f64,
}

/// The forces, and the deflection of each joint, exaggerated so that it can be seen.
pub(super) fn solve(assembly: &Assembly, settings: &LinkageSettings) -> (Truss, Vector) {
    let Assembly { skeleton, system, .. } = assembly;
    let named = |(joint, force): (usize, Vec2)| JointForce { joint: skeleton.joints[joint].id.clone(), force };
    let given: Vec<(usize, Vec2)> = match &settings.loads {
        Some(loads) => loads.iter().filter_map(|(id, &force)| Some((skeleton.joint(id)?, force))).collect(),
        None => farthest_from_supports(skeleton).map(|joint| (joint, ASSUMED_LOAD)).into_iter().collect(),
    };
    let mut loads = Vector::zeros(skeleton.places.len());
    given.iter().for_each(|&(joint, force)| add(&mut loads, joint, force));
    let truss =
        Truss { loads: given.into_iter().map(named).collect(), assumed: settings.loads.is_none(), ..Truss::default() };
    let Some((tensions, deflections)) = strain(assembly, &loads) else { return (truss, loads * 0.0) };

    let rounded = |force: f64| if force.abs() > NOTHING * largest(&loads) { force } else { 0.0 };
    let bars = skeleton.links().zip(&tensions).map(|(bar, &it)| BarForce { bar: bar.id.clone(), tension: rounded(it) });
    let unbalanced = system.derivatives(&skeleton.places).0 * &tensions - &loads;
    let unbalanced = vector(each(&unbalanced).map(|force| Vec2::new(rounded(force.x), rounded(force.y))));
    let supports = skeleton.of_kind(Kind::Ground).chain(skeleton.of_kind(Kind::Slider));
    let reactions = supports.map(|joint| named((joint, at(&unbalanced, joint)))).collect();
    let shown = &deflections * (SHOWN_DEFLECTION / largest(&deflections).max(f64::MIN_POSITIVE));
    (Truss { bars: bars.collect(), reactions, ..truss }, shown)
}

/// The force in each constraint and the deflections, for bars whose EA is one.
fn strain(Assembly { skeleton, system, mobility, .. }: &Assembly, loads: &Vector) -> Option<(Vector, Vector)> {
    if mobility.shaky {
        return None;
    }
    let of_welds = std::iter::repeat(1.0);
    let stiffnesses = skeleton.links().map(|bar| 1.0 / skeleton.length(bar.ends)).chain(of_welds);
    let stiffnesses = DMatrix::from_diagonal(&Vector::from_vec(stiffnesses.take(system.constraints.len()).collect()));
    let (_, yields) = system.derivatives(&skeleton.places);
    let mut stiffness = &yields * &stiffnesses * yields.transpose();
    // The directions in which supports cannot move get no load, so any stiffness will do to keep them at zero.
    for (index, mut column) in stiffness.column_iter_mut().enumerate() {
        let unit = Vector::from_fn(loads.len(), |row, _| f64::from(row == index));
        column += &unit - system.under(&unit);
    }
    let deflections = stiffness.cholesky()?.solve(&system.under(loads));
    Some((stiffnesses * yields.tr_mul(&deflections), deflections))
}

/// The tip of a cantilever, or the middle of a bridge's deck.
fn farthest_from_supports(skeleton: &Skeleton) -> Option<usize> {
    /// Of joints about as far out, the lowest wins.
    const DEPTH_WEIGHT: f64 = 0.1;
    let supports = skeleton.of_kind(Kind::Ground).chain(skeleton.of_kind(Kind::Slider));
    let overhang = |joint: usize| {
        let nearest = supports.clone().map(|it| skeleton.span([it, joint]).x.abs()).fold(f64::INFINITY, f64::min);
        nearest + DEPTH_WEIGHT * skeleton.place(joint).y
    };
    let pivots = skeleton.moving().filter(|&joint| skeleton.joints[joint].kind == Kind::Pivot);
    pivots.max_by(|&a, &b| overhang(a).total_cmp(&overhang(b))).or_else(|| skeleton.moving().next())
}
