//! The diagram redrawn with textbook symbols, which move as the ink does.

use kurbo::{Point, Vec2};

use super::drafting::{Block, Draft, Wall};
use super::link::{Give, LinkPieces};
use crate::geometry::{Frame, corners, distance_outside, outline};
use crate::motion::{MAX_MARKS, Pieces, Pin, STILL, Schematic, Style, TYPE_SIZE, circle};
use crate::vibration::layout::Layout;
use crate::vibration::span::Span;
use crate::{Diagram, Kind, Result, Symbol};

// Sizes are in lengths of a typical spring or damper.
const HALF_WIDTH: f64 = 0.17;
const TOOTH: f64 = 0.25;
const ARROW_HEAD: f64 = 0.22;
const DOT_RADIUS: f64 = 0.06;

pub(crate) fn redraw(diagram: &Diagram) -> Result<Schematic> {
    let layout = Layout::of(diagram)?;
    let mut draft = Draft::new(&layout);
    let (unit, network) = (draft.unit, &diagram.network);
    let mut schematic = Schematic::blank(Pieces::new(network.nodes.len()), unit);
    for (index, element) in network.elements.iter().enumerate() {
        let (Some(symbol), Some(span)) = (diagram.symbol(&element.id), &layout.spans[index]) else { continue };
        let ends = layout.topology.ends[index];
        if element.kind == Kind::Force {
            let centre = ends[0].and_then(|node| draft.blocks[node]).map(|it| it.frame.world(it.rect.center()));
            schematic.arrow(&element.id, draft.arrow(index, span), centre, Pieces::of_node(ends[0]));
        } else {
            schematic.link(&draft.link(index, symbol, span), ends, &diagram.symbols);
        }
    }
    draft.add_floors();
    draft.walls.iter().for_each(|wall| schematic.wall(&wall.id, STILL, wall.frame, wall.span));
    for (index, node) in network.nodes.iter().enumerate() {
        let piece = Pieces::of_node(Some(index));
        if let Some(block) = draft.blocks[index] {
            schematic.body(&node.id, block, &draft.walls, piece);
        } else if let Some(dot) = draft.dots[index] {
            schematic.draw((&node.id, node.kind), Style::Solid, piece, circle(dot, DOT_RADIUS * unit));
        }
    }
    Ok(schematic)
}

impl Schematic {
    fn link(&mut self, symbol: &Symbol, ends: [Option<usize>; 2], drawn: &[Symbol]) {
        let Some(span) = Span::of(symbol) else { return };
        let (part, frame, length) = ((symbol.id.as_str(), symbol.kind), span.frame, span.body);
        let give = if symbol.kind == Kind::Spring { Give::Stretch } else { Give::Telescope };
        let pieces = LinkPieces::new(&mut self.paths.pieces, &span, ends, give);
        let (half, halves) = (HALF_WIDTH * self.unit, pieces.halves);
        for (end, lead) in symbol.leads.iter().enumerate() {
            let piece = |index: usize| if index == 0 { halves[end] } else { pieces.nodes[end] };
            self.draw_pins(
                part,
                Style::Line,
                lead.iter().enumerate().map(|(index, &point)| Pin::new(point, piece(index))),
            );
        }
        let mut line = |piece, points: &[(f64, f64)]| {
            self.draw(part, Style::Line, piece, points.iter().map(|&it| frame.world(it)));
        };
        if give == Give::Stretch {
            let peaks = 2 * (length / half * HALF_WIDTH / TOOTH).round().clamp(3.0, MAX_MARKS) as usize;
            let teeth = (0..peaks).map(|peak| ((peak as f64 + 0.5) / peaks as f64 * length, [half, -half][peak % 2]));
            line(halves[0], &std::iter::once((0.0, 0.0)).chain(teeth).chain([(length, 0.0)]).collect::<Vec<_>>());
        } else {
            line(halves[0], &[(length, half), (0.0, half), (0.0, -half), (length, -half)]);
            line(halves[1], &[(length / 2.0, 0.68 * half), (length / 2.0, -0.68 * half)]);
            line(halves[1], &[(length / 2.0, 0.0), (length, 0.0)]);
        }
        let size = TYPE_SIZE * self.unit;
        let place =
            |side: f64| frame.world((length / 2.0, 0.0)) + above_or_right(frame.direction) * side * (half + 0.7 * size);
        let taken = |point| {
            drawn.iter().any(|other| other.id != symbol.id && distance_outside(&outline(other), point) < size / 2.0)
        };
        let beside = if taken(place(1.0)) && !taken(place(-1.0)) { place(-1.0) } else { place(1.0) };
        self.label(part, Pin::new(beside, halves[0]), size);
    }

    fn arrow(&mut self, id: &str, [tail, head]: [Point; 2], body: Option<Point>, piece: usize) {
        let (part, size, barb) = ((id, Kind::Force), TYPE_SIZE * self.unit, ARROW_HEAD * self.unit);
        let frame = Frame { origin: head, direction: (head - tail).normalize() };
        self.draw(part, Style::Line, piece, [tail, frame.world((-barb, 0.0))]);
        self.draw(
            part,
            Style::Solid,
            piece,
            [(0.0, 0.0), (-barb, 0.36 * barb), (-barb, -0.36 * barb)].map(|it| frame.world(it)),
        );
        let pushes = body.is_some_and(|centre| head.distance(centre) < tail.distance(centre));
        let clear = if pushes { tail - frame.direction * 0.8 * size } else { head + frame.direction * 0.8 * size };
        self.label(part, Pin::new(clear, piece), size);
    }

    fn body(&mut self, id: &str, Block { frame, rect }: Block, walls: &[Wall], piece: usize) {
        let (part, centre) = ((id, Kind::Mass), frame.world(rect.center()));
        self.draw(part, Style::Body, piece, corners(rect).map(|corner| frame.world(corner)));
        self.label(part, Pin::new(centre, piece), (1.2 * TYPE_SIZE * self.unit).min(0.7 * rect.size().min_side()));
        for floor in walls.iter().filter(|wall| wall.frame.direction.dot(frame.direction).abs() < 1e-9) {
            let local = floor.frame.local(centre);
            let radius = (-local.x - rect.height() / 2.0) / 2.0;
            if (self.line_width..rect.size().min_side() / 5.0).contains(&radius)
                && (floor.span.0..floor.span.1).contains(&local.y)
            {
                for along in [-0.28, 0.28].map(|part| local.y + part * rect.width()) {
                    self.draw(part, Style::Body, piece, circle(floor.frame.world((-radius, along)), radius));
                }
            }
        }
    }
}

fn above_or_right(axis: Vec2) -> Vec2 {
    let normal = axis.turn_90();
    normal * (normal.x - 2.0 * normal.y).signum()
}
