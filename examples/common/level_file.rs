//! Reads a level in the format that its file extension names.

use std::{error::Error, fs, path::Path};

use bt_nav::{Geometry, Navmesh};

/// The contents of a level file.
pub enum LevelFile {
    /// Triangles from an `.obj`, `.gltf` or `.glb` file.
    Source(Geometry),
    /// A `.navmesh` file.
    Baked(Box<Navmesh>),
}

impl LevelFile {
    /// Parses `contents`, which were read from `path`. An unknown extension is read as OBJ.
    pub fn parse(path: &Path, contents: &[u8]) -> Result<Self, Box<dyn Error>> {
        let read_buffer = |name: &str| fs::read(path.with_file_name(name));
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("navmesh") => Self::Baked(Box::new(Navmesh::from_bytes(contents)?)),
            Some("gltf" | "glb") => Self::Source(Geometry::from_gltf(contents, read_buffer)?),
            _ => Self::Source(Geometry::from_obj(contents)?),
        })
    }
}
