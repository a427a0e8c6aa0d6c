//! Tests of the public API, in one program so that the dependencies are linked once.

mod agent;
mod areas;
mod bake;
mod bake_errors;
#[cfg(feature = "baked")]
mod baked;
mod buildings;
mod changes;
mod clearance;
mod colliders;
mod crowd;
mod dense_geometry;
mod draw;
mod generated_links;
#[cfg(feature = "gltf")]
mod gltf;
mod graphs;
mod grid;
mod grid_oracle;
mod grid_text;
mod growth;
mod hex_grid;
mod leaves;
mod levels;
mod links;
mod movement;
#[cfg(feature = "obj")]
mod obj;
mod path_oracle;
mod paths;
mod polygons;
#[cfg(feature = "obj")]
mod reference;
#[cfg(feature = "serde")]
mod saved_formats;
#[cfg(all(feature = "serde", feature = "baked"))]
mod saved_levels;
mod searches;
mod senses;
mod shortest_paths;
mod sight;
mod snapshots;
#[cfg(feature = "baked")]
mod streaming;
mod turns;
