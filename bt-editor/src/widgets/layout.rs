use egui::{Align, CollapsingHeader, Layout, Panel, RichText, Ui};

/// The panel to the left of a canvas.
pub fn side_panel(name: &'static str) -> Panel {
    Panel::left(name).resizable(true).default_size(310.0).size_range(230.0..=720.0)
}

/// A part of a panel that folds away.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    let header = CollapsingHeader::new(RichText::new(title).strong()).default_open(true);
    header.show_unindented(ui, contents);
}

/// The buttons at the foot of a dialog, from right to left.
pub fn button_row<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
}
