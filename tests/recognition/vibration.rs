use chalkwork::vibration::Simulation;
use chalkwork::{Domain, Kind, Options, Point, Sketch};
use kurbo::Affine;

use crate::hand::{Hand, OSCILLATOR, oscillator};
use crate::{RECOGNIZER, netlist, problem_codes, recognize};

fn wall_and_mass() -> Hand {
    Hand::default().wall((100.0, 180.0), (100.0, 400.0)).block((460.0, 220.0), (580.0, 360.0))
}

#[test]
fn symbols_are_placed_where_they_are_drawn() {
    let diagram = recognize(&oscillator().sketch());
    assert_eq!(diagram.domain, Domain::Vibration);
    assert_eq!(netlist(&diagram), OSCILLATOR);
    assert_eq!(diagram.problems, []);
    let mass = diagram.symbol("m1").unwrap().bounds;
    for (found, drawn) in [mass.x0, mass.y0, mass.x1, mass.y1].into_iter().zip([380.0, 210.0, 510.0, 370.0]) {
        assert!((found - drawn).abs() < 10.0, "{mass:?}");
    }
    let spring = diagram.network.elements.iter().find(|element| element.kind == Kind::Spring).unwrap();
    let wall_end = spring.nodes.iter().position(|node| node == "g").unwrap();
    let symbol = diagram.symbol(&spring.id).unwrap();
    assert!(symbol.axis.unwrap()[wall_end].distance(Point::new(200.0, 245.0)) < 15.0, "{symbol:?}");
    assert!(symbol.leads[wall_end].last().unwrap().distance(Point::new(150.0, 245.0)) < 15.0, "{symbol:?}");
}

#[test]
fn any_angle_reads_the_same() {
    for degrees in (0..360).step_by(30) {
        let turned = oscillator().moved(Affine::rotate(f64::from(degrees + 7).to_radians()));
        assert_eq!(netlist(&recognize(&turned.sketch())), OSCILLATOR, "at {degrees}°");
    }
}

#[test]
fn symbols_from_32_to_480_pixels_are_found() {
    // The spring's coil is 129 units long, and the mass 160 high.
    let small = oscillator().moved(Affine::translate((500.0, 400.0)) * Affine::scale(0.24));
    let title = (0..4).fold(Hand::default(), |hand, n| hand.word((20.0 + 190.0 * f64::from(n), 50.0), 8));
    assert_eq!(netlist(&recognize(&Sketch::Image(small.and(title).scan((800, 600), 1.3)))), OSCILLATOR);
    let large = Hand::default()
        .wall((30.0, 20.0), (30.0, 200.0))
        .spring((30.0, 110.0), (140.0, 110.0))
        .block((140.0, 25.0), (300.0, 210.0))
        .moved(Affine::scale(2.6));
    assert_eq!(netlist(&recognize(&Sketch::Image(large.scan((800, 600), 4.0)))), ["k g m1"]);
}

#[test]
fn elements_in_series_meet_at_a_junction() {
    let hand = wall_and_mass().spring((100.0, 290.0), (280.0, 290.0)).damper((280.0, 290.0), (460.0, 290.0));
    assert_eq!(netlist(&recognize(&hand.sketch())), ["c j1 m1", "k g j1"]);
}

#[test]
fn a_yoke_joins_elements_in_parallel() {
    let hand = wall_and_mass()
        .line(&[(100.0, 290.0), (170.0, 290.0)])
        .line(&[(170.0, 245.0), (170.0, 335.0)])
        .spring((170.0, 245.0), (390.0, 245.0))
        .damper((170.0, 335.0), (390.0, 335.0))
        .line(&[(390.0, 245.0), (390.0, 335.0)])
        .line(&[(390.0, 290.0), (460.0, 290.0)]);
    assert_eq!(netlist(&recognize(&hand.sketch())), OSCILLATOR);
}

#[test]
fn a_bent_lead_is_followed() {
    let hand = wall_and_mass()
        .line(&[(100.0, 230.0), (160.0, 230.0), (160.0, 150.0)])
        .spring((160.0, 150.0), (400.0, 150.0))
        .line(&[(400.0, 150.0), (520.0, 150.0), (520.0, 220.0)])
        .damper((100.0, 310.0), (460.0, 310.0));
    assert_eq!(netlist(&recognize(&hand.sketch())), OSCILLATOR);
}

#[test]
fn a_force_is_a_part_but_a_displacement_and_a_floor_are_not() {
    let marked = oscillator()
        .wall((330.0, 376.0), (600.0, 376.0))
        .line(&[(445.0, 210.0), (445.0, 160.0)])
        .arrow((445.0, 160.0), (515.0, 160.0))
        .letter_x((528.0, 148.0));
    assert_eq!(netlist(&recognize(&marked.sketch())), OSCILLATOR);
    let diagram = recognize(&marked.arrow((510.0, 290.0), (620.0, 290.0)).letter_f((634.0, 274.0)).sketch());
    assert_eq!(netlist(&diagram), ["c g m1", "f m1", "k g m1"]);
    let [tail, head] = diagram.symbol("f1").unwrap().axis.unwrap();
    assert!(head.x > tail.x + 60.0);
}

#[test]
fn masses_are_numbered_along_the_chain() {
    let chain = oscillator().spring((510.0, 290.0), (700.0, 290.0)).block((700.0, 235.0), (810.0, 345.0));
    assert_eq!(netlist(&recognize(&chain.sketch())), ["c g m1", "k g m1", "k m1 m2"]);
}

#[test]
fn a_spring_with_no_mass_says_what_is_missing() {
    let hand = Hand::default().wall((100.0, 180.0), (100.0, 400.0)).wall((330.0, 400.0), (330.0, 180.0));
    let diagram = recognize(&hand.spring((100.0, 290.0), (330.0, 290.0)).sketch());
    assert!(problem_codes(&diagram).contains(&"no-mass"), "{:?}", diagram.problems);
}

#[test]
fn a_pendulum_on_a_sprung_cart_does_not_run_unless_its_domain_is_given() {
    let cart = wall_and_mass().spring((100.0, 290.0), (460.0, 290.0));
    let sketch = cart.pivot((520.0, 330.0)).bar((520.0, 330.0), (620.0, 560.0)).ring((628.0, 578.0), 22.0).sketch();
    let diagram = recognize(&sketch);
    assert_eq!(problem_codes(&diagram), ["out-of-scope"]);
    let error = Simulation::new(&diagram, &Default::default()).err().unwrap();
    assert!(error.to_string().contains("cannot model"), "{error}");

    let options = Options { domain: Some(Domain::Vibration), ..Options::default() };
    let overruled = RECOGNIZER.recognize(&sketch, &options).unwrap();
    assert!(Simulation::new(&overruled, &Default::default()).is_ok(), "{:?}", overruled.problems);
}
