//! Files of each stored format and version, opened through the public API.
//!
//! Users have such files, so the ones here are never edited or regenerated. A new format version
//! gets a directory of its own.

mod brains;
mod catalog;
mod game;
mod recording;
mod tree_file;

use std::path::{Path, PathBuf};

fn get_golden_path(file_name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/version-1").join(file_name)
}
