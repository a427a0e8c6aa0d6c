//! What the path examples share.

#![allow(dead_code, reason = "each example uses a part")]

pub mod level_file;
pub mod queries;
pub mod settings;

use std::{
    error::Error,
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
    process::ExitCode,
};

use bt_nav::{Level, Svg};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Prints the answers, or else the error on one line.
pub fn finish(answers: Result<String>) -> ExitCode {
    let printed = answers.and_then(|answers| match io::stdout().write_all(answers.as_bytes()) {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    });
    let Err(error) = printed else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {}", error.to_string().replace(char::is_control, "?"));
    ExitCode::FAILURE
}

/// Reads a file, and names it in any error.
pub fn read<T>(file: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let parsed = fs::read(file).map_err(Into::into).and_then(|contents| parse(&contents));
    Ok(parsed.map_err(|error| format!("{}: {error}", file.display()))?)
}

/// Writes a file, and names it in any error.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    Ok(fs::write(file, contents).map_err(|error| format!("{}: {error}", file.display()))?)
}

/// A picture of the level and an even sample of the paths: thousands would hide it.
pub fn picture<L: Level>(
    name: &Path,
    level: &L,
    paths: &[Option<bt_nav::Path<L::Point>>],
) -> String {
    const MAX_PATHS: usize = 60;
    let mut svg = Svg::new(&name.file_name().unwrap_or_default().to_string_lossy());
    level.draw(&mut svg);
    for path in paths.iter().step_by(paths.len().div_ceil(MAX_PATHS).max(1)).flatten() {
        path.draw(&mut svg);
    }
    svg.to_string()
}
