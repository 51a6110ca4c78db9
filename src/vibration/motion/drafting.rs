//! Tidies a diagram as a draughtsman would: square bodies, straight leads, and walls that they meet.

use kurbo::{Point, Rect, Vec2};

use crate::statistics::median;
use crate::vibration::geometry::{Frame, distance_outside, outline};
use crate::vibration::layout::{Layout, apart, parallel};
use crate::vibration::span::Span;
use crate::{Kind, Symbol};

/// The least unit, in sizes of the diagram, so that tiny springs beside a large body leave the lettering legible.
const LEAST_UNIT: f64 = 0.13;
/// The most that this may enlarge it, since the springs of a long chain are small for a reason.
const MOST_UNIT: f64 = 1.5;
/// Lines this close are meant as one, in units.
const ALIGNED: f64 = 0.14;
/// How far a lead may stop from its wall's face, in units.
const WALL_GAP: f64 = 0.5;
/// The shortest lead at each end of a link, as a part of its span.
const SHORTEST_LEAD: f64 = 0.12;
/// A ground no thicker than this part of its length is one wall, and not a frame of several.
const SLIM: f64 = 0.45;
/// A floor within this angle of a body's motion, in radians, is meant to be parallel to it.
const ALONG: f64 = 0.3;

/// A body's box in its own frame.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub frame: Frame,
    pub rect: Rect,
}

/// A straight face of the ground. The frame's direction points into it, and `span` runs across that.
pub(super) struct Wall {
    pub id: String,
    pub frame: Frame,
    pub span: (f64, f64),
}

pub(super) struct Draft<'a> {
    layout: &'a Layout,
    /// The length of a typical spring or damper.
    pub unit: f64,
    /// For each node that is drawn as a box.
    pub blocks: Vec<Option<Block>>,
    /// For each junction that a lead has reached.
    pub dots: Vec<Option<Point>>,
    pub walls: Vec<Wall>,
    /// Lines that later ones snap to: a normal, and a point on the line.
    guides: Vec<(Vec2, Point)>,
}

impl<'a> Draft<'a> {
    /// Places the bodies.
    pub fn new(layout: &'a Layout) -> Self {
        let unit = median(layout.spans.iter().flatten().map(|span| span.body)).unwrap_or(1.0);
        let unit =
            unit.max(LEAST_UNIT * layout.diagram.bounds().unwrap_or_default().size().max_side()).min(MOST_UNIT * unit);
        let nodes = &layout.diagram.network.nodes;
        let dots = vec![None; nodes.len()];
        let mut draft = Self { layout, unit, blocks: Vec::new(), dots, walls: Vec::new(), guides: Vec::new() };
        for (index, node) in nodes.iter().enumerate() {
            let direction =
                layout.freedoms.iter().find(|it| it.node == index).map_or(Vec2::new(1.0, 0.0), |it| it.direction);
            let symbol = layout.diagram.symbol(&node.id).filter(|_| node.kind == Kind::Mass);
            let block = symbol.map(|symbol| draft.block(symbol, Frame { origin: Point::ZERO, direction }));
            draft.blocks.push(block);
        }
        draft
    }

    /// A spring or damper on its shared axis, with square leads that reach its nodes.
    pub fn link(&mut self, element: usize, symbol: &Symbol, span: &Span) -> Symbol {
        let direction = self.layout.directions[element];
        let frame = Frame { origin: self.snap(span.tip(0).midpoint(span.tip(1)), direction.turn_90()), direction };
        let on_axis = |point: Point| frame.world((frame.local(point).x, 0.0));
        let mut leads = [0, 1].map(|end| {
            let mut lead = vec![on_axis(span.tip(end))];
            let mut heading = direction * [-1.0, 1.0][end];
            if !span.bent[end].is_empty() {
                lead[0] = self.snap(lead[0], direction);
                let anchor = self.snap(span.anchor(end), direction.turn_90());
                heading = extend_square(&mut lead, anchor, direction, ALIGNED * self.unit).unwrap_or(heading);
            }
            self.attach(&mut lead, heading, self.layout.topology.ends[element][end], direction);
            lead
        });
        let [start, stop] = [0, 1].map(|end| frame.local(leads[end][0]).x);
        let margin = SHORTEST_LEAD * (stop - start);
        let body = [0.0, span.body].map(|along| frame.local(span.frame.world((along, 0.0))).x);
        let axis = [body[0].max(start + margin), body[1].min(stop - margin)].map(|along| frame.world((along, 0.0)));
        leads.iter_mut().zip(axis).for_each(|(lead, end)| lead.insert(0, end));
        Symbol { axis: Some(axis), leads: leads.into(), ..symbol.clone() }
    }

    /// The tail and head of a force, touching its body.
    pub fn arrow(&mut self, element: usize, span: &Span) -> [Point; 2] {
        let direction = self.layout.directions[element];
        let middle = self.snap(span.frame.world((span.body / 2.0, 0.0)), direction.turn_90());
        let block = self.layout.topology.ends[element][0].and_then(|node| self.blocks[node]);
        let touching = block.and_then(|block| {
            let towards = direction * direction.dot(block.frame.world(block.rect.center()) - middle).signum();
            Some(block.entry(middle, towards)? - towards * span.body / 2.0)
        });
        [-0.5, 0.5].map(|half| touching.unwrap_or(middle) + direction * span.body * half)
    }

    /// Adds the grounds that no lead reaches, beside the body that runs along each.
    pub fn add_floors(&mut self) {
        for ground in self.layout.diagram.symbols.iter().filter(|symbol| symbol.kind == Kind::Ground) {
            let (outline, centre) = (outline(ground), ground.bounds.center());
            let gap = |block: &Block| distance_outside(&outline, block.frame.world(block.rect.center()));
            let Some(block) = self.blocks.iter().flatten().min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return };
            let normal = block.frame.direction.turn_90();
            let inward = normal * normal.dot(centre - block.frame.world(block.rect.center())).signum();
            let extent = Frame { origin: centre, direction: inward }.extent(&outline);
            if extent.width() <= SLIM * extent.height() && !self.walls.iter().any(|wall| wall.id == ground.id) {
                let side = inward.dot(block.frame.world(block.rect.center()) - centre) + block.rect.height() / 2.0;
                let face = self.snap(centre + inward * extent.x0.max(side.min(extent.x1)), inward);
                self.add_wall(ground, face, inward);
            }
        }
    }

    fn block(&mut self, symbol: &Symbol, frame: Frame) -> Block {
        let (drawn, across) = (frame.extent(&outline(symbol)), frame.direction.turn_90());
        let mut corner = |local: (f64, f64)| {
            let level = self.snap(frame.world(local), across);
            frame.local(self.snap(level, frame.direction))
        };
        let snapped = Rect::from_points(corner((drawn.x0, drawn.y0)), corner((drawn.x1, drawn.y1)));
        let rect = if snapped.size().min_side() > drawn.size().min_side() / 2.0 { snapped } else { drawn };
        self.snap(frame.world(rect.center()), across);
        Block { frame, rect }
    }

    /// Moves a point onto an earlier line with this normal, or starts a new line through it.
    fn snap(&mut self, point: Point, normal: Vec2) -> Point {
        let gaps =
            self.guides.iter().filter(|guide| parallel(guide.0, normal)).map(|guide| normal.dot(guide.1 - point));
        let gap = gaps.min_by(|a, b| a.abs().total_cmp(&b.abs())).filter(|gap| gap.abs() <= ALIGNED * self.unit);
        if gap.is_none() {
            self.guides.push((normal, point));
        }
        point + normal * gap.unwrap_or(0.0)
    }

    /// Makes a lead that ends going along `heading` meet its node.
    fn attach(&mut self, lead: &mut Vec<Point>, heading: Vec2, node: Option<usize>, axis: Vec2) {
        let last = lead.len() - 1;
        let end = lead[last];
        match node.map(|node| (self.blocks[node], &mut self.dots[node])) {
            None => lead[last] = self.meet_wall(end, heading),
            Some((Some(block), _)) => match block.entry(end, heading) {
                Some(entry) => lead[last] = entry,
                None => lead.push(block.nearest(end)),
            },
            Some((None, dot)) => {
                let dot = *dot.get_or_insert(end);
                lead[last] = end + heading * heading.dot(dot - end);
                extend_square(lead, dot, axis, 0.0);
            }
        }
    }

    fn meet_wall(&mut self, end: Point, heading: Vec2) -> Point {
        let grounds = self.layout.diagram.symbols.iter().filter(|symbol| symbol.kind == Kind::Ground);
        let gap = |symbol: &&Symbol| distance_outside(&outline(symbol), end);
        let Some(ground) = grounds.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return end };
        let faces = self.walls.iter().filter(|wall| wall.id == ground.id).map(|wall| wall.frame);
        let mut near =
            faces.filter(|face| face.direction.dot(heading) > ALONG && face.local(end).x.abs() < WALL_GAP * self.unit);
        if let Some(face) = near.next() {
            return end - heading * (face.local(end).x / face.direction.dot(heading));
        }
        // A slanted lead may meet a level wall.
        let slim = |inward: &Vec2| {
            let extent = Frame { origin: end, direction: *inward }.extent(&outline(ground));
            extent.width() / extent.height()
        };
        let square = [Vec2::new(heading.x.signum(), 0.0), Vec2::new(0.0, heading.y.signum())];
        let slanted = |inward: &Vec2| apart(*inward, heading) > ALONG && inward.dot(heading) > ALONG;
        let inward = square.into_iter().filter(slanted).find(|inward| slim(inward) < SLIM.min(slim(&heading)));
        self.add_wall(ground, end, inward.unwrap_or(heading));
        end
    }

    fn add_wall(&mut self, ground: &Symbol, origin: Point, inward: Vec2) {
        let frame = Frame { origin, direction: inward };
        let extent = frame.extent(&outline(ground));
        let least = ALIGNED * self.unit;
        self.walls.push(Wall { id: ground.id.clone(), frame, span: (extent.y0.min(-least), extent.y1.max(least)) });
    }
}

impl Block {
    /// Where the line through a point along `heading` enters the box.
    fn entry(&self, point: Point, heading: Vec2) -> Option<Point> {
        let (from, step) = (self.frame.local(point), self.frame.local(point + heading) - self.frame.local(point));
        let slab = |from: f64, step: f64, low: f64, high: f64| {
            let (a, b) = ((low - from) / step, (high - from) / step);
            (a.min(b), a.max(b))
        };
        let (x, y) =
            (slab(from.x, step.x, self.rect.x0, self.rect.x1), slab(from.y, step.y, self.rect.y0, self.rect.y1));
        Some(x.0.max(y.0))
            .filter(|&enters| enters.is_finite() && enters <= x.1.min(y.1))
            .map(|enters| point + heading * enters)
    }

    fn nearest(&self, point: Point) -> Point {
        let Point { x, y } = self.frame.local(point);
        self.frame.world((x.clamp(self.rect.x0, self.rect.x1), y.clamp(self.rect.y0, self.rect.y1)))
    }
}

/// Continues a path across `axis` and then along it to `target`, with no step as short as `least`.
/// Returns the direction of the last step.
fn extend_square(path: &mut Vec<Point>, target: Point, axis: Vec2, least: f64) -> Option<Vec2> {
    let mut heading = None;
    for direction in [axis.turn_90(), axis] {
        let from = path[path.len() - 1];
        let step = direction.dot(target - from);
        if step.abs() > least {
            path.push(from + direction * step);
            heading = Some(direction * step.signum());
        }
    }
    heading
}
