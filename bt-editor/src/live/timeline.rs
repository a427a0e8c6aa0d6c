use super::feed::Feed;
use crate::picture::colours;
use bt::debug::{AgentSnapshot, Break, PauseReason, Session};
use egui::{Button, RichText, ScrollArea, Slider, Ui, vec2};

/// The moment that is shown: the latest, or a step of the timeline.
#[derive(Default)]
pub struct Playhead {
    /// The step, counted with those that have been forgotten, and its scene.
    past: Option<(usize, AgentSnapshot)>,
}

impl Playhead {
    pub fn is_live(&self) -> bool {
        self.past.is_none()
    }

    pub fn scene<'s>(&'s self, feed: &'s Feed) -> Option<&'s AgentSnapshot> {
        self.past.as_ref().map(|(_, scene)| scene).or_else(|| feed.timeline()?.0.latest())
    }

    pub fn ui(&mut self, ui: &mut Ui, feed: &mut Feed) {
        ui.add_space(4.0);
        let is_answering = feed.is_answering();
        if let Some(session) = feed.session() {
            ui.add_enabled_ui(is_answering, |ui| ui.horizontal(|ui| self.transport(ui, session)));
        }
        let Some((timeline, forgotten)) = feed.timeline().filter(|(it, _)| !it.is_empty()) else {
            return;
        };
        let last = timeline.len() - 1;
        let shown =
            self.past.as_ref().map_or(last, |(step, _)| step.saturating_sub(forgotten).min(last));
        let mut step = shown;
        ui.horizontal(|ui| {
            step -= usize::from(ui.add_enabled(step > 0, Button::new("Back")).clicked());
            step += usize::from(ui.add_enabled(step < last, Button::new("Forward")).clicked());
            if ui.selectable_label(self.is_live(), "Latest").clicked() {
                self.past = None;
            }
            ui.spacing_mut().slider_width = ui.available_width();
            ui.add_visible(last > 0, Slider::new(&mut step, 0..=last).show_value(false))
                .accessible_name("Timeline");
        });

        let height = ui.spacing().interact_size.y;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().auto_shrink(false).animated(false);
        if step != shown
            || self.is_live() && !ui.rect_contains_pointer(ui.available_rect_before_wrap())
        {
            // The newest step is at the top, where it stays in view.
            list = list.vertical_scroll_offset((last - step).saturating_sub(1) as f32 * height);
        }
        let mut chosen = (step != shown).then_some(step);
        list.show_rows(ui, height, timeline.len(), |ui, rows| {
            for index in rows.map(|row| last - row) {
                let Some((time, summary)) = timeline.step(index) else { continue };
                let time = RichText::new(format!("{time:>9.2} s ")).monospace().color(colours::DIM);
                let row =
                    Button::selectable(index == step, (time, summary)).truncate().right_text("");
                if ui.add(row.min_size(vec2(ui.available_width(), height))).clicked() {
                    chosen = Some(index);
                }
            }
        });
        if let Some(step) = chosen {
            self.past = timeline.scene(step).map(|scene| (step + forgotten, scene));
        }
    }

    fn transport(&mut self, ui: &mut Ui, session: &mut Session) {
        let hold = session.hold();
        let toggle = ui.add(
            Button::new(if hold.is_some() { "Resume" } else { "Pause" }).min_size(vec2(70.0, 0.0)),
        );
        let step = ui.button("Step");
        match (toggle.clicked(), hold) {
            (true, Some(_)) => session.resume(),
            (true, None) => session.pause(),
            _ if step.clicked() => session.step(),
            _ => {}
        }
        if toggle.clicked() || step.clicked() {
            self.past = None;
        }
        ui.monospace(format!("now {:.2} s", session.now()));
        let nodes =
            session.timeline().and_then(|it| it.latest()).map(|scene| scene.outline().nodes());
        let reason = match hold {
            None => return drop(ui.weak("Running free")),
            Some(PauseReason::Paused) => "Paused".into(),
            Some(PauseReason::Breakpoint(node, when)) => {
                let name =
                    nodes.and_then(|nodes| nodes.get(node.index())).map_or("", |it| it.name());
                let verb = match when {
                    Break::Start => "started",
                    Break::Success => "succeeded",
                    Break::Failure => "failed",
                };
                format!("Held: “{name}” {verb}")
            }
        };
        ui.colored_label(colours::WARNING, reason);
    }
}
