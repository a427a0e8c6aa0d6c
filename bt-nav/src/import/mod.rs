//! Source geometry, and the file formats that it is read from.

pub(crate) mod convex_polygon;
pub(crate) mod geometry;
#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "obj")]
pub(crate) mod obj;
pub(crate) mod shells;
pub(crate) mod text;
pub(crate) mod volume;
