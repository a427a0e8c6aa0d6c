//! Exact paths: A* over the points at which a cheapest path can bend.
//!
//! [`visibility`] finds the points that can be seen from one of them, [`search`] is the A* loop,
//! and [`waypoints`] writes its result. A [`table`] stores what each corner sees and its distances
//! from landmarks, and an [`overlay`] tells which of that still holds after a change. Paths are as
//! short without them.

mod border;
mod heuristic;
mod overlay;
mod queue;
mod search;
mod site;
mod table;
mod viewers;
mod visibility;
mod waypoints;

pub(crate) use self::{overlay::TableOverlay, table::SearchTable};
pub(super) use self::{
    queue::SearchState,
    waypoints::{find_direct_route, find_route},
};
