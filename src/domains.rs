//! The list of domains, and the choice between them. A new domain is a folder and an entry here.

use crate::detect::{Class, Map};
use crate::figure::Figure;
use crate::sorting::SortByNumber;
use crate::{Diagram, Domain, Kind, Problem, circuit, linkage, vibration};

/// Two figures claim the same drawing when they share this much of the smaller one's box.
const RIVALRY: f64 = 0.3;
/// What a figure with e times the parts gains in mean score.
const SIZE_BONUS: f64 = 0.04;

/// A circuit falls where mechanical symbols have this many times the cells of its own.
const OUTVOTED: f32 = 1.3;

/// Domains that share a detector.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Mechanical,
    Electrical,
}

impl Domain {
    pub(crate) const ALL: [Self; 3] = [Self::Vibration, Self::Linkage, Self::Circuit];

    pub(crate) fn field(self) -> Field {
        match self {
            Self::Vibration | Self::Linkage => Field::Mechanical,
            Self::Circuit => Field::Electrical,
        }
    }

    fn figures(self, map: &Map) -> Vec<Figure> {
        match self {
            Self::Vibration => vibration::read::figures(map),
            Self::Linkage => linkage::read::figures(map),
            Self::Circuit => circuit::read::figures(map),
        }
    }

    /// The score that a figure of so many parts needs among much writing, where a few dots joined by lines are far
    /// commoner than springs.
    pub(crate) fn sure_score(self, parts: usize) -> f64 {
        let (least, for_being_few) = match self {
            Self::Vibration | Self::Circuit => (0.86, 0.08),
            Self::Linkage => (0.9, 0.18),
        };
        least + for_being_few / parts as f64
    }

    /// What stops a diagram of this domain from running, and what may be a slip.
    pub fn problems(self, diagram: &Diagram) -> Vec<Problem> {
        match self {
            Self::Vibration => vibration::problems(&diagram.network),
            Self::Linkage => linkage::problems(diagram),
            Self::Circuit => crate::circuit::problems(diagram),
        }
    }
}

/// How sure its parts are counts far more than how many it has: a tangle of lines can make many doubtful bars.
fn conviction(figure: &Figure) -> f64 {
    figure.mean_score() + SIZE_BONUS * figure.weight().ln_1p()
}

/// The reader of circuits takes a spring for a resistor, so the detector's word on the whole figure must agree.
fn is_electrical(figure: &Figure, map: &Map) -> bool {
    let census = map.census(figure.core());
    let count = |classes: &[Class]| classes.iter().map(|&class| census[class as usize]).sum::<f32>();
    count(&[Class::Spring, Class::Damper]) + count(&Class::JOINTS) <= OUTVOTED * count(&Class::COMPONENTS).max(1.0)
}

/// Whether two figures claim the same drawing for different domains.
pub fn are_rivals(a: &Figure, b: &Figure) -> bool {
    let areas = [a.bounds(), b.bounds()];
    a.domain != b.domain && areas[0].intersect(areas[1]).area() > RIVALRY * areas[0].area().min(areas[1].area())
}

/// Whether a mechanical figure keeps its drawing from a lone electrical symbol, or from a circuit that has no source.
pub fn displaces(mechanical: &Figure, electrical: &Figure) -> bool {
    let has = |kind| mechanical.parts.iter().any(|part| part.symbol.kind == kind);
    let is_surer = has(Kind::Mass) && has(Kind::Ground) && mechanical.mean_score() > electrical.mean_score();
    are_rivals(mechanical, electrical) && (is_surer || !electrical.is_connected())
}

/// Reads a map in one domain, or in all of its field, where the surer reading of each drawing stands.
pub fn figures(map: &Map, field: Field, only: Option<Domain>) -> Vec<Figure> {
    let is_wanted = |domain: &Domain| only.map_or(domain.field() == field, |only| only == *domain);
    let mut candidates: Vec<_> = Domain::ALL.into_iter().filter(is_wanted).flat_map(|it| it.figures(map)).collect();
    if only.is_none() && field == Field::Electrical {
        candidates.retain(|figure| is_electrical(figure, map));
    }
    candidates.sort_falling(conviction);
    let mut standing: Vec<Figure> = Vec::new();
    for figure in candidates {
        if !standing.iter().any(|other| are_rivals(&figure, other)) {
            standing.push(figure);
        }
    }
    standing
}
