//! What a taught domain recognizes. It has the JSON form of a [`crate::Diagram`], with the lesson's own kinds.

use kurbo::{Point, Rect};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Problem;
use crate::diagram::edges;

/// A drawing in a taught domain. Its coordinates are those of the sketch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TaughtDiagram {
    /// The domain's name.
    pub domain: String,
    /// In reading order.
    #[serde(default)]
    pub symbols: Vec<TaughtSymbol>,
    /// What is joined to what.
    pub network: TaughtNetwork,
    /// What is doubtful.
    #[serde(default)]
    pub problems: Vec<Problem>,
}

/// A symbol as it is drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TaughtSymbol {
    /// The id of its node: `s1`, `s2` and so on.
    pub id: String,
    /// One of the lesson's kinds.
    pub kind: String,
    /// Left, top, right, bottom.
    #[serde(rename = "box", with = "edges")]
    #[tsify(type = "[left: number, top: number, right: number, bottom: number]")]
    pub bounds: Rect,
    /// The confidence that it is there and of this kind, from 0 to 1.
    pub score: f64,
}

/// Symbols joined by lines and arrows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TaughtNetwork {
    /// One for each symbol.
    pub nodes: Vec<TaughtNode>,
    /// The lines and arrows.
    pub elements: Vec<Link>,
}

/// A symbol in a network.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TaughtNode {
    /// Unique in its network.
    pub id: String,
    /// One of the lesson's kinds.
    pub kind: String,
}

/// Whether a link has a direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LinkKind {
    /// It joins two nodes, or more where it branches.
    Line,
    /// It leads from its first node to its second.
    Arrow,
}

/// A line or an arrow between symbols.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Link {
    /// `l1`, `l2` and so on.
    pub id: String,
    /// Whether it has a direction.
    pub kind: LinkKind,
    /// The ids of its nodes.
    pub nodes: Vec<String>,
    /// Where it meets each of them.
    #[serde(default)]
    #[tsify(type = "{ x: number; y: number }[]")]
    pub ends: Vec<Point>,
    /// Its ink, branches and all.
    #[serde(default)]
    #[tsify(type = "{ x: number; y: number }[][]")]
    pub paths: Vec<Vec<Point>>,
}
