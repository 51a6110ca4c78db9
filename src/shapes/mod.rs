//! Learns any shape from a few examples: strokes or ink → edges → facts → structure mapping → a library of categories.
//!
//! The system is that of Lovett, Dehghani and Forbus (2007), joined with a small learned embedding.
//!
//! ```
//! use chalkwork::shapes::{Library, LibraryOptions};
//! use chalkwork::{Point, Sketch};
//!
//! let drawn = |points: &[(f64, f64)]| Sketch::from_strokes(vec![points.iter().copied().map(Point::from).collect()]);
//! let mut library = Library::new(LibraryOptions::default())?;
//! library.teach("tick", &drawn(&[(0.0, 6.0), (3.0, 10.0), (10.0, 0.0)])?)?;
//! let guess = library.classify(&drawn(&[(0.0, 50.0), (35.0, 90.0), (100.0, 0.0)])?)?;
//! assert_eq!(guess.label.as_deref(), Some("tick"));
//! # Ok::<(), chalkwork::Error>(())
//! ```

#[cfg(test)]
mod drawings;
mod embed;
mod facts;
mod glyph;
mod library;
mod objects;
mod perceive;
mod structure;

pub use embed::rasterize;
pub(crate) use glyph::polyline::resample;
pub use glyph::{Glyph, strokes_of};
pub use library::{
    CategoryView, Classification, DrawnEdge, ExampleView, Explanation, GeneralizationView, Library, LibraryOptions,
    LikelyEdge, Method, Missing, Ranked,
};
pub use objects::group_strokes;
