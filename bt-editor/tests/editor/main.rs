//! The editor, driven by pointer and keys as a user drives it.

mod canvas;
mod inspector;
mod live;
mod monkey;
mod safety;

use bt::file::Catalog;
use bt_editor::{Editor, render_text};
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Role, pos2};
use egui_kittest::{Harness, kittest::Queryable};
use std::{fs, path::PathBuf, rc::Rc};
use tempfile::TempDir;

const FILE: &str = "guard.bt.kdl";
const GUARD: &str = "\
// Keeps watch.
tree guard {
    var sight type=number default=8

    selector {
        sequence { // on sight
            see-enemy range=(var)sight
            fire burst=2
        }
        wait seconds=1.50
    }
}
";
/// A point of the canvas that no card of a small tree covers.
const EMPTY: Pos2 = pos2(420.0, 640.0);

/// An editor on a folder of its own.
struct Desk {
    harness: Harness<'static, Editor>,
    folder: Rc<TempDir>,
}

fn catalog() -> Catalog {
    let mut catalog = Catalog::parse(include_str!("../samples/game.kdl")).unwrap();
    catalog.nodes.extend(Catalog::built_in().nodes);
    catalog
}

impl Desk {
    fn with(text: &str) -> Self {
        Self::with_files(&[(FILE, text)], FILE)
    }

    fn with_files(files: &[(&str, &str)], open: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self::open(folder.into(), open)
    }

    fn open(folder: Rc<TempDir>, name: &str) -> Self {
        let editor = Editor::open(folder.path().join(name), &catalog()).unwrap();
        let builder = Harness::builder()
            .with_size([1400.0, 1000.0])
            .with_step_dt(0.05)
            .allow_missing_glyphs();
        let harness = builder.build_ui_state(|ui, editor| _ = ui.add(editor), editor);
        let mut desk = Self { harness, folder };
        desk.settle();
        desk
    }

    fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    /// Lets enough time pass for the editor to look at the disk, and for no click to be double.
    fn pause(&mut self) {
        self.harness.run_steps(25);
    }

    fn editor(&self) -> &Editor {
        self.harness.state()
    }

    fn text(&self) -> String {
        self.editor().document().to_string()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn on_disk(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The file's logic on one line, each node after a dot for each of its ancestors.
    fn outline(&self) -> String {
        let document = self.editor().document();
        let text = render_text(document, &document.trees().collect::<Vec<_>>(), &catalog());
        let line = |line: &str| {
            let name = line.trim_start_matches(['│', '├', '└', '─', ' ']);
            ".".repeat((line.chars().count() - name.chars().count()) / 3) + &name.replace("  ", " ")
        };
        text.lines().filter(|line| !line.is_empty()).map(line).collect::<Vec<_>>().join(" ")
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn card(&self, title: &str) -> Rect {
        self.harness.get_by_role_and_label(Role::TreeItem, title).rect()
    }

    /// Clicks the last widget of this name, which is the uppermost.
    #[track_caller]
    fn press(&mut self, name: &str) {
        self.harness.get_all_by_label(name).last().unwrap().click();
        self.settle();
    }

    /// Replaces the text of the field of this name.
    #[track_caller]
    fn fill(&mut self, name: &str, text: &str) {
        self.press(name);
        self.command(Key::A);
        self.enter(text);
    }

    /// Types a letter at a time, and then Enter.
    fn enter(&mut self, text: &str) {
        text.chars().for_each(|letter| self.harness.event(Event::Text(letter.into())));
        self.key(Key::Enter);
    }

    fn key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    fn command(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    fn event(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Gives what a copy or a cut puts on the clipboard.
    fn take(&mut self, event: Event) -> String {
        self.harness.event(event);
        self.harness.step();
        match &self.harness.output().platform_output.commands[..] {
            [OutputCommand::CopyText(text)] => text.clone(),
            other => panic!("nothing was copied: {other:?}"),
        }
    }

    fn stroke(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let modifiers = Modifiers::NONE;
        self.harness.hover_at(from);
        self.harness.event(Event::PointerButton { pos: from, button, pressed: true, modifiers });
        if from != to {
            [from.lerp(to, 0.5), to].into_iter().for_each(|at| self.harness.hover_at(at));
        }
        self.event(Event::PointerButton { pos: to, button, pressed: false, modifiers });
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.stroke(PointerButton::Primary, from, to);
    }

    fn click(&mut self, at: Pos2) {
        self.drag(at, at);
    }

    #[track_caller]
    fn select(&mut self, title: &str) {
        self.click(self.card(title).center());
    }

    #[track_caller]
    fn wire(&mut self, parent: &str, child: &str) {
        self.drag(self.card(parent).center_bottom(), self.card(child).center_top());
    }

    /// Adds an unconnected node through the palette.
    fn add(&mut self, at: Pos2, query: &str) {
        self.stroke(PointerButton::Secondary, at, at);
        self.enter(query);
    }
}
