//! The expression in a block: text, fractions and rows of them.

use chalkwork::detect::Class;
use kurbo::{Point, Size, Vec2};

use crate::dice::{between, chance, one_of};
use crate::scene::Scene;
use crate::writer::Lettering;

const NAMES: &str = "G G G_1 G_2 G_3 H H H_1 H_2 K K k K_p K_v C P A B G(s) G(s) H(s) C(s) D(s) P(s) G_c(s) G_1(s) \
    G_1G_2 G_1+G_2 10 2 5 0.5 s K_ds as β 1/s K/s 1/(s+1) K(s+2) e^-^s^T K=5 H=1 PID PI Plant Controller Sensor Motor";
const NUMERATORS: &str = "1 1 1 1 K K k 10 25 100 s s+1 s+10 K(s+3) K_i G_1 G_1G_2 G_2G_3 ω_n^2 2s+1 (s+2) μ";
const DENOMINATORS: &str = "s s s s^2 s+1 s+2 s+5 s+a Ts+1 Js+b Ls+R ms s(s+1) s(s+2) (s+1)(s+3) s^2+2s+1 s^2+5s+25 \
    ms^2+bs+k 0.1s+1 1+GH 1+G_2H_1 1-G_2H_2 G_1 G_2 s(s+1)(s+5)";

/// A laid-out expression.
pub enum Expression {
    Text(Lettering),
    /// The numerator and the denominator.
    Fraction(Box<[Expression; 2]>),
    Row(Vec<Expression>),
}

const GAP: f64 = 3.0;

impl Expression {
    pub fn random(scene: &Scene, fraction_probability: f64) -> Self {
        let pick_text = |words: &str| Self::from_text(scene, one_of(&words.split_whitespace().collect::<Vec<_>>()));
        let build_fraction = || Self::Fraction(Box::new([pick_text(NUMERATORS), pick_text(DENOMINATORS)]));
        let build_sum = || Self::Row(vec![pick_text("1+ K_p+ G_4+ K 1-"), build_fraction()]);
        match fastrand::u32(..20) {
            _ if !chance(fraction_probability) => pick_text(NAMES),
            0 | 1 => build_sum(),
            2 => Self::Fraction(Box::new([pick_text(NUMERATORS), build_sum()])),
            _ => build_fraction(),
        }
    }

    pub fn from_text(scene: &Scene, text: &str) -> Self {
        Self::Text(scene.lettering(text, 110.0))
    }

    pub fn measure_size(&self) -> Size {
        match self {
            Self::Text(lettering) => lettering.extent.size(),
            Self::Fraction(parts) => {
                let [top, bottom] = parts.each_ref().map(Self::measure_size);
                Size::new(top.width.max(bottom.width) + GAP, top.height + bottom.height + 2.0 * GAP)
            }
            Self::Row(parts) => parts.iter().map(Self::measure_size).fold(Size::new(-GAP, 0.0), |row, part| {
                Size::new(row.width + GAP + part.width, row.height.max(part.height))
            }),
        }
    }

    pub fn draw(self, scene: &mut Scene, center: Point) {
        let size = self.measure_size();
        match self {
            Self::Text(lettering) => scene.write(lettering, Class::Text, center),
            Self::Fraction(parts) => {
                let heights = parts.each_ref().map(|part| part.measure_size().height);
                let bar = center + Vec2::new(0.0, (heights[0] - heights[1]) / 2.0);
                let half = Vec2::new(size.width * between(0.47, 0.55), 0.0);
                scene.line(&[bar - half, bar + half]);
                for ((part, height), side) in (*parts).into_iter().zip(heights).zip([-1.0, 1.0]) {
                    part.draw(scene, bar + Vec2::new(0.0, side * (GAP + height / 2.0)));
                }
            }
            Self::Row(parts) => {
                let mut left = center.x - size.width / 2.0;
                for part in parts {
                    let width = part.measure_size().width;
                    part.draw(scene, Point::new(left + width / 2.0, center.y));
                    left += width + GAP;
                }
            }
        }
    }
}
