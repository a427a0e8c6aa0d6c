use super::EditView;
use crate::file::{Target, Workbench, file_name};
use crate::widgets;
use egui::{Button, ScrollArea, Sides, Ui};

impl EditView {
    /// The folder's tree files, to switch to or to include.
    pub(super) fn files(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (document, file, mut toggled) = (bench.document(), &bench.file, None);
        if file.neighbours.is_empty() {
            ui.weak("This folder has no tree files yet.");
        }
        let height = ui.spacing().interact_size.y;
        let list = ScrollArea::vertical().id_salt("files").max_height(260.0);
        list.show_rows(ui, height, file.neighbours.len(), |ui, rows| {
            for path in &file.neighbours[rows] {
                let (name, is_open) = (file_name(path), path == file.path());
                let include = document.includes().find(|&include| document.name(include) == name);
                let title = if path.exists() { name.clone() } else { format!("{name} (unsaved)") };
                let open =
                    |ui: &mut Ui| ui.add(Button::selectable(is_open, title).truncate()).clicked();
                let toggle = |ui: &mut Ui| {
                    !is_open && path.exists() && {
                        let button =
                            ui.add(Button::new("Include").small().selected(include.is_some()));
                        let button = button.on_hover_text("Lets this file call that one's trees.");
                        button.accessible_name(format!("Include {name}")).clicked()
                    }
                };
                match Sides::new().shrink_left().show(ui, open, toggle) {
                    (true, _) if !is_open => self.wanted_file = Some(Target::new(path, None)),
                    (_, true) => toggled = Some((include, name)),
                    _ => {}
                }
            }
        });
        let is_listed = |name: &str| file.neighbours.iter().any(|path| file_name(path) == name);
        for include in document.includes().filter(|&include| !is_listed(document.name(include))) {
            let name = document.name(include);
            let remove =
                |ui: &mut Ui| ui.small_button("Remove").accessible_name(format!("Remove {name}"));
            if Sides::new()
                .shrink_left()
                .truncate()
                .show(ui, |ui| ui.label(format!("Includes {name}")), remove)
                .1
                .clicked()
            {
                toggled = Some((Some(include), name.into()));
            }
            widgets::faults(ui, bench.faults_of(include));
        }
        if let Some((include, name)) = toggled {
            bench.edit_document(|document| match include {
                Some(include) => document.delete(include),
                None => _ = document.add_include(&name),
            });
        }
    }
}
