use crate::model::spelling::letters;
pub use crate::model::spelling::{brief, nearest, same_name};
use alloc::{format, string::String, vec::Vec};

/// The same text for every spelling of a name.
pub(super) fn fold(name: &str) -> String {
    letters(name).collect()
}

/// All of `known`, if they are few.
pub(super) fn choices<'k>(known: impl IntoIterator<Item = &'k str>) -> Option<String> {
    const LISTED: usize = 8;
    let known: Vec<_> = known.into_iter().take(LISTED + 1).map(brief).collect();
    (1..=LISTED).contains(&known.len()).then(|| format!("choose from `{}`", known.join("`, `")))
}

/// `a → b → a`, from the names of a cycle. A long one is cut short.
pub(super) fn cycle(mut names: impl Iterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 12;
    let mut steps: Vec<String> = names.by_ref().take(SHOWN).map(|n| brief(n.as_ref())).collect();
    steps.extend(names.next().map(|_| "…".into()));
    steps.extend(steps.first().cloned());
    steps.join(" → ")
}
