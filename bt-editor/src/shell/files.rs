//! Opening, saving and closing, in such a way that no work is lost.

use super::{Dialog, Editor, file_picker::FilePicker};
use crate::edit_view::EditView;
use crate::file::{OpenFile, RECORDING_ENDING, Renames, Target, Workbench, file_name, has_ending};
use bt::debug::{Recording, RecordingError};
use bt::file::{Disk, LoadError, Resolver};
use std::path::{Path, PathBuf};

/// Why a file did not open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The tree file or the catalog cannot be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The recording cannot be read.
    #[error("error: cannot open `{}`: {}", .0.display(), .1)]
    Recording(PathBuf, RecordingError),
}

/// What would take the open file away.
pub enum Intent {
    New,
    Open(Target),
    Close,
}

pub fn is_recording(path: &Path) -> bool {
    has_ending(path, RECORDING_ENDING)
}

impl Editor {
    /// Goes ahead, unless there is unsaved work to ask about.
    pub(super) fn request(&mut self, intent: Intent) {
        let is_open = |path: &Path| {
            path.canonicalize()
                .is_ok_and(|it| self.path().canonicalize().is_ok_and(|own| own == it))
        };
        match intent {
            Intent::Open(target) if is_recording(&target.path) => {
                self.dialog = self.open_recording(&target.path).err().map(Dialog::failure);
            }
            Intent::Open(target) if is_open(&target.path) => self.show_tree(target.tree),
            _ if self.has_unsaved_work() => self.dialog = Some(Dialog::Unsaved(intent)),
            _ => self.go_ahead(intent),
        }
    }

    /// Gives up any unsaved work, but only once what replaces it has opened.
    pub(super) fn go_ahead(&mut self, intent: Intent) {
        let catalog = self.bench.file.source().clone();
        let (opened, tree) = match intent {
            Intent::Close => (Ok(None), None),
            Intent::New => (OpenFile::untitled(self.bench.file.folder(), catalog).map(Some), None),
            Intent::Open(it) => {
                (OpenFile::open(&it.path, it.catalog.unwrap_or(catalog)).map(Some), it.tree)
            }
        };
        let file = match opened {
            Ok(file) => file,
            Err(error) => {
                self.dialog = Some(Dialog::failure(error));
                return;
            }
        };
        if self.has_unsaved_work() {
            self.bench.file.discard();
        }
        let Some(file) = file else {
            self.may_close = true;
            return;
        };
        (self.bench, self.edit_view) = (Workbench::new(file), EditView::default());
        self.dialog = self.bench.file.find_unsaved_work().map(Dialog::Recover);
        self.show_tree(tree);
    }

    pub(super) fn open_recording(&mut self, path: &Path) -> Result<(), OpenError> {
        let recording =
            Recording::open(path).map_err(|why| OpenError::Recording(path.into(), why))?;
        self.live_view.play(file_name(path), recording);
        self.shows_live = true;
        Ok(())
    }

    pub(super) fn pick_file(&mut self, to_save: bool) {
        let file = &self.bench.file;
        let name = if file.is_named { file_name(file.path()) } else { String::new() };
        self.dialog = Some(Dialog::Pick(FilePicker::new(file.folder(), to_save.then_some(name))));
    }

    pub(super) fn save(&mut self) {
        if !self.bench.file.is_named {
            self.pick_file(true);
        } else if self.bench.file.has_changed_outside() {
            self.dialog = Some(Dialog::ChangedOutside { is_saving: true });
        } else {
            let path = self.path().to_owned();
            self.save_as(&path);
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) {
        let old_text: Option<String> = Disk.read(path).ok();
        match self.bench.save_as(path) {
            Ok(Some(renames))
                if let callers = renames.callers(&self.bench.file)
                    && !callers.is_empty() =>
            {
                self.dialog = Some(Dialog::UpdateCallers(renames, callers));
            }
            Ok(_) => self.carry_on(),
            Err(error) => {
                let (title, state) = match Disk.read(path).ok() == old_text {
                    true => {
                        ("Not saved", "The old file is as it was, and your work is still here.")
                    }
                    false => ("Saved, but not synced", "Your work is still here. Save it again."),
                };
                let message = format!("{}: {error}\n\n{state}", path.display());
                self.dialog = Some(Dialog::Failure { title, message });
            }
        }
    }

    pub(super) fn update_callers(&mut self, renames: &Renames, callers: &[PathBuf]) {
        let failure =
            |path: &PathBuf| Some(format!("{}: {}", path.display(), renames.update(path).err()?));
        match callers.iter().filter_map(failure).collect::<Vec<_>>().join("\n") {
            message if message.is_empty() => self.carry_on(),
            message => self.dialog = Some(Dialog::Failure { title: "Not updated", message }),
        }
    }

    /// Does what waited for the work to be saved.
    pub(super) fn carry_on(&mut self) {
        if let Some(intent) = self.after_saving.take() {
            self.go_ahead(intent);
        }
    }

    pub(super) fn take_theirs(&mut self) {
        match self.bench.file.take_theirs() {
            Ok(document) => self.bench.replace(document),
            Err(error) => self.dialog = Some(Dialog::failure(error)),
        }
    }

    pub(super) fn look_at_disk(&mut self) {
        if let Err(error) = self.bench.file.keep_recovery() {
            self.bench.refusal = Some(format!("the recovery file cannot be written: {error}"));
        }
        if self.dialog.is_none() && self.bench.file.rescan_disk() {
            self.bench.recheck();
            self.ask_if_changed_outside();
        }
    }

    pub(super) fn ask_if_changed_outside(&mut self) {
        if self.bench.file.has_changed_outside() {
            self.dialog = Some(Dialog::ChangedOutside { is_saving: false });
        }
    }

    fn show_tree(&mut self, name: Option<String>) {
        if let Some(tree) = name.and_then(|name| self.document().tree(&name)) {
            self.bench.go_to(tree);
        }
        self.shows_live = false;
    }
}
