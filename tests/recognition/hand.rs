//! Draws symbols with a slightly unsteady pen.

use std::f64::consts::TAU;

use chalkwork::ink::{Frame, Pen};
use chalkwork::{Point, Sketch, Stroke};
use image::{Rgba, RgbaImage};
use kurbo::{Affine, Vec2};

pub type Place = (f64, f64);

#[derive(Clone, Default)]
pub struct Hand {
    pub strokes: Vec<Stroke>,
}

/// From coordinates along and across a line to the page.
pub fn along(from: Place, to: Place) -> (impl Fn(f64, f64) -> Place, f64) {
    let (origin, span) = (Point::from(from), Point::from(to) - Point::from(from));
    let unit = span.normalize();
    (move |x: f64, y: f64| (origin + x * unit + y * unit.turn_90()).into(), span.length())
}

impl Hand {
    pub fn line(mut self, corners: &[Place]) -> Self {
        let phase = 2.4 * self.strokes.len() as f64;
        let points = corners.windows(2).flat_map(|pair| {
            let (from, to) = (Point::from(pair[0]), Point::from(pair[1]));
            let steps = (from.distance(to) / 4.0).ceil();
            (0..=steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
        });
        let shake = |(index, point): (usize, Point)| {
            let time = index as f64 + phase;
            point + 1.3 * Vec2::new((0.13 * time + phase).sin(), (0.17 * time).cos())
        };
        self.strokes.push(points.enumerate().map(shake).collect());
        self
    }

    /// The hatching is on the right, going from the first point to the second.
    pub fn wall(self, from: Place, to: Place) -> Self {
        let (at, length) = along(from, to);
        let hatches = (0..(length / 20.0) as u32).map(|index| 4.0 + 20.0 * f64::from(index));
        hatches.fold(self.line(&[from, to]), |hand, x| hand.line(&[at(x, 2.0), at(x + 14.0, 19.0)]))
    }

    pub fn block(self, (left, top): Place, (right, bottom): Place) -> Self {
        self.line(&[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
    }

    pub fn spring(self, from: Place, to: Place) -> Self {
        let (at, length) = along(from, to);
        let tips = (0..8).map(|tip| at(length * (0.26 + 0.068 * f64::from(tip)), [14.0, -14.0][tip as usize % 2]));
        let corners = [from, at(0.22 * length, 0.0)].into_iter().chain(tips).chain([at(0.78 * length, 0.0), to]);
        self.line(&corners.collect::<Vec<_>>())
    }

    pub fn damper(self, from: Place, to: Place) -> Self {
        let (at, length) = along(from, to);
        let (back, piston, lip) = (length / 2.0 - 20.0, length / 2.0 - 2.0, length / 2.0 + 20.0);
        self.line(&[from, at(back, 0.0)])
            .line(&[at(lip, -16.0), at(back, -16.0), at(back, 16.0), at(lip, 16.0)])
            .line(&[at(piston, -10.0), at(piston, 10.0)])
            .line(&[at(piston, 0.0), to])
    }

    pub fn arrow(self, tail: Place, tip: Place) -> Self {
        let (at, length) = along(tail, tip);
        self.line(&[tail, tip]).line(&[at(length - 17.0, -10.0), tip, at(length - 17.0, 10.0)])
    }

    pub fn letter_f(self, (x, y): Place) -> Self {
        self.line(&[(x + 20.0, y), (x, y), (x, y + 32.0)]).line(&[(x, y + 15.0), (x + 15.0, y + 15.0)])
    }

    pub fn letter_x(self, (x, y): Place) -> Self {
        self.line(&[(x, y), (x + 20.0, y + 22.0)]).line(&[(x + 20.0, y), (x, y + 22.0)])
    }

    pub fn ring(self, centre: Place, radius: f64) -> Self {
        let point = |step: u32| (Point::from(centre) + radius * Vec2::from_angle(TAU * f64::from(step) / 12.0)).into();
        self.line(&(0..=12).map(point).collect::<Vec<_>>())
    }

    pub fn pivot(self, centre: Place) -> Self {
        self.ring(centre, 8.0)
    }

    pub fn fixed_pin(self, (x, y): Place) -> Self {
        self.pivot((x, y))
            .line(&[(x - 4.0, y + 7.0), (x - 22.0, y + 40.0), (x + 22.0, y + 40.0), (x + 4.0, y + 7.0)])
            .wall((x - 42.0, y + 41.0), (x + 42.0, y + 41.0))
    }

    /// From the edge of one ring to the edge of another.
    pub fn bar(self, from: Place, to: Place) -> Self {
        let (at, length) = along(from, to);
        self.line(&[at(8.0, 0.0), at(length - 8.0, 0.0)])
    }

    /// A word of joined-up loops and humps.
    pub fn word(self, (x, y): Place, letters: u32) -> Self {
        let point = |step: u32| {
            let (time, letter) = (TAU * f64::from(step) / 10.0, step / 10);
            let height = [7.0, 15.0, 6.0, -11.0, 8.0, 6.0, 16.0][(letter + x as u32) as usize % 7];
            (x + 2.6 * time + 5.0 * time.sin() * f64::from(letter % 3) / 2.0, y - height * (1.0 - time.cos()))
        };
        self.line(&(0..=10 * letters).map(point).collect::<Vec<_>>())
    }

    pub fn moved(mut self, by: Affine) -> Self {
        self.strokes.iter_mut().flatten().for_each(|point| *point = by * *point);
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.strokes.extend(other.strokes);
        self
    }

    pub fn sketch(&self) -> Sketch {
        Sketch::from_strokes(self.strokes.clone()).unwrap()
    }

    /// `colour` is given a pixel's x and how much ink covers it, both from 0 to 1.
    pub fn picture(&self, (width, height): (u32, u32), pen: f32, colour: impl Fn(f64, f64) -> [f64; 4]) -> RgbaImage {
        let ink = Pen::new(self.strokes.iter().map(Vec::as_slice))
            .draw(&Frame { origin: Point::ORIGIN, scale: 1.0, width, height }, pen);
        RgbaImage::from_fn(width, height, |x, y| {
            let channels = colour(f64::from(x) / f64::from(width), f64::from(ink[(x, y)][0]) / 255.0);
            Rgba(channels.map(|channel| (255.0 * channel) as u8))
        })
    }

    pub fn scan(&self, size: (u32, u32), pen: f32) -> RgbaImage {
        self.picture(size, pen, |_, ink| [1.0 - ink, 1.0 - ink, 1.0 - ink, 1.0])
    }
}

/// A mass on a spring and a damper, within 800 × 600.
pub fn oscillator() -> Hand {
    Hand::default()
        .wall((150.0, 180.0), (150.0, 400.0))
        .spring((150.0, 245.0), (380.0, 245.0))
        .damper((150.0, 335.0), (380.0, 335.0))
        .block((380.0, 210.0), (510.0, 370.0))
}

pub const OSCILLATOR: [&str; 2] = ["c g m1", "k g m1"];
