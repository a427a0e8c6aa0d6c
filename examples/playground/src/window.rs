//! The controls, and the pointer.

use std::time::{Duration, Instant};

use eframe::egui::{CentralPanel, Context, Panel, RichText, Sense, Slider, Ui, Visuals};

use crate::{
    MAX_GUARDS,
    game::{Game, Mood},
    picture::{self, Layers, Picture},
};

/// A longer frame, as while the window is dragged, counts as this long.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

pub struct Window {
    game: Game,
    guards: u16,
    layers: Layers,
    last_frame: Instant,
}

impl Window {
    pub fn new(game: Game, guards: u16) -> Self {
        Self {
            game,
            guards,
            layers: Layers { cones: true, paths: true, navmesh: false },
            last_frame: Instant::now(),
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        ui.add(Slider::new(&mut self.guards, 0..=MAX_GUARDS).logarithmic(true).text("guards"));
        ui.separator();
        ui.checkbox(&mut self.layers.cones, "Cones");
        ui.checkbox(&mut self.layers.paths, "Paths");
        ui.checkbox(&mut self.layers.navmesh, "Navmesh");
        ui.separator();
        let names = [
            (Mood::Calm, "patrolling"),
            (Mood::Searching, "searching"),
            (Mood::Chasing, "chasing"),
        ];
        for (mood, name) in names {
            let count = self.game.guards().filter(|guard| guard.1 == mood).count();
            ui.label(RichText::new(format!("{count} {name}")).color(picture::colour(mood)));
        }
    }

    fn status(&self, ui: &mut Ui) {
        match &self.game.error {
            Some(error) => {
                let text = format!("The guards go on with their old tree.\n\n{error}");
                ui.label(RichText::new(text).monospace().color(ui.visuals().error_fg_color))
            }
            None if self.game.debugger.is_holding() => ui.label("The editor holds a guard."),
            None => ui.label("The pointer is the intruder. Click to drop or remove a crate, and right-click to make a noise."),
        };
    }

    fn stage(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
        let picture = Picture::new(painter, response.rect);
        let pointer = response.hover_pos().and_then(|pointer| picture.point_at(pointer));
        if let Some(point) = pointer.filter(|_| response.secondary_clicked()) {
            self.game.make_noise(point);
        }
        if let Some(point) = pointer.filter(|_| response.clicked())
            && let Err(error) = self.game.toggle_crate(point)
        {
            eprintln!("error: {error}");
        }
        self.game.place_intruder(pointer);
        picture.draw(&self.game, self.layers);
    }
}

impl eframe::App for Window {
    /// Unlike `ui`, this goes on while the editor's window hides this one.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.game.set_guards(self.guards.into());
        self.game.frame(elapsed.min(LONGEST_FRAME).as_secs_f32());
        context.request_repaint();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        *ui.visuals_mut() = Visuals::light();
        Panel::top("controls").show(ui, |ui| ui.horizontal_wrapped(|ui| self.controls(ui)));
        Panel::bottom("status").show(ui, |ui| self.status(ui));
        CentralPanel::default().show(ui, |ui| self.stage(ui));
    }
}
