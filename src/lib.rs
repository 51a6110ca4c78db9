#![doc = include_str!("../docs/rust.md")]

#[cfg(target_arch = "wasm32")]
mod bindings;
pub mod board;
pub mod circuit;
pub mod compare;
pub mod detect;
pub mod diagram;
mod domains;
pub mod edit;
mod error;
pub mod export;
mod figure;
pub mod geometry;
pub mod ink;
pub mod linkage;
pub mod motion;
mod name;
pub mod onnx;
pub mod photo;
mod prose;
mod recognize;
pub mod shapes;
pub mod sketch;
pub mod sme;
mod sorting;
mod statistics;
pub mod teach;
pub mod text;
pub mod vibration;

pub use diagram::{Diagram, Domain, Element, Kind, Network, Node, Problem, Symbol, Wire};
pub use error::{Error, Result};
pub use kurbo::{Point, Rect};
pub use name::Name;
pub use recognize::{Look, Options, Reading, Recognizer};
pub use sketch::{Sketch, Stroke};
