//! Stable sorts by a number. They share one copy of the sorting code, where each comparison would have its own.

pub trait SortByNumber<T> {
    /// The least first.
    fn sort_rising(&mut self, number: impl FnMut(&T) -> f64);

    /// The greatest first.
    fn sort_falling(&mut self, mut number: impl FnMut(&T) -> f64) {
        self.sort_rising(|item| -number(item));
    }
}

impl<T> SortByNumber<T> for [T] {
    fn sort_rising(&mut self, mut number: impl FnMut(&T) -> f64) {
        self.sort_by_cached_key(|item| rank(number(item)));
    }
}

/// In the order of `f64::total_cmp`: a negative number's bits count the other way.
fn rank(number: f64) -> i64 {
    let bits = number.to_bits().cast_signed();
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_sign_sort_as_the_standard_library_has_them() {
        let numbers = [2.5, -0.0, f64::NAN, -3.0, 0.0, f64::NEG_INFINITY, 2.5, -1e-300, 7.0, -3.0];
        let (mut found, mut wanted) = (Vec::from_iter(0..numbers.len()), Vec::from_iter(0..numbers.len()));
        found.sort_falling(|&index| numbers[index]);
        wanted.sort_by(|&a, &b| numbers[b].total_cmp(&numbers[a]));
        assert_eq!(found, wanted);
    }
}
