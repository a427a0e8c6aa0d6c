use super::limits;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use core::{fmt, ops::Range};
use std::path::{Path, PathBuf};

/// Whether something that is wrong keeps a file from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The file loads all the same.
    Warning,
    /// The file does not load.
    Error,
}

/// What is wrong, wherever that is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DiagnosticMessage {
    /// Whether the file loads all the same.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl DiagnosticMessage {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), help: None }
    }

    pub(super) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(message) }
    }

    pub(super) fn too_many(things: &str, limit: usize) -> Self {
        Self::new(format!("too many {things}: the limit is {limit}"))
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for DiagnosticMessage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl core::error::Error for DiagnosticMessage {}

/// A [`DiagnosticMessage`] at a place in a file. It displays as rustc's errors do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub fault: DiagnosticMessage,
    /// The file.
    pub path: PathBuf,
    /// The line, from 1. It is 0 if the fault is of the whole file.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line and the bytes of it that are at fault, unless it is too long to show.
    excerpt: Option<(String, Range<usize>)>,
}

impl Diagnostic {
    pub(super) fn of_file(path: &Path, fault: DiagnosticMessage) -> Self {
        Self { fault, path: path.into(), line: 0, column: 0, excerpt: None }
    }

    /// Finds the lines of the faults in one pass over the text, and so sorts them.
    pub(super) fn locate(
        path: &Path,
        text: &str,
        mut flaws: Vec<(Range<usize>, DiagnosticMessage)>,
    ) -> Vec<Self> {
        const LONGEST_LINE: usize = 400;
        flaws.sort_by_key(|(span, _)| span.start);
        let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
        let (mut line, mut column, mut line_start) = (1, 1, at);
        let locate = |(span, fault): (Range<usize>, DiagnosticMessage)| {
            for c in text[at..span.start.max(at)].chars() {
                (at, column) = (at + c.len_utf8(), column + 1);
                if c == '\n' || (c == '\r' && !text[at..].starts_with('\n')) {
                    (line, column, line_start) = (line + 1, 1, at);
                }
            }
            let near = &text[line_start..text.floor_char_boundary(line_start + LONGEST_LINE)];
            let shown = near.split(['\r', '\n']).next().unwrap_or_default();
            let marked = at - line_start..(span.end.max(at) - line_start).min(shown.len());
            let excerpt = (marked.start <= marked.end).then(|| (shown.into(), marked));
            Self { fault, path: path.into(), line, column, excerpt }
        };
        flaws.into_iter().map(locate).collect()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = match self.fault.severity {
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let (title, path) = (level.primary_title(&self.fault.message), self.path.to_string_lossy());
        let group = match &self.excerpt {
            Some((line, marked)) => {
                let snippet = Snippet::source(line).line_start(self.line).path(path);
                title.element(snippet.annotation(AnnotationKind::Primary.span(marked.clone())))
            }
            None if self.line == 0 => title.element(Origin::path(path)),
            None => title.element(Origin::path(path).line(self.line).char_column(self.column)),
        };
        let group = group.elements(self.fault.help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Why a file did not load: all that is wrong with it.
///
/// `Debug` prints as `Display` does, so that `unwrap` and `?` in `main` show the diagnostics.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct LoadError {
    /// The errors and warnings, file by file and line by line.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read or looked for. A change to any may mend it.
    pub files: Vec<PathBuf>,
    /// How many diagnostics were left out, being past [`limits::DIAGNOSTICS`].
    pub omitted: usize,
}

impl LoadError {
    pub(super) fn new(path: &Path, mut diagnostics: Vec<Diagnostic>) -> Self {
        let omitted = diagnostics.len().saturating_sub(limits::DIAGNOSTICS);
        diagnostics.truncate(limits::DIAGNOSTICS);
        Self { diagnostics, files: [path.into()].into(), omitted }
    }

    pub(super) fn of_file(path: &Path, fault: DiagnosticMessage) -> Self {
        Self::new(path, [Diagnostic::of_file(path, fault)].into())
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let more = (self.omitted > 0).then(|| format!("and {} more", self.omitted));
        let parts = self.diagnostics.iter().map(ToString::to_string).chain(more);
        f.write_str(&parts.collect::<Vec<_>>().join("\n\n"))
    }
}

impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl core::error::Error for LoadError {}
