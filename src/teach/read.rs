//! Recognition with a taught domain.

use kurbo::Rect;

use super::connect::{Net, Terminal, nets};
use super::diagram::{Link, LinkKind, TaughtDiagram, TaughtNode, TaughtSymbol};
use super::find::Found;
use super::fit::{Cutting, Marks};
use super::lesson::{MAX_BOXES, check_count};
use super::slide::{self, Pyramid};
use super::{LessonOptions, LessonSymbol, TaughtDomain};
use crate::figure::reading_order;
use crate::ink::Ink;
use crate::{Problem, Result, Sketch};

/// A symbol below this score is pointed out.
const DOUBTFUL: f64 = 0.7;
/// A link's path keeps one in so many of its points, which lie about a pixel apart.
const PATH_STEP: usize = 4;

/// A symbol's kind, its score and its ink.
type Named = (String, f64, Cutting);

impl TaughtDomain {
    /// The symbols in a sketch, or in a region of it, and the lines and arrows between them.
    pub fn recognize(&self, sketch: &Sketch, region: Option<Rect>) -> Result<TaughtDiagram> {
        let ink = Ink::new(sketch, region);
        let pyramid = Pyramid::new(&ink, &self.learned.sliding)?;
        let marks = Marks::of_page(sketch, &ink, &pyramid.levels)?;
        let named = self.learned.find(&pyramid, &marks).into_iter().map(|Found { detection, ink }| {
            let kind = detection.kind();
            (self.lesson.kinds[kind].clone(), f64::from(detection.score * detection.kinds[kind]), ink)
        });
        Ok(diagram(&self.lesson.options.name, named.collect(), &marks, &pyramid))
    }
}

/// The lines and arrows between symbols that are given. It needs no domain.
pub fn connect_symbols(sketch: &Sketch, symbols: Vec<LessonSymbol>) -> Result<TaughtDiagram> {
    check_count(symbols.len(), MAX_BOXES, "the sketch", "boxes")?;
    let ink = Ink::new(sketch, None);
    let pyramid = Pyramid::new(&ink, &slide::new_head(1))?;
    let marks = Marks::of_page(sketch, &ink, &pyramid.levels)?;
    let named = symbols.into_iter().map(|it| (it.kind, 1.0, marks.cut(&pyramid.levels, it.bounds.abs())));
    Ok(diagram(&LessonOptions::default().name, named.collect(), &marks, &pyramid))
}

fn diagram(domain: &str, mut symbols: Vec<Named>, marks: &Marks, pyramid: &Pyramid) -> TaughtDiagram {
    symbols.sort_by(|a, b| reading_order(a.2.bounds, b.2.bounds));
    let (mut diagram, mut inks) = (TaughtDiagram { domain: domain.into(), ..TaughtDiagram::default() }, Vec::new());
    for (kind, score, ink) in symbols {
        let id = id(inks.len());
        if score < DOUBTFUL {
            diagram.problems.push(Problem::warning("doubtful", &[&id], format!("{id} may not be \"{kind}\".")));
        }
        diagram.network.nodes.push(TaughtNode { id: id.clone(), kind: kind.clone() });
        diagram.symbols.push(TaughtSymbol { id, kind, bounds: ink.bounds, score });
        inks.push(ink);
    }
    nets(&inks, marks, &pyramid.levels).iter().for_each(|net| diagram.add(net));
    let links = &mut diagram.network.elements;
    links.sort_by_cached_key(|link| link.nodes.iter().map(|id| (id.len(), id.clone())).collect::<Vec<_>>());
    links.dedup_by(|a, b| a.kind == LinkKind::Arrow && (a.kind, &a.nodes) == (b.kind, &b.nodes));
    links.iter_mut().zip(1..).for_each(|(link, number)| link.id = format!("l{number}"));
    if inks.is_empty() {
        let message =
            if pyramid.levels.is_empty() { "The sketch has no ink." } else { "None of the taught symbols is here." };
        diagram.problems.push(Problem::blocking("empty", &[], message));
    }
    if pyramid.is_cut_short {
        diagram.problems.push(Problem::warning(
            "unread",
            &[],
            "The page is too full to read at once. Choose a region of it.",
        ));
    }
    diagram
}

fn id(symbol: usize) -> String {
    format!("s{}", symbol + 1)
}

impl TaughtDiagram {
    /// Without heads a net is one line. With them it is an arrow from each tail to each head.
    fn add(&mut self, net: &Net) {
        let mut terminals = net.terminals.clone();
        terminals.sort_by_key(|it| (it.symbol, it.has_head));
        terminals.dedup_by_key(|it| (it.symbol, it.has_head));
        let thinned =
            |path: &Vec<_>| path[..path.len() - 1].iter().step_by(PATH_STEP).chain(path.last()).copied().collect();
        let mut link = |kind, terminals: &[Terminal]| {
            let (nodes, ends) = terminals.iter().map(|it| (id(it.symbol), it.at)).unzip();
            self.network.elements.push(Link {
                id: String::new(),
                kind,
                nodes,
                ends,
                paths: net.paths.iter().map(thinned).collect(),
            });
        };
        let (heads, tails): (Vec<Terminal>, Vec<Terminal>) = terminals.iter().partition(|it| it.has_head);
        match terminals[..] {
            [only] if net.has_head => {
                let id = id(only.symbol);
                self.problems.push(Problem::warning(
                    "loose",
                    &[&id],
                    format!("An arrow at {id} reaches no other symbol."),
                ));
            }
            [] | [_] => {}
            _ if heads.is_empty() => link(LinkKind::Line, &tails),
            _ => {
                let is_loop = terminals.iter().all(|it| it.symbol == terminals[0].symbol);
                for &from in if tails.is_empty() { &heads } else { &tails } {
                    let targets = heads.iter().filter(|to| is_loop || to.symbol != from.symbol);
                    targets.for_each(|&to| link(LinkKind::Arrow, &[from, to]));
                }
            }
        }
    }
}
