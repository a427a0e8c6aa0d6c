//! Detects the markers that version control leaves around an unresolved merge conflict.

use super::scan::Flaw;
use crate::file::diagnostic::DiagnosticMessage;
use alloc::format;

const MARKER_LENGTH: usize = 7;
const START_MARKER: &str = "<<<<<<<";
const END_MARKER: &str = ">>>>>>>";
const MARKERS: [&str; 4] = [START_MARKER, "|||||||", "=======", END_MARKER];

/// Returns an error if a conflict marker starts at the byte `offset` of `text`.
pub fn check_marker(text: &str, offset: usize) -> Result<(), Flaw> {
    match MARKERS.into_iter().find(|marker| text[offset..].starts_with(marker)) {
        Some(marker) => Err(describe_marker(marker, offset)),
        None => Ok(()),
    }
}

/// Finds the first conflict that has both a start and an end marker, even within a string or a
/// comment.
pub fn find_conflict(text: &str) -> Option<Flaw> {
    let find_line = |marker: &str, start: usize| {
        let mut offsets = text[start..].match_indices(marker).map(|(offset, _)| start + offset);
        offsets.find(|&offset| offset == 0 || text[..offset].ends_with(['\n', '\r', '\u{feff}']))
    };
    let start: usize = find_line(START_MARKER, 0)?;
    find_line(END_MARKER, start).map(|_| describe_marker(START_MARKER, start))
}

fn describe_marker(marker: &str, offset: usize) -> Flaw {
    let fault: DiagnosticMessage =
        DiagnosticMessage::new(format!("unresolved merge conflict: found the marker `{marker}`"))
            .help("resolve the conflict, and delete the marker lines");
    (offset..offset + MARKER_LENGTH, fault)
}
