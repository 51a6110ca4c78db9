//! Pulls a joint towards the pointer, as far as the bars allow.

use kurbo::Vec2;

use super::assembly::Assembly;
use super::constraint::{Vector, add, at};
use super::walk::Station;

/// Enough short steps to cross the drawing in one call.
const MOST_STEPS: usize = 200;
/// Calms the steps where the joint can hardly move in some direction, as at the end of its reach.
const DAMPING: f64 = 1e-3;
/// A step that brings the joint nearer by less than this is the last, in typical bars.
const ARRIVED: f64 = 1e-7;

/// The position, reached without a jump, in which `joint` is nearest to `target`.
pub(super) fn drag(assembly: &Assembly, mut station: Station, joint: usize, target: Vec2) -> Station {
    let gap = |station: &Station| (target - at(&station.places, joint)).length();
    for _ in 0..MOST_STEPS {
        let (movement, before) = (movement(assembly, &station, joint, target), gap(&station));
        let Some(heading) = movement.try_normalize(0.0) else { break };
        let from = Station { places: station.places.clone(), heading };
        let Some((next, _)) = from.stride(&assembly.system, movement.norm(), |it| gap(it) < before) else { break };
        station = next;
        if before - gap(&station) < ARRIVED {
            break;
        }
    }
    station
}

/// The least movement that would take the joint to the target, to first order.
fn movement(assembly: &Assembly, station: &Station, joint: usize, target: Vec2) -> Vector {
    let linear = assembly.system.linear(&station.places);
    let [x, y] = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)].map(|direction| {
        let mut push = Vector::zeros(station.places.len());
        add(&mut push, joint, direction);
        match assembly.mobility.count {
            // The heading remembers the branch, which the constraints alone forget where two branches cross.
            1 => &station.heading * station.heading.dot(&push),
            _ => linear.allowed(&assembly.system.under(&push)),
        }
    });
    let (a, b) = (at(&x, joint) + Vec2::new(DAMPING, 0.0), at(&y, joint) + Vec2::new(0.0, DAMPING));
    let gap = target - at(&station.places, joint);
    (x * gap.cross(b) + y * a.cross(gap)) / a.cross(b)
}
