//! Corrections to what was recognized. They name places in the ink rather than ids, and are applied to each fresh
//! reading, so they hold while the drawing grows. One that no longer finds its part does nothing.

mod circuit;
mod domain;
mod draft;
mod linkage;
mod offer;
mod patch;
mod place;
mod scribble;
mod vibration;

use kurbo::{Point, Rect};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub(crate) use domain::restore_domains;
pub use offer::{Offer, Target, offers};
pub use place::Place;
pub use scribble::scribbled_out;

use crate::error::format_number;
use crate::figure::Figure;
use crate::ink::Ink;
use crate::sketch::MAX_COORDINATE;
use crate::{Domain, Error, Kind, Result};
use draft::Draft;

/// The most corrections to one sketch. Marking a part takes a look at the ink, which costs milliseconds.
pub const MAX_EDITS: usize = 500;

/// One correction. Its points are in the sketch's coordinates.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum Edit {
    /// Makes a part another kind, or confirms the kind that it is. An element made a `junction` or a `net` is a
    /// plain line.
    Change {
        /// The part.
        part: Place,
        /// What it is.
        kind: Kind,
    },
    /// Leaves a part out.
    Delete {
        /// The part.
        part: Place,
    },
    /// Turns an element round, unless its second end is already the one nearer to a point.
    /// A slider's guide is turned to run through the point.
    Flip {
        /// The part.
        part: Place,
        /// The point.
        #[tsify(type = "Point")]
        towards: Point,
    },
    /// Says how a switch is drawn.
    Switch {
        /// The switch.
        part: Place,
        /// Whether it conducts.
        closed: bool,
    },
    /// Adds a part that was missed, and joins it to what it reaches.
    Mark {
        /// What it is.
        kind: Kind,
        /// One of its ends or corners. Without `to`, any point on it: the ink there gives its extent.
        #[tsify(type = "Point")]
        from: Point,
        /// Its other end, or the opposite corner. An element runs from its first node to its second.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[tsify(type = "Point", optional)]
        to: Option<Point>,
        /// The kind of diagram that a `ground` is part of. Without it, that of the nearest.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        domain: Option<Domain>,
    },
    /// Joins the end, joint or wire at one point to what is at another.
    Join {
        /// On what is to be joined.
        #[tsify(type = "Point")]
        from: Point,
        /// On what it is joined to.
        #[tsify(type = "Point")]
        to: Point,
        /// The kind of diagram that it was made in. Without it, that of the nearest.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        domain: Option<Domain>,
    },
    /// Frees the end of the element at a point, cuts the wire there, or parts wires that only cross there.
    Part {
        /// The point.
        #[tsify(type = "Point")]
        at: Point,
        /// The kind of diagram that it was made in. Without it, that of the nearest.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        domain: Option<Domain>,
    },
}

impl Edit {
    /// The same edit with each of its points passed through `map`.
    pub(crate) fn map_points(mut self, map: impl Fn(Point) -> Point) -> Self {
        let points = match &mut self {
            Self::Change { part, .. } | Self::Delete { part } | Self::Switch { part, .. } => [Some(&mut part.at), None],
            Self::Part { at, .. } => [Some(at), None],
            Self::Flip { part, towards } => [Some(&mut part.at), Some(towards)],
            Self::Mark { from, to, .. } => [Some(from), to.as_mut()],
            Self::Join { from, to, .. } => [Some(from), Some(to)],
        };
        points.into_iter().flatten().for_each(|point| *point = map(*point));
        self
    }

    /// Where it is made, and the other point that it names, if any.
    pub(crate) fn points(self) -> (Point, Option<Point>) {
        match self {
            Self::Change { part, .. } | Self::Delete { part } | Self::Switch { part, .. } => (part.at, None),
            Self::Flip { part, towards } => (part.at, Some(towards)),
            Self::Mark { from, to, .. } => (from, to),
            Self::Join { from, to, .. } => (from, Some(to)),
            Self::Part { at, .. } => (at, None),
        }
    }

    fn part(self) -> Option<Place> {
        match self {
            Self::Change { part, .. } | Self::Delete { part } | Self::Flip { part, .. } | Self::Switch { part, .. } => {
                Some(part)
            }
            Self::Mark { .. } | Self::Join { .. } | Self::Part { .. } => None,
        }
    }
}

/// The kind that turns an element into a plain line.
fn get_plain_line_kind(domain: Domain) -> Option<Kind> {
    match domain {
        Domain::Vibration => Some(Kind::Junction),
        Domain::Linkage => None,
        Domain::Circuit => Some(Kind::Net),
    }
}

/// The kinds of part that can be drawn in a domain.
fn kinds(domain: Domain) -> &'static [Kind] {
    use Kind::*;
    match domain {
        Domain::Vibration => &[Spring, Damper, Mass, Ground, Force],
        Domain::Linkage => &[Pivot, Ground, Slider, Bar],
        Domain::Circuit => {
            &[Resistor, Capacitor, Inductor, VoltageSource, AcSource, CurrentSource, Diode, Switch, Ground]
        }
    }
}

/// Whether it matters which way round a part of this kind is.
fn is_directed(kind: Kind) -> bool {
    matches!(kind, Kind::Force | Kind::Diode | Kind::VoltageSource | Kind::CurrentSource)
}

fn is_on_page(point: Point) -> bool {
    point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE
}

/// Refuses too many corrections, and points that are on no page.
pub(crate) fn check(edits: &[Edit]) -> Result<()> {
    if edits.len() > MAX_EDITS {
        return Err(Error::TooLarge(format!("there are {} corrections; the limit is {MAX_EDITS}", edits.len())));
    }
    let is_usable = |(at, other): (Point, Option<Point>)| is_on_page(at) && other.is_none_or(is_on_page);
    match edits.iter().position(|edit| !is_usable(edit.points())) {
        Some(index) => Err(Error::InvalidArgument(format!(
            "correction {index} must have finite coordinates within ±{}",
            format_number(MAX_COORDINATE)
        ))),
        None => Ok(()),
    }
}

/// Corrects the figures that were read in some ink. Edits outside the domain or region that was read are passed over.
pub(crate) fn apply(figures: &mut Vec<Figure>, edits: &[Edit], ink: &Ink, only: Option<Domain>, region: Option<Rect>) {
    if edits.is_empty() {
        return;
    }
    let domains = Domain::ALL.into_iter().filter(|&domain| only.is_none_or(|only| only == domain));
    let pool = |domain| Draft::pool(domain, figures.extract_if(.., |figure| figure.domain == domain), ink);
    let mut drafts: Vec<Draft> = domains.map(pool).collect();
    for edit in filter_by_region(edits, region) {
        let at = edit.points().0;
        let concerned = drafts.iter_mut().filter(|draft| match edit {
            Edit::Mark { kind, domain, .. } => {
                kinds(draft.domain).contains(&kind) && domain.is_none_or(|domain| domain == draft.domain)
            }
            Edit::Join { domain, .. } | Edit::Part { domain, .. } => domain.is_none_or(|domain| domain == draft.domain),
            _ => edit.part().is_some_and(|part| draft.find(part).is_some()),
        });
        if let Some(draft) = concerned.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))) {
            draft.apply(edit);
        }
    }
    figures.extend(drafts.into_iter().flat_map(Draft::into_figures));
    // A figure that consists of marked parts exists only now.
    domain::remove_conflicting_figures(figures, edits, region);
}

/// The edits whose position lies in `region`, or all if there is none.
fn filter_by_region(edits: &[Edit], region: Option<Rect>) -> impl Iterator<Item = Edit> {
    edits.iter().copied().filter(move |edit| region.is_none_or(|region| region.contains(edit.points().0)))
}
