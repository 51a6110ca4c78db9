//! Arrows, in the forms that people draw them.

use chalkwork::detect::Class;
use kurbo::Point;

use crate::dice::{between, chance, noise, one_of, size, weighted};
use crate::scene::{Caption, Scene};
use crate::shape::{Axis, round_corners};

#[derive(Clone, Copy, PartialEq)]
enum Head {
    Open,
    Solid,
    Barbed,
    Empty,
    /// An outline that is filled with a scribble.
    Scribbled,
    /// A single barb.
    Half,
    /// The whole arrow is an outline.
    Block,
}

#[derive(Clone, Copy)]
pub struct ArrowStyle {
    head: Head,
    length: f64,
    spread: f64,
}

impl ArrowStyle {
    pub fn random(block_weight: u32) -> Self {
        use Head::*;
        let head = weighted(&[
            (42, Open),
            (27, Solid),
            (11, Barbed),
            (10, Empty),
            (6, Scribbled),
            (1, Half),
            (block_weight, Block),
        ]);
        Self { head, length: size(4.2, 17.0), spread: between(0.24, 0.78) }
    }

    pub fn with_head(self, length: f64) -> Self {
        Self { length, ..self }
    }

    /// A dimension line, with heads or slashes at its ends. Its label is beside it or in a gap in it.
    pub fn dimension(&self, scene: &mut Scene, from: Point, to: Point) {
        let (line, middle) = (Axis::new(from, to), from.midpoint(to));
        let (has_heads, has_slashes, tick) = (self.spread > 0.42, self.spread < 0.34, size(3.0, 14.0));
        let name = one_of(&["L", "l", "h", "d", "a", "l_0", "2 m", "4m", "δ", "x_0", "d_1", "L/2", "3 ft", "s", "0.5"]);
        let gap = if line.length > 48.0 && chance(0.3) { 0.5 * scene.writer.text_size + 4.0 } else { 0.0 };
        if !has_heads && gap == 0.0 {
            scene.line(&[from, to]);
        }
        for (end, side) in [(0.0, -1.0), (line.length, 1.0)] {
            let half = [middle + line.along * side * gap, line.at(end, 0.0)];
            scene.line(&line.path(&[(end, -tick), (end, tick)]));
            if has_heads {
                self.draw(scene, half[0], half[1]);
            } else if gap > 0.0 {
                scene.line(&half);
            }
            if has_slashes {
                scene.line(&line.path(&[(end - 3.5, 3.5), (end + 3.5, -3.5)]));
            }
            if gap > 0.0 {
                scene.band(Class::Arrow, &half, 4.0);
            }
        }
        if gap > 0.0 {
            scene.captions.push(Caption {
                text: name.into(),
                class: Class::Text,
                place: vec![middle; 2],
                room: 1.7 * gap,
            });
        } else {
            scene.band(Class::Arrow, &[from, to], 4.0);
            scene.caption(name, Class::Text, middle, line.across * -2.0);
        }
    }

    pub fn draw(&self, scene: &mut Scene, tail: Point, tip: Point) {
        if self.head == Head::Block {
            return self.draw_block(scene, Axis::new(tip, tail));
        }
        let shaft_end = self.draw_head(scene, tail, tip);
        scene.line(&[tail, shaft_end]);
    }

    /// Draws an arrow with a dashed shaft.
    pub fn draw_dashed(&self, scene: &mut Scene, tail: Point, tip: Point) {
        let shaft_end = self.draw_head(scene, tail, tip);
        scene.dashes(&[shaft_end, tail]);
    }

    /// Draws only the head of an arrow from `tail` to `tip`, and returns the point where its shaft ends.
    pub fn draw_head(&self, scene: &mut Scene, tail: Point, tip: Point) -> Point {
        let back = Axis::new(tip, tail);
        let length = self.length.min(0.6 * back.length);
        let deviation = 0.12 * scene.writer.slop;
        let barb = |side: f64| (length * noise(deviation).exp(), side * length * self.spread * noise(deviation).exp());
        let (left, right, point) = (barb(-1.0), barb(1.0), (0.0, noise(3.0 * deviation)));
        let head = back.path(&[left, point, right]);
        match self.head {
            Head::Open if deviation > 0.0 && chance(0.3) => scene.line(&round_corners(&head, 0.18)),
            Head::Open => scene.line(&head),
            Head::Half => scene.line(&head[..2]),
            Head::Empty | Head::Block => scene.outline(&head),
            Head::Scribbled => {
                scene.outline(&head);
                scene.hatch_polygon(&head, between(1.5, 3.0));
            }
            Head::Solid => scene.solid(&head),
            Head::Barbed => scene.solid(&back.path(&[left, point, right, (0.7 * length, 0.0)])),
        }
        let inset = match self.head {
            Head::Open | Head::Half => deviation * between(0.0, 10.0),
            Head::Empty => length * between(0.3, 1.3).min(1.0),
            _ => length * between(0.3, 0.7),
        };
        back.at(inset, 0.0)
    }

    /// Draws a hollow or filled block arrow. `back` runs from its tip to its tail.
    fn draw_block(&self, scene: &mut Scene, back: Axis) {
        let (length, half_width) = (self.length.max(7.0).min(0.6 * back.length), size(1.6, 6.5));
        let side = [(length, half_width + between(2.5, 6.0)), (length, half_width), (back.length, half_width)];
        let mirrored = side.iter().rev().map(|&(along, across)| (along, -across));
        let outline = back.path(&[(0.0, 0.0)].into_iter().chain(side).chain(mirrored).collect::<Vec<_>>());
        match fastrand::u32(..10) {
            0..4 => {
                scene.fill(&outline, [between(0.2, 1.0); 2]);
                scene.outline(&outline);
            }
            4 | 5 => {
                // A double shaft under an open head.
                scene.line(&[outline[1], outline[0], outline[6]]);
                for across in [-half_width, half_width] {
                    scene.line(&back.path(&[(0.6 * length, across), (back.length, across)]));
                }
            }
            _ => scene.outline(&outline),
        }
    }
}
