use chalkwork::{Domain, Options, Point};
use kurbo::Affine;

use crate::hand::{Hand, OSCILLATOR, oscillator};
use crate::{RECOGNIZER, netlist, problem_codes, recognize};

const PINS: [(f64, f64); 4] = [(100.0, 400.0), (150.0, 250.0), (420.0, 170.0), (470.0, 400.0)];
const FOUR_BAR: [&str; 3] = ["b g1 p1", "b g2 p2", "b p1 p2"];

fn joints([a, b, c, d]: [(f64, f64); 4]) -> Hand {
    Hand::default().fixed_pin(a).pivot(b).pivot(c).fixed_pin(d)
}

fn four_bar() -> Hand {
    let [a, b, c, d] = PINS;
    joints(PINS).bar(a, b).bar(b, c).bar(c, d)
}

#[test]
fn a_four_bar_has_its_pins_where_they_are_drawn() {
    let diagram = recognize(&four_bar().sketch());
    assert_eq!(diagram.domain, Domain::Linkage);
    assert_eq!(netlist(&diagram), FOUR_BAR);
    for (id, drawn) in ["g1", "p1", "p2", "g2"].into_iter().zip(PINS) {
        let pin = diagram.symbol(id).unwrap().pin.unwrap();
        assert!(pin.distance(Point::from(drawn)) < 5.0, "{id} is at {pin}");
    }
}

#[test]
fn bars_cross_without_joining() {
    let [a, b, c, d] = PINS;
    let crossed = joints(PINS).bar(a, c).bar(b, c).bar(b, d);
    assert_eq!(netlist(&recognize(&crossed.sketch())), ["b g1 p2", "b g2 p1", "b p1 p2"]);
}

#[test]
fn a_bar_may_bend_or_stop_short() {
    let [a, b, c, d] = PINS;
    let curve = [(156.0, 244.0), (195.0, 195.0), (240.0, 160.0), (295.0, 142.0), (355.0, 146.0), (413.0, 166.0)];
    let diagram = recognize(&joints(PINS).bar(a, (146.0, 262.0)).line(&curve).bar(c, d).sketch());
    assert_eq!(netlist(&diagram), FOUR_BAR);
    let coupler =
        diagram.network.elements.iter().find(|bar| bar.nodes.iter().all(|node| node.starts_with('p'))).unwrap();
    let bent = diagram.symbol(&coupler.id).unwrap();
    assert!(bent.leads[0].iter().any(|point| point.y < 155.0));
    assert!(bent.axis.unwrap().iter().any(|end| end.distance(Point::from(b)) < 6.0));
}

#[test]
fn a_slider_has_the_direction_of_its_guide() {
    let (a, b, c) = (PINS[0], (190.0, 280.0), (470.0, 400.0));
    let hand = Hand::default().fixed_pin(a).pivot(b).pivot(c).bar(a, b).bar(b, c);
    let hand = hand.block((425.0, 372.0), (515.0, 428.0)).wall((380.0, 433.0), (560.0, 433.0));
    for angle in [0.0, -std::f64::consts::FRAC_PI_2] {
        let diagram = recognize(&hand.clone().moved(Affine::rotate(angle)).sketch());
        assert_eq!(netlist(&diagram), ["b g1 p1", "b p1 s1"]);
        let [from, to] = diagram.symbol("s1").unwrap().axis.unwrap();
        assert!(((to - from).atan2() - angle).sin().abs() < 0.1);
    }
}

#[test]
fn each_diagram_on_a_page_has_its_own_domain() {
    let page = oscillator().and(four_bar().moved(Affine::translate((700.0, 0.0)))).sketch();
    let mut diagrams = RECOGNIZER.find_diagrams(&page, &Options::default()).unwrap();
    diagrams.sort_by_key(|diagram| diagram.domain == Domain::Linkage);
    assert_eq!(diagrams.iter().map(netlist).collect::<Vec<_>>(), [&OSCILLATOR[..], &FOUR_BAR]);
    assert!(problem_codes(&recognize(&page)).contains(&"other-domain"));
    for (domain, expected) in [(Domain::Vibration, &OSCILLATOR[..]), (Domain::Linkage, &FOUR_BAR)] {
        let told = RECOGNIZER.recognize(&page, &Options { domain: Some(domain), ..Options::default() }).unwrap();
        assert_eq!(netlist(&told), expected);
    }
}
