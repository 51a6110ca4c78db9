//! Decides which piece of a diagram each point of ink belongs to.

use kurbo::{Line, Point, Rect, Vec2};

use super::dashpot::Dashpot;
use super::link::{Give, LinkPieces};
use crate::motion::{self, Claim, Floor, Level, Pieces};
use crate::statistics::median;
use crate::vibration::geometry::{Frame, corners, distance, distance_outside, outline};
use crate::vibration::layout::Layout;
use crate::vibration::span::Span;
use crate::{Diagram, Kind, Result, Symbol};

/// How far outside its outline a symbol's ink may lie: in pen widths, and in the symbol's shorter sides.
const REACH_IN_PENS: f64 = 1.5;
const REACH_IN_SIDES: f64 = 0.05;
/// How far from a traced lead its ink may lie, in pen widths, and at least in lengths of its element's body.
const LEAD_REACH: f64 = 2.0;
const LEAD_REACH_IN_BODIES: f64 = 0.06;
/// The radius of the dot that may mark a junction, in lengths of its element's body.
const DOT: f64 = 0.16;
/// The largest label that fits within the outline of a spring or damper, in that symbol's sizes.
const LABEL: f64 = 0.3;

/// The moving parts of a diagram, fitted to its ink.
pub(crate) struct Rig {
    pieces: Pieces,
    regions: Vec<Region>,
    links: Vec<Link>,
    /// Each with the region of its body.
    floors: Vec<(Floor, usize)>,
    /// The box of each mass.
    masses: Vec<Rect>,
    pen: f64,
}

struct Link {
    frame: Frame,
    is_spring: bool,
    pieces: LinkPieces,
    dashpot: Option<Dashpot>,
}

struct Region {
    /// A convex polygon, or a path.
    points: Vec<Point>,
    closed: bool,
    reach: f64,
    bounds: Rect,
    owner: Owner,
    substance: f64,
}

#[derive(Clone, Copy)]
enum Owner {
    Piece(usize),
    Body { link: usize },
    Lead { link: usize, end: usize },
}

impl Region {
    fn new(points: Vec<Point>, closed: bool, reach: f64, owner: Owner, substance: f64) -> Self {
        let bounds = crate::sketch::bounds(points.iter().copied()).unwrap_or_default().inflate(reach, reach);
        Self { points, closed, reach, bounds, owner, substance }
    }

    fn of_symbol(symbol: &Symbol, pen: f64, owner: Owner, substance: f64) -> Self {
        let reach = REACH_IN_PENS * pen + REACH_IN_SIDES * symbol.bounds.size().min_side();
        Self::new(outline(symbol), true, reach, owner, substance)
    }

    /// How far a point is from the region's ink, if it is within reach.
    fn gap(&self, point: Point, pen: f64) -> Option<f64> {
        if !self.bounds.contains(point) {
            return None;
        }
        let (gap, thickness) = if self.closed {
            (distance_outside(&self.points, point), 0.0)
        } else {
            (distance(self.points.windows(2).map(|pair| Line::new(pair[0], pair[1])), point), pen / 2.0)
        };
        (gap <= self.reach).then_some((gap - thickness).max(0.0))
    }
}

impl Rig {
    pub fn new(diagram: &Diagram, ink: &[Point], pen: f64) -> Result<Self> {
        let layout = Layout::of(diagram)?;
        let pieces = Pieces::new(diagram.network.nodes.len());
        let mut rig =
            Self { pieces, regions: Vec::new(), links: Vec::new(), floors: Vec::new(), masses: Vec::new(), pen };
        for (index, element) in diagram.network.elements.iter().enumerate() {
            let (Some(symbol), Some(span)) = (diagram.symbol(&element.id), &layout.spans[index]) else { continue };
            if element.kind == Kind::Force {
                let piece = Pieces::of_node(layout.topology.ends[index][0]);
                rig.regions.push(Region::of_symbol(symbol, pen, Owner::Piece(piece), 0.7 * span.body));
                rig.add_path(symbol.leads.first().cloned().unwrap_or_default(), Owner::Piece(piece), span.body);
            } else {
                rig.add_link(&layout, index, symbol, span, ink);
            }
        }
        let mut bodies = Vec::new();
        for (index, node) in diagram.network.nodes.iter().enumerate().filter(|(_, node)| node.kind != Kind::Ground) {
            let Some(symbol) = diagram.symbol(&node.id) else { continue };
            rig.masses.extend((node.kind == Kind::Mass).then_some(symbol.bounds));
            // More than two sides of its box.
            let substance = 1.2 * (symbol.bounds.width() + symbol.bounds.height());
            bodies.extend(layout.track(index).map(|track| (rig.regions.len(), track)));
            rig.regions.push(Region::of_symbol(symbol, pen, Owner::Piece(Pieces::of_node(Some(index))), substance));
        }
        rig.find_floors(&bodies, ink);
        Ok(rig)
    }

    fn claim_by(&self, region: usize, point: Point) -> Claim {
        let Region { owner, substance, .. } = self.regions[region];
        let of_link = |link: usize, end: Option<usize>| {
            let Link { frame, pieces, dashpot, .. } = &self.links[link];
            let local = frame.local(point);
            pieces.at(local.x, end.or(dashpot.as_ref().map(|dashpot| dashpot.half(local))).unwrap_or(0))
        };
        let piece = match owner {
            Owner::Piece(piece) => piece,
            Owner::Body { link } => of_link(link, None),
            Owner::Lead { link, end } => of_link(link, Some(end)),
        };
        Claim::of(piece, substance)
    }

    fn add_link(&mut self, layout: &Layout, element: usize, symbol: &Symbol, span: &Span, ink: &[Point]) {
        let (link, ends, pen) = (self.links.len(), layout.topology.ends[element], self.pen);
        let body = Region::of_symbol(symbol, pen, Owner::Body { link }, span.body);
        // Only the pen's own width is added to the outline, since a label often stands close by.
        let inside = ink.iter().filter(|&&point| body.gap(point, pen).is_some_and(|gap| gap <= REACH_IN_PENS * pen));
        let local = || inside.map(|&point| span.frame.local(point)).collect::<Vec<_>>();
        let dashpot = (symbol.kind == Kind::Damper).then(local).and_then(|ink| Dashpot::find(&ink, pen));
        let give = match (symbol.kind, &dashpot) {
            (Kind::Spring, _) => Give::Stretch,
            (_, Some(_)) => Give::Telescope,
            (_, None) => Give::Slide,
        };
        let pieces = LinkPieces::new(&mut self.pieces, span, ends, give);
        self.links.push(Link { frame: span.frame, is_spring: symbol.kind == Kind::Spring, pieces, dashpot });
        self.regions.push(body);
        for (end, node) in ends.into_iter().enumerate() {
            let rigid = Owner::Piece(pieces.nodes[end]);
            self.add_path(span.straight[end].clone(), Owner::Lead { link, end }, span.body);
            self.add_path(span.bent[end].clone(), rigid, span.body);
            if node.is_some_and(|node| layout.diagram.network.nodes[node].kind == Kind::Junction) {
                let reach = (DOT * span.body).max(LEAD_REACH * pen);
                self.regions.push(Region::new(vec![span.anchor(end); 2], false, reach, rigid, span.body));
            }
        }
    }

    fn add_path(&mut self, path: Vec<Point>, owner: Owner, body: f64) {
        if path.len() >= 2 {
            let reach = (LEAD_REACH * self.pen).max(LEAD_REACH_IN_BODIES * body);
            self.regions.push(Region::new(path, false, reach, owner, body / 2.0));
        }
    }

    fn find_floors(&mut self, bodies: &[(usize, Vec2)], ink: &[Point]) {
        let of_bodies = |index: usize| bodies.iter().any(|&(body, _)| body == index);
        let moves = |point: Point| {
            let mut regions = self.regions.iter().enumerate();
            regions.any(|(index, region)| {
                region.gap(point, self.pen).is_some_and(|gap| gap <= self.pen || !of_bodies(index))
            })
        };
        let still: Vec<Point> = ink.iter().copied().filter(|&point| !moves(point)).collect();
        for &(body, direction) in bodies {
            let outline = &self.regions[body].points;
            let rough = Frame { origin: Point::ZERO, direction };
            let frame = Frame { origin: rough.world(rough.extent(outline).center()), direction };
            let floors = [1.0, -1.0].map(|side| Floor::find(frame, frame.extent(outline), side, &still));
            self.floors.extend(floors.into_iter().flatten().map(|floor| (floor, body)));
        }
    }
}

impl motion::Rig for Rig {
    fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    fn claim(&self, point: Point) -> Claim {
        let near =
            self.regions.iter().enumerate().filter_map(|(index, region)| Some((region.gap(point, self.pen)?, index)));
        // Of regions that hold the point, a symbol beats a lead, and a body within a body beats the outer one.
        let size = |index: usize| if self.regions[index].closed { self.regions[index].bounds.area() } else { f64::MAX };
        let nearest =
            near.min_by(|a, b| a.0.total_cmp(&b.0).then(size(a.1).total_cmp(&size(b.1)))).map(|(_, index)| index);
        for &(ref floor, body) in self.floors.iter().filter(|(_, body)| nearest.is_none_or(|index| index == *body)) {
            match floor.level(point, self.pen, self.regions[body].reach) {
                Some(Level::Below) => return Claim::NONE,
                Some(level) => return Claim { shared: level == Level::On, ..self.claim_by(body, point) },
                None => {}
            }
        }
        nearest.map_or(Claim::NONE, |index| self.claim_by(index, point))
    }

    /// Whether a mark in this box is a subscript or the like, which stands by a spring or damper and is no part of it.
    fn is_label(&self, mark: Rect) -> bool {
        let (centre, size) = (mark.center(), mark.size().max_side());
        self.regions.iter().any(|region| {
            let (Owner::Body { link }, Some(gap)) = (region.owner, region.gap(centre, self.pen)) else { return false };
            let Link { frame, is_spring, .. } = self.links[link];
            // The walls of a cup are off its axis too.
            size < LABEL * region.bounds.size().max_side()
                && frame.local(centre).y.abs() > size / 2.0
                && (is_spring || gap > self.pen)
        })
    }

    fn bodies(&self) -> Vec<Vec<Point>> {
        self.masses.iter().map(|&bounds| corners(bounds).to_vec()).collect()
    }
}

/// The longer side of a typical spring or damper: the unit in which a drawing's ink is judged.
pub(crate) fn typical_size(diagram: &Diagram) -> f64 {
    let links = diagram.symbols.iter().filter(|symbol| matches!(symbol.kind, Kind::Spring | Kind::Damper));
    median(links.map(|symbol| symbol.bounds.size().max_side())).unwrap_or(1.0)
}
