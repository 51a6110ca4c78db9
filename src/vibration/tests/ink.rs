use kurbo::{Point, Rect, Vec2};

use super::{along, assert_near, boxed, diagram, settings};
use crate::motion::{Paths, Schematic, StrokeMotion};
use crate::vibration::Simulation;
use crate::{Diagram, Kind, Stroke};

/// The pose of [`cart`] with its mass 30 to the right.
pub const PULLED: [Vec2; 2] = [Vec2::ZERO, Vec2::new(30.0, 0.0)];

fn stroke(coordinates: &[i32]) -> Stroke {
    coordinates.chunks(2).map(|pair| Point::new(pair[0].into(), pair[1].into())).collect()
}

/// A cart on wheels, held by a spring and a damper and pulled by a force. Its strokes have names.
pub fn cart() -> (Diagram, Vec<(&'static str, Stroke)>) {
    let mut cart = diagram("k1 g m1; c1 g m1; f1 m1");
    let axis = |from: f64, to: f64, y: f64| [Point::new(from, y), Point::new(to, y)];
    cart.symbols = vec![
        boxed("g1", Rect::new(30.0, 40.0, 50.0, 200.0)),
        boxed("g2", Rect::new(180.0, 200.0, 430.0, 215.0)),
        boxed("m1", Rect::new(250.0, 60.0, 370.0, 180.0)),
        along("k1", axis(100.0, 200.0, 90.0), [50.0, 50.0]),
        along("c1", axis(120.0, 170.0, 150.0), [70.0, 80.0]),
        along("f1", axis(370.0, 450.0, 120.0), [0.0, 0.0]),
    ];
    let strokes = [
        ("wall", &[50, 40, 50, 200][..]),
        (
            "spring and box",
            &[
                50, 90, 100, 90, 112, 76, 137, 104, 162, 76, 187, 104, 200, 90, 250, 90, 250, 60, 370, 60, 370, 180,
                250, 180, 250, 90,
            ],
        ),
        ("cup lead", &[50, 150, 120, 150]),
        ("cup", &[170, 136, 120, 136, 120, 164, 170, 164]),
        ("piston", &[145, 142, 145, 158]),
        ("rod", &[145, 150, 250, 150]),
        ("letter", &[295, 130, 300, 110, 310, 130, 320, 110, 325, 130]),
        ("wheel", &[280, 181, 290, 190, 280, 199, 270, 190, 280, 181]),
        ("floor", &[180, 200, 430, 200]),
        ("hatch", &[310, 200, 298, 215]),
        ("arrow", &[370, 120, 450, 120, 438, 112]),
        ("leader", &[340, 150, 400, 20]),
        ("note", &[130, 30, 150, 50]),
        ("subscript", &[137, 68, 139, 80]),
    ];
    (cart, strokes.map(|(name, points)| (name, stroke(points))).to_vec())
}

/// For each path, each point with how far it moves to the right.
fn shifts(paths: &Paths) -> Vec<Vec<(Point, f64)>> {
    let (rest, moved) = (paths.at(&[Vec2::ZERO; 2]).unwrap(), paths.at(&PULLED).unwrap());
    let shift = |index: u32| (rest[index as usize], moved[index as usize].x - rest[index as usize].x);
    paths.starts().windows(2).map(|ends| (ends[0]..ends[1]).map(shift).collect()).collect()
}

#[test]
fn each_stroke_moves_with_its_part_and_none_is_torn() {
    let (diagram, named) = cart();
    let strokes: Vec<_> = named.iter().map(|(_, stroke)| stroke.clone()).collect();
    let motion = StrokeMotion::new(&diagram, &strokes).unwrap();
    assert_eq!(motion.sources, (0..strokes.len() as u32).collect::<Vec<_>>());
    let shifts = shifts(&motion.paths);
    let of = |name: &str| &shifts[named.iter().position(|stroke| stroke.0 == name).unwrap()];
    for (name, stroke) in &named {
        assert!(stroke.iter().all(|point| of(name).iter().any(|kept| kept.0 == *point)), "{name} lost a point");
    }
    for (names, shift) in
        [(&["wall", "floor", "hatch", "leader", "note", "subscript"][..], 0.0), (&["letter", "wheel", "arrow"], 30.0)]
    {
        for name in names {
            assert!(of(name).iter().all(|point| (point.1 - shift).abs() < 1e-9), "{name}: {:?}", of(name));
        }
    }
    let through = of("spring and box");
    assert!(through.windows(2).all(|pair| pair[1].1 >= pair[0].1 - 0.2), "{through:?}");
    assert_near(through[0].1, 0.0, 1e-9);
    assert_near(through[through.len() - 1].1, 30.0, 1e-9);

    let (cup, piston) = (of("cup")[0].1, of("piston")[0].1);
    assert!(piston > cup + 4.0, "the piston moves {piston} and the cup {cup}");
    of("cup").iter().for_each(|point| assert_near(point.1, cup, 0.5));
    assert_near(of("cup lead").last().unwrap().1, cup, 0.5);
    assert_near(of("rod")[0].1, piston, 1e-9);
}

#[test]
fn the_redrawn_view_stays_joined() {
    let schematic = Schematic::new(&cart().0).unwrap();
    let shifts = shifts(&schematic.paths);
    let of =
        |kind| schematic.info.iter().zip(&shifts).filter(move |(info, _)| info.kind == kind).flat_map(|(_, path)| path);
    assert!(of(Kind::Ground).all(|point| point.1 == 0.0) && of(Kind::Mass).all(|point| (point.1 - 30.0).abs() < 1e-9));
    for kind in [Kind::Spring, Kind::Damper] {
        assert!(of(kind).any(|&(point, shift)| (point.x - 50.0).abs() < 1e-9 && shift == 0.0));
        assert!(of(kind).any(|&(point, shift)| (point.x - 250.0).abs() < 1e-9 && (shift - 30.0).abs() < 1e-9));
    }
    assert_eq!(schematic.labels_at(&PULLED).unwrap().len(), 4);
    assert!(schematic.paths.at(&PULLED[..1]).is_err());
}

#[test]
fn the_motion_fits_the_drawing_even_at_resonance() {
    let json = r#"{"values": {"k1": 25, "c1": 0}, "forces": {"f1": {"shape": "sine", "frequency": 5}}}"#;
    let mut simulation = Simulation::new(&cart().0, &settings(json)).unwrap();
    assert_eq!((simulation.body_at(Point::new(300.0, 100.0)), simulation.body_at(Point::ZERO)), (Some("m1"), None));
    let mut farthest: f64 = 0.0;
    for _ in 0..3000 {
        simulation.advance(0.02).unwrap();
        farthest = farthest.max(simulation.pose()[1].length());
    }
    assert!((50.0..90.0).contains(&farthest), "{farthest}");
}
