//! Builds the example programs for the tests that run them.

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Output};

/// Builds the example `name`, and returns the path of its executable.
///
/// Tests run that path instead of `cargo run`, which adds cargo's own warnings to the example's
/// standard error.
pub fn build_example(name: &str) -> PathBuf {
    let output: Output = Command::new(env!("CARGO"))
        .args(["build", "--message-format=json-render-diagnostics", "--example", name])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .find_map(|message| message.unwrap()["executable"].as_str().map(PathBuf::from))
        .unwrap_or_else(|| panic!("cargo reported no executable for the example `{name}`"))
}
