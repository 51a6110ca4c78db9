//! How a linkage's ink follows a pose, and how it is redrawn.

mod band;
mod rig;
mod schematic;

pub(crate) use rig::Rig;
pub(crate) use schematic::redraw;

use super::mobility::Mobility;
use super::skeleton::Skeleton;
use crate::Diagram;
use crate::motion::{Piece, Pieces};

/// The size of a support, as a part of the typical bar's length.
const SYMBOL_SIZE: f64 = 0.35;

/// The unit in which a linkage's ink is judged.
pub(crate) fn typical_size(diagram: &Diagram) -> f64 {
    let pin = |id: &String| diagram.symbol(id)?.pin;
    let bars = diagram
        .network
        .elements
        .iter()
        .filter_map(|bar| Some(pin(bar.nodes.first()?)?.distance(pin(bar.nodes.last()?)?)));
    // A slider-crank has one short bar and one long, and their geometric mean suits it better than either.
    let logarithms: Vec<f64> = bars.filter(|length| length.is_normal()).map(f64::ln).collect();
    SYMBOL_SIZE * (logarithms.iter().sum::<f64>() / logarithms.len().max(1) as f64).exp()
}

/// A piece for each joint, and the number of the piece of each bar.
fn pieces(skeleton: &Skeleton) -> (Pieces, Vec<usize>) {
    let mut pieces = Pieces::new(skeleton.joints.len());
    let bars =
        skeleton.bars.iter().map(|bar| Piece::Bar { ends: bar.ends, pins: bar.ends.map(|end| skeleton.pin(end)) });
    let bars = bars.map(|bar| pieces.add(bar)).collect();
    (pieces, bars)
}

/// The triangles of bars in a mechanism, each as its first bar and its three joints. A truss has none.
fn plates(skeleton: &Skeleton) -> Vec<(usize, [usize; 3])> {
    if Mobility::of(skeleton, &skeleton.system()).count == 0 {
        return Vec::new();
    }
    let joined = |index: usize, a: usize, b: usize| {
        skeleton.bars[index + 1..].iter().any(|bar| bar.ends == [a, b] || bar.ends == [b, a])
    };
    let triangles = skeleton.bars.iter().enumerate().flat_map(|(index, bar)| {
        let [a, b] = bar.ends;
        (0..skeleton.joints.len())
            .filter(move |&c| joined(index, a, c) && joined(index, b, c))
            .map(move |c| (index, [a, b, c]))
    });
    triangles.collect()
}
