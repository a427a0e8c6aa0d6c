//! The queries of [`Level`](level::Level), written once over [`NavQuery`](nav_query::NavQuery).

pub(crate) mod debug_draw;
pub(crate) mod endpoints;
pub(crate) mod level;
pub(crate) mod nav_query;
pub(crate) mod nearest_goal;
pub(crate) mod options;
pub(crate) mod path;
pub(crate) mod random_point;
pub(crate) mod scratch;
pub(crate) mod sliced;
