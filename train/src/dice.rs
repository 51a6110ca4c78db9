//! Random choices. They share the thread's generator, which `main` seeds.

use kurbo::Vec2;

pub fn chance(probability: f64) -> bool {
    fastrand::f64() < probability
}

pub fn between(low: f64, high: f64) -> f64 {
    low + (high - low) * fastrand::f64()
}

/// Even in the logarithm, as sizes are.
pub fn size(low: f64, high: f64) -> f64 {
    between(low.ln(), high.ln()).exp()
}

/// Bell-shaped, with this standard deviation.
pub fn noise(deviation: f64) -> f64 {
    (fastrand::f64() + fastrand::f64() + fastrand::f64() - 1.5) * 2.0 * deviation
}

pub fn jitter(deviation: f64) -> Vec2 {
    Vec2::new(noise(deviation), noise(deviation))
}

pub fn sign() -> f64 {
    if fastrand::bool() { 1.0 } else { -1.0 }
}

pub fn pick<T>(items: &[T]) -> &T {
    &items[fastrand::usize(..items.len())]
}

pub fn one_of<T: Copy>(items: &[T]) -> T {
    *pick(items)
}

pub fn weighted<T: Copy>(choices: &[(u32, T)]) -> T {
    let mut roll = fastrand::u32(..choices.iter().map(|choice| choice.0).sum::<u32>());
    for &(weight, choice) in choices {
        if roll < weight {
            return choice;
        }
        roll -= weight;
    }
    unreachable!("the roll is below the sum of the weights")
}

/// A smooth random function of one variable, with a standard deviation of about one.
pub struct Wave([(f64, f64); 3]);

impl Wave {
    pub fn new(wavelength: f64) -> Self {
        use std::f64::consts::TAU;
        Self([1.0, 0.53, 0.29].map(|share| (TAU / (wavelength * share * size(0.7, 1.4)), between(0.0, TAU))))
    }

    pub fn at(&self, x: f64) -> f64 {
        self.0.iter().zip([1.2, 0.6, 0.3]).map(|(&(rate, phase), weight)| weight * (rate * x + phase).sin()).sum()
    }
}
