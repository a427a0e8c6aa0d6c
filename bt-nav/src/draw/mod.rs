//! Implementations of [`DebugDraw`](crate::DebugDraw).

pub(crate) mod svg;
