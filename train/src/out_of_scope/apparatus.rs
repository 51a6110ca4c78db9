//! Tanks, tubes, cams, slotted links and solids.

use std::f64::consts::{PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Point, Rect, Vec2};

use crate::dice::{between, chance, noise, one_of, size};
use crate::part_style::{DOWN, PartStyle, RIGHT, add_centered_caption, build_capsule, label_region, pick_half_width};
use crate::scene::Scene;
use crate::shape::{Axis, Path, arc, at, circle, corners};

/// Draws open tanks that are joined by pipes with valves.
pub fn draw_tanks(scene: &mut Scene, style: &PartStyle) {
    let (bore, mut left) = (size(4.0, 11.0), 0.0);
    for index in 0..one_of(&[1, 1, 2, 2, 3]) {
        let tank = Rect::new(left, -size(55.0, 120.0), left + size(42.0, 100.0), 0.0);
        let (level, end) = (tank.y0 * between(0.4, 0.85), tank.x1 + size(35.0, 75.0));
        if style.shade[0] > 0.0 {
            scene.fill(&corners(Rect { y0: level, ..tank }), [0.5 * style.shade[0]; 2]);
        }
        scene.line(&[tank.origin(), at(left, if index == 0 { 0.0 } else { -bore })]);
        scene.line(&[at(left, 0.0), at(end, 0.0)]);
        scene.line(&[at(tank.x1, tank.y0), at(tank.x1, -bore), at(end, -bore)]);
        let ripple = one_of(&[0.0, 0.0, 1.5]);
        let get_point =
            |step: u32| at(left + tank.width() * f64::from(step) / 24.0, level + ripple * f64::from(step).sin());
        scene.line(&(0..=24).map(get_point).collect::<Path>());
        label_region(scene, Class::OutOfScope, &corners(tank));
        label_region(scene, Class::OutOfScope, &corners(Rect::new(tank.x1, -bore, end, 0.0)));
        if chance(0.75) {
            let (valve, half) =
                (Axis::new(at(tank.x1.midpoint(end), -bore / 2.0), at(end, -bore / 2.0)), bore / 2.0 + 4.0);
            scene.fill(&valve.rect(-half, half, -half, half), [0.0; 2]);
            scene.outline(&valve.path(&[(-half, -half), (half, half), (half, -half), (-half, half)]));
            label_region(scene, Class::OutOfScope, &valve.rect(-half, half, -half, half));
            scene.caption(one_of(&["R", "R_1", "R_2", "q"]), Class::Text, valve.origin, DOWN * half);
        }
        if chance(0.7) {
            style.draw_dimension(scene, at(left, 0.0), at(left, level), RIGHT * tank.width() * between(0.25, 0.6));
        }
        if index == 0 && chance(0.7) {
            let spout = at(left + 0.3 * tank.width(), tank.y0 - 4.0);
            for offset in [0.0, bore] {
                let elbow = spout + Vec2::new(offset, -9.0 - offset);
                scene.line(&[at(left - 25.0, elbow.y), elbow, spout + RIGHT * offset]);
            }
            style.draw_arrow(scene, Class::Arrow, [spout, spout + DOWN * 18.0], one_of(&["q_i", "Q", "q(t)"]), spout);
        }
        left = end;
    }
    style.draw_arrow(scene, Class::Arrow, [at(left, -bore / 2.0), at(left + 24.0, -bore / 2.0)], "q_o", Point::ORIGIN);
}

pub fn draw_u_tube(scene: &mut Scene, style: &PartStyle) {
    let (radius, bore, height) = (size(20.0, 50.0), size(8.0, 20.0), size(50.0, 120.0));
    let flatness = between(0.4, 1.0);
    let build_wall = |offset: f64, tops: [f64; 2]| {
        let bend = arc(Point::ORIGIN, Vec2::new(radius + offset, flatness * radius + offset), 0.0, PI);
        [vec![at(radius + offset, tops[0])], bend, vec![at(-radius - offset, tops[1])]].concat()
    };
    let build_outline =
        |tops| build_wall(0.0, tops).into_iter().chain(build_wall(bore, tops).into_iter().rev()).collect::<Path>();
    let levels = [(); 2].map(|()| -height * between(0.15, 0.85));
    if style.shade[0] > 0.0 {
        scene.fill(&build_outline(levels), style.shade);
    } else {
        for point in crate::shape::subdivide(&build_wall(bore / 2.0, levels), size(6.0, 12.0)) {
            scene.line(&[point + Vec2::new(-0.35, 0.35) * bore, point + Vec2::new(0.35, -0.35) * bore]);
        }
    }
    for (offset, (level, side)) in [0.0, bore].into_iter().zip(levels.into_iter().zip([1.0, -1.0])) {
        scene.line(&build_wall(offset, [-height; 2]));
        scene.line(&[at(side * radius, level), at(side * (radius + bore), level)]);
    }
    label_region(scene, Class::OutOfScope, &build_outline([-height; 2]));
    style.draw_dimension(scene, at(0.0, levels[0]), at(0.0, levels[1]), RIGHT);
}

/// Draws an eccentric cam with a follower in a guide.
pub fn draw_cam(scene: &mut Scene, style: &PartStyle) {
    let (radius, lift, nose) = (size(18.0, 42.0), between(0.3, 0.8), between(0.0, TAU));
    let get_point = |angle: f64| {
        (Vec2::from_angle(angle) * radius * (1.0 + lift * (angle - nose).cos().max(0.0).powi(3))).to_point()
    };
    let profile: Path = (0..36).map(|step| get_point(TAU * f64::from(step) / 36.0)).collect();
    style.draw_body(scene, Class::OutOfScope, &profile);
    style.draw_pin(scene, Class::FixedPin, Point::ORIGIN);
    let (contact, tip_radius, half_width) = (get_point(-PI / 2.0), size(4.0, 10.0), pick_half_width(0.2).min(5.0));
    let stem = Axis::new(contact - DOWN * tip_radius, contact - DOWN * size(50.0, 100.0));
    style.draw_member(scene, Class::OutOfScope, stem, half_width);
    let tip = match fastrand::u32(..3) {
        0 => circle(stem.origin, tip_radius),
        1 => stem.rect(-tip_radius, 0.0, -0.7 * radius, 0.7 * radius),
        _ => stem.path(&[(-tip_radius, 0.0), (0.0, -half_width - 1.0), (0.0, half_width + 1.0)]),
    };
    style.draw_body(scene, Class::OutOfScope, &tip);
    for side in [-1.0, 1.0] {
        style.draw_wall(scene, stem.at(0.65 * stem.length, side * (half_width + 3.0)), stem.across * side, 12.0);
    }
    style.draw_rotation(scene, Class::Arrow, Point::ORIGIN, 0.6 * radius, nose);
}

/// Draws a crank whose pin slides along a rocking link, in a slot or in a collar.
pub fn draw_slotted_link(scene: &mut Scene, style: &PartStyle) {
    let rocker = Axis::new(Point::ORIGIN, (Vec2::from_angle(-between(0.5, 1.5)) * size(110.0, 200.0)).to_point());
    let along = rocker.length * between(0.5, 0.75);
    let pin = rocker.at(along, 0.0);
    let crank_pivot = rocker.at(along + noise(25.0), size(38.0, 80.0) * one_of(&[-1.0, 1.0]));
    style.joints.draw_support(scene, rocker.origin, DOWN);
    style.joints.draw_support(scene, crank_pivot, (crank_pivot - pin).normalize());
    if chance(0.45) {
        let half_width = size(6.0, 12.0);
        style.draw_member(scene, Class::OutOfScope, rocker, half_width);
        let slot = Axis::new(rocker.at(0.35 * rocker.length, 0.0), rocker.at(0.94 * rocker.length, 0.0));
        scene.outline(&build_capsule(slot, 0.5 * half_width));
    } else {
        let (half_width, half_length) = (pick_half_width(0.6).min(5.0), size(9.0, 20.0));
        style.draw_member(scene, Class::OutOfScope, rocker, half_width);
        let collar = rocker.rect(along - half_length, along + half_length, -half_width - 6.0, half_width + 6.0);
        style.draw_body(scene, Class::OutOfScope, &collar);
    }
    scene.line(&[crank_pivot, pin]);
    scene.band(Class::Bar, &[crank_pivot, pin], 2.0);
    for (class, point) in [(Class::FixedPin, rocker.origin), (Class::FixedPin, crank_pivot), (Class::Pivot, pin)] {
        style.draw_pin(scene, class, point);
    }
}

/// Draws a box in oblique projection with coordinate axes, or a heated enclosure.
pub fn draw_solids(scene: &mut Scene, style: &PartStyle) {
    let front = Rect::from_center_size(Point::ORIGIN, (size(50.0, 130.0), size(35.0, 110.0)));
    let [top_left, top_right, bottom_right, bottom_left] = chalkwork::geometry::corners(front);
    if chance(0.35) {
        style.draw_body(scene, Class::OutOfScope, &corners(front.inflate(size(3.0, 10.0), size(3.0, 10.0))));
        scene.outline(&corners(front));
        add_centered_caption(scene, one_of(&["T", "T_1, C", "T_s"]), Point::ORIGIN, 0.5 * front.width());
        scene.caption("T_a", Class::Text, top_right, RIGHT * 12.0);
        let ends = [at(front.x0 - 35.0, 0.0), at(front.x0 + 10.0, 0.0)];
        return style.draw_arrow(scene, Class::Arrow, ends, one_of(&["q", "q(t)", "Q"]), Point::ORIGIN);
    }
    let depth = Vec2::from_angle(-between(0.4, 1.0)) * size(18.0, 55.0);
    let silhouette = [top_left, top_left + depth, top_right + depth, bottom_right + depth, bottom_right, bottom_left];
    style.draw_body(scene, Class::OutOfScope, &silhouette);
    [top_left, top_right + depth, bottom_right].into_iter().for_each(|corner| scene.line(&[top_right, corner]));
    for (direction, name) in [(RIGHT, "y"), (-DOWN, "z"), (-depth.normalize(), "x")] {
        let origin = bottom_left + depth;
        style.draw_arrow(scene, Class::Arrow, [origin, origin + direction * (front.width() + 15.0)], name, origin);
    }
}
