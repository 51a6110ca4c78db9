//! Facts about one edge.

use super::{Fact, Word};
use crate::shapes::perceive::{Edge, Figure, Form};

/// The steepest slope that is still level with an axis: 22°.
const LEVEL: f64 = 0.4;
/// The diagonals of a long and of a short edge's box, in glyph sizes.
const LONG: f64 = 0.6;
const SHORT: f64 = 0.25;

pub fn all(figure: &Figure) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (number, edge) in figure.edges.iter().enumerate() {
        let mut around = figure.cycles.iter().filter(|cycle| !cycle.edges.contains(&number));
        let enclosed = around.any(|cycle| cycle.contains(edge.centre)).then_some(Word::Enclosed);
        let words = [Some(form(edge)), direction(edge), size(edge), enclosed];
        facts.extend(words.into_iter().flatten().map(|word| Fact::about(word, &[number])));
    }
    facts
}

fn form(edge: &Edge) -> Word {
    match edge.form {
        Form::Straight => Word::Straight,
        Form::Curved => Word::Curved,
        Form::Elliptical => Word::Elliptical,
        Form::Dot => Word::Dot,
    }
}

fn direction(edge: &Edge) -> Option<Word> {
    let chord = edge.chord();
    let bow = edge.centre - edge.tip(0).midpoint(edge.tip(1));
    Some(match edge.form {
        Form::Straight if chord.y.abs() < LEVEL * chord.x.abs() => Word::Horizontal,
        Form::Straight if chord.x.abs() < LEVEL * chord.y.abs() => Word::Vertical,
        Form::Straight if chord.x * chord.y < 0.0 => Word::Rising,
        Form::Straight => Word::Falling,
        Form::Curved if bow.y < -bow.x.abs() => Word::BowsUp,
        Form::Curved if bow.y > bow.x.abs() => Word::BowsDown,
        Form::Curved if bow.x < 0.0 => Word::BowsLeft,
        Form::Curved => Word::BowsRight,
        Form::Elliptical | Form::Dot => return None,
    })
}

fn size(edge: &Edge) -> Option<Word> {
    let diagonal = edge.bounds.size().to_vec2().length();
    if diagonal > LONG { Some(Word::Long) } else { (diagonal < SHORT).then_some(Word::Short) }
}
