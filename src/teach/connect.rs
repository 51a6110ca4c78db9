//! Follows the lines between symbols. Lines join where one ends on another, and not where they cross.

use std::collections::{BTreeMap, HashMap, HashSet};

use imageproc::union_find::DisjointSetForest;
use kurbo::Point;

use super::backbone::{Level, Role, Roles, size};
use super::fit::{Cutting, Marks, mean_roles, roles_for, stretches};
use crate::Stroke;
use crate::geometry::length;
use crate::sketch::bounds;
use crate::statistics::median;

// Lengths are in the page's middling symbol size.
/// A line that stops this short of a symbol still reaches it.
const REACH: f64 = 0.55;
/// A line that stops this short of another joins it.
const GAP: f64 = 0.25;
/// A shorter line is a speck, or part of a letter or a head.
const SHORTEST: f64 = 0.12;
/// A shorter line may be part of a head.
const SCRAP: f64 = 0.8;
/// Head ink belongs to the nearest end within this distance.
const HEAD_REACH: f64 = 0.5;
/// A drawing whose middling link has this much of it is one of arrows.
const HEAD_INK: f64 = 0.06;
/// How much of it makes an end a head, in a drawing of arrows and in one of plain lines.
const HEAD_AMONG_ARROWS: f64 = 0.01;
const HEAD_AMONG_LINES: f64 = 0.35;
/// Heads are smaller than symbols, so the levels that suit this size judge them.
const DETAIL: f64 = 0.7;

/// A link's second head needs this share of the first one's ink, since a word at its tail can look like one.
const SECOND_HEAD: f64 = 0.9;
/// Ink with a smaller chance of being a head adds nothing to one.
const FAINTEST_HEAD: f64 = 0.1;
/// A stroke with this chance of being text is no line, wherever it lies.
const SURE_TEXT: f64 = 0.8;

/// Where a line meets a symbol.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub symbol: usize,
    pub at: Point,
    pub has_head: bool,
    /// The length of what looks like a head there, in symbol sizes.
    head_ink: f64,
}

/// Lines that are joined to each other.
#[derive(Default)]
pub struct Net {
    pub terminals: Vec<Terminal>,
    pub paths: Vec<Stroke>,
    /// Whether any of them has a head, even one that points at no symbol.
    pub has_head: bool,
}

/// Points, each with a number, that can be searched by place.
struct Nearby {
    reach: f64,
    cells: HashMap<(i64, i64), Vec<(Point, usize)>>,
}

impl Nearby {
    fn new(reach: f64, points: impl Iterator<Item = (Point, usize)>) -> Self {
        let mut nearby = Self { reach, cells: HashMap::new() };
        for entry in points {
            nearby.cells.entry(nearby.cell(entry.0)).or_default().push(entry);
        }
        nearby
    }

    fn cell(&self, point: Point) -> (i64, i64) {
        ((point.x / self.reach).floor() as i64, (point.y / self.reach).floor() as i64)
    }

    /// The distance and number of the nearest that is within reach and allowed.
    fn nearest(&self, point: Point, allows: impl Fn(usize) -> bool) -> Option<(f64, usize)> {
        let (column, row) = self.cell(point);
        let around =
            (0..9).filter_map(|i| self.cells.get(&(column.saturating_add(i % 3 - 1), row.saturating_add(i / 3 - 1))));
        let allowed = around.flatten().filter(|it| allows(it.1)).map(|it| (it.0.distance(point), it.1));
        allowed.filter(|it| it.0 <= self.reach).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

pub fn nets(symbols: &[Cutting], marks: &Marks, levels: &[Level]) -> Vec<Net> {
    let Some(unit) = median(symbols.iter().map(|symbol| size(symbol.bounds))) else { return Vec::new() };
    let on_symbols = Nearby::new(REACH * unit, numbered(symbols.iter().map(|it| it.own.iter().flatten())));
    let roles_at = roles_for(levels, DETAIL * unit);
    let (lines, head_ink) = lines_and_heads(&unowned(symbols, marks), &on_symbols, roles_at, unit);
    // Ends 2n and 2n + 1 are those of line n.
    let ends: Vec<Point> = lines.iter().flat_map(|line| [line[0], line[line.len() - 1]]).collect();
    let on_lines = Nearby::new(GAP * unit, numbered(lines.iter().map(|line| line.iter())));

    let (mut joined, mut reached) = (DisjointSetForest::new(lines.len()), vec![None; ends.len()]);
    for (end, &at) in ends.iter().enumerate() {
        let symbol = on_symbols.nearest(at, |_| true);
        let other_end = on_symbols.nearest(ends[end ^ 1], |_| true);
        // The far end of a short line is still near the symbol that the line leaves.
        let is_leaving = |(distance, symbol)| {
            other_end.is_some_and(|other| other.1 == symbol && other.0 < distance) && length(&lines[end / 2]) < unit
        };
        let symbol = match symbol {
            Some(near) if is_leaving(near) => on_symbols.nearest(at, |other| other != near.1),
            _ => symbol,
        };
        // Several lines often meet a symbol side by side.
        let line = on_lines.nearest(at, |line| line != end / 2);
        let line = line.filter(|line| symbol.is_none_or(|symbol| symbol.0 > line.0 + SHORTEST * unit));
        if let Some((_, line)) = line {
            joined.union(end / 2, line);
        }
        // A scrap of line at the end is a barb or a stub, and leads nowhere else.
        if line.is_none_or(|(_, line)| length(&lines[line]) < SCRAP * unit) {
            reached[end] = symbol.map(|symbol| symbol.1);
        }
    }

    let (at_ends, mut heads) = (Nearby::new(HEAD_REACH * unit, ends.iter().copied().zip(0..)), vec![0.0; ends.len()]);
    for (point, ink) in head_ink {
        let nearest = at_ends.nearest(point, |end| reached[end].is_some()).filter(|it| it.0 < 0.8 * HEAD_REACH * unit);
        if let Some((_, end)) = nearest.or_else(|| at_ends.nearest(point, |_| true)) {
            heads[end] += ink / unit;
        }
    }
    let mut nets: BTreeMap<usize, Net> = BTreeMap::new();
    for (number, line) in lines.into_iter().enumerate() {
        let net = nets.entry(joined.root(number)).or_default();
        for end in [2 * number, 2 * number + 1] {
            net.has_head |= heads[end] > HEAD_INK;
            let Some(symbol) = reached[end] else { continue };
            let is_same = |it: &&mut Terminal| it.symbol == symbol && it.at.distance(ends[end]) < HEAD_REACH * unit;
            match net.terminals.iter_mut().find(is_same) {
                Some(same) => same.head_ink += heads[end],
                None => net.terminals.push(Terminal { symbol, at: ends[end], head_ink: heads[end], has_head: false }),
            }
        }
        net.paths.push(line);
    }
    let mut nets: Vec<Net> = nets.into_values().collect();
    settle_heads(&mut nets);
    nets
}

/// A drawing mostly keeps to arrows or to plain lines, so its habit decides the doubtful ends.
fn settle_heads(nets: &mut [Net]) {
    let strongest = |net: &Net| net.terminals.iter().map(|it| it.head_ink).fold(0.0, f64::max);
    let links = nets.iter().filter(|net| net.terminals.iter().any(|it| it.symbol != net.terminals[0].symbol));
    let is_directed = median(links.map(strongest)).is_some_and(|usual| usual > HEAD_INK);
    let least = if is_directed { HEAD_AMONG_ARROWS } else { HEAD_AMONG_LINES };
    for net in nets {
        let least = least.max(SECOND_HEAD * strongest(net));
        net.terminals.iter_mut().for_each(|it| it.has_head = it.head_ink > least);
        net.has_head &= is_directed;
    }
}

fn numbered<'a>(groups: impl Iterator<Item = impl Iterator<Item = &'a Point>>) -> impl Iterator<Item = (Point, usize)> {
    groups.enumerate().flat_map(|(number, points)| points.map(move |&point| (point, number)))
}

/// The ink that no symbol owns.
fn unowned<'a>(symbols: &[Cutting], marks: &'a Marks) -> Vec<&'a [Point]> {
    let key = |point: &Point| (point.x.to_bits(), point.y.to_bits());
    let owned: HashSet<_> = symbols.iter().flat_map(|it| it.own.iter().chain(&it.words)).flatten().map(key).collect();
    let pieces = marks.0.iter().flat_map(|mark| mark.1.split(|point| owned.contains(&key(point))));
    pieces.filter(|piece| piece.len() > 1).collect()
}

/// The strokes that are lines, and the length of head at each point.
fn lines_and_heads(
    strokes: &[&[Point]],
    on_symbols: &Nearby,
    roles_at: impl Fn(Point) -> Roles,
    unit: f64,
) -> (Vec<Stroke>, Vec<(Point, f64)>) {
    let (mut lines, mut heads) = (Vec::new(), Vec::new());
    for &stroke in strokes {
        let roles: Vec<Roles> = stroke.iter().map(|&point| roles_at(point)).collect();
        let [paper, symbol, line, head, text] = mean_roles(&roles).map(f64::from);
        let (first, last) = (stroke[0], stroke[stroke.len() - 1]);
        let chances = stroke.iter().zip(&roles).map(|(&point, roles)| (point, f64::from(roles[Role::Head as usize])));
        heads.extend(
            chances
                .filter(|it| it.1 > FAINTEST_HEAD)
                .map(|(point, chance)| (point, chance * first.distance(stroke[1]))),
        );
        // Whatever reaches from one symbol to another is a line, even if it is mostly head or lies among words.
        let nearest = |end| on_symbols.nearest(end, |_| true);
        let is_bridge = nearest(first)
            .zip(nearest(last))
            .is_some_and(|(from, to)| from.1 != to.1 && from.0 + to.0 < first.distance(last));
        // A short arrow's shaft lies mostly within its head, but is straight.
        let is_bent = first.distance(last) < 0.8 * length(stroke);
        let is_small = bounds(stroke.iter().copied()).is_some_and(|it| it.size().max_side() < unit);
        // An arrow that is drawn in one go starts as a line.
        let has_shaft = [&roles[..=roles.len() / 6], &roles[roles.len() * 5 / 6..]]
            .into_iter()
            .any(|end| f64::from(mean_roles(end)[Role::Line as usize]) > 0.6);
        let is_head = is_small && !has_shaft && head > line * if is_bent { 1.0 } else { 2.5 };
        let is_other = is_head || text > line + head || symbol > 3.0 * line;
        if text > SURE_TEXT || (is_other && !is_bridge) {
            continue;
        }
        // A traced line may run on along the paper's ruling.
        let is_drawn = |_, roles: Roles| paper < 0.15 || roles[Role::Paper as usize] < 0.5;
        lines.extend(stretches(stroke, &roles, 5, is_drawn).into_iter().filter(|line| length(line) > SHORTEST * unit));
    }
    (lines, heads)
}
