//! Graph algorithms over dense node indices.

mod frontier;
pub(crate) mod islands;
pub(crate) mod landmarks;

pub(crate) use self::frontier::{Frontier, Graph, Steps, Stop};
