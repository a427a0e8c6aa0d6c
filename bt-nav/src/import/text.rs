//! What the readers of text files share.

/// Lines with any kind of ending, numbered from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// A word from a file, short and printable enough for a one-line message.
#[cfg(any(feature = "map", feature = "obj"))]
pub(crate) fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}
