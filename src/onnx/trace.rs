//! What runs of a model leave behind, so that the next can redo only what differs.

use std::collections::VecDeque;

use super::Features;

/// Every value of one run.
#[derive(Default)]
pub struct Trace(pub(super) Vec<Features>);

impl Trace {
    fn bytes(&self) -> usize {
        self.0.iter().map(|value| size_of_val(&value.values[..])).sum()
    }
}

/// The last run on each of several subjects, the oldest first.
pub struct Traces<Subject>(VecDeque<(Subject, Trace)>);

impl<Subject> Default for Traces<Subject> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<Subject: PartialEq> Traces<Subject> {
    /// That of a subject, or a blank one. Of the others, the latest are kept up to so many bytes.
    pub fn of(&mut self, subject: Subject, most_bytes: usize) -> &mut Trace {
        let kept = self.0.iter().position(|it| it.0 == subject).and_then(|index| self.0.remove(index));
        self.shrink_to(most_bytes);
        &mut self.0.push_back_mut(kept.unwrap_or((subject, Trace::default()))).1
    }

    /// Forgets the oldest until the rest fit, and returns how many bytes those take.
    pub fn shrink_to(&mut self, most_bytes: usize) -> usize {
        let mut bytes: usize = self.0.iter().map(|it| it.1.bytes()).sum();
        while let Some((_, oldest)) = self.0.pop_front_if(|_| bytes > most_bytes) {
            bytes -= oldest.bytes();
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_subject_that_was_left_longest_is_forgotten_first() {
        let mut traces = Traces::default();
        for subject in "abcad".chars() {
            *traces.of(subject, 800) = Trace(vec![Features::zeros([10, 10, 1])]);
        }
        assert_eq!(String::from_iter(traces.0.iter().map(|it| it.0)), "cad");
        assert_eq!(traces.shrink_to(799), 400);
        assert_eq!([traces.of('d', 800).bytes(), traces.of('a', 800).bytes()], [400, 0]);
    }
}
