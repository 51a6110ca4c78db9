//! The terms in which a drawing is described.

use crate::sme::{Declaration, Predicate};

macro_rules! vocabulary {
    ($($word:ident $name:literal $order:ident $phrase:literal,)*) => {
        /// A term of the vocabulary.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Word { $($word),* }

        const WORDS: &[(&str, Order, &str)] = &[$(($name, Order::$order, $phrase)),*];
    };
}

#[derive(PartialEq)]
enum Order {
    Fixed,
    Any,
}

vocabulary! {
    Straight "straight" Fixed "a straight edge",
    Curved "curved" Fixed "a curved edge",
    Elliptical "elliptical" Fixed "a loop",
    Horizontal "horizontal" Fixed "a horizontal edge",
    Vertical "vertical" Fixed "a vertical edge",
    LeftOf "left-of" Fixed "one edge left of another",
    Above "above" Fixed "one edge above another",
    SameLength "same-length" Any "two edges of the same length",
    LongerThan "longer-than" Fixed "one edge longer than another",
    Parallel "parallel" Any "two parallel edges",
    Perpendicular "perpendicular" Any "two perpendicular edges",
    Connected "connected" Any "two edges that touch",
    Corner "corner" Any "a corner",
    ConnectsTo "connects-to" Fixed "an edge that ends on another",
    Intersection "intersection" Any "two edges that cross",
    Convex "convex" Fixed "an outward corner",
    Concave "concave" Fixed "an inward corner",
    ThreeSided "three-sided" Any "a three-sided shape",
    FourSided "four-sided" Any "a four-sided shape",
    Junction "junction" Any "three edges that meet",
    ArrowJunction "arrow-junction" Fixed "three edges that meet like an arrow",
    ForkJunction "fork-junction" Fixed "three edges that meet like a Y",
    TeeJunction "tee-junction" Fixed "three edges that meet like a T",
    OtherJunction "other-junction" Fixed "three edges that meet",
    JunctionLeftOf "junction-left-of" Fixed "one junction left of another",
    JunctionAbove "junction-above" Fixed "one junction above another",
    // Lovett, Dehghani and Forbus stop here.
    Dot "dot" Fixed "a dot",
    Rising "rising" Fixed "an edge that rises to the right",
    Falling "falling" Fixed "an edge that falls to the right",
    BowsUp "bows-up" Fixed "a curve that bows upwards",
    BowsDown "bows-down" Fixed "a curve that bows downwards",
    BowsLeft "bows-left" Fixed "a curve that bows to the left",
    BowsRight "bows-right" Fixed "a curve that bows to the right",
    Long "long" Fixed "a long edge",
    Short "short" Fixed "a short edge",
    Enclosed "enclosed" Fixed "a mark inside a closed shape",
}

impl Word {
    pub fn predicate(self) -> Predicate {
        let commutative = WORDS[self as usize].1 == Order::Any;
        Predicate { id: self as u32, declaration: Declaration { commutative, ..Declaration::default() } }
    }
}

/// The name of a predicate that came from [`Word::predicate`].
pub fn name(predicate: Predicate) -> &'static str {
    WORDS[predicate.id as usize].0
}

/// The same in plain words, such as "a three-sided shape".
pub fn phrase(predicate: Predicate) -> &'static str {
    WORDS[predicate.id as usize].2
}
