//! A linkage redrawn with textbook symbols.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Point, Rect, Vec2};

use super::band::path;
use crate::geometry::{Frame, corners, outline};
use crate::linkage::LinkageSettings;
use crate::linkage::assembly::Assembly;
use crate::linkage::constraint;
use crate::linkage::motor::Motor;
use crate::linkage::skeleton::Skeleton;
use crate::motion::{Pieces, Pin, STILL, Schematic, Style, TYPE_SIZE, circle};
use crate::{Diagram, Kind, Result, Symbol};

// Sizes are in those of a typical symbol.
const PIN_RADIUS: f64 = 0.1;
const SUPPORT_HEIGHT: f64 = 0.46;
const SUPPORT_HALF_WIDTH: f64 = 0.27;
const WHEEL_RADIUS: f64 = 0.07;
const BLOCK: Rect = Rect::new(-0.24, -0.42, 0.24, 0.42);
/// Half the length of the ground under a support.
const FOOTING: f64 = 0.45;
/// A slider whose pin is this far off the middle of its outline, as a part of its depth, is on rollers.
const OFF_CENTRE: f64 = 0.2;
/// In how many directions a clear place for a label is looked for.
const LABEL_DIRECTIONS: u32 = 16;

pub(crate) fn redraw(diagram: &Diagram) -> Result<Schematic> {
    let skeleton = Skeleton::of(diagram)?;
    let (pieces, of_bars) = super::pieces(&skeleton);
    let mut schematic = Schematic::blank(pieces, super::typical_size(diagram));
    let radius = PIN_RADIUS * schematic.unit;
    let pin_of = |joint: usize| Pin::new(skeleton.pin(joint), Pieces::of_node(Some(joint)));
    for (bar, joints) in super::plates(&skeleton) {
        schematic.draw_pins((&skeleton.bars[bar].id, Kind::Bar), Style::Shade, joints.map(pin_of));
    }
    for (bar, piece) in skeleton.bars.iter().zip(of_bars) {
        let line = path(diagram.symbol(&bar.id), bar.ends.map(|end| skeleton.pin(end)));
        schematic.draw((&bar.id, Kind::Bar), Style::Line, piece, line);
    }
    for (index, symbol) in skeleton.joints.iter().filter_map(|joint| diagram.symbol(&joint.id)).enumerate() {
        let Pin { point, piece, .. } = pin_of(index);
        let mut taken: Vec<Vec2> =
            skeleton.neighbours(index).map(|it| skeleton.span([index, it]).normalize()).collect();
        if symbol.kind != Kind::Pivot {
            let frame = Frame { origin: point, direction: underside(diagram, &skeleton, index, symbol) };
            support(&mut schematic, &skeleton, index, symbol, frame);
            taken.extend([-0.6, 0.6].map(|turn| Vec2::from_angle(frame.direction.angle() + turn)));
        }
        schematic.draw((&symbol.id, symbol.kind), Style::Hollow, piece, circle(point, radius));
        let clearance = if symbol.kind == Kind::Slider { BLOCK.x1 * schematic.unit + radius } else { radius };
        let size = TYPE_SIZE * schematic.unit;
        schematic.label(
            (&symbol.id, symbol.kind),
            Pin::new(point + clearest(&taken) * (clearance + size), piece),
            size,
        );
    }
    Ok(schematic)
}

/// The way from a pin to the ground under it: as drawn, or towards a wall beside it, or else away from its bars.
fn underside(diagram: &Diagram, skeleton: &Skeleton, joint: usize, symbol: &Symbol) -> Vec2 {
    let (pin, size) = (skeleton.pin(joint), symbol.bounds.size().min_side());
    let walls = diagram.symbols.iter().filter(|it| it.kind == Kind::Ground && it.pin.is_none());
    let wall = walls.map(|it| it.bounds).find(|bounds| bounds.inflate(size, size).contains(pin)).map(|bounds| {
        let offset = bounds.center() - pin;
        if bounds.width() > bounds.height() { Vec2::new(0.0, offset.y) } else { Vec2::new(offset.x, 0.0) }
    });
    let drawn = Some(symbol.bounds.center() - pin).filter(|offset| offset.length() > OFF_CENTRE * size);
    let away = || skeleton.neighbours(joint).fold(Vec2::ZERO, |sum, it| sum + skeleton.span([it, joint]).normalize());
    match skeleton.joints[joint].guide.map(Vec2::turn_90) {
        Some(across) => across * across.dot(drawn.or(wall).unwrap_or(Vec2::new(0.1, 1.0))).signum(),
        None => Vec2::from_angle((drawn.or(wall).unwrap_or_else(away).angle() / FRAC_PI_2).round() * FRAC_PI_2),
    }
}

/// A triangle on the ground, a triangle on wheels, or a block on its guide. The frame points at the ground.
fn support(schematic: &mut Schematic, skeleton: &Skeleton, joint: usize, symbol: &Symbol, frame: Frame) {
    let (part, piece, unit) = ((symbol.id.as_str(), symbol.kind), Pieces::of_node(Some(joint)), schematic.unit);
    let at = |depth: f64, along: f64| frame.world((depth * unit, along * unit));
    let ground = |depth: f64| Frame { origin: at(depth, 0.0), ..frame };
    let triangle = [at(0.0, 0.0), at(SUPPORT_HEIGHT, -SUPPORT_HALF_WIDTH), at(SUPPORT_HEIGHT, SUPPORT_HALF_WIDTH)];
    let (drawn, footing) = (frame.extent(&outline(symbol)), (-FOOTING * unit, FOOTING * unit));
    if symbol.kind == Kind::Ground {
        schematic.draw(part, Style::Body, piece, triangle);
        return schematic.wall(&symbol.id, piece, ground(SUPPORT_HEIGHT), footing);
    }
    let depth = if drawn.center().x > OFF_CENTRE * drawn.width() {
        schematic.draw(part, Style::Body, piece, triangle);
        for along in [-0.6, 0.6].map(|side| side * SUPPORT_HALF_WIDTH) {
            schematic.draw(
                part,
                Style::Hollow,
                piece,
                circle(at(SUPPORT_HEIGHT + WHEEL_RADIUS, along), WHEEL_RADIUS * unit),
            );
        }
        SUPPORT_HEIGHT + 2.0 * WHEEL_RADIUS
    } else {
        schematic.draw(part, Style::Body, piece, corners(BLOCK).map(|corner| at(corner.x, corner.y)));
        BLOCK.x1
    };
    let (from, to) = travel(skeleton, joint, frame);
    schematic.wall(&symbol.id, STILL, ground(depth), (from + footing.0, to + footing.1));
}

/// How far a slider goes each way across the frame's direction, under the motor that the drawing suggests.
fn travel(skeleton: &Skeleton, joint: usize, frame: Frame) -> (f64, f64) {
    let assembly = Assembly::new(skeleton, &LinkageSettings::default());
    let motor = (assembly.mobility.count == 1).then(|| Motor::assumed(&assembly, &assembly.rest())).flatten();
    let stations = motor.iter().flat_map(|motor| motor.cycle.stations());
    let pins: Vec<Point> = stations.map(|station| skeleton.in_sketch(constraint::at(&station.places, joint))).collect();
    let extent = frame.extent(&pins);
    (extent.y0, extent.y1)
}

/// The direction farthest from all that are taken.
fn clearest(taken: &[Vec2]) -> Vec2 {
    let directions =
        (0..LABEL_DIRECTIONS).map(|it| Vec2::from_angle(TAU * f64::from(it) / f64::from(LABEL_DIRECTIONS)));
    let crowding = |direction: &Vec2| taken.iter().map(|it| it.dot(*direction)).fold(-1.0, f64::max);
    directions.min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or_default()
}
