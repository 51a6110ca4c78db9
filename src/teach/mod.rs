//! Learns a whole new kind of diagram from a few labelled sketches, by the procedure of Fu and Kara (2009).
//!
//! ```no_run
//! use chalkwork::teach::{Lesson, LessonOptions, LessonPage, Teacher};
//! # fn example(pages: Vec<LessonPage>, sketch: chalkwork::Sketch) -> chalkwork::Result<()> {
//! let domain = Teacher::new(Lesson::new(pages, LessonOptions::default())?).finish()?;
//! let diagram = domain.recognize(&sketch, None)?;
//! # Ok(())
//! # }
//! ```

mod backbone;
mod connect;
mod diagram;
mod dice;
mod distort;
mod export;
mod file;
mod find;
mod fit;
mod head;
mod lesson;
mod opinion;
mod read;
mod slide;
mod study;
mod teacher;

pub use backbone::Role;
pub use diagram::{Link, LinkKind, TaughtDiagram, TaughtNetwork, TaughtNode, TaughtSymbol};
pub use export::GraphFormat;
pub use file::Opened;
pub use lesson::{AnyWay, Lesson, LessonOptions, LessonPage, LessonSymbol, MAX_BOXES, MAX_KINDS, MAX_SKETCHES};
pub use read::connect_symbols;
pub use study::propose_boxes;
pub use teacher::Teacher;

use crate::Problem;

/// A kind of diagram that was taught, with the lesson that taught it.
#[derive(Debug, Clone)]
pub struct TaughtDomain {
    lesson: Lesson,
    learned: find::Learned,
    problems: Vec<Problem>,
}

impl TaughtDomain {
    /// What it was taught from.
    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// What would make the lesson better. The `parts` of each are kinds.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}
