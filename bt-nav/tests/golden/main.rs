//! Files of each stored format, opened through the public API.
//!
//! Users have such files, so the ones here are never edited or regenerated. A new format version
//! gets a directory of its own.

mod levels;
mod navmesh;
mod version_2;
mod worlds;

use bt_nav::glam::Vec3;
use std::{fs, path::Path};

fn read_golden_file(file_name: &str) -> Vec<u8> {
    read_golden_file_in("version-1", file_name)
}

fn read_golden_file_in(directory: &str, file_name: &str) -> Vec<u8> {
    let root: &Path = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::read(root.join("tests/golden").join(directory).join(file_name)).unwrap()
}

/// Asserts that two points are within 1 cm of each other.
#[track_caller]
fn assert_near(actual: Vec3, expected: impl Into<Vec3>) {
    let expected: Vec3 = expected.into();
    assert!(actual.distance(expected) < 0.01, "expected {expected}, found {actual}");
}
