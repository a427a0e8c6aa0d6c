//! Names match however their words are joined.

#[cfg(feature = "files")]
use alloc::{format, string::String};

/// The letters that tell a name from others.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '-' | '_')).map(|c| c.to_ascii_lowercase())
}

/// Whether two names of a node type, parameter or variable are the same but for case, `-` and `_`.
///
/// ```
/// # #[cfg(feature = "files")]
/// assert!(bt::file::same_name("ReactiveSequence", "reactive-sequence"));
/// ```
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// The one of `known` that `name` is most like, if it could be a misspelling of it.
#[cfg(feature = "files")]
pub fn nearest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<String> {
    // Comparing costs the product of the lengths, for each name known.
    const LONGEST: usize = 64;
    const COMPARED: usize = 2_000;
    let start = |name| letters(name).take(LONGEST).collect::<String>();
    let prefix = start(name);
    let known = known.into_iter().take(COMPARED);
    let distances = known.map(|known| (strsim::osa_distance(&prefix, &start(known)), known));
    let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= prefix.chars().count().div_ceil(3))
        .then(|| format!("did you mean `{}`?", brief(nearest)))
}

/// As much of a user's text as fits in a message.
#[cfg(feature = "files")]
pub fn brief(text: &str) -> String {
    const SHOWN: usize = 80;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
