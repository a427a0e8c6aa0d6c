//! Pieces that the editing view and the live view share.

mod layout;
mod pen;
mod text;
mod value;
mod viewport;

pub use layout::{button_row, section, side_panel};
pub use pen::ScreenPen;
pub use text::{faults, heading, icon, name_field, prose};
pub use value::value_field;
pub use viewport::Viewport;
