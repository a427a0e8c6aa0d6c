//! Workloads, and a way to time bt beside its peers.

pub mod report;
pub mod tick;
pub mod width;
