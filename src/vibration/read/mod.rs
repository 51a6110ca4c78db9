//! Reads a detector's map as mass-spring-damper diagrams.

mod arrows;
mod connect;
mod forces;
mod parts;
mod trace;

pub use arrows::find_plain_arrows;
pub use connect::figures;
