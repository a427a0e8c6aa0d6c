use super::EditView;
use crate::command::Command;
use crate::file::Workbench;
use egui::{ScrollArea, Sides, Ui};

impl EditView {
    /// The bar above the canvas: a tab for each tree, and the tools.
    pub(super) fn tabs(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (document, shown) = (bench.document().clone(), bench.tree);
        let is_new = self.tab.replace(shown) != Some(shown);
        let (mut chosen, mut adds_tree) = (None, false);
        let tabs = |ui: &mut Ui| {
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal().show(ui, |ui| {
                for tree in document.trees() {
                    let tab = ui.selectable_label(tree == shown, document.name(tree));
                    if tree == shown && is_new {
                        tab.scroll_to_me(None);
                    }
                    if tab.accessible_name(format!("Tree {}", document.name(tree))).clicked() {
                        chosen = Some(tree);
                    }
                }
                if ui.button("+").on_hover_text("New tree").accessible_name("Add tree").clicked() {
                    adds_tree = true;
                }
            });
        };
        let tools = |ui: &mut Ui| {
            for (label, command) in [("Fit", Command::Fit), ("Tidy", Command::Tidy)] {
                if ui.button(label).clicked() {
                    self.run(command, ui.ctx(), bench);
                }
            }
            if let Some(found) = self.search.ui(ui, bench) {
                self.go_to(found, bench);
            }
        };
        Sides::new().height(26.0).shrink_left().show(ui, tabs, tools);
        if adds_tree {
            self.run(Command::NewTree, ui.ctx(), bench);
        } else if let Some(tree) = chosen {
            bench.go_to(tree);
        }
    }
}
