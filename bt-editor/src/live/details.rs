//! The selected node and the variables, in the side panel.

use super::{Watch, marks};
use crate::picture::{Face, colours};
use crate::widgets::{heading, prose, section, value_field};
use bt::debug::{AgentSnapshot, Break, Cost};
use bt::{NodeId, ParamType};
use egui::Ui;

impl Watch {
    pub(super) fn node_details(&mut self, ui: &mut Ui, scene: &AgentSnapshot, profile: &[Cost]) {
        ui.separator();
        let Some(id) = self.stage.as_ref().and_then(|stage| stage.selected) else {
            ui.weak("Click a node to learn why it is, or is not, running.");
            return;
        };
        let node = &scene.outline()[id];
        let face = Face::of_built(node);
        heading(ui, face.role, face.label.as_ref().unwrap_or(&face.name));
        ui.label(scene.why(id));
        if !profile.is_empty() {
            ui.colored_label(colours::WARNING, cost(profile, id));
        }
        if let Some(session) = self.feed.session().filter(|_| self.playhead.is_live()) {
            ui.horizontal_wrapped(|ui| {
                ui.weak("Break on");
                for (when, label) in [
                    (Break::Start, "start"),
                    (Break::Success, "success"),
                    (Break::Failure, "failure"),
                ] {
                    let mut is_set = session.breakpoints().any(|it| it == (id, when));
                    if ui.checkbox(&mut is_set, label).changed() {
                        session.set_breakpoint(id, when, is_set);
                    }
                }
            });
        }
        ui.label(prose(&format!("`{node}`\n\n{}", node.description.doc), colours::DIM));
    }

    /// They can be edited in a game, at its latest moment.
    pub(super) fn variables(&mut self, ui: &mut Ui, scene: &AgentSnapshot) {
        let outline = scene.outline();
        if outline.variables().is_empty() {
            return;
        }
        let is_editable = self.playhead.is_live() && self.feed.is_answering();
        let mut session = self.feed.session().filter(|_| is_editable);
        section(ui, "Variables", |ui| {
            for (index, (variable, value)) in
                outline.variables().iter().zip(scene.values()).enumerate()
            {
                let call =
                    variable.scope.map(|call| Face::of_built(&outline[call]).title() + " › ");
                let name = call.unwrap_or_default() + &variable.name;
                let row = |ui: &mut Ui| {
                    ui.colored_label(colours::VARIABLE, &name);
                    let session = match &mut session {
                        _ if variable.ty == ParamType::Signal => return drop(ui.weak("signal")),
                        None => return drop(ui.monospace(value.to_string())),
                        Some(session) => session,
                    };
                    // The game's echo comes late, and would undo what is typed meanwhile.
                    let typed = self.typed.as_ref().filter(|(typed, _)| *typed == index);
                    let mut value = typed.map_or(value, |(_, value)| value).clone();
                    if ui.name_inputs(&*name, |ui| {
                        value_field(ui, &variable.ty, [None; 2], &mut value)
                    }) {
                        session.set_variable(index, value.clone());
                        self.typed = Some((index, value));
                    }
                };
                ui.push_id(index, |ui| ui.horizontal(row));
            }
        });
        let is_editing = ui.ctx().dragged_id().is_some() || ui.ctx().egui_wants_keyboard_input();
        // A held agent takes an edit at its next tick.
        self.typed.take_if(|_| !is_editing && self.hold.is_none());
    }
}

fn cost(profile: &[Cost], node: NodeId) -> String {
    let Some(Cost { calls, time }) = profile.get(node.index()).filter(|cost| cost.calls > 0) else {
        return "No agent has ticked it yet.".into();
    };
    let each = time.div_f64(*calls as f64);
    format!("{} calls by all agents, {each:.0?} each, {time:.1?} in all.", marks::brief(*calls))
}
