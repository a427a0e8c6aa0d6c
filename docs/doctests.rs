//! Compiles the Rust in the README and the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("custom-nodes.md")]
mod custom_nodes {}

#[cfg(doctest)]
#[doc = include_str!("navigation.md")]
mod navigation {}

#[cfg(doctest)]
#[doc = include_str!("paths.md")]
mod paths {}

#[cfg(doctest)]
#[doc = include_str!("nodes.md")]
mod nodes {}

#[cfg(doctest)]
#[doc = include_str!("brains.md")]
mod brains {}

#[cfg(doctest)]
#[doc = include_str!("file-format.md")]
mod file_format {}

#[cfg(doctest)]
#[doc = include_str!("files.md")]
mod files {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("debugging.md")]
mod debugging {}

#[cfg(doctest)]
#[doc = include_str!("tutorial.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("changes.md")]
mod changes {}
