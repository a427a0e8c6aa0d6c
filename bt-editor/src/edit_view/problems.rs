//! The status bar, and the list of problems that opens from it.

use super::EditView;
use crate::file::{Target, Workbench, file_name};
use crate::picture::colours;
use crate::widgets::prose;
use bt::file::{Origin, Severity};
use egui::{Button, Label, RichText, ScrollArea, Sides, Ui};

const HINT: &str = "Right-click: add a node   ·   Right-drag: pan   ·   Wheel: zoom";

impl EditView {
    pub(super) fn status(&mut self, ui: &mut Ui, bench: &Workbench) {
        let errors = bench.problems.partition_point(|it| it.fault.severity == Severity::Error);
        let count = |count: usize, noun: &str| match count {
            1 => format!("1 {noun}"),
            _ => format!("{count} {noun}s"),
        };
        let (summary, colour) = match (errors, bench.problems.len() - errors) {
            (0, 0) => ("No problems".into(), colours::SUCCESS),
            (0, warnings) => (count(warnings, "warning"), colours::WARNING),
            (_, 0) => (count(errors, "error"), colours::ERROR),
            (_, warnings) => {
                (count(errors, "error") + ", " + &count(warnings, "warning"), colours::ERROR)
            }
        };
        let left = |ui: &mut Ui| {
            let is_open = self.shows_problems && !bench.problems.is_empty();
            let button =
                Button::new(RichText::new(summary).color(colour)).frame_when_inactive(is_open);
            self.shows_problems ^= ui.add(button).clicked();
            match &bench.refusal {
                Some(reason) => ui.add(
                    Label::new(prose(&format!("Not done: {reason}"), colours::WARNING)).truncate(),
                ),
                None => ui.add(Label::new(RichText::new(HINT).weak()).truncate()),
            };
        };
        let size = count(bench.sheet.keys.len() - 1, "node");
        let zoom = self.viewport.to_screen().scaling * 100.0;
        Sides::new().shrink_left().show(ui, left, |ui| ui.weak(format!("{size}   ·   {zoom:.0}%")));
    }

    pub(super) fn problems(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (height, mut chosen) = (ui.spacing().interact_size.y, None);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            bench.problems.len(),
            |ui, rows| {
                for problem in &bench.problems[rows] {
                    let Origin { file, key } = problem.origin;
                    let (path, document) = bench.file.files.file(file);
                    let tree = document.tree_of(key).map(|tree| document.name(tree));
                    let place =
                        tree.filter(|_| file == 0).map_or_else(|| file_name(path), String::from);
                    let text = prose(
                        &format!("{place}: {}", problem.fault),
                        colours::of(problem.fault.severity),
                    );
                    if ui.add(Button::selectable(false, text).truncate()).clicked() {
                        match file {
                            0 => chosen = Some(key),
                            _ => self.wanted_file = Some(Target::new(path, tree)),
                        }
                    }
                }
            },
        );
        if let Some(key) = chosen {
            self.go_to(key, bench);
        }
    }
}
