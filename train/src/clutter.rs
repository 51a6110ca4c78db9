//! Everything on a page that is not a part: notes, equations, plots, doodles.

use std::f64::consts::TAU;

use chalkwork::detect::Class;
use image::GrayImage;
use kurbo::{Point, Rect, Size, Vec2};

use crate::arrow::ArrowStyle;
use crate::dice::{Wave, between, chance, jitter, noise, one_of, pick, sign, size, weighted};
use crate::scene::{Caption, Mark, Scene};
use crate::shape::{Axis, Path, arc, at, brace_path, circle, corners, round_corners, rounded, zigzag};

const WORDS: &str = "mass spring damper friction frictionless fixed floor massless pivot base system model smooth rough wall input output example solve where \
    minimum motion rigid static road wheel motor machine sum frequency Newton Figure Find Free Part Note Matrix \
    column when summary WAVE MODE SUM (a) (b) 1. 2) 3.14 Ex. μ=0 θ 30 45 0 A B O";
/// Words that start as a force's label does.
const NOT_FORCES: [&str; 6] = ["friction", "fixed", "frame", "free end", "Floor", "Pivot"];
const TERMS: &str =
    "mx' cx' kx m_1x'_1 k_2x_2 ω_n 2ω sin(ωt) cos(θ) 0 1 2 12 x(0) A B_1 v_0 (x-y) k/m mg e_t L 3y M W E T_2";

const GIVEN_VALUES: [&str; 12] = [
    "m = 2 kg",
    "m_1=5kg",
    "M = 10 kg",
    "k = 100 N/m",
    "k_2=300N/m",
    "c = 4 Ns/m",
    "b=0.5",
    "L = 1.2 m",
    "x(0)=0",
    "ω = 3 rad/s",
    "g=9.81 m/s^2",
    "θ = 30",
];

pub fn word() -> &'static str {
    one_of(&WORDS.split_whitespace().collect::<Vec<_>>())
}

fn equation() -> String {
    let terms: Vec<_> = TERMS.split_whitespace().collect();
    let mut text = one_of(&terms).to_string();
    for _ in 0..fastrand::u32(1..4) {
        text = format!("{text}{}{}", one_of(&["+", " + ", "-", " = ", "="]), one_of(&terms));
    }
    text
}

/// Adds `count` things in free places within `area`.
pub fn scatter(scene: &mut Scene, area: Rect, count: u32) {
    type Item = fn(&mut Scene, Rect);
    let items: [(u32, Item); 13] = [
        (10, note),
        (3, draw_text_block),
        (2, draw_fraction),
        (1, draw_ideographs),
        (1, draw_scribble),
        (5, photographed_words),
        (3, doodle),
        (2, axes),
        (2, plot),
        (2, matrix),
        (2, circled),
        (3, free_arrow),
        (2, stray_line),
    ];
    for _ in 0..count {
        let item = weighted(&items);
        let pen = (scene.pen.0 * size(0.7, 1.2), between(0.55, 1.0));
        scene.with_pen(pen, |scene| item(scene, area));
    }
    if chance(0.07) {
        draw_highlighter(scene, area);
    }
    if chance(0.06) {
        draw_overlay(scene, area);
    }
}

/// Draws a wide pale stroke under the ink, along part of the drawing.
fn draw_highlighter(scene: &mut Scene, area: Rect) {
    let visible: Path = scene.points().filter(|&point| area.contains(point)).collect();
    if visible.is_empty() {
        return;
    }
    let (center, half) =
        (one_of(&visible), Vec2::from_angle(one_of(&[0.0, 0.0, TAU / 4.0]) + noise(0.06)) * size(15.0, 80.0));
    let outline =
        Axis::new(center - half, center + half).rect(0.0, 2.0 * half.length(), -size(4.0, 11.0), size(4.0, 11.0));
    scene.marks.insert(0, Mark::Fill { contours: vec![outline], darkness: [size(0.07, 0.25); 2] });
}

/// Draws a lasso, concentric rings or a check mark under the ink, in a paler pen, wherever it falls.
fn draw_overlay(scene: &mut Scene, area: Rect) {
    let center = area.center() + jitter(0.2 * area.width());
    let radii = Vec2::new(size(30.0, 100.0), size(18.0, 70.0));
    let first_mark = scene.marks.len();
    scene.with_pen((size(0.5, 1.3), between(0.25, 0.7)), |scene| match fastrand::u32(..6) {
        0 => {
            let ring_count = fastrand::u32(3..7);
            for ring in 1..=ring_count {
                scene.line(&arc(center, radii * f64::from(ring) / f64::from(ring_count), 0.0, TAU));
            }
        }
        1 => scene.line(&[center - Vec2::new(6.0, 9.0), center, center + Vec2::new(0.4, -0.6) * radii.y]),
        _ => {
            let (wave, start, sweep) = (Wave::new(5.0), between(0.0, TAU), TAU * between(0.9, 1.2));
            let point = |step: u32| {
                let angle = start + sweep * f64::from(step) / 48.0;
                center + Vec2::new(radii.x * angle.cos(), radii.y * angle.sin()) * (1.0 + 0.06 * wave.at(angle))
            };
            scene.line(&(0..=48).map(point).collect::<Path>());
        }
    });
    let overlay_mark_count = scene.marks.len() - first_mark;
    scene.marks.rotate_right(overlay_mark_count);
}

/// Writes several lines of given values or of a problem statement, close to the drawing.
fn draw_text_block(scene: &mut Scene, area: Rect) {
    let is_prose = chance(0.4);
    let generate_line = || match is_prose {
        true => (0..fastrand::u32(2..5)).map(|_| word()).collect::<Vec<_>>().join(" "),
        false if chance(0.3) => equation(),
        false => one_of(&GIVEN_VALUES).into(),
    };
    let lines: Vec<_> = (0..fastrand::u32(2..5)).map(|_| scene.lettering(&generate_line(), 220.0)).collect();
    let width = lines.iter().map(|line| line.extent.width()).fold(0.0, f64::max);
    let pitch = scene.writer.text_size * between(1.3, 2.0);
    let block_size = Size::new(width, pitch * lines.len() as f64);
    let Some(block) = free_place(scene, area.inflate(0.3 * width, pitch), block_size) else { return };
    for (row, line) in lines.into_iter().enumerate() {
        let center = block.origin() + Vec2::new(line.extent.width() / 2.0, pitch * (row as f64 + 0.5));
        scene.write(line, Class::Text, center);
    }
}

fn draw_fraction(scene: &mut Scene, area: Rect) {
    let terms = [one_of(&["1", "k_1k_2", "k", "c", "F_0"]).into(), equation()].map(|text| scene.lettering(&text, 90.0));
    let (width, height) = (terms[1].extent.width() + 6.0, 3.0 * scene.writer.text_size);
    let Some(bounds) = free_place(scene, area, Size::new(width, height)) else { return };
    scene.line(&[at(bounds.x0, bounds.center().y), at(bounds.x1, bounds.center().y)]);
    for (term, side) in terms.into_iter().zip([-1.0, 1.0]) {
        scene.write(term, Class::Text, bounds.center() + Vec2::new(0.0, side * 0.28 * height));
    }
}

/// Writes square clusters of short strokes, which stand in for Chinese or Japanese notes.
fn draw_ideographs(scene: &mut Scene, area: Rect) {
    let (side, glyph_count) = (scene.writer.text_size * between(1.1, 1.7), fastrand::u32(2..6));
    let Some(bounds) = free_place(scene, area, Size::new(1.1 * side * f64::from(glyph_count), side)) else { return };
    for glyph in 0..glyph_count {
        let origin = bounds.origin() + Vec2::new(1.1 * side * f64::from(glyph), 0.0);
        for _ in 0..fastrand::u32(4..9) {
            let (low, high, level) = (between(0.0, 0.4), between(0.6, 1.0), between(0.05, 0.95));
            let ends =
                one_of(&[[(low, level), (high, level)], [(level, low), (level, high)], [(0.5, low), (level, high)]]);
            scene.line(&ends.map(|end| origin + Vec2::from(end) * side));
        }
    }
    scene.area(Class::Text, &corners(bounds));
}

/// Writes a word and strikes it out with a zigzag, which is no spring.
fn draw_scribble(scene: &mut Scene, area: Rect) {
    let lettering = scene.lettering(word(), 80.0);
    let Some(bounds) = free_place(scene, area, lettering.extent.size()) else { return };
    scene.write(lettering, Class::Text, bounds.center());
    let axis = Axis::new(at(bounds.x0, bounds.center().y), at(bounds.x1, bounds.center().y));
    scene.line(&zigzag(axis, bounds.height() / 2.0, fastrand::u32(4..16), 1.5));
}

/// Draws a named curly brace between `from` and `to`, whose cusp points along `outward`.
pub fn draw_brace(scene: &mut Scene, from: Point, to: Point, outward: Vec2) {
    let axis = Axis::new(from, to);
    let depth = between(6.0, 14.0) * axis.across.dot(outward).signum();
    scene.line(&brace_path(axis, depth));
    let name = one_of(&["l", "L", "k_e_q", "l_0", "x", word()]);
    scene.caption(name, Class::Text, axis.at(axis.length / 2.0, depth), outward);
}

fn free_place(scene: &Scene, area: Rect, size: Size) -> Option<Rect> {
    let random = || Rect::from_center_size((between(area.x0, area.x1), between(area.y0, area.y1)), size);
    std::iter::repeat_with(random).take(5).find(|place| scene.crowding(place.inflate(4.0, 4.0)) == 0)
}

fn note(scene: &mut Scene, area: Rect) {
    let text =
        if chance(0.5) { equation() } else { (0..fastrand::u32(1..4)).map(|_| word()).collect::<Vec<_>>().join(" ") };
    let lettering = scene.lettering(&text, 300.0);
    let Some(place) = free_place(scene, area, lettering.extent.size()) else { return };
    scene.write(lettering, Class::Text, place.center());
    let around = place.inflate(between(2.0, 6.0), between(2.0, 6.0));
    match fastrand::u32(..10) {
        0 | 1 => scene.line(&corners(around)[2..]),
        2 if place.width() > 50.0 => scene.outline(&corners(around)),
        3 => {
            scene.line(&corners(around)[2..]);
            scene.caption(word(), Class::Text, at(around.center().x, around.y1), Vec2::new(0.0, 1.0));
        }
        _ => {}
    }
}

fn photographed_words(scene: &mut Scene, area: Rect) {
    let ink = pick(&scene.sources.words);
    let height = scene.writer.text_size * between(1.0, 2.0);
    let size = Size::new(height * f64::from(ink.width()) / f64::from(ink.height()), height);
    let Some(place) = free_place(scene, area, size) else { return };
    stamp_word(scene, ink, &corners(place));
}

fn stamp_word<'a>(scene: &mut Scene<'a>, ink: &'a GrayImage, outline: &[Point]) {
    scene.marks.push(Mark::Stamp { ink, corners: vec![outline[0], outline[1], outline[3]] });
    scene.area(Class::Text, outline);
}

/// A photographed word that runs beside a line.
pub fn word_along(scene: &mut Scene, line: Axis) {
    let ink = pick(&scene.sources.words);
    let line = if line.along.x < 0.0 { Axis::new(line.at(line.length, 0.0), line.origin) } else { line };
    let width = (line.length * between(0.45, 0.8)).min(90.0);
    let height = (width * f64::from(ink.height()) / f64::from(ink.width())).clamp(11.0, 26.0);
    let (start, near) = ((line.length - width) / 2.0, one_of(&[between(-3.0, 3.0), between(-3.0, 3.0) - height]));
    stamp_word(scene, ink, &line.rect(start, start + width, near, near + height));
}

fn doodle(scene: &mut Scene, area: Rect) {
    let doodle = pick(&scene.sources.doodles);
    if let Some(place) = free_place(scene, area, doodle.size * size(20.0, 90.0)) {
        scene.doodle(doodle, place);
    }
}

fn named_arrow(scene: &mut Scene, style: ArrowStyle, tail: Point, tip: Point, name: &str) {
    style.draw(scene, tail, tip);
    scene.band(Class::Arrow, &[tail, tip], 3.0);
    let side = (tip - tail).normalize() * 3.0;
    match chance(0.5) {
        true => scene.caption(name, Class::Text, tip, side),
        false => scene.caption(name, Class::Text, tail.lerp(tip, between(0.3, 0.9)), side.turn_90() * sign()),
    }
}

fn axes_in(scene: &mut Scene, place: Rect, level: f64) {
    let (style, names) = (ArrowStyle::random(0), one_of(&[["x", "y"], ["X", "Y"], ["i", "j"], ["t", "x"], ["ω", "A"]]));
    named_arrow(scene, style, at(place.x0, level), at(place.x1, level), names[0]);
    named_arrow(scene, style, at(place.x0, place.y1), place.origin(), names[1]);
}

fn axes(scene: &mut Scene, area: Rect) {
    let side = size(22.0, 55.0);
    if let Some(place) = free_place(scene, area, Size::new(side, side)) {
        axes_in(scene, place, place.y1);
        if chance(0.25) {
            // The third axis and the positive sense of rotation.
            let origin = at(place.x0, place.y1);
            scene.outline(&circle(origin, between(2.0, 4.5)));
            scene.line(&arc(origin, Vec2::new(0.4, 0.4) * side, between(0.0, TAU), between(2.0, 4.5)));
        }
    }
}

/// A response over time, which is what most often shares a board with a spring, and looks most like one.
fn plot(scene: &mut Scene, area: Rect) {
    let Some(place) = free_place(scene, area, Size::new(size(60.0, 140.0), size(40.0, 90.0))) else { return };
    axes_in(scene, place, place.center().y);
    let (cycles, decay, phase) = (size(0.3, 6.0), between(0.0, 3.0), between(0.0, TAU));
    let point = |step: u32| {
        let time = f64::from(step) / 60.0;
        let value = (-decay * time).exp() * (TAU * cycles * time + phase).sin();
        at(place.x0 + 0.9 * time * place.width(), place.center().y + 0.42 * value * place.height())
    };
    scene.line(&(0..=60).map(point).collect::<Path>());
}

fn matrix(scene: &mut Scene, area: Rect) {
    let cell = scene.writer.text_size * between(1.4, 2.0);
    let (columns, rows) = (fastrand::u32(1..4), fastrand::u32(2..4));
    let Some(place) = free_place(scene, area, Size::new(columns.into(), rows.into()) * cell) else { return };
    let serif = between(3.0, 8.0);
    for (x, inward) in [(place.x0, serif), (place.x1, -serif)] {
        scene.line(&[at(x + inward, place.y0), at(x, place.y0), at(x, place.y1), at(x + inward, place.y1)]);
    }
    for index in 0..columns * rows {
        let entry = scene.lettering(one_of(&["0", "1", "-1", "2", "k", "-k", "m", "c", "x_1", "3", "-"]), 0.8 * cell);
        let offset = Vec2::new(f64::from(index % columns) + 0.5, f64::from(index / columns) + 0.5) * cell;
        scene.write(entry, Class::Text, place.origin() + offset);
    }
}

fn circled(scene: &mut Scene, area: Rect) {
    let radius = scene.writer.text_size * between(0.8, 1.6);
    let Some(place) = free_place(scene, area, Size::new(2.0 * radius, 2.0 * radius)) else { return };
    scene.outline(&circle(place.center(), radius));
    let lettering = scene.lettering(one_of(&["1", "2", "3", "4", "A", "B", "a", "N"]), radius);
    scene.write(lettering, Class::Text, place.center());
}

fn free_arrow(scene: &mut Scene, area: Rect) {
    let (name, direction) = match chance(0.6) {
        true => ("g", Vec2::new(0.0, 1.0)),
        false => (one_of(&["x", "v", "y", "+", "", "a"]), Vec2::from_angle(f64::from(fastrand::u32(..4)) * TAU / 4.0)),
    };
    let half = direction * size(10.0, 35.0);
    if let Some(place) = free_place(scene, area, Size::new(2.0 * half.x.abs() + 10.0, 2.0 * half.y.abs() + 10.0)) {
        named_arrow(scene, ArrowStyle::random(3), place.center() - half, place.center() + half, name);
    }
}

/// A rule, a board's frame, or a mark cut off by the crop.
fn stray_line(scene: &mut Scene, area: Rect) {
    let long = size(3.0, 400.0);
    let extent = if chance(0.5) { Size::new(long, noise(2.0).abs()) } else { Size::new(noise(2.0).abs(), long) };
    let Some(place) = free_place(scene, area, extent) else { return };
    let ends = [place.origin(), at(place.x1, place.y1)];
    match fastrand::u32(..4) {
        0 => scene.dashes(&ends),
        1 => scene.with_pen((size(2.0, 8.0), between(0.3, 1.0)), |scene| scene.trace(&ends)),
        _ => scene.line(&ends),
    }
}

/// A line or arrow from a note to the thing that it names.
pub fn leader(scene: &mut Scene, target: Point, direction: Vec2) {
    let end = target + direction * size(22.0, 70.0);
    if chance(0.35) {
        ArrowStyle::random(0).draw(scene, end, target);
        scene.band(Class::Arrow, &[end, target], 3.0);
    } else {
        let bend = if scene.is_print() { Vec2::ZERO } else { jitter(7.0) };
        scene.line(&round_corners(&[target, target.midpoint(end) + bend, end], 0.25));
    }
    if chance(0.12) {
        let radius = scene.writer.text_size * between(0.7, 1.0);
        let (center, text) = (end + direction * radius, one_of(&["A", "B", "C", "N", "1", "2", "3"]).into());
        scene.outline(&circle(center, radius));
        return scene.captions.push(Caption { text, class: Class::Text, place: vec![center; 2], room: radius });
    }
    let text = if chance(0.7) {
        one_of(&[word(), word(), one_of(&NOT_FORCES)])
    } else {
        one_of(&["m", "M=20 kg", "m_1", "e", "r", "k", "c"])
    };
    scene.caption(text, Class::Text, end, direction);
}

/// A loop or dashed box that groups some parts.
pub fn enclose(scene: &mut Scene, parts: Rect) {
    if scene.is_print() || chance(0.5) {
        scene.dashes(&rounded(parts.inflate(between(5.0, 14.0), between(5.0, 14.0)), between(0.5, 8.0)));
    } else {
        scene.line(&arc(parts.center(), parts.size().to_vec2() * between(0.62, 0.8), between(0.0, TAU), TAU * 1.05));
    }
}
