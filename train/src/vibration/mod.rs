//! Random mass-spring-damper diagrams. They are laid out along x, in lanes, and turned afterwards.

mod annotation;
pub mod body;
pub mod branch;
mod connection;
pub mod element;
pub mod force_names;
pub mod notation;
mod plan;
mod support;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, Rect, Size, Vec2};

use crate::dice::{between, chance, noise, one_of, size, weighted};
use crate::ground::GroundStyle;
use crate::scene::Scene;
use crate::shape::at;
use body::{BodyStyle, Form};
use branch::Branch;
use element::ElementStyle;
use notation::Notation;
use plan::{Link, Role, Station};

const RIGHT: Vec2 = Vec2::new(1.0, 0.0);
const DOWN: Vec2 = Vec2::new(0.0, 1.0);

struct Layout {
    stations: Vec<Station>,
    links: Vec<Link>,
    /// The y of each lane.
    levels: Vec<f64>,
    /// The rotation that is applied to the finished drawing.
    angle: f64,
    /// The y of the floor, if the bodies rest on one.
    floor_level: Option<f64>,
    elements: ElementStyle,
    ground: GroundStyle,
    bodies: BodyStyle,
    notation: Notation,
}

/// Draws a diagram, turned as people turn them, and leaves its captions to be written.
pub fn draw(scene: &mut Scene) {
    let is_print = scene.is_print();
    let angle =
        weighted(&[(42, 0.0), (8, PI), (18, FRAC_PI_2), (23, -FRAC_PI_2), (7, noise(0.4)), (6, between(0.0, TAU))]);
    let is_upright = angle.sin().abs() > 0.8;
    let has_floor = chance(if is_upright { 0.08 } else { 0.6 });
    let (stations, links) = plan::generate_chain(has_floor);
    let mut layout = Layout {
        links,
        stations,
        levels: Vec::new(),
        angle,
        floor_level: None,
        elements: ElementStyle::random(is_print),
        ground: GroundStyle::random(is_print),
        bodies: BodyStyle::random(is_print),
        notation: Notation::random(),
    };
    layout.assign_positions();
    layout.floor_level = has_floor.then(|| layout.draw_floor(scene));
    layout.draw_stations(scene);
    layout.draw_wheels(scene);
    layout.draw_links(scene);
    layout.draw_extras(scene);
    layout.annotate(scene);
    let flip = if angle == PI || (is_upright && chance(0.5)) { Affine::FLIP_Y } else { Affine::IDENTITY };
    scene.warp();
    scene.deform(|point| Affine::rotate(angle) * flip * point);
}

impl Layout {
    fn bodies(&self) -> impl Iterator<Item = &Station> {
        self.stations.iter().filter(|station| station.is_body())
    }

    fn extent(&self) -> Rect {
        self.stations.iter().map(|station| station.bounds).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// Whether the chain rises from its first station, as a suspension does from a road.
    fn is_standing(&self) -> bool {
        self.angle == -FRAC_PI_2 && self.floor_level.is_none()
    }

    fn draw_stations(&self, scene: &mut Scene) {
        for (index, &Station { role, bounds, .. }) in self.stations.iter().enumerate() {
            let is_topmost = self.is_standing() && index > 0 && index + 1 == self.stations.len();
            match role {
                Role::Frame => {}
                Role::Wall if index == 0 && self.is_standing() && chance(0.3) => self.draw_road(scene, bounds),
                Role::Wall => self.draw_wall(scene, index),
                Role::Body(Form::Box) if is_topmost && bounds.height() > 1.5 * bounds.width() && chance(0.2) => {
                    let frame = Affine::translate((bounds.x1, bounds.y0)) * Affine::rotate(FRAC_PI_2);
                    self.bodies.draw_vehicle(scene, frame, Size::new(bounds.height(), bounds.width()));
                }
                Role::Body(form) => self.bodies.draw(scene, form, bounds),
                Role::Base => self.bodies.draw(scene, Form::Box, bounds),
                Role::FreeEnd => self.elements.junction(scene, bounds.center()),
            }
        }
    }

    /// Elements across the chain, guides, and a small mass that rides on a large one.
    fn draw_extras(&self, scene: &mut Scene) {
        let has_floor = self.floor_level.is_some();
        for body in self.bodies().filter(|body| body.lanes.start == 0) {
            let (bounds, top) = (body.bounds, at(body.bounds.center().x, body.bounds.y0));
            let is_box = body.role == Role::Body(Form::Box);
            if is_box && bounds.width() > 52.0 && chance(0.22) {
                self.draw_rider(scene, bounds);
            } else if is_box && !has_floor && chance(0.06) {
                let (anchor, half) = (top - DOWN * size(40.0, 80.0), RIGHT * size(12.0, 35.0));
                self.elements.draw(scene, &Branch::single(0.3), anchor, top);
                self.ground.draw(scene, anchor - half, anchor + half, -DOWN);
            } else if is_box && has_floor && chance(0.06) {
                self.draw_guide(scene, bounds, -1.0, true);
            } else if !has_floor && body.lanes.len() == self.levels.len() && bounds.width() > 16.0 && chance(0.07) {
                let has_rollers = is_box && chance(0.4);
                [-1.0, 1.0].into_iter().for_each(|side| self.draw_guide(scene, bounds, side, has_rollers));
            }
        }
    }

    /// Draws a small mass on top of `carrier`, joined to a post on it.
    fn draw_rider(&self, scene: &mut Scene, carrier: Rect) {
        /// The least distance between the two masses' labels, which keeps them separate regions.
        const MIN_LABEL_GAP: f64 = 7.0;
        let elements = self.elements.scale_by(between(0.45, 1.0).min(7.0 / self.elements.radius));
        let branches = one_of::<&[(Branch, f64)]>(&[
            &[(Branch::Spring, 0.5)],
            &[(Branch::Spring, 0.22), (Branch::Damper, 0.78)],
            &[(Branch::Damper, 0.22), (Branch::Spring, 0.78)],
        ]);
        let height = branches.len() as f64 * 2.2 * elements.radius + between(8.0, 18.0);
        let (clearance, right) = (size(2.5, 10.0), carrier.x1 - between(0.0, 0.1) * carrier.width());
        let bottom = carrier.y0 - clearance;
        let rider = Rect::new(right - between(0.22, 0.38) * carrier.width(), bottom - height, right, bottom);
        let post = Rect::new(carrier.x0, rider.y0, carrier.x0 + between(3.0, 9.0), carrier.y0);
        self.bodies.draw(scene, Form::Box, post);
        let first_label = scene.labels.len();
        self.bodies.draw(scene, Form::Box, rider);
        for point in scene.labels[first_label..].iter_mut().flat_map(|label| &mut label.path) {
            point.y = point.y.min(carrier.y0 - MIN_LABEL_GAP);
        }
        if chance(0.8) {
            body::wheels(scene, rider, rider.y1, carrier.y0, chance(0.2));
        }
        for (branch, fraction) in branches {
            let y = rider.y0 + fraction * (height - (MIN_LABEL_GAP - clearance).max(0.0));
            elements.draw(scene, branch, at(post.x1, y), at(rider.x0, y));
        }
    }
}
