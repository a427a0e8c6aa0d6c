//! The editor as a whole: its menus, its two views, and the questions that it asks.

mod dialog;
mod file_picker;
mod files;
#[cfg(feature = "window")]
mod window;

pub use files::OpenError;
#[cfg(feature = "window")]
pub use window::WindowError;

use crate::CatalogSource;
use crate::command::{Command, EDIT_MENU, FILE_MENU, Menu, NODE_MENU, VIEW_MENU, menu_items};
use crate::edit_view::{EditView, can_run};
use crate::file::{OpenFile, Workbench, file_name};
use crate::live::LiveView;
use bt::file::Document;
use dialog::Dialog;
use egui::{Align, Context, Layout, MenuBar, Panel, Response, Ui, Widget};
use files::Intent;
use std::path::Path;
use std::time::Duration;

/// How often the disk is looked at, and unsaved work is written to the recovery file.
const UPKEEP: Duration = Duration::from_secs(1);

/// The editor and live debugger.
///
/// A game opens it in a window, on its own nodes:
///
/// ```no_run
/// # let registry = bt::file::Registry::<()>::new();
/// # #[cfg(feature = "window")]
/// bt_editor::Editor::open("ai/guard.bt.kdl", registry.catalog())?.run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Or keeps it, and shows it in an egui of its own on each frame:
///
/// ```
/// fn tools(ui: &mut egui::Ui, editor: &mut bt_editor::Editor) {
///     ui.add(editor);
/// }
/// ```
pub struct Editor {
    bench: Workbench,
    edit_view: EditView,
    live_view: LiveView,
    shows_live: bool,
    dialog: Option<Dialog>,
    /// What goes ahead once the work is saved.
    after_saving: Option<Intent>,
    may_close: bool,
    /// Whether the last click was in it, so that keys are meant for it and not for its host.
    has_keys: bool,
    next_upkeep: f64,
}

impl Editor {
    /// Opens a tree file, which need not exist yet, or a recording. Given a folder, it starts an
    /// untitled file there.
    ///
    /// # Errors
    /// If the file or the catalog cannot be read.
    pub fn open(
        path: impl AsRef<Path>,
        catalog: impl Into<CatalogSource>,
    ) -> Result<Self, OpenError> {
        let (path, catalog) = (path.as_ref(), catalog.into());
        let is_recording = files::is_recording(path);
        let file = match path.parent() {
            Some(folder) if is_recording => OpenFile::untitled(folder, catalog)?,
            _ if path.is_dir() => OpenFile::untitled(path, catalog)?,
            _ => OpenFile::open(path, catalog)?,
        };
        let mut editor = Self {
            dialog: file.find_unsaved_work().map(Dialog::Recover),
            bench: Workbench::new(file),
            edit_view: EditView::default(),
            live_view: LiveView::default(),
            shows_live: false,
            after_saving: None,
            may_close: false,
            has_keys: true,
            next_upkeep: 0.0,
        };
        if is_recording {
            editor.open_recording(path)?;
        }
        Ok(editor)
    }

    /// Shows the running game of this name, or waits for it to start.
    pub fn attach(&mut self, game: &str) {
        self.live_view.wait_for(game);
        self.shows_live = true;
    }

    /// The file as it now stands, saved or not.
    pub fn document(&self) -> &Document {
        self.bench.document()
    }

    /// Where it is saved.
    pub fn path(&self) -> &Path {
        self.bench.file.path()
    }

    /// Whether there are edits to save.
    pub fn has_unsaved_work(&self) -> bool {
        self.bench.file.is_dirty()
    }

    /// Asks the user about any unsaved work. Go on showing it until [`may_close`](Self::may_close).
    ///
    /// An editor that is dropped without this keeps the work in its recovery file.
    pub fn request_close(&mut self) {
        self.may_close = false;
        self.request(Intent::Close);
    }

    /// Whether a request to close has been granted.
    pub fn may_close(&self) -> bool {
        self.may_close
    }

    fn title(&self) -> String {
        file_name(self.path()) + if self.has_unsaved_work() { " •" } else { "" }
    }

    /// What goes on whether or not anything is drawn.
    fn keep_up(&mut self, ctx: &Context) {
        self.live_view.poll(ctx);
        let now = ctx.input(|input| input.time);
        if now >= self.next_upkeep {
            self.next_upkeep = now + UPKEEP.as_secs_f64();
            self.look_at_disk();
        }
        ctx.request_repaint_after(UPKEEP);
    }

    fn show(&mut self, ui: &mut Ui) -> Response {
        let contents = |ui: &mut Ui| {
            self.take_keys(ui);
            Panel::top("menu").show(ui, |ui| MenuBar::new().ui(ui, |ui| self.menu_bar(ui)));
            if !self.shows_live {
                self.edit_view.ui(ui, &mut self.bench);
            } else if let Some(target) = self.live_view.ui(ui, self.bench.broken_file()) {
                self.request(Intent::Open(target));
            }
            if let Some(target) = self.edit_view.wanted_file.take() {
                self.request(Intent::Open(target));
            }
            self.show_dialog(ui);
        };
        ui.push_id("bt-editor", contents).response
    }

    fn menus(&self) -> &'static [(&'static str, Menu)] {
        const MENUS: &[(&str, Menu)] =
            &[("File", FILE_MENU), ("Edit", EDIT_MENU), ("Node", NODE_MENU), ("View", VIEW_MENU)];
        if self.shows_live { &MENUS[..1] } else { MENUS }
    }

    fn take_keys(&mut self, ui: &Ui) {
        let ctx = ui.ctx();
        if ui.input(|input| input.pointer.any_pressed())
            && !ctx.any_popup_open()
            && self.dialog.is_none()
        {
            self.has_keys = ctx.pointer_interact_pos().is_some_and(|at| ui.max_rect().contains(at));
        }
        if !self.has_keys || self.dialog.is_some() || self.edit_view.is_choosing() {
            return;
        }
        let is_typing = ctx.egui_wants_keyboard_input();
        let menus = self.menus().iter().take(if is_typing { 1 } else { usize::MAX });
        let menus: Vec<Menu> = menus.map(|&(_, menu)| menu).collect();
        while let Some(command) = Command::pressed(ctx, &menus) {
            self.run_command(command, ctx);
        }
        if !is_typing && !self.shows_live {
            self.edit_view.take_clipboard_events(ctx, &mut self.bench);
        }
    }

    fn menu_bar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(name, menu) in self.menus() {
            let items = |ui: &mut Ui| menu_items(ui, menu, |command| can_run(command, &self.bench));
            if let Some(command) = ui.menu_button(name, items).inner.flatten() {
                self.run_command(command, ui.ctx());
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.selectable_value(&mut self.shows_live, true, "Live");
            let file = egui::Button::selectable(!self.shows_live, self.title()).truncate();
            self.shows_live &= !ui.add(file).accessible_name("Editor").clicked();
        });
    }

    fn run_command(&mut self, command: Command, ctx: &Context) {
        match command {
            Command::New => self.request(Intent::New),
            Command::Open => self.pick_file(false),
            Command::Save => self.save(),
            Command::SaveAs => self.pick_file(true),
            _ => self.edit_view.run(command, ctx, &mut self.bench),
        }
    }
}

impl Widget for &mut Editor {
    fn ui(self, ui: &mut Ui) -> Response {
        self.keep_up(ui.ctx());
        self.show(ui)
    }
}
