//! The visual editor and live debugger for bt's trees, and pictures of tree files.
//!
//! [`Editor`] opens in a window of its own, or is a widget in a game's egui.

mod catalog_source;
mod command;
mod edit_view;
mod edits;
mod file;
mod live;
mod picture;
mod shell;
mod widgets;

pub use catalog_source::CatalogSource;
pub use egui;
pub use picture::{render_svg, render_text};
#[cfg(feature = "window")]
pub use shell::WindowError;
pub use shell::{Editor, OpenError};

#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../../docs/editor.md")]
mod manual {}
