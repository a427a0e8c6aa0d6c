//! Containers and spatial indices.

pub(crate) mod any_box;
pub(crate) mod arena;
pub(crate) mod box_tree;
pub(crate) mod chunked_vec;
pub(crate) mod disjoint_sets;
pub(crate) mod intervals;
pub(crate) mod key_map;
pub(crate) mod sparse_grid;
pub(crate) mod spatial_hash;
pub(crate) mod transient;
pub(crate) mod visited_set;
