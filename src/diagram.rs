//! What recognition returns: the symbols as drawn, and the network that they form.

use kurbo::{Point, Rect};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::sketch::bounds;

/// A kind of diagram.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Domain {
    /// Masses, springs and dampers.
    #[default]
    Vibration,
    /// Bars joined by pins and sliders: mechanisms, pendulums and trusses.
    Linkage,
    /// Two-terminal electrical elements, joined by wires.
    Circuit,
}

/// What a symbol, a node or an element is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// In vibration, a wall, floor or ceiling: all of them are one node. In a linkage, one fixed pin.
    /// In a circuit, the symbol that marks the net `n0`.
    Ground,
    /// Any body, a moving base too.
    Mass,
    /// A massless point where elements meet, or a free end.
    Junction,
    /// An element between two nodes, in N/m.
    Spring,
    /// An element between two nodes, in N·s/m.
    Damper,
    /// An element on one node, in N.
    Force,
    /// A moving pin, a coupler point or the free end of a bar.
    Pivot,
    /// A pin that moves along a straight guide. A roller support is one.
    Slider,
    /// An element that keeps two pins a fixed length apart, in m.
    Bar,
    /// Everything in a circuit that wires join.
    Net,
    /// In Ω.
    Resistor,
    /// In F.
    Capacitor,
    /// In H.
    Inductor,
    /// Open, unless it is drawn closed.
    Switch,
    /// A sine voltage, by its amplitude in V.
    AcSource,
    /// From anode to cathode.
    Diode,
    /// From plus to minus, in V. A battery is one.
    VoltageSource,
    /// From the tail of its arrow to the head, in A.
    CurrentSource,
}

impl Kind {
    /// What the ids of its parts start with.
    pub(crate) fn id_letter(self) -> char {
        match self {
            Self::Ground => 'g',
            Self::Mass => 'm',
            Self::Junction => 'j',
            Self::Spring => 'k',
            Self::Damper | Self::Capacitor => 'c',
            Self::Force => 'f',
            Self::Pivot => 'p',
            Self::Slider | Self::Switch => 's',
            Self::Bar => 'b',
            Self::Net => 'n',
            Self::Resistor => 'r',
            Self::Inductor => 'l',
            Self::Diode => 'd',
            Self::AcSource | Self::VoltageSource => 'v',
            Self::CurrentSource => 'i',
        }
    }
}

/// A recognized drawing. Its coordinates are those of the sketch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Diagram {
    /// The kind of diagram.
    pub domain: Domain,
    /// Where each part is drawn.
    #[serde(default)]
    pub symbols: Vec<Symbol>,
    /// What is joined to what.
    pub network: Network,
    /// The lines that make a circuit's nets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub wires: Vec<Wire>,
    /// Where the names and values of its parts are written, and the values that are too doubtful to use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub labels: Vec<crate::text::TextLabel>,
    /// What is doubtful or stops a simulation.
    #[serde(default)]
    pub problems: Vec<Problem>,
    /// From the sketch to the flat, upright page, if the picture was read in perspective, rotated or mirrored.
    /// Gravity, the proportions of a linkage and exported pictures are those of the page.
    #[serde(default, rename = "toPage", skip_serializing_if = "Option::is_none")]
    #[tsify(type = "[number, number, number, number, number, number, number, number, number]", optional)]
    pub to_page: Option<crate::photo::Homography>,
}

/// A part as it is drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Symbol {
    /// The id of its node or element. Walls are `g1`, `g2` and so on: in vibration they share the node `g`, and in a
    /// linkage those without a `pin` have no node.
    pub id: String,
    /// What it is.
    pub kind: Kind,
    /// Left, top, right, bottom.
    #[serde(rename = "box", with = "edges")]
    #[tsify(type = "[left: number, top: number, right: number, bottom: number]")]
    pub bounds: Rect,
    /// The detector's confidence, from 0 to 1.
    pub score: f64,
    /// What else it could be, the likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub alternatives: Vec<Kind>,
    /// A convex polygon around it, which follows a slanted part more closely than the box.
    #[tsify(type = "{ x: number; y: number }[]")]
    pub outline: Vec<Point>,
    /// The ends of a spring's, damper's or circuit element's body, in the order of its nodes; a force's tail and head;
    /// a bar's pins, in the order of its nodes; two points along a slider's guide, through its pin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(type = "[{ x: number; y: number }, { x: number; y: number }]", optional)]
    pub axis: Option<[Point; 2]>,
    /// For each end of a spring or damper, the path from that end of the axis to its node.
    /// A bent bar has one path: its drawn line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[tsify(type = "{ x: number; y: number }[][]", optional)]
    pub leads: Vec<Vec<Point>>,
    /// The centre of a linkage's joint. The outline also covers the support or the block that it sits on.
    /// In a circuit, the terminal of a ground.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(type = "{ x: number; y: number }", optional)]
    pub pin: Option<Point>,
}

/// A stretch of wire between two terminals, joins or free ends. Wires that meet have the very same end point.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Wire {
    /// The id of its net.
    pub net: String,
    /// Its corners.
    #[tsify(type = "{ x: number; y: number }[]")]
    pub path: Vec<Point>,
}

/// Nodes joined by elements.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Network {
    /// The ground, bodies and junctions; a linkage's joints; a circuit's nets.
    pub nodes: Vec<Node>,
    /// The springs, dampers and forces; a linkage's bars; a circuit's elements.
    pub elements: Vec<Element>,
}

/// Something that elements attach to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Node {
    /// Unique in its network: `g`, `m1`, `j1`; in a linkage `g1`, `p1`, `s1`; in a circuit `n1`, or `n0` if grounded.
    pub id: String,
    /// What it is.
    pub kind: Kind,
    /// The name written beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub name: Option<String>,
    /// In SI units, and only if it was written or typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(type = "number | null", optional)]
    pub value: Option<f64>,
}

/// Something that acts on or between nodes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Element {
    /// Unique in its network: `k1`, `c1`, `f1`, `b1`; in a circuit `r1`, `c1`, `l1`, `s1`, `d1`, `v1`, `i1`.
    pub id: String,
    /// What it is.
    pub kind: Kind,
    /// The ids of its nodes.
    pub nodes: Vec<String>,
    /// The name written beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub name: Option<String>,
    /// In SI units, and only if it was written or typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(type = "number | null", optional)]
    pub value: Option<f64>,
    /// Of an AC source or a force, in Hz, if it was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub frequency: Option<f64>,
    /// The phase of `sin(2π · frequency · t + phase)` in degrees, if a waveform or a phasor was written: 90 for a cosine.
    /// A force or source with a phase is a sine even without a `frequency`, which is then assumed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub phase: Option<f64>,
    /// Whether a switch is drawn closed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub closed: bool,
}

/// Something that the user should know about a diagram.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Problem {
    /// A stable name for the kind of problem, such as `empty` or `doubtful`.
    pub code: String,
    /// What is wrong and what to do, in plain words.
    pub message: String,
    /// The ids of the parts at fault.
    pub parts: Vec<String>,
    /// Whether it stops a simulation.
    pub blocking: bool,
    /// Left, top, right and bottom of the ink at fault, where that ink is no part.
    #[serde(default, rename = "box", with = "optional_edges", skip_serializing_if = "Option::is_none")]
    #[tsify(type = "[left: number, top: number, right: number, bottom: number]", optional)]
    pub bounds: Option<Rect>,
    /// For `doubtful-value`: `frequency` or `phase`, if that is in doubt and not the part's value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub property: Option<String>,
}

impl Symbol {
    /// One with this outline, and nothing else known.
    pub fn new(id: impl Into<String>, kind: Kind, outline: Vec<Point>) -> Self {
        let (id, bounds) = (id.into(), bounds(outline.iter().copied()).unwrap_or_default());
        Self {
            id,
            kind,
            bounds,
            score: 1.0,
            alternatives: Vec::new(),
            outline,
            axis: None,
            leads: Vec::new(),
            pin: None,
        }
    }
}

/// The box around some symbols.
pub(crate) fn extent<'a>(symbols: impl IntoIterator<Item = &'a Symbol>) -> Option<Rect> {
    symbols.into_iter().map(|symbol| symbol.bounds).reduce(|a, b| a.union(b))
}

impl Node {
    /// One with no name or value.
    pub fn new(id: impl Into<String>, kind: Kind) -> Self {
        Self { id: id.into(), kind, name: None, value: None }
    }
}

impl Element {
    /// One with no name or value.
    pub fn new(id: impl Into<String>, kind: Kind, nodes: Vec<String>) -> Self {
        Self { id: id.into(), kind, nodes, name: None, value: None, frequency: None, phase: None, closed: false }
    }
}

impl Problem {
    pub(crate) const OUT_OF_SCOPE: &str = "out-of-scope";

    /// One that stops a simulation.
    pub(crate) fn blocking(code: &str, parts: &[&str], message: impl Into<String>) -> Self {
        Self { blocking: true, ..Self::warning(code, parts, message) }
    }

    /// One that does not.
    pub(crate) fn warning(code: &str, parts: &[&str], message: impl Into<String>) -> Self {
        let parts = parts.iter().map(|&id| id.into()).collect();
        Self { code: code.into(), message: message.into(), parts, blocking: false, bounds: None, property: None }
    }
}

impl Diagram {
    /// A copy in the coordinates of the flat, upright page. Without `to_page` it equals `self`.
    pub fn to_page_coordinates(&self) -> Self {
        let mut diagram = self.clone();
        if let Some(to_page) = diagram.to_page.take() {
            to_page.map_diagram(&mut diagram);
        }
        diagram
    }

    /// Rejects a diagram whose drawing is out of scope. Every other blocking problem follows from the network.
    pub(crate) fn check_scope(&self) -> crate::Result<()> {
        let out_of_scope = self.problems.iter().find(|problem| problem.code == Problem::OUT_OF_SCOPE);
        out_of_scope.map_or(Ok(()), |problem| Err(crate::Error::InvalidArgument(problem.message.clone())))
    }

    /// The symbol with this id.
    pub fn symbol(&self, id: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.id == id)
    }

    /// The box around all symbols and wires, or `None` for an empty diagram.
    pub fn bounds(&self) -> Option<Rect> {
        let corners = self.wires.iter().flat_map(|wire| &wire.path);
        extent(&self.symbols).map(|symbols| corners.fold(symbols, |area, &corner| area.union_pt(corner)))
    }
}

/// Writes a box as `[left, top, right, bottom]`.
pub(crate) mod edges {
    use kurbo::Rect;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(rect: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
        [rect.x0, rect.y0, rect.x1, rect.y1].serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rect, D::Error> {
        <[f64; 4]>::deserialize(deserializer).map(|[left, top, right, bottom]| Rect::new(left, top, right, bottom))
    }
}

/// As [`edges`], for a box that may be absent.
mod optional_edges {
    use kurbo::Rect;
    use serde::{Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(rect: &Option<Rect>, serializer: S) -> Result<S::Ok, S::Error> {
        rect.map(|rect| [rect.x0, rect.y0, rect.x1, rect.y1]).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Rect>, D::Error> {
        super::edges::deserialize(deserializer).map(Some)
    }
}
