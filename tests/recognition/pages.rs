//! Images that are sideways, upside down, mirrored or in perspective.

use chalkwork::edit::{Edit, Place};
use chalkwork::export::{ExportOptions, Format, export};
use chalkwork::linkage::{LinkageSettings, Simulation};
use chalkwork::{Diagram, Kind, Options, Point, Sketch};
use image::{Rgba, RgbaImage, imageops};
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};
use kurbo::Vec2;

use crate::hand::{Hand, OSCILLATOR, oscillator};
use crate::{RECOGNIZER, netlist, recognize};

/// An image after a transform, and the position in it of one point of the original.
struct Transformed {
    name: String,
    image: RgbaImage,
    point: Point,
}

/// The eight orientations of `image`, starting with itself.
fn create_orientations(image: &RgbaImage, point: Point) -> Vec<Transformed> {
    let mirrored = (imageops::flip_horizontal(image), Point::new(f64::from(image.width()) - point.x, point.y));
    let mut orientations = Vec::new();
    for (prefix, (mut image, mut point)) in [("", (image.clone(), point)), ("mirrored and ", mirrored)] {
        for degrees in [0, 90, 180, 270] {
            orientations
                .push(Transformed { name: format!("{prefix}rotated {degrees}°"), image: image.clone(), point });
            point = Point::new(f64::from(image.height()) - point.y, point.x);
            image = imageops::rotate90(&image);
        }
    }
    orientations
}

/// `sheet` on a dark desk, seen obliquely.
fn photograph(sheet: &RgbaImage, point: Point) -> Transformed {
    let (width, height) = (sheet.width() as f32, sheet.height() as f32);
    // A pinhole camera with a focal length of 0.7 diagonals, looking at a sheet that is tilted by 35°.
    let (focal_length, distance, (sin, cos)) = (1050.0, 1.25 * width.max(height), 35_f32.to_radians().sin_cos());
    let project = |(x, y): (f32, f32)| {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        let scale = focal_length / (distance - y * sin);
        (600.0 + x * scale, 450.0 + y * cos * scale)
    };
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
    let projection = Projection::from_control_points(corners, corners.map(project)).unwrap();
    let mut image = RgbaImage::new(1200, 900);
    warp_into(sheet, projection, Interpolation::Bilinear, Border::Constant(Rgba([70, 52, 40, 255])), &mut image);
    let (x, y) = project((point.x as f32, point.y as f32));
    Transformed { name: "in perspective".into(), image, point: Point::new(x.into(), y.into()) }
}

/// 110 V, 12 kΩ and 4 kΩ, stored a quarter turn clockwise.
fn load_sideways_circuit() -> RgbaImage {
    image::load_from_memory(include_bytes!("../fixtures/regressions/sideways.png")).unwrap().into_rgba8()
}

fn load_upright_circuit() -> RgbaImage {
    imageops::rotate270(&load_sideways_circuit())
}

/// The center of the 4 kΩ resistor in the upright circuit.
const RESISTOR_CENTER: Point = Point::new(620.0, 245.0);

fn get_values(diagram: &Diagram) -> Vec<(&str, Option<f64>)> {
    let mut values: Vec<_> = diagram.network.elements.iter().map(|element| (&*element.id, element.value)).collect();
    values.sort_by_key(|value| value.0);
    values
}

const CIRCUIT_VALUES: [(&str, Option<f64>); 3] = [("r1", Some(12e3)), ("r2", Some(4e3)), ("v1", Some(110.0))];

fn recognize_with(image: &RgbaImage, options: &Options) -> Diagram {
    RECOGNIZER.recognize(&Sketch::Image(image.clone()), options).unwrap()
}

#[test]
fn every_orientation_gives_the_same_values_with_coordinates_in_the_input() {
    let mut orientations = create_orientations(&load_upright_circuit(), RESISTOR_CENTER);
    orientations.extend([0, 1, 4].map(|index| photograph(&orientations[index].image, orientations[index].point)));
    for (index, Transformed { name, image, point }) in orientations.into_iter().enumerate() {
        let diagram = recognize(&Sketch::Image(image));
        assert_eq!(get_values(&diagram), CIRCUIT_VALUES, "{name}");
        assert_eq!(diagram.to_page.is_some(), index > 0, "{name}");
        let actual = diagram.symbol("r2").unwrap().bounds.center();
        assert!(actual.distance(point) < 8.0, "{name}: r2 is at {actual}, expected {point}");
        let label = diagram.labels.iter().find(|label| label.part == "r2").unwrap();
        assert!(label.bounds.center().distance(point) < 100.0, "{name}: its label is at {}", label.bounds);
    }
}

#[test]
fn turned_writing_gives_no_wrong_value_when_orient_is_off() {
    for Transformed { name, image, .. } in create_orientations(&load_upright_circuit(), RESISTOR_CENTER) {
        let diagram = recognize_with(&image, &Options { orient: false, ..Options::default() });
        assert_eq!(diagram.to_page, None, "{name}");
        for (id, value) in get_values(&diagram).into_iter().filter(|value| value.1.is_some()) {
            assert!(CIRCUIT_VALUES.iter().any(|expected| expected.1 == value), "{name}: {id} is {value:?}");
        }
    }
}

#[test]
fn an_image_without_writing_is_not_turned() {
    for Transformed { name, image, .. } in create_orientations(&oscillator().scan((800, 600), 3.0), Point::ZERO) {
        assert_eq!(recognize(&Sketch::Image(image)).to_page, None, "{name}");
    }
}

#[test]
fn edits_and_regions_are_in_the_coordinates_of_the_input() {
    let sideways = create_orientations(&load_upright_circuit(), RESISTOR_CENTER).swap_remove(1);
    let oblique = photograph(&sideways.image, sideways.point);
    let cases = [(&sideways, None), (&sideways, Some([60.0, 70.0, 470.0, 760.0])), (&oblique, None)];
    for (Transformed { name, image, point }, region) in cases {
        let edits = vec![Edit::Change { part: Place { kind: Kind::Resistor, at: *point }, kind: Kind::Inductor }];
        let diagram = recognize_with(image, &Options { edits, region, ..Options::default() });
        let expected = [("l1", None), ("r1", Some(12e3)), ("v1", Some(110.0))];
        assert_eq!(get_values(&diagram), expected, "{name}, region {region:?}");
    }
}

#[test]
fn a_turned_image_exports_as_the_upright_one() {
    let export_svg = |image| {
        let diagram = recognize(&Sketch::Image(image));
        let svg = String::from_utf8(export(&diagram, Format::Svg, &ExportOptions::default()).unwrap().bytes).unwrap();
        let view_box = svg.split_once("viewBox=\"").unwrap().1.split_once('"').unwrap().0;
        let numbers: Vec<f64> = view_box.split(' ').map(|number| number.parse().unwrap()).collect();
        numbers[2] / numbers[3]
    };
    let [expected, actual] = [load_upright_circuit(), load_sideways_circuit()].map(export_svg);
    assert!(expected > 1.2 && (actual / expected - 1.0).abs() < 0.05, "aspect {actual}, expected {expected}");
}

#[test]
fn a_pendulum_falls_toward_the_bottom_of_the_page() {
    let (pivot, bob) = ((250.0, 200.0), (520.0, 330.0));
    let hand = Hand::default().fixed_pin(pivot).pivot(bob).bar(pivot, bob);
    let hand = hand.write("m = 25 kg", (560.0, 320.0)).write("k = 200", (420.0, 460.0)).write("c = 45", (170.0, 400.0));
    // Gravity moves the bob at right angles to its bar, down and to the left.
    let ahead = Point::from(bob) + Vec2::new(-13.0, 27.0);
    let sheet = hand.scan((850, 600), 3.0);
    let [starts, targets] = [Point::from(bob), ahead].map(|point| {
        let mut cases = create_orientations(&sheet, point);
        cases.push(photograph(&cases[1].image, cases[1].point));
        cases
    });
    for (Transformed { name, image, point }, target) in starts.into_iter().zip(targets) {
        let diagram = recognize(&Sketch::Image(image));
        let mut simulation = Simulation::new(&diagram, &LinkageSettings::default()).unwrap();
        simulation.advance(0.05).unwrap();
        let offset = simulation.pose().into_iter().sum::<Vec2>();
        let cosine = offset.normalize().dot((target.point - point).normalize());
        assert!(cosine > 0.98, "{name}: the bob moves by {offset}");
    }
}

#[test]
fn a_photo_is_read_in_perspective_when_rectify_is_off() {
    let photo = photograph(&oscillator().scan((800, 600), 3.0), Point::ZERO).image;
    let rectified = recognize_with(&photo, &Options::default());
    assert_eq!(netlist(&rectified), OSCILLATOR);
    // The mass is drawn 130 wide and 160 high.
    let mass = rectified.to_page_coordinates().symbol("m1").unwrap().bounds;
    assert!((mass.width() / mass.height() - 130.0 / 160.0).abs() < 0.06, "{mass}");
    assert_eq!(recognize_with(&photo, &Options { rectify: false, ..Options::default() }).to_page, None);
}

#[test]
fn an_unknown_option_and_a_singular_homography_are_rejected() {
    let error = serde_json::from_str::<Options>(r#"{"domian": "circuit"}"#).unwrap_err();
    assert!(error.to_string().contains("`domian`"), "{error}");
    let json = r#"{"domain": "linkage", "network": {"nodes": [], "elements": []}, "toPage": [1,2,3,2,4,6,0,0,1]}"#;
    let error = serde_json::from_str::<Diagram>(json).unwrap_err();
    assert!(error.to_string().contains("invertible"), "{error}");
}
