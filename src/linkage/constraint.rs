//! Equations between the places of joints. Each is a sum of dot products, so its derivatives are exact and simple.

use kurbo::Vec2;

/// An x and a y for each joint: its place, its velocity or the force on it.
pub(super) type Vector = nalgebra::DVector<f64>;

pub(super) fn at(vector: &Vector, joint: usize) -> Vec2 {
    Vec2::new(vector[2 * joint], vector[2 * joint + 1])
}

pub(super) fn add(vector: &mut Vector, joint: usize, value: Vec2) {
    vector[2 * joint] += value.x;
    vector[2 * joint + 1] += value.y;
}

pub(super) fn vector(values: impl IntoIterator<Item = Vec2>) -> Vector {
    Vector::from_vec(values.into_iter().flat_map(|value| [value.x, value.y]).collect())
}

pub(super) fn each(vector: &Vector) -> impl Iterator<Item = Vec2> + Clone {
    (0..vector.len() / 2).map(|joint| at(vector, joint))
}

/// The longest of a vector's pairs.
pub(super) fn largest(vector: &Vector) -> f64 {
    each(vector).map(Vec2::length).fold(0.0, f64::max)
}

/// A vector in the plane that depends on the joints.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Arm {
    /// From one joint to another.
    Between([usize; 2]),
    /// From the origin to a joint.
    To(usize),
    Fixed(Vec2),
}

impl Arm {
    pub fn of(self, places: &Vector) -> Vec2 {
        match self {
            Self::Fixed(value) => value,
            _ => self.rate(places),
        }
    }

    /// How fast it changes.
    pub fn rate(self, velocities: &Vector) -> Vec2 {
        match self {
            Self::Between([from, to]) => at(velocities, to) - at(velocities, from),
            Self::To(joint) => at(velocities, joint),
            Self::Fixed(_) => Vec2::ZERO,
        }
    }

    /// Adds the gradient of `self · by`.
    pub fn pull(self, by: Vec2, gradient: &mut Vector) {
        match self {
            Self::Between([from, to]) => {
                add(gradient, to, by);
                add(gradient, from, -by);
            }
            Self::To(joint) => add(gradient, joint, by),
            Self::Fixed(_) => {}
        }
    }
}

/// The dot product of `a` with `b`, once `b` is turned and scaled as the complex number `factor` would.
#[derive(Debug, Clone, Copy)]
struct Product {
    a: Arm,
    b: Arm,
    factor: Vec2,
}

/// Some products that add up to `target`, scaled so that an error reads as a length.
#[derive(Debug, Clone)]
pub(super) struct Constraint {
    products: Vec<Product>,
    target: f64,
}

/// The product of two complex numbers.
pub(super) fn times(a: Vec2, b: Vec2) -> Vec2 {
    a * b.x + a.turn_90() * b.y
}

fn square(ends: [usize; 2], weight: f64) -> Product {
    Product { a: Arm::Between(ends), b: Arm::Between(ends), factor: Vec2::new(weight, 0.0) }
}

impl Constraint {
    /// Keeps two joints `length` apart. Its gradient is a unit vector, so its multiplier is the force in the bar.
    pub fn length(ends: [usize; 2], length: f64) -> Self {
        Self { products: vec![square(ends, 0.5 / length)], target: length / 2.0 }
    }

    /// Keeps two pairs of joints, about `length` apart, equally far apart.
    pub fn equal(first: [usize; 2], second: [usize; 2], length: f64) -> Self {
        Self { products: vec![square(first, 0.5 / length), square(second, -0.5 / length)], target: 0.0 }
    }

    /// Keeps `a` parallel to `b` turned by `angle`. The arms are about as long as they are at `places`.
    pub fn angle(a: Arm, b: Arm, angle: f64, places: &Vector) -> Self {
        let weight = 1.0 / a.of(places).length().hypot(b.of(places).length());
        Self { products: vec![Product { a, b, factor: Vec2::from_angle(angle).turn_90() * weight }], target: 0.0 }
    }

    /// Keeps the angle between two arms as it is at `places`.
    pub fn same_angle(a: Arm, b: Arm, places: &Vector) -> Self {
        Self::angle(a, b, a.of(places).angle() - b.of(places).angle(), places)
    }

    /// Keeps the part of an arm that lies along a unit vector.
    pub fn component(a: Arm, direction: Vec2, target: f64) -> Self {
        Self { products: vec![Product { a, b: Arm::Fixed(direction), factor: Vec2::new(1.0, 0.0) }], target }
    }

    pub fn error(&self, places: &Vector) -> f64 {
        self.products.iter().map(|it| it.a.of(places).dot(times(it.b.of(places), it.factor))).sum::<f64>() - self.target
    }

    pub fn gradient(&self, places: &Vector) -> Vector {
        let mut gradient = Vector::zeros(places.len());
        for &Product { a, b, factor } in &self.products {
            a.pull(times(b.of(places), factor), &mut gradient);
            b.pull(times(a.of(places), Vec2::new(factor.x, -factor.y)), &mut gradient);
        }
        gradient
    }

    /// The second derivative of the error if the joints kept these velocities.
    pub fn drift(&self, velocities: &Vector) -> f64 {
        self.products.iter().map(|it| 2.0 * it.a.rate(velocities).dot(times(it.b.rate(velocities), it.factor))).sum()
    }
}
