use crate::file::{RECORDING_ENDING, TREE_ENDING, file_name, has_ending, list};
use crate::widgets::button_row;
use egui::{Button, RichText, ScrollArea, TextEdit, Ui};
use std::path::{Path, PathBuf};

/// Chooses a file. It is drawn in egui, so it works wherever the editor is embedded.
pub struct FilePicker {
    pub is_saving: bool,
    folder: PathBuf,
    /// Folders first, each marked so.
    entries: Vec<(PathBuf, bool)>,
    name: String,
}

#[derive(PartialEq)]
pub enum Picked {
    File,
    Nothing,
}

impl FilePicker {
    /// With a name to suggest it is for saving.
    pub fn new(folder: &Path, name: Option<String>) -> Self {
        let is_saving = name.is_some();
        let mut picker = Self {
            is_saving,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: name.unwrap_or_default(),
        };
        picker.enter(folder.into());
        picker
    }

    /// The chosen path. A name that is typed without the usual ending gets it.
    pub fn path(&self) -> PathBuf {
        let typed = self.folder.join(self.name.trim());
        let is_whole = has_ending(&typed, ".kdl") || (!self.is_saving && typed.exists());
        if is_whole { typed } else { self.folder.join(self.name.trim().to_owned() + TREE_ENDING) }
    }

    pub fn ui(&mut self, ui: &mut Ui) -> Option<Picked> {
        let verb = if self.is_saving { "Save" } else { "Open" };
        ui.heading(if self.is_saving { "Save as" } else { "Open a tree file or a recording" });
        let mut entered = None;
        ui.horizontal(|ui| {
            if ui.button("Up").clicked() {
                entered = self.folder.parent().map(PathBuf::from);
            }
            ui.add(
                egui::Label::new(RichText::new(self.folder.to_string_lossy()).weak()).truncate(),
            );
        });
        let mut is_chosen = false;
        let rows =
            ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false);
        rows.show_rows(ui, ui.spacing().interact_size.y, self.entries.len(), |ui, rows| {
            for (path, is_folder) in &self.entries[rows] {
                let name = file_name(path) + if *is_folder { "/" } else { "" };
                let row = ui.selectable_label(name == self.name, &name);
                if row.clicked() && *is_folder {
                    entered = Some(path.clone());
                } else if row.clicked() {
                    is_chosen = row.double_clicked() && self.name == name;
                    self.name = name;
                }
            }
        });

        let field = TextEdit::singleline(&mut self.name).hint_text("File name or path");
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("File name");
        if !ui.ctx().egui_wants_keyboard_input() {
            field.request_focus();
        }
        is_chosen |= field.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let typed = self.folder.join(self.name.trim());
        let is_valid = !self.name.trim().is_empty()
            && (self.is_saving || typed.exists() || self.path().exists());
        let buttons = |ui: &mut Ui| {
            let is_cancelled = ui.button("Cancel").clicked();
            is_chosen |= ui.add_enabled(is_valid, Button::new(verb)).clicked();
            is_cancelled
        };
        if button_row(ui, buttons) {
            return Some(Picked::Nothing);
        }
        if is_chosen && is_valid {
            if !typed.is_dir() {
                return Some(Picked::File);
            }
            (entered, self.name) = (typed.canonicalize().ok(), String::new());
        }
        if let Some(folder) = entered {
            self.enter(folder);
        }
        None
    }

    fn enter(&mut self, folder: PathBuf) {
        let is_wanted = |path: &Path| {
            has_ending(path, TREE_ENDING) || (!self.is_saving && has_ending(path, RECORDING_ENDING))
        };
        let entries = list(&folder).into_iter().map(|path| (path.clone(), path.is_dir()));
        self.entries = entries.filter(|(path, is_folder)| *is_folder || is_wanted(path)).collect();
        self.entries.sort_by_key(|(_, is_folder)| !is_folder);
        self.folder = folder;
    }
}
