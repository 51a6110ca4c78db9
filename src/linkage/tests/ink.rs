//! The user's ink, and the redrawn linkage, as they move.

use image::{Rgba, RgbaImage};
use serde_json::json;

use super::*;
use crate::Stroke;
use crate::geometry::subdivide;
use crate::motion::{Paths, Schematic, StrokeMotion, circle};

const PINS: [(&str, Point); 3] =
    [("g1", Point::new(150.0, 250.0)), ("p1", Point::new(210.0, 150.0)), ("s1", Point::new(520.0, 250.0))];

fn slider_crank() -> Diagram {
    linkage(&PINS, "g1-p1 p1-s1")
}

/// Both bars in one wavering stroke, the block, its guide, the support, a ring, and a letter beside the rod.
fn strokes() -> Vec<Stroke> {
    let mut bars = subdivide(&PINS.map(|pin| pin.1), 5.0);
    bars.iter_mut().enumerate().for_each(|(index, point)| point.y += 3.0 * (index as f64 / 9.0).sin());
    let path = |points: &[(f64, f64)]| points.iter().map(|&point| Point::from(point)).collect();
    vec![
        bars,
        path(&[(490.0, 234.0), (550.0, 234.0), (550.0, 266.0), (490.0, 266.0), (490.0, 234.0)]),
        path(&[(350.0, 270.0), (690.0, 270.0)]),
        path(&[(150.0, 250.0), (134.0, 280.0), (166.0, 280.0), (150.0, 250.0)]),
        circle(PINS[1].1, 7.0).to_vec(),
        path(&[(380.0, 150.0), (388.0, 175.0), (396.0, 150.0)]),
    ]
}

fn turned() -> Simulation {
    let mut simulation = run(&slider_crank(), json!({}));
    simulation.turn_to(4.0).unwrap();
    simulation
}

fn split(paths: &Paths, pose: &[Vec2]) -> Vec<Vec<Point>> {
    let points = paths.at(pose).unwrap();
    paths.starts().windows(2).map(|pair| points[pair[0] as usize..pair[1] as usize].to_vec()).collect()
}

#[test]
fn each_stroke_moves_rigidly_with_its_part() {
    let (motion, simulation) = (StrokeMotion::new(&slider_crank(), &strokes()).unwrap(), turned());
    let (pose, pins) = (simulation.pose(), simulation.state().places);
    assert_eq!(motion.sources, [0, 0, 1, 2, 3, 4, 5], "only the stroke through two bars is cut");
    let (before, after) = (split(&motion.paths, &[Vec2::ZERO; 3]), split(&motion.paths, &pose));
    let pairs = |path: usize| before[path].iter().zip(&after[path]);
    for (path, ends) in [(0, [0, 1]), (1, [1, 2]), (5, [1, 1])] {
        let kept = |(a, b): (&Point, &Point)| {
            ends.iter().all(|&it| (a.distance(PINS[it].1) - b.distance(pins[it])).abs() < 1e-6)
        };
        assert!(pairs(path).all(kept), "path {path}");
    }
    for (path, shift) in [(2, pose[2]), (3, Vec2::ZERO), (4, Vec2::ZERO), (6, Vec2::ZERO)] {
        assert!(pairs(path).all(|(&a, &b)| b.distance(a + shift) < 1e-6), "path {path}");
    }
}

#[test]
fn lifted_ink_lands_where_the_strokes_do() {
    let paint = |strokes: &[Stroke]| {
        let mut picture = RgbaImage::from_pixel(700, 450, Rgba([255; 4]));
        for point in strokes.iter().flat_map(|stroke| subdivide(stroke, 0.5)) {
            for (dx, dy) in (0..9).map(|it| (it % 3, it / 3)) {
                picture.put_pixel(point.x as u32 + dx - 1, point.y as u32 + dy - 1, Rgba([0, 0, 0, 255]));
            }
        }
        picture
    };
    let (diagram, pose, mut picture) = (slider_crank(), turned().pose(), paint(&strokes()));
    let lifted = crate::photo::lift_ink(&diagram, &picture).unwrap();
    image::imageops::overlay(&mut picture, &lifted.patch.image, lifted.patch.left.into(), lifted.patch.top.into());
    let dark = |image: &RgbaImage, left: u32, top: u32| -> Vec<Point> {
        let pixels = image.enumerate_pixels().filter(|(.., pixel)| pixel[0] < 128 && pixel[3] > 128);
        pixels.map(|(x, y, _)| at(f64::from(left + x) + 0.5, f64::from(top + y) + 0.5)).collect()
    };
    let mut shown = dark(&picture, 0, 0);
    for (sprite, map) in lifted.sprites.iter().zip(lifted.motion.at(&pose).unwrap()) {
        shown.extend(dark(&sprite.image, sprite.left, sprite.top).into_iter().map(|point| map * point));
    }
    let expected = dark(&paint(&split(&StrokeMotion::new(&diagram, &strokes()).unwrap().paths, &pose)), 0, 0);
    let strays = |these: &[Point], those: &[Point]| {
        these.iter().filter(|this| those.iter().all(|that| this.distance(*that) > 2.0)).count() as f64
            / these.len() as f64
    };
    let (extra, missing) = (strays(&shown, &expected), strays(&expected, &shown));
    assert!(extra < 0.01 && missing < 0.01, "{extra} {missing}");
}

#[test]
fn the_redrawn_bars_join_their_pins_and_the_guide_spans_the_stroke() {
    let (schematic, simulation) = (Schematic::new(&slider_crank()).unwrap(), turned());
    let (paths, pins) = (split(&schematic.paths, &simulation.pose()), simulation.state().places);
    let path =
        |part: &str, kind| &paths[schematic.info.iter().position(|it| it.part == part && it.kind == kind).unwrap()];
    assert!(path("b2", Kind::Bar).iter().zip(&pins[1..]).all(|(a, b)| a.distance(*b) < 1e-6));
    let guide = crate::sketch::bounds(path("s1", Kind::Ground).iter().copied()).unwrap();
    assert!(simulation.sweep(37).unwrap().iter().all(|state| (guide.x0..guide.x1).contains(&state.places[2].x)));
}
