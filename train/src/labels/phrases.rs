//! What people write on diagrams. `_` lowers the digits or the letters after it, and `^` raises a number.
//! `[1/2]` is a fraction over a bar, and `{1/2}` a small diagonal one.

use chalkwork::text::strip::{ALPHABET, ILLEGIBLE};

use crate::clutter;
use crate::dice::{chance, one_of, weighted};

/// How common a kind of quantity is, the letters that name it, and its units.
const QUANTITIES: [(u32, (&str, &str)); 13] = [
    (30, ("R R R R r Z", "Ω Ω Ω Ω Ω Ω Ω kΩ kΩ kΩ kΩ KΩ KΩ MΩ mΩ k K k M R R R R E ohm Ohm meg")),
    (15, ("V V v E U e", "V V V V V V V V V V V. V. v v mV kV Vdc VDC VAC Vac V~ Vrms V_rms Vpp V_p Volt")),
    (7, ("I i J", "A A A mA mA mA. A. μA")),
    (10, ("C C c", "μF μF μF uF nF nF pF mF F μ n p u μf uf")),
    (7, ("L", "H H mH mH μH uH nH")),
    (3, ("f ω", "Hz Hz kHz MHz rad/s")),
    (10, ("m m M", "kg kg kg kg kg kg Kg Kg g t lb lbs lbm slug slugs")),
    (11, ("k k K", "N/m N/m N/m N/m N/m N/m kN/m kN/m kN/m N/mm N/cm MN/m Nm^-1 lb/in lb/ft lbf/in lbf/ft kgf/cm")),
    (5, ("c c b d B D", "Ns/m Ns/m N·s/m N-s/m kg/s kNs/m N.s/m Ns/m N·s/m lb·s/in lb-s/ft lbf·s/ft N·sec/m")),
    (6, ("F F F P f W", "N N N N N kN kN kN lb lbf lb_f kgf kip")),
    (1, ("J I T k P", "kg·m^2 kgm^2 N·m Nm/rad N·m/rad rpm W kW m/s m/s^2 s ms Pa psi")),
    (1, ("φ θ", "° ° ° rad")),
    (4, ("L l r a b d h", "m m cm mm in ft °")),
];
const SUBSCRIPTS: &str = "s s L in out o x a b c eq th A B T";
const EXPRESSIONS: &str = "x(t) y(t) F(t) F(t) f(t) u(t) v(t) i(t) x_#(t) f_#(t) F_#(t) V_s(t) mg x y g g θ x_# k_#+k_# \
    F_0sin(ωt) F_0cosωt Fsinωt @sin(@t) @cos(@t) @sin@t @cos(@t)V @sin(ωt) @∠@° @∠0°V j@Ω -j@Ω #k #m #c #R k/# #V_x \
    @e^-t @u(t) j@ @+j@ @-j@Ω [#/2]k [k/#] [m/2] [L/2] ω_n φ π \
    @i_# @I_x t=0 R=? I=? (a) (b) (#) #) + - +V_#- ~@V ~ 1N400# 1N4148 LED GND SW# D# Q# A B C D O P a b";

fn any(words: &'static str) -> &'static str {
    one_of(&words.split_whitespace().collect::<Vec<_>>())
}

fn digits(count: usize) -> String {
    (0..count).map(|_| fastrand::digit(10)).collect()
}

fn number() -> String {
    let first = fastrand::u32(1..10);
    let point = if chance(0.75) { '.' } else { ',' };
    match fastrand::u32(..110) {
        100..105 => generate_fraction(),
        105..108 => format!(
            "{first}{}{}{}",
            digits(fastrand::usize(..2)),
            one_of(&['.', ',', ' ']),
            any("000 000 500 700 200 250")
        ),
        0..24 => format!("{first}"),
        24..42 => format!("{first}{}", digits(1)),
        42..54 => format!("{first}{}", any("0 0 0 00 00 000")),
        54..64 => any("1 10 10 100 12 15 22 33 47 68 110 220 330 470 1000 11").into(),
        64..72 => format!("{first}{}{}", digits(1), any("0 0 5 00")),
        72..76 => format!("{first}{}", digits(fastrand::usize(2..4))),
        76..88 => format!("{first}{point}{}", digits(1)),
        88..94 => format!("0{point}{}", digits(fastrand::usize(1..4))),
        94..97 => format!("{first}{}{point}{}", digits(fastrand::usize(..2)), digits(fastrand::usize(1..3))),
        97 => format!(".{first}"),
        _ => format!(
            "{}10^{}{first}",
            any("2× 1.5× 4· 3× 5×").repeat(fastrand::usize(..2)),
            "-".repeat(fastrand::usize(..2))
        ),
    }
}

/// Writes `numerator/denominator` inline, over a bar or diagonally.
fn format_fraction(numerator: &str, denominator: &str) -> String {
    let (open, close) = weighted(&[(5, ("", "")), (4, ("[", "]")), (2, ("{", "}"))]);
    format!("{open}{numerator}/{denominator}{close}")
}

fn generate_fraction() -> String {
    let numerator = if chance(0.65) { 1 } else { fastrand::u32(1..10) };
    let denominator = if chance(0.8) { fastrand::u32(2..10) } else { one_of(&[10, 12, 16, 20, 25, 32, 50, 100]) };
    let integer = if chance(0.08) { format!("{} ", fastrand::u32(1..10)) } else { String::new() };
    integer + &format_fraction(&numerator.to_string(), &denominator.to_string())
}

fn generate_angle() -> String {
    match fastrand::u32(..20) {
        0..8 => format!("{}°", any("0 15 30 30 45 45 60 60 90 90 120 180 240")),
        8..12 => format!("{}°", fastrand::u32(..180)),
        12 => format!("{}.{}°", fastrand::u32(..90), digits(1)),
        13..17 => format_fraction(any("π π π π 2π 3π"), any("2 2 3 4 6")),
        17 => number(),
        _ => any("φ φ θ π").into(),
    }
}

/// A sinusoid or a phasor, such as `v(t) = 5 sin(120πt + 30°) V` or `10∠-90°`.
fn generate_waveform() -> String {
    let space = if chance(0.5) { " " } else { "" };
    let (names, units) =
        one_of(&[("F F(t) f(t) P", "N N kN lb"), ("v(t) V V_s v_s e(t) u", "V V V mV"), ("i(t) I", "A mA")]);
    let name = if chance(0.25) { format!("{}{space}={space}", any(names)) } else { String::new() };
    let unit = if chance(0.3) { format!("{space}{}", any(units)) } else { String::new() };
    let amplitude = match fastrand::u32(..20) {
        0..2 => any("F_0 F_0 F V_m V_0 A P").into(),
        2 => String::new(),
        3 => format!("{}√2", any("10 110 120 220 230 5")),
        _ => number(),
    };
    if chance(0.25) {
        let (inner_unit, outer_unit) = if chance(0.25) { (&*unit, "") } else { ("", &*unit) };
        return format!("{name}{amplitude}{inner_unit}∠{}{}{outer_unit}", one_of(&["", "", "-"]), generate_angle());
    }
    let rate = match fastrand::u32(..20) {
        0..4 => any("ω ω ω ω Ω w ω_0 2πf").into(),
        4..8 => format!("{}π", any("2 4 10 20 50 100 100 120 120 200 1000 2000")),
        8 => format!("{}π", number()),
        9..11 => format!("2π{}{}", one_of(&["·", "·", "×", " ", ""]), any("5 10 50 50 60 60 100 400 1000")),
        11 => one_of(&["", "π", "377", "314", "2π(60)", "2π(50)"]).into(),
        _ => number(),
    };
    let phase = if chance(0.35) { format!("{space}{}{space}{}", any("+ -"), generate_angle()) } else { String::new() };
    let (open, close) = if phase.is_empty() && chance(0.35) { (space, "") } else { ("(", ")") };
    format!("{name}{amplitude}{space}{}{open}{rate}t{phase}{close}{unit}", any("sin sin sin cos cos cos Sin Cos"))
}

fn name(letters: &'static str) -> String {
    let letter = any(letters);
    let index = weighted(&[(6, fastrand::u32(1..5)), (3, fastrand::u32(..10)), (1, fastrand::u32(10..30))]);
    match fastrand::u32(..20) {
        0..6 => letter.into(),
        6..15 => format!("{letter}_{index}"),
        15..18 => format!("{letter}{index}"),
        _ => format!("{letter}_{}", any(SUBSCRIPTS)),
    }
}

fn quantity(units: &'static str) -> String {
    match fastrand::u32(..40) {
        0..5 => number(),
        5 => format!("{}{}{}", fastrand::u32(1..10), any("k k K R M n μ u V"), digits(1)),
        6 => format!("{}{}{}", any("- +"), number(), any(units)),
        _ => format!("{}{}{}", number(), if chance(0.4) { " " } else { "" }, any(units)),
    }
}

/// A label. One in ten is nonsense, so that the reader believes its eyes before its habits.
pub fn phrase() -> String {
    let (letters, units) = weighted(&QUANTITIES);
    let equals = one_of(&["=", "=", " = ", " = ", "= ", " ="]);
    match fastrand::u32(..110) {
        100..109 => generate_waveform(),
        109 => format!("{}{}{}", quantity(units), one_of(&[", ", " ", " ", "/"]), quantity("W W V Hz Hz")),
        0..46 => quantity(units),
        46..58 => format!("{}{equals}{}", name(letters), quantity(units)),
        58..60 => format!("{} {}", name(letters), quantity(units)),
        60 => format!("{}{}{}", quantity(units), one_of(&[", ", " "]), quantity(weighted(&QUANTITIES).1)),
        61 => format!("{}{}", equals.trim_start(), quantity(units)),
        62..79 => name(letters),
        79..88 => (any(EXPRESSIONS).chars())
            .map(|letter| match letter {
                '#' => fastrand::u32(1..6).to_string(),
                '@' => number(),
                _ => letter.into(),
            })
            .collect(),
        88..90 => clutter::word().into(),
        _ => {
            let letters: Vec<char> =
                ALPHABET.chars().filter(|&letter| !" _^".contains(letter) && letter != ILLEGIBLE).collect();
            let letter = |_| Some(one_of(&letters)).map(|l| if chance(0.15) { l.to_ascii_uppercase() } else { l });
            (0..fastrand::u32(1..6)).filter_map(letter).collect()
        }
    }
}
