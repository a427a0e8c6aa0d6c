//! What a designer can do to a document, as plain functions that need no window.

pub mod nodes;
pub mod params;
pub mod positions;
pub mod subtrees;

/// Why an edit was not made, in words for the user.
pub type Refusal = Box<dyn std::error::Error>;

/// `stem`, else the first of `stem-2`, `stem-3` and so on that is free.
pub fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut names = [stem.to_owned()].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
