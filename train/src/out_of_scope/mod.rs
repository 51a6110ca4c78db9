//! Random figures that no domain states. Their bodies are `OutOfScope`; plots and geometry have no body.

mod apparatus;
mod chart;
mod free_body;
mod structure;

use std::f64::consts::FRAC_PI_2;

use crate::dice::{noise, weighted};
use crate::part_style::{PartStyle, orient_scene};
use crate::scene::Scene;

/// Draws a figure, and leaves its captions to be written.
pub fn draw(scene: &mut Scene) {
    type Family = fn(&mut Scene, &PartStyle);
    let families: [(u32, Family); 13] = [
        (22, structure::draw_beam),
        (8, structure::draw_cantilever),
        (11, structure::draw_frame),
        (17, free_body::draw_free_body),
        (4, free_body::draw_beside_system),
        (8, apparatus::draw_tanks),
        (3, apparatus::draw_u_tube),
        (3, apparatus::draw_cam),
        (5, apparatus::draw_slotted_link),
        (3, apparatus::draw_solids),
        (11, chart::draw_plot),
        (2, chart::draw_geometry),
        (3, chart::draw_flowchart),
    ];
    let style = PartStyle::random(scene.is_print());
    weighted(&families)(scene, &style);
    orient_scene(scene, weighted(&[(90, 0.0), (3, FRAC_PI_2), (3, -FRAC_PI_2), (4, noise(0.3))]));
}
