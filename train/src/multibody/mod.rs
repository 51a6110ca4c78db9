//! Random planar multibody systems: levers, carts with pendulums, half-cars, pulleys and rolling discs.

mod disc;
mod rod;

use std::f64::consts::{FRAC_PI_2, PI};

use crate::dice::{noise, weighted};
use crate::part_style::{PartStyle, orient_scene};
use crate::scene::Scene;

/// Draws a system, and leaves its captions to be written.
pub fn draw(scene: &mut Scene) {
    type Family = fn(&mut Scene, &PartStyle);
    let style = PartStyle::random(scene.is_print());
    // Each family has the weight of being rotated by a quarter turn, against 90 for staying upright.
    let families: [(u32, (Family, u32)); 9] = [
        (30, (rod::draw_lever, 40)),
        (16, (rod::draw_cart, 2)),
        (8, (rod::draw_half_car, 2)),
        (4, (rod::draw_coupled_pendulums, 2)),
        (4, (rod::draw_plate, 10)),
        (14, (disc::draw_fixed_pulley, 4)),
        (6, (disc::draw_table_pulley, 2)),
        (7, (disc::draw_movable_pulley, 2)),
        (11, (disc::draw_rolling_discs, 2)),
    ];
    let (draw_family, sideways) = weighted(&families);
    draw_family(scene, &style);
    let angle =
        weighted(&[(90, 0.0), (sideways, FRAC_PI_2), (sideways, -FRAC_PI_2), (sideways / 3, PI), (8, noise(0.35))]);
    orient_scene(scene, angle);
}
