//! Times the editor's frames, from input to triangles, at three sizes of tree.

use bt::file::Catalog;
use bt_benches::report::race_in_rounds;
use bt_editor::Editor;
use bt_editor::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use std::hint::black_box;

/// The middle of the canvas, which is where a search puts what it finds.
const MIDDLE: Pos2 = pos2(1115.0, 556.0);

/// Branches of five nodes, in groups of ten.
fn text(nodes: usize) -> String {
    let branch = |index| {
        format!(
            "reactive-sequence {{\ncompare left=(var)mood right={index}\ncooldown seconds=3 {{\nrepeat {{\nwait @label=leaf-{index}-\n}}\n}}\n}}\n"
        )
    };
    let group = |group| {
        format!(
            "selector {{\n{}}}\n",
            (group * 10..group * 10 + 10).map(branch).collect::<String>()
        )
    };
    let groups: String = (0..nodes / 50).map(group).collect();
    format!("tree agent {{\nvar mood type=integer\nselector {{\n{groups}}}\n}}\n")
}

struct Screen {
    ctx: egui::Context,
    editor: Editor,
    nodes: usize,
}

impl Screen {
    fn frame(&mut self, events: &[Event]) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = egui::RawInput { screen_rect, events: events.into(), ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| _ = ui.add(&mut self.editor));
        output.textures_delta.clear();
        black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    /// The median frame, with these inputs in turn.
    fn time(&mut self, case: &str, inputs: &[Event]) {
        let (nodes, mut inputs) = (self.nodes, inputs.chunks(1).cycle());
        let frame = |screen: &mut &mut Self| screen.frame(inputs.next().unwrap_or_default());
        let nanoseconds = race_in_rounds(20, 1, &mut [self], frame)[0];
        println!("width/editor-{case}/{nodes}\t{:.3}\t\t\tms\t", nanoseconds / 1e6);
    }

    fn play(&mut self, inputs: &[Event]) {
        inputs.chunks(1).chain([&[][..]; 3]).for_each(|events| self.frame(events));
    }
}

fn key(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn main() {
    let (plain, command) = (|it| key(Modifiers::NONE, it), |it| key(Modifiers::COMMAND, it));
    let moves = [20.0, 40.0].map(|by| Event::PointerMoved(MIDDLE + vec2(by, 0.0)));
    for nodes in [50, 5_000, 50_000] {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let path = folder.path().join("agent.bt.kdl");
        std::fs::write(&path, text(nodes)).expect("the file can be written");
        let editor = Editor::open(&path, &Catalog::built_in()).expect("the file is valid");
        let screen = &mut Screen { ctx: egui::Context::default(), editor, nodes };
        screen.play(&[]);
        screen.time("all-in-view", &moves);

        let query = Event::Text(format!("leaf-{}-", nodes / 10));
        screen.play(&[command(Key::F)]);
        screen.play(&[query, plain(Key::Enter), plain(Key::Escape)]);
        screen.time("close-up", &moves);
        screen.play(&[Event::PointerMoved(MIDDLE), button(MIDDLE, true)]);
        screen.time("drag", &moves);
        screen.play(&[button(MIDDLE + vec2(40.0, 0.0), false)]);
        assert!(screen.editor.has_unsaved_work(), "the drag moved a card");
        screen.time("edit", &[plain(Key::D)]);
        screen.time("undo", &[command(Key::Z)]);
        assert!(screen.editor.has_unsaved_work(), "each undo had a step to take back");
        screen.play(&[command(Key::Z)]);
        assert!(!screen.editor.has_unsaved_work(), "each edit was one step");

        screen.play(&[plain(Key::F), command(Key::A)]);
        screen.time("all-selected", &moves);
    }
}
