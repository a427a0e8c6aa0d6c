use super::{DiagnosticMessage, LoadError, limits};
use alloc::{collections::BTreeMap, format, string::String};
use core::borrow::Borrow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{collections::HashMap, fs};

/// Where the text of files comes from: [`Disk`], a closure, or paths with their texts in an array
/// or a map.
///
/// An include's path is joined to the including file's directory, and has its `.` and `..` removed,
/// before it gets here. A `..` stays if no directory precedes it, or if
/// [`identify`](Self::identify) shows that the directory is a symbolic link into another parent.
pub trait Resolver {
    /// The text of a file.
    fn read(&self, path: &Path) -> io::Result<String>;

    /// The same for all paths of one file, so that it loads once. It is also given directories.
    fn identify(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

/// Reads files from the file system, as UTF-8.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Resolver for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        // A pipe or a device may never end.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > limits::BYTES as u64 {
            return Err(io::Error::other(DiagnosticMessage::too_many(
                "bytes in the file",
                limits::BYTES,
            )));
        }
        io::read_to_string(fs::File::open(path)?.take(limits::BYTES as u64 + 1))
    }

    fn identify(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.into())
    }
}

impl<F: Fn(&Path) -> io::Result<String>> Resolver for F {
    fn read(&self, path: &Path) -> io::Result<String> {
        self(path)
    }
}

impl<P: AsRef<Path>, T: Borrow<str>, const N: usize> Resolver for [(P, T); N] {
    fn read(&self, path: &Path) -> io::Result<String> {
        find(self.iter().map(|(path, text)| (path, text)), path)
    }
}

impl<P: AsRef<Path>, T: Borrow<str>> Resolver for BTreeMap<P, T> {
    fn read(&self, path: &Path) -> io::Result<String> {
        find(self.iter(), path)
    }
}

impl<P: AsRef<Path>, T: Borrow<str>, S> Resolver for HashMap<P, T, S> {
    fn read(&self, path: &Path) -> io::Result<String> {
        find(self.iter(), path)
    }
}

fn find<'f, P: AsRef<Path> + 'f, T: Borrow<str> + 'f>(
    mut files: impl Iterator<Item = (&'f P, &'f T)>,
    wanted: &Path,
) -> io::Result<String> {
    let (_, text) =
        files.find(|(path, _)| path.as_ref() == wanted).ok_or(io::ErrorKind::NotFound)?;
    Ok(text.borrow().into())
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> DiagnosticMessage {
    let fault = DiagnosticMessage::new(format!("cannot read `{}`: {error}", path.display()));
    match error.kind() {
        io::ErrorKind::InvalidData => fault.help("save it as UTF-8"),
        _ => fault,
    }
}

pub(super) fn read(path: &Path, resolver: &(impl Resolver + ?Sized)) -> Result<String, LoadError> {
    resolver.read(path).map_err(|error| LoadError::of_file(path, unreadable(path, &error)))
}
