//! Ways of writing a character that the recorded strokes lack or seldom show.

use std::f64::consts::PI;

use kurbo::Vec2;

use crate::dice::{between, chance, jitter, noise, one_of, size};
use crate::shape::{Path, arc, at, round_corners};

/// Each point is a column and a row of a grid of ten. A comma is a sharp corner, and a bar lifts the pen.
const FORMS: [(char, &str); 72] = [
    ('0', "40 02 08 49 77 71 30 12"),
    ('0', "30 03 08 39 66 61 40"),
    ('1', "03 30,30 39"),
    ('1', "04 23 40,40 39"),
    ('1', "12 30,30 39|09 69"),
    ('1', "02 30,30 29,09 59"),
    ('1', "06 40,40 49"),
    ('1', "13 01 20 31,30 29"),
    ('1', "10 09"),
    ('2', "02 20 60 54 09,09 79"),
    ('2', "01 40 63 39 08 26 59 78"),
    ('2', "00 50 52 08 19 79"),
    ('3', "00 60,60 24,24 64 68 29 08"),
    ('3', "01 40 62 24,24 65 58 09"),
    ('4', "50 06,06 76|50 59"),
    ('4', "59 50,50 06,06 86"),
    ('4', "10 05 25 65|60 59"),
    ('4', "30 06,06 76|53 49"),
    ('4', "10 04 25 54 61,61 59"),
    ('5', "60 10,10 04,04 43 66 49 08"),
    ('5', "10 14,14 54 58 29 08|10 80"),
    ('5', "70 20 13 55 58 09"),
    ('6', "50 12 07 39 67 44 16"),
    ('6', "30 04 08 39 67 55 26 29"),
    ('7', "00 60,60 29|15 75"),
    ('7', "02 00,00 60,60 49"),
    ('7', "01 20 41 60,60 39|25 65"),
    ('8', "61 30 01 24 67 39 07 34 60"),
    ('9', "61 30 02 14 44 61,61 59"),
    ('9', "61 30 02 14 44 61,61 67 39 08"),
    ('9', "50 10 03 34 61,61 29"),
    ('9', "60 20 02 24 53 60,60 56 49 19"),
    ('k', "00 09|53 06,06 69"),
    ('k', "10 09,09 15 44 55 17,17 69"),
    ('k', "10 09|62 26 17 48 79"),
    ('K', "00 09|60 05,05 69"),
    ('R', "09 00,00 60 63 05,05 69"),
    ('R', "11 19|01 50 72 25 15 46 79"),
    ('V', "00 39,39 70"),
    ('V', "01 16 29,29 43 80"),
    ('V', "00 18 39 56 70"),
    ('μ', "10 09|10 15 35 50,50 55 75"),
    ('μ', "09 15 20,20 25 45 60,60 65 85"),
    ('μ', "09 20,20 24 45 64 70,70 75"),
    ('μ', "08 19 25 30,30 35 55 70,70 75 94"),
    ('μ', "00 09|03 15 45 50,50 54 65"),
    ('m', "02 08,08 12 42 48,48 52 82 88"),
    ('m', "08 22,22 47,47 62,62 88"),
    ('ω', "12 05 28 47 44,44 58 87 82"),
    ('θ', "30 02 07 39 67 62 30|05 65"),
    ('=', "03 83|06 86"),
    ('=', "13 72|06 96"),
    ('~', "06 23 45 67 94"),
    ('~', "05 13 33 56 76 94"),
    ('∠', "70 09,09 99"),
    ('∠', "50 09,09 99"),
    ('∠', "81 07,07 98"),
    ('π', "01 91|31 29|61 69"),
    ('π', "03 11 81 90|31 36 19|61 68 79 98"),
    ('π', "00 90|20 29|70 79"),
    ('π', "02 20 90|40 19|60 58 79"),
    ('π', "19 31,31 71,71 68 89|01 91"),
    ('φ', "42 13 16 47 76 73 42|50 39"),
    ('φ', "21 04 26 66 83 61 43 39"),
    ('√', "06 15,15 39,39 60"),
    ('√', "05 29,29 50"),
    ('/', "30 09"),
    ('/', "70 09"),
    ('°', "40 00 08 88 80 30"),
    ('?', "02 20 60 53 34 37|39 39"),
    (',', "30 34 09"),
    ('/', "50 09"),
];

/// One of the forms of a character, at any size, or `None` if it has none.
pub fn form(letter: char) -> Option<Vec<Path>> {
    if letter == 'Ω' {
        return Some(omega());
    }
    let forms: Vec<&str> = FORMS.iter().filter(|form| form.0 == letter).map(|form| form.1).collect();
    let form = fastrand::choice(forms)?;
    // A place on the grid moves as one, so that strokes that meet there still do.
    let shifts: Vec<Vec2> = (0..100).map(|_| jitter(0.38)).collect();
    let point = |code: u8| at((code / 10).into(), (code % 10).into()) + shifts[usize::from(code)];
    let curve = |piece: &str| {
        round_corners(&piece.split(' ').filter_map(|code| code.parse().ok()).map(point).collect::<Path>(), 0.25)
    };
    Some(form.split('|').map(|stroke| stroke.split(',').flat_map(curve).collect()).collect())
}

/// A horseshoe, an arch, a tent or a loop, on feet of any length.
pub fn omega() -> Vec<Path> {
    let (radius, lean) = (size(0.2, 0.55), noise(0.13) + 0.05);
    let neck = radius * between(0.15, 1.1);
    let mut body = match fastrand::u32(..10) {
        0..5 => {
            let opening = between(0.3, 1.1);
            let ring = arc(at(0.0, -0.58), Vec2::new(radius, 0.44), PI / 2.0 + opening, 2.0 * (PI - opening));
            [vec![at(-neck, 0.0)], ring, vec![at(neck, 0.0)]].concat()
        }
        5..8 => {
            let (waist, shoulder) = (neck * between(0.6, 1.1), between(-1.0, -0.7));
            let arch =
                [(-neck, 0.0), (-waist, -0.35), (-radius, -1.0), (radius, shoulder), (waist, -0.35), (neck, 0.0)];
            round_corners(&arch.map(|(x, y)| at(x, y)), 0.25)
        }
        8 => round_corners(&[at(-radius, 0.0), at(-0.1, -1.1), at(0.1, -1.1), at(radius, 0.0)], 0.2),
        _ => round_corners(&[at(0.05, 0.0), at(-radius, -0.5), at(0.0, -1.2), at(radius, -0.6), at(0.0, 0.0)], 0.25),
    };
    body.iter_mut().for_each(|point| *point += Vec2::new(-lean * point.y, 0.0) + jitter(0.02));
    let reach = size(0.25, 0.8);
    let foot = |from: kurbo::Point, way: f64| {
        let end = from + Vec2::new(way * reach * noise(0.3).exp(), noise(0.08));
        let curl = chance(0.2).then(|| end + Vec2::new(way * between(-0.03, 0.12), -between(0.1, 0.3)));
        [end].into_iter().chain(curl).collect::<Path>()
    };
    let (mut left, right) = (foot(body[0], -1.0), foot(body[body.len() - 1], 1.0));
    left.reverse();
    if chance(0.05) {
        let drop = Vec2::new(0.0, between(0.0, 0.2));
        return vec![body, vec![left[left.len() - 1] + drop, right[0] + drop]];
    }
    vec![round_corners(&[left, body, right].concat(), one_of(&[0.02, 0.1, 0.25, 0.25]))]
}
