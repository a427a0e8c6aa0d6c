use super::ScreenPen;
use crate::picture::{Icon, Pen, Role, colours};
use bt::file::DiagnosticMessage;
use egui::emath::TSTransform;
use egui::text::LayoutJob;
use egui::{Color32, FontId, Id, RichText, Sense, TextEdit, TextFormat, Ui, Vec2};

/// Text from a doc comment or a message: its lines are joined, and `code` is set as code.
pub fn prose(text: &str, colour: Color32) -> LayoutJob {
    let paragraphs: Vec<String> = text.split("\n\n").map(|it| it.replace('\n', " ")).collect();
    let text = paragraphs.join("\n").replace("[`", "`").replace("`]", "`");
    let fonts = [FontId::proportional(13.0), FontId::monospace(11.5)];
    let mut job = LayoutJob::default();
    for (part, font) in text.split('`').zip(fonts.iter().cycle()) {
        let format = TextFormat::simple(font.clone(), colour);
        job.append(part, 0.0, TextFormat { valign: egui::Align::Center, ..format });
    }
    job
}

pub fn faults<'f>(ui: &mut Ui, faults: impl Iterator<Item = &'f DiagnosticMessage>) {
    for fault in faults {
        ui.label(prose(&fault.to_string(), colours::of(fault.severity)));
    }
}

pub fn icon(ui: &mut Ui, icon: Icon, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    ScreenPen::new(ui.painter().clone(), TSTransform::IDENTITY).icon(icon, rect.center(), colour);
}

/// The name and kind of a node, at the top of a panel.
pub fn heading(ui: &mut Ui, role: Role, name: &str) {
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| {
            icon(ui, role.icon(name), role.colour());
            ui.label(RichText::new(name).size(17.0).strong());
        },
        |ui| ui.colored_label(role.colour(), role.noun()),
    );
}

/// A field for a name that may be refused. It shows what is typed until it is left, and gives each
/// change.
pub fn name_field(ui: &mut Ui, id: Id, purpose: &str, name: &str, width: f32) -> Option<String> {
    let typed = ui.data(|data| data.get_temp::<String>(id));
    let mut text =
        typed.filter(|_| ui.memory(|it| it.has_focus(id))).unwrap_or_else(|| name.into());
    let field = TextEdit::singleline(&mut text).id(id).desired_width(width);
    let response = ui.add(field).accessible_name(purpose);
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    response.changed().then(|| text.trim().into())
}
