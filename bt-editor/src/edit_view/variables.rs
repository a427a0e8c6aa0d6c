use crate::edits::{free_name, params::as_written};
use crate::file::Workbench;
use crate::widgets::{self, name_field, value_field};
use bt::file::Declaration;
use egui::{ComboBox, Ui};

const SIGNAL: &str = "signal";

/// The variables and signals of the tree that is shown.
pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (document, tree) = (bench.document().clone(), bench.tree);
    for variable in document.variables(tree) {
        ui.push_id(variable.key, |ui| row(ui, bench, &variable));
        widgets::faults(ui, bench.faults_of(variable.key));
    }
    ui.horizontal(|ui| {
        for (label, stem, ty) in
            [("Add variable", "variable", "number"), ("Add signal", "alarm", SIGNAL)]
        {
            if ui.button(label).clicked() {
                let name = free_name(stem, |name| document.variable(tree, name).is_some());
                bench.edit(|draft, _| Ok(_ = draft.document.declare(tree, &name, ty)?));
            }
        }
    });
}

fn row(ui: &mut Ui, bench: &mut Workbench, variable: &Declaration) {
    let (key, name) = (variable.key, variable.name);
    ui.horizontal(|ui| {
        let (id, width) = (ui.scope_id().with((key, "name")), ui.available_width() - 146.0);
        if let Some(name) = name_field(ui, id, &format!("Name of {name}"), name, width) {
            bench.edit_field(id, |document| Ok(document.rename_variable(key, &name)?));
        }
        if let Some(ty) = type_menu(ui, bench, variable) {
            bench.edit_document(|document| document.set_variable_type(key, &ty));
        }
        if ui
            .button("×")
            .on_hover_text("Delete")
            .accessible_name(format!("Delete {name}"))
            .clicked()
        {
            bench.edit_document(|document| document.delete(key));
        }
    });
    let described = variable.describe(bench.catalog());
    let has_value = bench.catalog().variable_type(variable.type_name).is_some();
    let Some(mut value) = described.default.filter(|_| has_value) else { return };
    ui.horizontal(|ui| {
        ui.add_space(4.0);
        ui.weak("starts as");
        let field = |ui: &mut Ui| value_field(ui, &described.ty, [None; 2], &mut value);
        if ui.name_inputs(format!("Default of {name}"), field) {
            bench.edit_field(ui.scope_id().with((key, "default")), |document| {
                document.set_default(key, Some(&as_written(value)));
                Ok(())
            });
        }
    });
    ui.add_space(2.0);
}

/// Gives another type, if one is chosen.
fn type_menu(ui: &mut Ui, bench: &Workbench, variable: &Declaration) -> Option<String> {
    let mut chosen = variable.type_name.to_owned();
    let menu =
        ComboBox::from_id_salt("type").width(100.0).truncate().selected_text(variable.type_name);
    let menu = menu.show_ui(ui, |ui| {
        let singles = || bench.catalog().variable_types().map(|ty| ty.name());
        let lists = singles().map(|item| format!("list<{item}>"));
        for ty in singles().chain([SIGNAL.into()]).chain(lists) {
            ui.selectable_value(&mut chosen, ty.clone(), ty);
        }
    });
    menu.response.accessible_name(format!("Type of {}", variable.name));
    (chosen != variable.type_name).then_some(chosen)
}
