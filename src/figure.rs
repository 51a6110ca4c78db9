//! Connected parts without names, and the diagram that they make once named.

use std::collections::HashMap;

use kurbo::{Point, Rect};

use crate::diagram::extent;
use crate::name::Ids;
use crate::prose::{heading, label};
use crate::text::Written;
use crate::{Diagram, Domain, Element, Kind, Node, Problem, Symbol, Wire};

/// Below this score, a part is shown as doubtful.
const SURE: f64 = 0.75;

/// A node before it has a name. Numbers are unique within a figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Anchor {
    pub kind: Kind,
    pub number: usize,
}

/// What a symbol is to the network.
#[derive(Clone, PartialEq)]
pub enum Role {
    Node(Anchor),
    /// An anchor that is no symbol's own is a junction, a net, or the one ground that all walls share.
    Element(Vec<Anchor>),
    /// Drawn, but not in the network.
    Apart,
}

/// Why a part is doubtful, whatever its score.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// A line had to be taken across a clear gap.
    StopsShort,
    /// Its wire crosses another, and may only pass it.
    Crossing,
    /// It is a symbol of no kind that we know.
    UnknownSymbol,
    /// The user has said what it is, but not which way round.
    Direction,
    /// The user marked it, and one of its ends is attached to nothing.
    FreeEnd,
}

#[derive(Clone)]
pub struct Part {
    /// Its id is not yet set.
    pub symbol: Symbol,
    pub role: Role,
    pub written: Written,
    pub doubt: Option<Doubt>,
    /// Whether it is a switch that is drawn closed.
    pub closed: bool,
}

impl Part {
    pub fn new(symbol: Symbol, role: Role) -> Self {
        Self { symbol, role, doubt: None, closed: false, written: Written::default() }
    }

    /// Swaps its two ends.
    pub fn reverse(&mut self) {
        self.symbol.axis.iter_mut().for_each(|axis| axis.reverse());
        if let Role::Element(anchors) = &mut self.role {
            anchors.reverse();
        }
    }
}

/// Ink that looks like a part, and that is not in the network.
#[derive(Clone, Copy)]
pub struct UnexplainedInk {
    pub bounds: Rect,
    pub cause: InkCause,
}

/// What unexplained ink looks like.
#[derive(Clone, Copy)]
pub enum InkCause {
    /// A system that no domain states, by its plural noun.
    OutOfScope(&'static str),
    /// A part or a line of the figure's own domain.
    Part,
    /// An arrow that may be a force.
    Arrow,
}

impl UnexplainedInk {
    fn to_problem(self) -> Problem {
        let problem = match self.cause {
            InkCause::OutOfScope(noun) => {
                let scope = "masses on springs and dampers, linkages and trusses, and circuits of two-terminal parts";
                let message = format!("Chalkwork cannot model {noun}. It reads {scope}.");
                Problem::blocking(Problem::OUT_OF_SCOPE, &[], message)
            }
            InkCause::Part => Problem::warning(
                "unexplained-ink",
                &[],
                "Some ink here may be a part or a connection, but it is not in the model.",
            ),
            InkCause::Arrow => Problem::warning("unused-arrow", &[], "An arrow here is not taken as a force."),
        };
        Problem { bounds: Some(self.bounds), ..problem }
    }
}

/// One diagram on a page, or a lone symbol that is not yet part of one.
#[derive(Clone)]
pub struct Figure {
    pub domain: Domain,
    pub parts: Vec<Part>,
    /// A circuit's wires, each with its net.
    pub wires: Vec<(Anchor, Vec<Point>)>,
    pub unexplained: Vec<UnexplainedInk>,
}

impl Figure {
    pub fn new(domain: Domain, parts: Vec<Part>) -> Self {
        Self { domain, parts, wires: Vec::new(), unexplained: Vec::new() }
    }

    fn with_wires(&self, symbols: Rect) -> Rect {
        self.wires.iter().flat_map(|wire| &wire.1).fold(symbols, |area, &point| area.union_pt(point))
    }

    pub fn bounds(&self) -> Rect {
        self.with_wires(extent(self.parts.iter().map(|part| &part.symbol)).unwrap_or_default())
    }

    /// The symbols in its network.
    pub fn connected(&self) -> impl Iterator<Item = &Symbol> {
        self.parts.iter().filter(|part| part.role != Role::Apart).map(|part| &part.symbol)
    }

    /// The box around its network, without the walls, which can be of any length.
    pub fn core(&self) -> Rect {
        extent(self.connected()).map_or_else(|| self.bounds(), |symbols| self.with_wires(symbols))
    }

    pub fn is_connected(&self) -> bool {
        self.connected().next().is_some()
    }

    pub fn mean_score(&self) -> f64 {
        self.connected().map(|symbol| symbol.score).sum::<f64>() / self.connected().count().max(1) as f64
    }

    /// Rises with each sure part and falls with each doubtful one, so that readings of one drawing can be compared.
    pub fn merit(&self) -> f64 {
        self.connected().map(|symbol| (symbol.score - SURE) / (1.0 - SURE)).sum()
    }

    /// How much sure evidence there is for it.
    pub fn weight(&self) -> f64 {
        self.connected().map(|symbol| symbol.score.powi(4)).sum()
    }
}

/// Grows along both the ways that drawings run: left to right, and top to bottom.
pub fn reading_order(a: Rect, b: Rect) -> std::cmp::Ordering {
    (a.center().x + a.center().y).total_cmp(&(b.center().x + b.center().y))
}

/// Names the parts of some figures, each kind in reading order, and lists their problems.
pub fn diagram(domain: Domain, figures: Vec<Figure>) -> Diagram {
    let numbered = |part: &Part| (part.symbol.kind, part.written.number());
    let (mut names, mut writing) = (Ids::new(figures.iter().flat_map(|it| &it.parts).map(numbered)), Vec::new());
    let mut diagram = Diagram { domain, ..Diagram::default() };
    let unexplained = figures.iter().flat_map(|figure| &figure.unexplained).map(|ink| ink.to_problem());
    let (out_of_scope, missed): (Vec<_>, Vec<_>) = unexplained.partition(|problem| problem.blocking);
    for Figure { mut parts, wires, .. } in figures {
        parts.sort_by(|a, b| {
            let is_apart = |part: &Part| part.role == Role::Apart;
            is_apart(a).cmp(&is_apart(b)).then(reading_order(a.symbol.bounds, b.symbol.bounds))
        });
        let mut ids: HashMap<Anchor, String> = HashMap::new();
        for part in &mut parts {
            part.symbol.id = names.next(part.symbol.kind, part.written.number());
            if let Role::Node(anchor) = part.role {
                ids.insert(anchor, part.symbol.id.clone());
            }
        }
        for part in parts {
            if let Role::Element(anchors) = &part.role {
                let mut id = |anchor: &Anchor| {
                    let unnamed = || match anchor.kind {
                        Kind::Ground => "g".into(),
                        Kind::Net if anchor.number == 0 => "n0".into(),
                        kind => names.next(kind, None),
                    };
                    ids.entry(*anchor).or_insert_with(unnamed).clone()
                };
                let (nodes, Symbol { id, kind, .. }) = (anchors.iter().map(&mut id).collect(), &part.symbol);
                diagram.network.elements.push(Element { closed: part.closed, ..Element::new(id, *kind, nodes) });
            }
            diagram.problems.extend(doubt(&part));
            writing.push((part.symbol.id.clone(), part.written));
            diagram.symbols.push(part.symbol);
        }
        diagram
            .wires
            .extend(wires.into_iter().filter_map(|(net, path)| Some(Wire { net: ids.get(&net)?.clone(), path })));
        diagram.network.nodes.extend(ids.into_iter().map(|(anchor, id)| Node::new(id, anchor.kind)));
    }
    diagram.network.nodes.sort_by_key(|node| (node.kind, node.id.len(), node.id.clone()));
    diagram.network.nodes.dedup();
    writing.into_iter().for_each(|(id, written)| written.enter(&id, &mut diagram));
    if let Some(problem) = out_of_scope.into_iter().next() {
        // Doubts about a model that does not state the drawing would only mislead.
        diagram.problems = vec![problem];
        return diagram;
    }
    let found = if diagram.network.elements.is_empty() { vec![emptiness(&diagram)] } else { domain.problems(&diagram) };
    diagram.problems.splice(..0, found);
    diagram.problems.extend(missed);
    diagram
}

fn emptiness(diagram: &Diagram) -> Problem {
    let message = match diagram.symbols.is_empty() {
        true => "No diagram was found. Draw a wall, a spring and a box, some bars on a fixed pin, or a circuit.",
        false => {
            "Nothing is joined up yet. Join a box to a wall with a spring, a bar to a fixed pin, or a source to a resistor."
        }
    };
    Problem::blocking("empty", &[], message)
}

fn doubt(part: &Part) -> Option<Problem> {
    let Symbol { id, kind, score, axis, .. } = &part.symbol;
    let name = label(*kind, id, None);
    let (code, message) = match part.role {
        Role::Apart if *kind == Kind::Ground && part.doubt != Some(Doubt::FreeEnd) => return None,
        Role::Apart => ("unattached", format!("{name} is not joined to anything, so it is left out.")),
        _ if part.doubt == Some(Doubt::FreeEnd) => {
            ("free-end", format!("One end of {name} is joined to nothing. Join it, or confirm that it is free."))
        }
        _ if part.doubt == Some(Doubt::Direction) => {
            ("direction", format!("Which way round is {name}? It is taken as {}.", heading(*kind, (*axis)?)))
        }
        _ if part.doubt == Some(Doubt::UnknownSymbol) => (
            "doubtful",
            format!("{name} is no symbol that Chalkwork knows: perhaps a lamp or a meter. It is taken for a resistor."),
        ),
        _ if *score < SURE => ("doubtful", format!("{name} is hard to read. If it is wrong, correct it.")),
        _ if part.doubt == Some(Doubt::Crossing) => (
            "doubtful",
            format!("The wire of {name} crosses another, and is taken to join it. If it passes, draw a hop."),
        ),
        _ if part.doubt.is_some() => {
            ("doubtful", format!("A line of {name} stops short. It is taken to reach what it points at."))
        }
        _ => return None,
    };
    Some(Problem::warning(code, &[id], message))
}
