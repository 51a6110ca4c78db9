use std::f64::consts::{SQRT_2, TAU};

use kurbo::{Point, Rect};
use proptest::prelude::*;

use super::arrows::{find_force_arrows, is_motion_arrow};
use super::attach::attach;
use super::matching::{Pairing, chances};
use super::spelling::Lattice;
use super::strip::{ALPHABET, folded};
use super::written::Omission;
use super::*;
use crate::figure::Part;
use crate::geometry::corners;
use crate::{Element, Kind, Network};

/// A part 60 long, lying level around a point.
fn part(kind: Kind, x: f64, y: f64) -> Symbol {
    let outline = corners(Rect::from_center_size((x, y), (60.0, if kind == Kind::Mass { 60.0 } else { 20.0 })));
    let axis = (kind != Kind::Mass).then(|| [Point::new(x - 30.0, y), Point::new(x + 30.0, y)]);
    Symbol { axis, ..Symbol::new("", kind, outline.into()) }
}

fn unsure(spellings: &[(&str, f64)], x: f64, y: f64) -> Line {
    let spelling = |&(text, chance): &(&str, f64)| Spelling { text: text.chars().map(folded).collect(), chance };
    let bounds = Rect::from_center_size((x, y), (40.0, 20.0));
    Line { bounds, spellings: spellings.iter().map(spelling).collect(), height: 20.0 }
}

fn line(text: &str, x: f64, y: f64) -> Line {
    unsure(&[(text, 1.0)], x, y)
}

fn read(lines: &[Line], symbols: &[Symbol]) -> Vec<Written> {
    attach(lines, &symbols.iter().collect::<Vec<_>>())
}

fn beside(kind: Kind, spellings: &[(&str, f64)]) -> Written {
    read(&[unsure(spellings, 0.0, -28.0)], &[part(kind, 0.0, 0.0)]).remove(0)
}

fn values(lines: &[Line], symbols: &[Symbol]) -> Vec<Option<f64>> {
    read(lines, symbols).iter().map(|written| written.value).collect()
}

fn suggestion(written: &Written) -> Option<f64> {
    assert_eq!(written.value, None);
    written.labels.iter().find_map(|label| label.suggestion)
}

#[test]
fn a_unit_settles_only_a_doubtful_symbol_that_it_is_nearest_to() {
    let battery = |score| Symbol { score, alternatives: vec![Kind::Resistor], ..part(Kind::VoltageSource, 0.0, 0.0) };
    let neighbour = part(Kind::Resistor, 0.0, -70.0);
    let kind = |score, text, y| kinds::by_unit(&battery(score), &[line(text, 0.0, y)], &[&battery(score), &neighbour]);
    assert_eq!(kind(0.6, "20Ω", -28.0), Some(Kind::Resistor));
    let unmoved = [kind(0.6, "20V", -28.0), kind(0.6, "20", -28.0), kind(0.99, "20Ω", -28.0), kind(0.6, "20Ω", -42.0)];
    assert_eq!(unmoved, [None; 4]);
}

#[test]
fn typed_values_take_prefixes_units_and_either_decimal_sign() {
    let cases = [
        ("4k7", "Ω", 4700.0),
        (" 2,2 k\u{2126} ", "Ω", 2200.0),
        ("1Meg", "Ω", 1e6),
        ("5 mohm", "Ω", 5e-3),
        ("4R7", "Ω", 4.7),
        ("10\u{b5}F", "F", 1e-5),
        ("100n", "F", 1e-7),
        ("−3V3", "V", -3.3),
        ("500 g", "kg", 0.5),
        ("2 kN/m", "N/m", 2000.0),
        ("4 N/mm", "N/m", 4000.0),
        ("2×10^3", "N/m", 2000.0),
        ("1.5·10^-3", "N", 1.5e-3),
        ("3 N·s/m", "N·s/m", 3.0),
        ("2m", "m", 2.0),
        ("25 cm", "m", 0.25),
        ("40mm", "m", 0.04),
        ("4e3", "N", 4000.0),
        (".5", "N", 0.5),
        ("0,125", "N", 0.125),
        ("1 000", "N", 1000.0),
        ("-30°", "°", -30.0),
    ];
    for (text, unit, value) in cases {
        assert_eq!(parse_value(text, unit).ok(), Some(value), "{text}");
    }
    for text in ["", "k", "5 V", "1.2.3", "1e999", "NaN", "2 3 kg", "1e99999999999"] {
        assert!(parse_value(text, "Ω").is_err(), "{text}");
    }
    assert!(parse_value("1,500", "N").unwrap_err().to_string().contains("Write 1500 or 1.5,"));
}

#[test]
fn a_label_is_read_in_the_unit_of_its_part() {
    let cases = [
        (Kind::Resistor, "33R", Some(33.0)),
        (Kind::Resistor, "1KΩ", Some(1000.0)),
        (Kind::Resistor, "82", Some(82.0)),
        (Kind::Resistor, "lOk", Some(1e4)),
        (Kind::Resistor, "R_1 = 5Ω", Some(5.0)),
        (Kind::Resistor, "12V", None),
        (Kind::Resistor, "R2", None),
        (Kind::VoltageSource, "15 V.", Some(15.0)),
        (Kind::VoltageSource, "2V_x", None),
        (Kind::CurrentSource, "4MA", Some(0.004)),
        (Kind::Capacitor, "4,7μF", Some(4.7e-6)),
        (Kind::Spring, "k = 200", Some(200.0)),
        (Kind::Spring, "2k", None),
        (Kind::Spring, "k_1+k_2", None),
        (Kind::Damper, "25 kg/s", Some(25.0)),
        (Kind::Mass, "2", None),
        (Kind::Mass, "2m", None),
        (Kind::Bar, "3", None),
        (Kind::Bar, "30 cm", Some(0.3)),
    ];
    for (kind, text, value) in cases {
        assert_eq!(beside(kind, &[(text, 1.0)]).value, value, "{text} beside a {kind:?}");
    }
    // The likelier spelling is a rounded V, or makes no sense for a source.
    for other in ["9u", "9y"] {
        assert_eq!(beside(Kind::VoltageSource, &[("9V", 0.45), (other, 0.55)]).value, Some(9.0));
    }
}

#[test]
fn a_doubtful_value_is_only_suggested() {
    assert_eq!(suggestion(&beside(Kind::Resistor, &[("4kΩ", 0.7), ("9kΩ", 0.3)])), Some(4000.0));
    assert_eq!(suggestion(&beside(Kind::Resistor, &[("1,500Ω", 1.0)])), Some(1500.0));
    assert_eq!(suggestion(&beside(Kind::Capacitor, &[("100", 1.0)])), Some(100.0));
    // Beside a truss's joint it is a load.
    assert_eq!(suggestion(&beside(Kind::Pivot, &[("100", 1.0)])), None);
    let between = read(&[line("5Ω", 0.0, 0.0)], &[30.0, -30.0].map(|y| part(Kind::Resistor, 0.0, y)));
    assert!(between.iter().all(|written| suggestion(written) == Some(5.0)));
}

#[test]
fn a_label_goes_to_the_part_that_has_no_other() {
    let springs = [0.0, 60.0].map(|y| part(Kind::Spring, 0.0, y));
    let lines = [line("20 N/m", 0.0, -30.0), line("30 N/m", 0.0, 27.0)];
    assert_eq!(values(&lines, &springs), [Some(20.0), Some(30.0)]);
    assert_eq!(values(&[line("20 N/m", 0.0, 400.0)], &springs), [None, None]);
}

#[test]
fn a_definition_reaches_every_part_of_its_name() {
    let springs = [0.0, 200.0, 400.0, 600.0].map(|x| part(Kind::Spring, x, 0.0));
    let mut lines =
        vec![line("k", 0.0, -28.0), line("K", 200.0, -28.0), line("2k", 400.0, -28.0), line("k_2", 600.0, -28.0)];
    lines.push(line("k = 50 N/m", 300.0, 500.0));
    assert_eq!(values(&lines, &springs), [Some(50.0), Some(50.0), Some(100.0), None]);
    lines.push(line("k = 80 N/m", 300.0, 540.0));
    assert_eq!(values(&lines, &springs), [None; 4]);
}

#[test]
fn a_definition_is_only_as_sure_as_the_names_that_lead_to_it() {
    let (mass, spring) = ([part(Kind::Mass, 0.0, 0.0)], [part(Kind::Spring, 0.0, 0.0)]);
    let defined = |name: &[(&str, f64)], definition, part: &[Symbol]| {
        read(&[unsure(name, 0.0, -20.0), line(definition, 0.0, 500.0)], part).remove(0)
    };
    assert_eq!(defined(&[("M", 0.6), ("m", 0.4)], "m = 2 kg", &mass).value, Some(2.0));
    assert_eq!(defined(&[("M", 1.0)], "m = 2 kg", &mass).value, None);
    assert_eq!(defined(&[("k/2", 1.0)], "k = 50", &spring).value, Some(25.0));
    assert_eq!(suggestion(&defined(&[("k_1", 0.72), ("k_2", 0.28)], "k_1 = 50", &spring)), Some(50.0));
}

#[test]
fn a_length_that_stands_off_from_a_bar_may_be_a_dimension() {
    let written = read(&[line("4 m", 0.0, -55.0)], &[part(Kind::Bar, 0.0, 0.0)]).remove(0);
    assert_eq!(suggestion(&written), Some(4.0));
}

#[test]
fn the_only_mass_needs_no_name_to_take_a_definition() {
    let (masses, lines) = ([0.0, 200.0].map(|x| part(Kind::Mass, x, 0.0)), [line("m = 2 kg", 0.0, 500.0)]);
    assert_eq!(values(&lines, &masses[..1]), [Some(2.0)]);
    assert!(read(&lines, &masses).iter().all(|written| suggestion(written) == Some(2.0)));
}

#[test]
fn a_name_a_value_and_a_frequency_may_stand_on_separate_lines() {
    let lines = [line("V_s", 0.0, 28.0), line("10 V", 0.0, -28.0), line("50 Hz", 0.0, -52.0)];
    let written = read(&lines, &[part(Kind::AcSource, 0.0, 0.0)]).remove(0);
    assert_eq!((written.name.as_deref(), written.value, written.frequency), (Some("Vs"), Some(10.0), Some(50.0)));
    let force = beside(Kind::Force, &[("F(t)=5sin(3t)", 1.0)]);
    assert_eq!((force.name.as_deref(), force.value), (Some("F(t)"), Some(5.0)));
    assert_eq!(force.frequency, Some(3.0 / TAU));
}

#[test]
fn a_row_is_cut_between_its_statements_and_never_inside_a_number() {
    let pieces = |text: &str| {
        let mut letters: Vec<char> = text.chars().map(folded).collect();
        clauses::breaks(&letters).into_iter().for_each(|index| letters[index] = '|');
        letters.into_iter().collect::<String>()
    };
    assert_eq!(pieces("m = 2 kg, k = 200"), "m = 2 kg,|k = 200");
    assert_eq!(pieces("100 Ω 2 W"), "100 Ω|2 w");
    assert_eq!(pieces("R1 10k"), "R1|10k");
    assert_eq!(pieces("2 kN/m 30 N/m"), "2 kN/m|30 N/m");
    assert_eq!(pieces("9kΩ I_2"), "9kΩ|I_2");
    for whole in [
        "5 m F",
        "2 k_1",
        "3 k N/m",
        "2,2 kΩ",
        "1 000 N",
        "R 1 = 5",
        "k = 2 00",
        "10 sin 5t",
        "4k 7",
        "1 1/2 kg",
        "5 sin(2π 60t + 30°)",
        "10∠ -30°",
    ] {
        assert_eq!(pieces(whole), whole);
    }
}

#[test]
fn an_arrow_labelled_as_a_motion_is_no_force() {
    let arrow = Part::new(Symbol { score: 0.8, ..part(Kind::Force, 0.0, 0.0) }, Role::Element(Vec::new()));
    assert!(is_motion_arrow(&arrow, &[line("x(t)", 55.0, 0.0)]));
    assert!(!is_motion_arrow(&arrow, &[line("x(t)", 55.0, 0.0), line("F", 0.0, -30.0)]));
    assert!(!is_motion_arrow(&arrow, &[line("x(t)", 200.0, 0.0)]));
}

#[track_caller]
fn assert_close(actual: Option<f64>, expected: Option<f64>, context: &str) {
    let is_close = actual.zip(expected).map_or(actual == expected, |(a, b)| (a - b).abs() <= 1e-6 * b.abs());
    assert!(is_close, "{context}: expected {expected:?}, got {actual:?}");
}

/// The conversion factors are those of NIST SP 811, appendix B.
#[test]
fn labels_and_fields_parse_the_same_values() {
    let cases = [
        (Kind::CurrentSource, "4MA", 0.004),
        (Kind::Inductor, "10MH", 0.01),
        (Kind::Resistor, "1MΩ", 1e6),
        (Kind::Resistor, "1.000.000Ω", 1e6),
        (Kind::Resistor, "1,200.5Ω", 1200.5),
        (Kind::Resistor, "0.125Ω", 0.125),
        (Kind::Capacitor, "1/4 F", 0.25),
        (Kind::Mass, "1/2 kg", 0.5),
        (Kind::Mass, "2 slugs", 2.0 * 14.593_90),
        (Kind::Mass, "3 lbm", 3.0 * 0.453_592_4),
        (Kind::Spring, "50 lb/ft", 50.0 * 14.593_90),
        (Kind::Spring, "2 lbf/in", 2.0 * 175.126_8),
        (Kind::Spring, "3 kgf/cm", 3.0 * 980.665),
        (Kind::Spring, "2×10^3 Nm^-1", 2000.0),
        (Kind::Damper, "2 lb·s/in", 2.0 * 175.126_8),
        (Kind::Damper, "4 kN-s/m", 4000.0),
        (Kind::Force, "2 kip", 2.0 * 4_448.222),
        (Kind::Force, "5 kgf", 5.0 * 9.806_65),
        (Kind::AcSource, "120 Vac", 120.0 * SQRT_2),
        (Kind::AcSource, "230 V~", 230.0 * SQRT_2),
        (Kind::AcSource, "12 V_rms", 12.0 * SQRT_2),
        (Kind::AcSource, "110√2 V", 110.0 * SQRT_2),
        (Kind::AcSource, "10 Vpp", 5.0),
    ];
    for (kind, text, expected) in cases {
        let written = beside(kind, &[(text, 1.0)]);
        assert_close(written.value, Some(expected), text);
        assert_close(parse_value(text, written.labels[0].unit.as_ref().unwrap()).ok(), Some(expected), text);
    }
    assert_close(beside(Kind::AcSource, &[("~230V", 1.0)]).value, Some(230.0 * SQRT_2), "~230V");
    assert_close(beside(Kind::Mass, &[("W = 20 N", 1.0)]).value, Some(20.0 / 9.806_65), "W = 20 N");
}

#[test]
fn fields_accept_typographic_forms_and_reject_ambiguous_ones() {
    let cases = [
        ("2×10³", "N/m", Some(2000.0)),
        ("5·10⁻³", "kg", Some(0.005)),
        ("10^3", "N", Some(1000.0)),
        ("1 1/2", "kg", Some(1.5)),
        ("-1½", "N", Some(-1.5)),
        ("¼ F", "F", Some(0.25)),
        ("120π", "rad/s", Some(60.0 * TAU)),
        ("2pi", "rad/s", Some(TAU)),
        ("60 rpm", "rad/s", Some(TAU)),
        ("-π/2", "°", Some(-90.0)),
        ("500 N", "kN", Some(0.5)),
        ("3", "kN", Some(3.0)),
        ("1.592", "Hz", Some(1.592)),
        ("1.500e3", "N", Some(1500.0)),
        ("2m", "kg", None),
        ("2k", "kN", None),
        ("5 min", "m", None),
        ("1/0", "kg", None),
        ("10.000", "N/m", None),
        ("1.23.456", "N", None),
    ];
    for (text, unit, expected) in cases {
        assert_close(parse_value(text, unit).ok(), expected, text);
    }
}

#[test]
fn ambiguous_separators_and_mixed_numbers_are_only_suggested() {
    for (text, expected) in [("10.000Ω", 1e4), ("4.700Ω", 4700.0), ("1.414Ω", 1.414), ("1 1/2Ω", 1.5)] {
        assert_eq!(suggestion(&beside(Kind::Resistor, &[(text, 1.0)])), Some(expected), "{text}");
    }
    assert!(suggestion(&beside(Kind::VoltageSource, &[("120 Vac", 1.0)])).is_some());
    assert_eq!(beside(Kind::Capacitor, &[("114F", 0.7), ("1/4F", 0.3)]).value, None);
}

#[test]
fn waveforms_keep_amplitude_frequency_and_phase() {
    let cases = [
        (Kind::Force, "10 cos(3t)", Some(10.0), Some(3.0 / TAU), 90.0),
        (Kind::Force, "2 sin 5t kN", Some(2000.0), Some(5.0 / TAU), 0.0),
        (Kind::Force, "F = 10 sin(ωt)", Some(10.0), None, 0.0),
        (Kind::Force, "F(t) = F_0 cos ωt", None, None, 90.0),
        (Kind::Force, "F = sin(πt/2)", Some(1.0), Some(0.25), 0.0),
        (Kind::Force, "4 cos(2t - π/2)", Some(4.0), Some(2.0 / TAU), 0.0),
        (Kind::AcSource, "5 sin(120πt)", Some(5.0), Some(60.0), 0.0),
        (Kind::AcSource, "5 sin(2π·50t + 30°) V", Some(5.0), Some(50.0), 30.0),
        (Kind::AcSource, "8 cos(2π(60)t + 120°) mV", Some(0.008), Some(60.0), -150.0),
        (Kind::AcSource, "V_m sin(2πft)", None, None, 0.0),
        (Kind::AcSource, "5 sin(100nt - n/4)", Some(5.0), Some(50.0), -45.0),
        (Kind::AcSource, "10∠90°", Some(10.0), None, 90.0),
        (Kind::AcSource, "10V∠-45°", Some(10.0), None, -45.0),
        (Kind::AcSource, "120∠0° Vrms", Some(120.0 * SQRT_2), None, 0.0),
    ];
    for (kind, text, amplitude, frequency, phase) in cases {
        let written = beside(kind, &[(text, 1.0)]);
        assert_close(written.value, amplitude, text);
        assert_close(written.frequency, frequency, text);
        assert_eq!((written.phase, written.omissions), (Some(phase), Vec::new()), "{text}");
    }
    assert_eq!(beside(Kind::Force, &[("10 N", 1.0)]).phase, None);
}

#[test]
fn doubtful_frequencies_and_phases_are_reported() {
    let written = beside(Kind::Force, &[("10cos(3t)", 0.6), ("10cos(8t)", 0.4)]);
    assert_eq!((written.value, written.frequency, written.phase), (Some(10.0), None, Some(90.0)));
    assert_eq!(written.omissions, [Omission::Frequency(Some(3.0 / TAU))]);
    let written = beside(Kind::AcSource, &[("10∠30°", 0.6), ("10∠80°", 0.4)]);
    assert_eq!((written.phase, written.omissions), (Some(0.0), vec![Omission::Phase(Some(30.0))]));
    for text in ["10sin(3t+φ)", "10sin(3t+30)"] {
        assert_eq!(beside(Kind::Force, &[(text, 1.0)]).omissions, [Omission::Phase(None)], "{text}");
    }
    assert_eq!(beside(Kind::Force, &[("10sin(3t^2)", 1.0)]).omissions, [Omission::Frequency(None)]);
    assert_eq!(beside(Kind::AcSource, &[("50Hz", 0.6), ("60Hz", 0.4)]).omissions, [Omission::Frequency(Some(50.0))]);
}

#[test]
fn a_symbolic_waveform_takes_its_amplitude_and_frequency_from_definitions() {
    let definitions = [line("F_0 = 5 N", 0.0, 500.0), line("ω = 3", 0.0, 540.0), line("ω_n = 10", 0.0, 580.0)];
    let read_force =
        |text| read(&[&definitions[..], &[line(text, 0.0, -28.0)]].concat(), &[part(Kind::Force, 0.0, 0.0)]).remove(0);
    let written = read_force("F_0 cos ωt");
    assert_eq!((written.value, written.frequency, written.phase), (Some(5.0), Some(3.0 / TAU), Some(90.0)));
    assert_eq!(read_force("10 N").frequency, None);
    assert_eq!(read_force("F_0 cos 2ωt").frequency, None);
    assert_eq!(read_force("f = 10").frequency, None);
}

#[test]
fn an_unparsed_label_is_reported_by_its_text() {
    let list_messages = |written: Written| {
        let mut diagram = crate::Diagram::default();
        written.enter("p1", &mut diagram);
        assert!(diagram.problems.iter().all(|problem| problem.code == "doubtful-value" && !problem.blocking));
        diagram.problems.into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    for (kind, text) in [(Kind::Inductor, "j10 Ω"), (Kind::Spring, "50 dyn/cm"), (Kind::CurrentSource, "2 sin(3t) A")]
    {
        let messages = list_messages(beside(kind, &[(text, 1.0)]));
        assert!(messages.len() == 1 && messages[0].contains(text), "{text}: {messages:?}");
    }
    let lines = [line("k", 0.0, -28.0), line("k = 50 dyn/cm", 0.0, 500.0)];
    assert_eq!(list_messages(read(&lines, &[part(Kind::Spring, 0.0, 0.0)]).remove(0)).len(), 1);
    for (kind, text) in [
        (Kind::Spring, "2k"),
        (Kind::Mass, "2c_1"),
        (Kind::Mass, "e = 0.1 m"),
        (Kind::Pivot, "10 kN"),
        (Kind::Bar, "30°"),
        (Kind::Mass, "note"),
    ] {
        assert_eq!(beside(kind, &[(text, 1.0)]).omissions, [], "{text}");
    }
}

#[test]
fn a_unit_of_force_or_a_waveform_makes_the_nearest_arrow_a_force() {
    let (arrows, mass) = ([0.0, 70.0].map(|y| part(Kind::Force, 70.0, y)), part(Kind::Mass, 0.0, 0.0));
    let find = |text, x, y| find_force_arrows(&arrows.each_ref(), &[&mass], &[line(text, x, y)]);
    for text in ["10 N", "2 kN", "5 lbf", "10 cos(3t)", "F_0 sin ωt", "4 sin(3t)??"] {
        assert_eq!(find(text, 80.0, -25.0), [0], "{text}");
    }
    for text in ["x(t)", "10", "2 m", "y = 2 sin(3t)", "Y sin ωt", "A sin ωt", "2 sin(3t) mm", "10 N/m"] {
        assert!(find(text, 80.0, -25.0).is_empty(), "{text}");
    }
    let lines = [line("x_2", 125.0, 0.0), line("F_2 = 20 N", 80.0, -60.0)];
    assert!(find_force_arrows(&arrows.each_ref(), &[&mass], &lines).is_empty());
    assert!(find("20 lb", 0.0, 0.0).is_empty() && find("10 N", 80.0, -300.0).is_empty());
}

#[test]
fn a_waveform_makes_a_voltage_source_alternating_unless_the_user_set_its_kind() {
    let is_alternating = |score, text| {
        let source = Symbol { score, ..part(Kind::VoltageSource, 0.0, 0.0) };
        kinds::is_labelled_as_alternating(&source, &[line(text, 0.0, -28.0)], &[&source])
    };
    assert!(is_alternating(0.99, "10 cos(4t) V") && is_alternating(0.99, "10∠0°"));
    assert!(!is_alternating(0.99, "10 V") && !is_alternating(1.0, "10 cos(4t) V"));
}

#[test]
fn a_fraction_over_a_bar_is_one_row() {
    let count_rows = |boxes: &[(f64, f64, f64, f64)]| {
        let create_component = |&(left, top, right, bottom): &(f64, f64, f64, f64)| window::Component {
            bounds: Rect::new(left, top, right, bottom),
            pixels: vec![Point::ZERO; (right - left + bottom - top) as usize],
            is_written: true,
            is_arrow: false,
        };
        rows::rows(&boxes.iter().map(create_component).collect::<Vec<_>>()).iter().map(Vec::len).collect::<Vec<_>>()
    };
    let (numerator, denominator, unit) = ((4.0, 0.0, 12.0, 20.0), (2.0, 30.0, 14.0, 50.0), (24.0, 14.0, 38.0, 36.0));
    assert_eq!(count_rows(&[numerator, (0.0, 24.0, 16.0, 26.0), denominator, unit]), [4]);
    assert_eq!(count_rows(&[numerator, denominator]), [1, 1]);
}

#[test]
fn a_slanted_stroke_between_digits_makes_a_fraction() {
    let read_mass = |text: &str, slopes: [f64; 2]| {
        let is_ink = |x: u32, y: u32| {
            let offsets =
                [10.0, 26.0].into_iter().zip(slopes).map(|(center, slope)| center - slope * (f64::from(y) - 13.0));
            offsets.map(|offset| (offset - f64::from(x)).abs()).any(|distance| distance <= 1.0)
        };
        let image = image::GrayImage::from_fn(96, strip::HEIGHT, |x, y| image::Luma([255 * u8::from(is_ink(x, y))]));
        let path: Vec<_> = (1..).step_by(4).zip(text.chars()).collect();
        let mut label = line(text, 0.0, 0.0);
        label.spellings = slash::restore_slash(label.spellings, path.iter(), &image);
        values(&[label], &[part(Kind::Mass, 0.0, 0.0)])[0]
    };
    assert_eq!(read_mass("112kg", [0.0, 0.3]), Some(0.5));
    assert_eq!(read_mass("112kg", [0.0, 0.0]), Some(112.0));
    // In slanted handwriting, a 1 has the same shape.
    assert_eq!(read_mass("112kg", [0.3, 0.3]), None);
    assert_eq!(read_mass("110kg", [0.3, 0.3]), Some(110.0));
}

#[test]
fn no_two_parts_share_a_name() {
    let parts = [("k1", "k"), ("k2", "k"), ("k3", "ks"), ("k4", "k5"), ("k5", "")];
    let spring =
        |(id, name): (&str, &str)| Element { name: Some(name.into()), ..Element::new(id, Kind::Spring, Vec::new()) };
    let network = Network { nodes: Vec::new(), elements: parts.map(spring).into() };
    assert_eq!(parts.map(|part| network.name_of(part.0).to_string()), ["k1", "k2", "ks", "k4", "k5"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_formatted_value_reads_back(digits in 1..9999_u32, power in -14..9_i32) {
        let value = f64::from(digits) * 10_f64.powi(power);
        for unit in ["Ω", "F", "H", "A", "V", "Hz", "rad/s", "°", "kg", "m", "N", "kN", "N/m", "N·s/m", "W", ""] {
            let text = format_value(value, unit);
            // A field shows a prefix without its unit, except where `m` or `n` would be the unit itself.
            let without_unit = text.strip_suffix(unit).filter(|_| !["m", "N"].contains(&unit)).unwrap_or(&text);
            for text in [&text, without_unit, &value.to_string()] {
                prop_assert!((parse_value(text, unit).unwrap() / value - 1.0).abs() < 1e-12, "{text} in {unit}");
            }
        }
    }

    #[test]
    fn no_text_is_too_strange(texts in prop::collection::vec("([0-9.,=_^()/kmRΩμ∠°πω√ste +-]|sin|cos){0,10}|\\PC{0,6}", 40)) {
        for text in texts {
            prop_assert!(parse_value(&text, "Ω").ok().is_none_or(f64::is_finite));
            prop_assert!(interpretation::phrases(&text).all(|phrase| phrase.value.is_none_or(f64::is_finite)));
            prop_assert!(clauses::breaks(&text.chars().collect::<Vec<_>>()).is_sorted());
        }
    }

    /// The reference adds up every path through three steps.
    #[test]
    fn a_spelling_has_the_chance_of_all_its_paths(weights in prop::array::uniform3(prop::array::uniform3(0.2..1.0_f32))) {
        let count = 1 + ALPHABET.chars().count();
        let mut logits = vec![-99.0; 3 * count];
        // "Nothing new", 0 and 1.
        let classes = [0, 2, 3];
        (0..9).for_each(|n| logits[classes[n % 3] + n / 3 * count] = weights[n / 3][n % 3].ln());
        for Spelling { text, chance } in Lattice::new(&logits, count).spellings(0..3) {
            let paths = (0..27).map(|n| [n / 9, n / 3 % 3, n % 3]).filter(|path| {
                path.chunk_by(|a, b| a == b).map(|run| ["", "0", "1"][run[0]]).collect::<String>() == text
            });
            let of = |path: [usize; 3]| weights.iter().zip(path).map(|(it, n)| it[n] / it.iter().sum::<f32>()).product::<f32>();
            prop_assert!((f64::from(paths.map(of).sum::<f32>()) - chance).abs() < 1e-5);
        }
    }

    /// The reference lists every matching of a chain of labels and parts.
    #[test]
    fn pairings_have_their_exact_chances_on_a_chain(odds in prop::array::uniform5(0.1..500.0_f64)) {
        let pairings: Vec<_> = (0..5).map(|n| Pairing { label: n / 2, part: n.div_ceil(2), odds: odds[n] }).collect();
        let matchings = (0..32_usize).filter(|set| set & (set >> 1) == 0);
        let weight = |set: usize| (0..5).filter(|n| set >> n & 1 == 1).map(|n| odds[n]).product::<f64>();
        for (n, chance) in chances(&pairings).into_iter().enumerate() {
            let with: f64 = matchings.clone().filter(|set| set >> n & 1 == 1).map(weight).sum();
            prop_assert!((with / matchings.clone().map(weight).sum::<f64>() - chance).abs() < 1e-9);
        }
    }
}
