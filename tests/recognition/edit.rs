use chalkwork::compare::compare;
use chalkwork::edit::{Edit, MAX_EDITS, Place, Target, offers};
use chalkwork::motion::StrokeMotion;
use chalkwork::{Diagram, Domain, Kind, Options, Point, Sketch, linkage, vibration};
use kurbo::{Affine, Vec2};
use proptest::prelude::*;

use crate::hand::{Hand, OSCILLATOR, oscillator};
use crate::{RECOGNIZER, netlist, problem_codes, recognize};

fn corrected(sketch: &Sketch, edits: &[Edit]) -> Diagram {
    RECOGNIZER.recognize(sketch, &Options { edits: edits.into(), ..Options::default() }).unwrap()
}

fn place(diagram: &Diagram, id: &str) -> Place {
    Place::of(diagram.symbol(id).unwrap())
}

/// The edit that the menu of a part has under this label.
fn chosen(diagram: &Diagram, part: &str, label: &str) -> Edit {
    let offers = offers(diagram, &Target::Part { part: part.into() });
    let labels: Vec<_> = offers.iter().map(|offer| &offer.label).collect();
    offers.iter().find(|offer| offer.label == label).unwrap_or_else(|| panic!("no {label} in {labels:?}")).edit
}

/// Makes one choice after another, each from the menu of the diagram as it then is.
fn choosing(hand: &Hand, choices: &[(&str, &str)]) -> Diagram {
    let (sketch, mut edits) = (hand.sketch(), Vec::new());
    for (part, label) in choices {
        edits.push(chosen(&corrected(&sketch, &edits), part, label));
    }
    corrected(&sketch, &edits)
}

fn tap(kind: Kind, at: impl Into<Point>) -> Edit {
    Edit::Mark { kind, from: at.into(), to: None, domain: None }
}

fn two_masses() -> Hand {
    oscillator()
        .spring((510.0, 290.0), (720.0, 290.0))
        .block((720.0, 230.0), (840.0, 350.0))
        .arrow((840.0, 290.0), (950.0, 290.0))
        .letter_f((960.0, 250.0))
}

fn four_bar() -> Hand {
    let [a, b, c, d] = [(200.0, 400.0), (260.0, 240.0), (520.0, 170.0), (600.0, 400.0)];
    Hand::default().fixed_pin(a).pivot(b).pivot(c).fixed_pin(d).bar(a, b).bar(b, c).bar(c, d)
}

/// A source, and a resistor in series with a diode and a capacitor side by side.
fn rectifier() -> Hand {
    Hand::default()
        .element(Kind::VoltageSource, (150.0, 150.0), (150.0, 420.0))
        .element(Kind::Resistor, (150.0, 150.0), (430.0, 150.0))
        .element(Kind::Capacitor, (430.0, 150.0), (430.0, 420.0))
        .line(&[(430.0, 150.0), (650.0, 150.0)])
        .element(Kind::Diode, (650.0, 150.0), (650.0, 420.0))
        .line(&[(650.0, 420.0), (150.0, 420.0)])
}

fn nodes<'a>(diagram: &'a Diagram, id: &str) -> &'a [String] {
    &diagram.network.elements.iter().find(|element| element.id == id).unwrap().nodes
}

fn is_same(a: &Diagram, b: &Diagram) -> bool {
    compare(a, b).unwrap().matches
}

#[test]
fn a_correction_holds_while_the_drawing_grows_and_parts_are_renamed() {
    let edits = [chosen(&recognize(&oscillator().sketch()), "k1", "Damper")];
    assert_eq!(netlist(&corrected(&oscillator().sketch(), &edits)), ["c g m1", "c g m1"]);
    let above = Hand::default().wall((150.0, -60.0), (150.0, 100.0)).spring((150.0, 20.0), (380.0, 20.0));
    let grown = two_masses().and(above.block((380.0, -40.0), (500.0, 80.0))).sketch();
    assert_eq!(netlist(&corrected(&grown, &edits)), ["c g m2", "c g m2", "f m3", "k g m1", "k m2 m3"]);
}

#[test]
fn one_tap_brings_back_any_part_that_is_missed() {
    for hand in [two_masses(), four_bar(), rectifier()] {
        for sketch in [hand.sketch(), Sketch::Image(hand.scan((1040, 560), 3.0))] {
            let whole = recognize(&sketch);
            for symbol in whole.symbols.iter().filter(|it| it.pin.is_some() || !it.id.starts_with('g') || it.id == "g1")
            {
                let part = Place::of(symbol);
                let mut edits = vec![Edit::Delete { part }];
                assert!(!is_same(&whole, &corrected(&sketch, &edits)), "{} is not missed", symbol.id);
                edits.push(tap(part.kind, part.at + Vec2::new(2.0, -3.0)));
                // No tap tells a polarity.
                let polar = symbol.axis.filter(|_| matches!(part.kind, Kind::Diode | Kind::VoltageSource));
                edits.extend(polar.map(|axis| Edit::Flip { part, towards: axis[1] }));
                let mended = corrected(&sketch, &edits);
                assert!(is_same(&whole, &mended), "{}: {:?}", symbol.id, mended.network);
            }
        }
    }
}

#[test]
fn marking_a_part_that_is_found_anyway_does_not_double_it() {
    for hand in [two_masses(), four_bar(), rectifier()] {
        let whole = recognize(&hand.sketch());
        let joined = whole.symbols.iter().filter(|it| it.kind != Kind::Ground || it.pin.is_some());
        let marks: Vec<Edit> = joined.map(|symbol| tap(symbol.kind, Place::of(symbol).at)).collect();
        assert!(is_same(&whole, &corrected(&hand.sketch(), &marks)));
    }
}

#[test]
fn a_diagram_that_is_marked_from_nothing_runs_and_its_ink_moves() {
    // Plain lines, which are no spring to the detector.
    let hand = Hand::default().line(&[(150.0, 150.0), (150.0, 350.0)]).line(&[(150.0, 250.0), (380.0, 250.0)]);
    let hand = hand.block((380.0, 190.0), (500.0, 310.0));
    let drag = |kind, from: (f64, f64), to: (f64, f64)| Edit::Mark {
        kind,
        from: from.into(),
        to: Some(to.into()),
        domain: None,
    };
    let edits = [
        drag(Kind::Spring, (155.0, 250.0), (375.0, 250.0)),
        drag(Kind::Ground, (150.0, 150.0), (150.0, 350.0)),
        tap(Kind::Mass, (440.0, 250.0)),
    ];
    let diagram = corrected(&hand.sketch(), &edits);
    assert_eq!(netlist(&diagram), ["k g m1"]);
    vibration::Simulation::new(&diagram, &Default::default()).unwrap();
    let motion = StrokeMotion::new(&diagram, &hand.strokes).unwrap();
    let [rest, moved] = [0.0, 30.0].map(|x| motion.paths.at(&[Vec2::ZERO, Vec2::new(x, 0.0)]).unwrap());
    for (before, after) in rest.iter().zip(&moved) {
        let shift = after.x - before.x;
        match before.x {
            ..153.0 => assert!(shift.abs() < 1.0, "the wall moved at {before}"),
            385.0.. => assert!((shift - 30.0).abs() < 1e-6, "the mass moved by {shift} at {before}"),
            240.0..290.0 => assert!((5.0..25.0).contains(&shift), "the spring moved by {shift} at {before}"),
            _ => {}
        }
    }
}

#[test]
fn ends_of_springs_are_freed_and_joined() {
    let freed = [("c1", "Free the right end")];
    assert_eq!(netlist(&choosing(&oscillator(), &freed)), ["c g j1", "k g m1"]);
    assert_eq!(netlist(&choosing(&oscillator(), &[freed[0], ("c1", "Join the right end to m₁")])), OSCILLATOR);
    let moved = choosing(&two_masses(), &[("c1", "Join the right end to m₂"), ("f1", "It acts on m₁")]);
    assert_eq!(netlist(&moved), ["c g m2", "f m1", "k g m1", "k m1 m2"]);
}

#[test]
fn bodies_become_other_things() {
    let changed = |part, label| netlist(&choosing(&two_masses(), &[(part, label)]));
    assert_eq!(changed("m2", "Wall"), ["c g m1", "f g", "k g m1", "k g m1"]);
    assert_eq!(changed("m1", "Delete"), ["c g j1", "f m1", "k g j1", "k j1 m1"]);
    assert_eq!(changed("g1", "Mass"), ["c m1 m2", "f m3", "k m1 m2", "k m2 m3"]);
}

#[test]
fn a_flipped_force_points_the_other_way_and_stays_so() {
    let (sketch, whole) = (two_masses().sketch(), recognize(&two_masses().sketch()));
    let [tail, head] = whole.symbol("f1").unwrap().axis.unwrap();
    let flip = chosen(&whole, "f1", "Flip it: pointing left");
    assert_eq!(corrected(&sketch, &[flip, flip]).symbol("f1").unwrap().axis, Some([head, tail]));
}

#[test]
fn a_four_bar_is_corrected_into_other_mechanisms() {
    let run = |diagram: &Diagram| linkage::Simulation::new(diagram, &Default::default()).unwrap();
    let slider = choosing(&four_bar(), &[("b3", "Delete"), ("p2", "Slider")]);
    assert_eq!(netlist(&slider), ["b g1 p1", "b p1 s1"]);
    let mut simulation = run(&slider);
    let before = simulation.state().places;
    simulation.advance(0.3).unwrap();
    let travel = simulation.state().places[2] - before[2];
    assert!(travel.x.abs() > 5.0 && travel.y.abs() < 1e-6, "{travel}");

    let opened = [("b2", "Free the right end")];
    assert_eq!(choosing(&four_bar(), &opened).network.nodes.len(), 5);
    let closed = choosing(&four_bar(), &[opened[0], ("p2", "It is one pin with p₃")]);
    assert!(is_same(&closed, &recognize(&four_bar().sketch())));
    run(&closed);
}

#[test]
fn a_pin_marked_on_a_bar_parts_it_and_deleting_the_pin_mends_it() {
    let (sketch, at) = (four_bar().sketch(), Point::new(390.0, 205.0));
    let mark = tap(Kind::Pivot, at);
    assert_eq!(corrected(&sketch, &[mark]).network.elements.len(), 4);
    let delete = Edit::Delete { part: Place { kind: Kind::Pivot, at } };
    assert!(is_same(&corrected(&sketch, &[mark, delete]), &recognize(&sketch)));
}

#[test]
fn circuit_elements_are_changed_flipped_and_bridged() {
    let whole = recognize(&rectifier().sketch());
    let changed =
        choosing(&rectifier(), &[("d1", "Flip it: pointing up"), ("r1", "Switch"), ("s1", "It is drawn closed")]);
    assert_eq!(nodes(&whole, "d1")[1], nodes(&whole, "v1")[1]);
    assert_eq!(nodes(&changed, "d1")[0], nodes(&changed, "v1")[1]);
    assert!(changed.network.elements.iter().any(|element| element.id == "s1" && element.closed));
    assert_eq!(choosing(&rectifier(), &[("r1", "Plain wire")]).network.nodes.len(), 2);
}

#[test]
fn a_direction_that_nobody_gave_is_asked_for() {
    let diode = ("r1", "Diode");
    let asked = choosing(&rectifier(), &[diode]);
    assert_eq!(problem_codes(&asked), ["direction"]);
    for label in ["pointing left", "pointing right"] {
        let offers = offers(&asked, &Target::Part { part: "d1".into() });
        let (index, offer) = offers.iter().enumerate().find(|(_, offer)| offer.label.ends_with(label)).unwrap();
        assert!(index == 0 || offer.likely);
        let answered = choosing(&rectifier(), &[diode, ("d1", &offer.label)]);
        let [anode, cathode] = answered.symbol("d1").unwrap().axis.unwrap();
        assert_eq!((anode.x < cathode.x, problem_codes(&answered)), (label == "pointing right", Vec::new()));
    }
}

#[test]
fn a_ground_marked_on_a_bare_page_is_of_the_domain_that_offered_it() {
    let (sketch, from) = (Hand::default().line(&[(100.0, 100.0), (300.0, 160.0)]).sketch(), Point::new(100.0, 100.0));
    let offers = offers(&Diagram { domain: Domain::Linkage, ..Diagram::default() }, &Target::Ink { from, to: None });
    let pin = offers.iter().find(|offer| offer.label == "Fixed pin").unwrap().edit;
    assert_eq!(netlist(&corrected(&sketch, &[pin, tap(Kind::Bar, (200.0, 130.0))])), ["b g1 p1"]);
}

#[test]
fn wires_are_cut_joined_crossed_and_grounded() {
    let (sketch, whole) = (rectifier().sketch(), recognize(&rectifier().sketch()));
    let at = Point::new(540.0, 150.0);
    let offered = |diagram: &Diagram| offers(diagram, &Target::Ink { from: at, to: None }).remove(0);
    let cut = offered(&whole).edit;
    let open = corrected(&sketch, &[cut]);
    assert_eq!(open.network.nodes.len(), 4);
    assert_eq!(offered(&open).label, "Join the wires here");
    assert!(is_same(&corrected(&sketch, &[cut, offered(&open).edit]), &whole));

    // The capacitor's stem leaves the bottom wire, which still runs through.
    let parted = corrected(&sketch, &[Edit::Part { at: Point::new(430.0, 420.0), domain: None }]);
    assert_eq!((parted.network.nodes.len(), &nodes(&parted, "d1")[1]), (4, &nodes(&parted, "v1")[1]));

    let grounded = corrected(&sketch, &[tap(Kind::Ground, (290.0, 445.0))]);
    assert_eq!(nodes(&grounded, "v1")[1], "n0");
    assert!(is_same(&whole, &grounded));
}

#[test]
fn marked_parts_replace_a_reading_in_another_domain() {
    // Read as a circuit, the spring is a resistor. Unless a correction says otherwise, it is read as an oscillator.
    let sketch = oscillator().sketch();
    let as_circuit = Options { domain: Some(Domain::Circuit), ..Options::default() };
    let spring = place(&recognize(&sketch), "k1");
    let resistor = Place { kind: Kind::Resistor, ..spring };
    let mark = Edit::Mark {
        kind: Kind::Resistor,
        from: spring.at - Vec2::new(60.0, 0.0),
        to: Some(spring.at + Vec2::new(60.0, 0.0)),
        domain: None,
    };
    let source = Edit::Mark {
        kind: Kind::VoltageSource,
        from: (440.0, 260.0).into(),
        to: Some((440.0, 330.0).into()),
        domain: None,
    };
    let edits = vec![mark, source, Edit::Change { part: resistor, kind: Kind::Inductor }];
    let expected = RECOGNIZER.recognize(&sketch, &Options { edits: edits.clone(), ..as_circuit }).unwrap();
    assert!(expected.network.elements.iter().any(|element| element.kind == Kind::Inductor));
    let diagrams = RECOGNIZER.find_diagrams(&sketch, &Options { edits, ..Options::default() }).unwrap();
    assert_eq!(diagrams.iter().map(|diagram| diagram.domain).collect::<Vec<_>>(), [Domain::Circuit]);
    assert!(is_same(&expected, &diagrams[0]));
}

#[test]
fn a_corrected_circuit_stays_a_circuit_when_a_stroke_touches_it() {
    let circuit = || {
        Hand::default()
            .element(Kind::Resistor, (150.0, 150.0), (480.0, 150.0))
            .element(Kind::Capacitor, (150.0, 330.0), (480.0, 330.0))
            .line(&[(150.0, 150.0), (150.0, 330.0)])
            .line(&[(480.0, 150.0), (480.0, 330.0)])
    };
    let edits = vec![chosen(&recognize(&circuit().sketch()), "r1", "Inductor")];
    // The strokes turn the capacitor into a dashpot, and then add what looks like a wall.
    let touched = || circuit().line(&[(290.0, 300.0), (360.0, 300.0)]).line(&[(290.0, 360.0), (360.0, 360.0)]);
    for hand in [touched(), touched().wall((150.0, 100.0), (150.0, 380.0))] {
        let diagram = corrected(&hand.sketch(), &edits);
        assert_eq!(diagram.domain, Domain::Circuit);
        assert!(diagram.symbol("l1").is_some(), "{:?}", diagram.network);
    }
}

#[test]
fn a_correction_does_not_affect_the_domain_of_another_drawing() {
    let sketch = oscillator().and(rectifier().moved(Affine::translate((620.0, 0.0)))).sketch();
    let edits = vec![chosen(&recognize(&oscillator().sketch()), "k1", "Damper")];
    let diagrams = RECOGNIZER.find_diagrams(&sketch, &Options { edits, ..Options::default() }).unwrap();
    let get_diagram = |domain| diagrams.iter().find(|diagram| diagram.domain == domain).unwrap();
    assert_eq!(netlist(get_diagram(Domain::Vibration)), ["c g m1", "c g m1"]);
    assert_eq!(get_diagram(Domain::Circuit).network.elements.len(), 4);
}

#[test]
fn deleting_a_misread_part_does_not_hold_its_domain() {
    let sketch = oscillator().sketch();
    let part = Place { kind: Kind::Resistor, ..place(&recognize(&sketch), "k1") };
    assert_eq!(netlist(&corrected(&sketch, &[Edit::Delete { part }])), OSCILLATOR);
}

#[test]
fn a_marked_part_with_a_free_end_is_a_problem() {
    let drag = |kind, from: (f64, f64), to: (f64, f64), domain| Edit::Mark {
        kind,
        from: from.into(),
        to: Some(to.into()),
        domain,
    };
    for (hand, edit, expected) in [
        (oscillator(), drag(Kind::Spring, (510.0, 290.0), (720.0, 290.0), None), "free-end"),
        (oscillator(), drag(Kind::Ground, (900.0, 200.0), (900.0, 400.0), Some(Domain::Vibration)), "unattached"),
        (four_bar(), drag(Kind::Bar, (520.0, 170.0), (800.0, 100.0), None), "free-end"),
        (four_bar(), drag(Kind::Ground, (900.0, 380.0), (900.0, 420.0), Some(Domain::Linkage)), "unattached"),
        (rectifier(), drag(Kind::Resistor, (670.0, 150.0), (780.0, 150.0), None), "floating-node"),
        (rectifier(), drag(Kind::Ground, (1000.0, 600.0), (1000.0, 640.0), Some(Domain::Circuit)), "unattached"),
    ] {
        let diagram = corrected(&hand.sketch(), &[edit]);
        assert_eq!(problem_codes(&diagram), [expected], "{edit:?}");
        if expected == "free-end" {
            let confirmation = chosen(&diagram, &diagram.problems[0].parts[0], "Yes, that end is free");
            assert_eq!(corrected(&hand.sketch(), &[edit, confirmation]).problems, []);
        }
    }
    // Marking what the end is attached to resolves it too.
    let spring = drag(Kind::Spring, (510.0, 290.0), (720.0, 290.0), None);
    let mass = drag(Kind::Mass, (720.0, 230.0), (840.0, 350.0), None);
    assert_eq!(corrected(&oscillator().sketch(), &[spring, mass]).problems, []);
}

#[test]
fn a_doubt_is_settled_by_the_first_offer() {
    // Both of its leads stop well short.
    let gapped = Hand::default().wall((150.0, 180.0), (150.0, 400.0)).spring((195.0, 290.0), (375.0, 290.0));
    let gapped = gapped.block((420.0, 220.0), (550.0, 360.0));
    assert_eq!(problem_codes(&recognize(&gapped.sketch())), ["doubtful"]);
    let settled = choosing(&gapped, &[("k1", "Yes, a spring")]);
    assert_eq!((netlist(&settled), settled.problems), (vec!["k g m1".into()], Vec::new()));
}

#[test]
fn edits_that_make_no_sense_are_refused_or_passed_over() {
    let sketch = oscillator().sketch();
    let refusal =
        |edits: Vec<Edit>| RECOGNIZER.recognize(&sketch, &Options { edits, ..Options::default() }).unwrap_err();
    assert_eq!(refusal(vec![Edit::Part { at: Point::new(f64::NAN, 0.0), domain: None }]).code(), "invalid-argument");
    assert_eq!(refusal(vec![Edit::Part { at: Point::ORIGIN, domain: None }; MAX_EDITS + 1]).code(), "too-large");
    let spring = place(&recognize(&sketch), "k1");
    let astray = [
        Edit::Delete { part: Place { at: Point::new(700.0, 700.0), ..spring } },
        Edit::Delete { part: Place { kind: Kind::Mass, ..spring } },
        Edit::Change { part: spring, kind: Kind::Diode },
    ];
    assert_eq!(netlist(&corrected(&sketch, &astray)), OSCILLATOR);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(8), ..Default::default() })]

    /// Whatever is chosen, wherever, the network is well formed, and runs unless it says why not.
    #[test]
    fn any_choices_leave_a_sound_diagram(
        drawing in 0..3usize,
        choices in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..4u8), 8),
    ) {
        let hand = [two_masses, four_bar, rectifier][drawing]();
        let ink: Vec<Point> = hand.strokes.concat();
        let (mut edits, mut diagram) = (Vec::new(), recognize(&hand.sketch()));
        for (spot, choice, how) in choices {
            let target = match how {
                0 => Target::Ink { from: *spot.get(&ink), to: None },
                1 => Target::Ink { from: *spot.get(&ink), to: Some(*choice.get(&ink)) },
                _ if diagram.symbols.is_empty() => break,
                _ => Target::Part { part: spot.get(&diagram.symbols).id.clone() },
            };
            edits.push(choice.get(&offers(&diagram, &target)).edit);
            diagram = corrected(&hand.sketch(), &edits);
            prop_assert!(!problem_codes(&diagram).contains(&"malformed"), "{:?} {edits:?}", diagram.problems);
            let points = diagram.symbols.iter().flat_map(|it| it.outline.iter().chain(it.leads.iter().flatten()));
            prop_assert!(points.copied().all(Point::is_finite), "{edits:?}");
            if drawing < 2 && diagram.problems.iter().all(|problem| !problem.blocking) {
                prop_assert!(StrokeMotion::new(&diagram, &hand.strokes).is_ok(), "{edits:?}");
            }
        }
    }
}
