use super::file_picker::{FilePicker, Picked};
use super::{Editor, Intent};
use crate::file::{Renames, Target, UnsavedWork, file_name};
use crate::widgets::button_row;
use egui::{Modal, RichText, ScrollArea, Ui};
use std::fmt::Display;
use std::path::PathBuf;

/// What the editor waits for an answer to.
pub enum Dialog {
    Unsaved(Intent),
    ChangedOutside { is_saving: bool },
    Recover(UnsavedWork),
    Pick(FilePicker),
    Overwrite(PathBuf),
    UpdateCallers(Renames, Vec<PathBuf>),
    Failure { title: &'static str, message: String },
}

/// The answers. Escape gives `Cancel`, which never loses anything.
#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

use Answer::*;

impl Dialog {
    pub fn failure(error: impl Display) -> Self {
        Self::Failure { title: "Not opened", message: error.to_string() }
    }

    fn ask(&mut self, ui: &mut Ui, file: &str) -> Option<Answer> {
        let (title, text, answers): (_, String, &[_]) = match self {
            Self::Unsaved(_) => (
                "Save your work?",
                format!("{file} has changes that are not saved."),
                &[(Yes, "Save"), (No, "Don't save"), (Cancel, "Cancel")],
            ),
            Self::ChangedOutside { is_saving } => (
                "The file has changed",
                format!(
                    "Another program has written {file}. If you load it, Undo brings yours back."
                ),
                &[
                    (Yes, "Load theirs"),
                    (No, if *is_saving { "Save mine over it" } else { "Keep mine" }),
                ],
            ),
            Self::Recover(_) => (
                "Recover unsaved work?",
                format!("Another editor, or an earlier one, has unsaved changes to {file}."),
                &[(Yes, "Recover"), (No, "Discard")],
            ),
            Self::Overwrite(path) => (
                "Replace the file?",
                format!("{} exists already.", file_name(path)),
                &[(Yes, "Replace"), (Cancel, "Cancel")],
            ),
            Self::UpdateCallers(renames, callers) => (
                "Update other files?",
                callers
                    .iter()
                    .fold(format!("{renames}\nThese files use an old name:"), |text, path| {
                        format!("{text}\n{}", file_name(path))
                    }),
                &[(Yes, "Update them"), (No, "Leave them")],
            ),
            Self::Failure { title, message } => (*title, message.clone(), &[(Cancel, "OK")]),
            Self::Pick(picker) => {
                return picker
                    .ui(ui)
                    .map(|picked| if picked == Picked::File { Yes } else { Cancel });
            }
        };
        ui.heading(title);
        // Diagnostics point at columns.
        let text = if text.contains("-->") { RichText::new(text).monospace() } else { text.into() };
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| ui.label(text));
        ui.add_space(8.0);
        let buttons = |ui: &mut Ui| {
            let mut clicked = None;
            for &(answer, label) in answers.iter().rev() {
                if ui.button(label).clicked() {
                    clicked = Some(answer);
                }
            }
            clicked
        };
        button_row(ui, buttons)
    }
}

impl Editor {
    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else {
            self.after_saving = None;
            return;
        };
        let id = ui.scope_id().with(std::mem::discriminant(&dialog));
        let frame = egui::Frame::popup(ui.style()).inner_margin(16.0);
        let modal = Modal::new(id).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(if matches!(dialog, Dialog::Pick(_) | Dialog::Failure { .. }) {
                540.0
            } else {
                380.0
            });
            dialog.ask(ui, &file_name(self.path()))
        });
        match (modal.inner.or(modal.should_close().then_some(Cancel)), dialog) {
            (None, dialog) | (Some(Cancel), dialog @ Dialog::Recover(_)) => {
                self.dialog = Some(dialog)
            }
            (Some(Cancel), _) | (_, Dialog::Failure { .. }) => {}
            (Some(Yes), Dialog::Unsaved(intent)) => {
                self.after_saving = Some(intent);
                self.save();
            }
            (Some(No), Dialog::Unsaved(intent)) => self.go_ahead(intent),
            (Some(Yes), Dialog::ChangedOutside { .. }) => self.take_theirs(),
            (Some(No), Dialog::ChangedOutside { is_saving }) => {
                self.bench.file.keep_mine();
                if is_saving {
                    self.save();
                }
            }
            (Some(Yes), Dialog::Recover(work)) => {
                self.bench.recover(work);
                self.ask_if_changed_outside();
            }
            (Some(No), Dialog::Recover(work)) => {
                work.discard();
                let next = self
                    .bench
                    .file
                    .find_unsaved_work()
                    .filter(|next| next.document.to_string() != work.document.to_string());
                self.dialog = next.map(Dialog::Recover);
            }
            (Some(Yes), Dialog::UpdateCallers(renames, callers)) => {
                self.update_callers(&renames, &callers)
            }
            (Some(No), Dialog::UpdateCallers(..)) => self.carry_on(),
            (_, Dialog::Overwrite(path)) => self.save_as(&path),
            (_, Dialog::Pick(picker)) => match picker.path() {
                path if !picker.is_saving => {
                    self.request(Intent::Open(Target::new(path, None)));
                }
                path if path.exists() => self.dialog = Some(Dialog::Overwrite(path)),
                path => self.save_as(&path),
            },
        }
    }
}
