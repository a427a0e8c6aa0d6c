//! Typed builders, which have no context until they are lowered for the compiler.

mod blueprint;
mod boxed;
mod branch;
mod label;

pub use blueprint::{Blueprint, Node};
pub use boxed::Boxed;
pub use branch::{Branch, Decorated, One, composite};
pub use label::Labelled;
