use super::Document;
use crate::file::syntax::Syntax;
use alloc::format;
use atomic_write_file::{AtomicWriteFile, OpenOptions};
use core::iter::successors;
use std::fs;
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

/// Saving.
impl Document {
    /// Writes the file whole or not at all: after a crash or a full disk, the old one is as it was.
    /// If only the final sync fails, the error says that the file has the new text.
    ///
    /// It keeps the file's permissions, and writes the target of a symbolic link.
    /// It refuses a read-only file, and text that would not read back as this document, such as
    /// one that has grown past the [`limits`](crate::file::limits).
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let syntax = self.with_layouts();
        let text = syntax.write().text;
        match Syntax::parse(&text) {
            Ok(read_back) if read_back.means_the_same(&syntax) => {}
            Ok(_) => return Err(io::Error::other("the text would not read back the same")),
            Err(mut flaws) => return Err(io::Error::other(flaws.swap_remove(0).1)),
        }
        // The new file replaces the old by a rename, which would replace a link and ignore a lock.
        let path: PathBuf = follow_links(path.as_ref())?;
        let mut options: OpenOptions = OpenOptions::new();
        if let Ok(metadata) = path.metadata() {
            if metadata.permissions().readonly() {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            // Otherwise the temporary file has the default mode until the old one's is copied.
            #[cfg(unix)]
            options.mode(metadata.mode());
        }
        let mut file: AtomicWriteFile = options.open(&path)?;
        file.write_all(text.as_bytes())?;
        file.commit().map_err(|error| explain_commit_error(error, &path, &text))
    }
}

/// The path that `path` links to, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINK_COUNT: usize = 40;
    let read_link = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let mut paths = successors(Some(path.to_path_buf()), read_link).take(MAX_LINK_COUNT + 1);
    paths
        .find(|path| !path.is_symlink())
        .ok_or_else(|| io::Error::other("too many levels of symbolic links"))
}

/// A commit renames the file and then syncs its directory, so it can fail after `text` is at `path`.
fn explain_commit_error(error: io::Error, path: &Path, text: &str) -> io::Error {
    if !fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
        return error;
    }
    let message = format!(
        "the file has the new text, but may lose it in a power failure, because syncing it to disk failed: {error}"
    );
    io::Error::new(error.kind(), message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::string::ToString;

    #[test]
    fn a_commit_error_says_whether_the_file_was_replaced() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "on disk").unwrap();
        let explain = |text: &str| {
            explain_commit_error(io::Error::other("I/O"), file.path(), text).to_string()
        };
        assert_eq!(explain("other"), "I/O");
        assert!(explain("on disk").starts_with("the file has the new text"));
    }
}
