//! The Bayesian network that decides what happens where two segments end near each other.
//!
//! ```text
//!   kind ──▶ gap ──▶ aim          kind ──▶ aim
//!   kind ──▶ bend ──▶ abruptness  kind ──▶ abruptness
//! ```
//!
//! The tables are judgements about how people draw, and were not fitted to data. In each, the three rows are
//! corner, connection and termination.

/// The space between the two ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// One line, cut in two.
    None,
    Small,
    Large,
}

/// The change of direction from one segment into the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Bend {
    Slight,
    Moderate,
    Strong,
    Reversal,
}

/// How suddenly an unbroken line turns.
#[derive(Clone, Copy)]
pub enum Abruptness {
    Gradual,
    Unclear,
    Sudden,
}

/// What happens when both segments are extended across a gap.
#[derive(Clone, Copy)]
pub enum Aim {
    Collinear,
    Crossing,
    Missing,
}

/// What was observed. Abruptness can be seen only without a gap, and aim only with one.
pub struct Evidence {
    pub gap: Gap,
    pub bend: Bend,
    pub abruptness: Option<Abruptness>,
    pub aim: Option<Aim>,
}

/// The probability of each kind of endpoint.
#[derive(Debug, Clone, Copy)]
pub struct Belief {
    pub corner: f64,
    pub connection: f64,
    pub termination: f64,
}

const PRIOR: [f64; 3] = [0.35, 0.25, 0.4];
const GAP: [[f64; 3]; 3] = [[0.6, 0.3, 0.1], [0.75, 0.17, 0.08], [0.0, 0.1, 0.9]];
const BEND: [[f64; 4]; 3] = [[0.03, 0.17, 0.55, 0.25], [0.62, 0.28, 0.095, 0.005], [0.12, 0.13, 0.3, 0.45]];
/// After a slight or moderate bend, where a wobble can look sudden too.
const ABRUPTNESS_IF_MILD: [[f64; 3]; 3] = [[0.1, 0.3, 0.6], [0.5, 0.32, 0.18], [0.3, 0.4, 0.3]];
const ABRUPTNESS_IF_STRONG: [[f64; 3]; 3] = [[0.08, 0.32, 0.6], [0.8, 0.17, 0.03], [0.3, 0.4, 0.3]];
const AIM_IF_SMALL: [[f64; 3]; 3] = [[0.05, 0.7, 0.25], [0.75, 0.15, 0.1], [0.1, 0.25, 0.65]];
const AIM_IF_LARGE: [[f64; 3]; 3] = [[0.03, 0.9, 0.07], [0.92, 0.06, 0.02], [0.04, 0.1, 0.86]];

/// The posterior, by enumeration. A leaf that was not observed sums to one, and drops out.
pub fn infer(evidence: &Evidence) -> Belief {
    let mild = matches!(evidence.bend, Bend::Slight | Bend::Moderate);
    let abruptness = if mild { ABRUPTNESS_IF_MILD } else { ABRUPTNESS_IF_STRONG };
    let aim = if evidence.gap == Gap::Large { AIM_IF_LARGE } else { AIM_IF_SMALL };
    let joint: [f64; 3] = std::array::from_fn(|kind| {
        PRIOR[kind]
            * GAP[kind][evidence.gap as usize]
            * BEND[kind][evidence.bend as usize]
            * evidence.abruptness.map_or(1.0, |seen| abruptness[kind][seen as usize])
            * evidence.aim.map_or(1.0, |seen| aim[kind][seen as usize])
    });
    let [corner, connection, termination] = joint.map(|weight| weight / joint.iter().sum::<f64>());
    Belief { corner, connection, termination }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_row_is_a_distribution() {
        let tables = [GAP, ABRUPTNESS_IF_MILD, ABRUPTNESS_IF_STRONG, AIM_IF_SMALL, AIM_IF_LARGE];
        let rows = tables.iter().flatten().chain([&PRIOR]).map(|row| &row[..]).chain(BEND.iter().map(|row| &row[..]));
        for row in rows {
            assert!((row.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{row:?}");
        }
    }

    #[test]
    fn across_a_large_gap_the_aim_decides() {
        let across = |bend, aim| infer(&Evidence { gap: Gap::Large, bend, abruptness: None, aim: Some(aim) });
        assert!(across(Bend::Strong, Aim::Crossing).corner > 0.5);
        assert!(across(Bend::Slight, Aim::Collinear).connection > 0.5);
        assert!(across(Bend::Strong, Aim::Missing).termination > 0.9);
    }
}
