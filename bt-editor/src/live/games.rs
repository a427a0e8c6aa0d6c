use crate::picture::colours;
use crate::widgets::prose;
use bt::debug::Game;
use egui::Ui;
use std::time::{Duration, Instant};

const REFRESH: Duration = Duration::from_secs(1);
const HELP: &str = "A game is listed here once it calls `Debugger::listen`.\n\n\
                    To open a recording, choose File › Open.";

/// The games that are running.
#[derive(Default)]
pub struct GameList {
    /// The name of the game to attach to as soon as it runs.
    pub wanted: Option<String>,
    games: Vec<Game>,
    listed: Option<Instant>,
}

impl GameList {
    /// The wanted game, once it is there.
    pub fn arrival(&mut self) -> Option<Game> {
        let wanted = self.wanted.clone()?.to_lowercase();
        let game = self.games().iter().find(|game| game.name.to_lowercase() == wanted)?.clone();
        self.wanted = None;
        Some(game)
    }

    /// Gives the game that is clicked.
    pub fn ui(&mut self, ui: &mut Ui) -> Option<Game> {
        let mut chosen = None;
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() / 4.0);
            match (self.wanted.clone(), self.games().is_empty()) {
                (Some(name), _) => ui.heading(format!("Waiting for “{name}” to run…")),
                (None, true) => ui.heading("No game is running"),
                (None, false) => ui.heading("Choose a game"),
            };
            ui.add_space(8.0);
            for game in self.games() {
                let button = egui::Button::new(format!("{game:?}")).min_size([280.0, 32.0].into());
                if ui.add(button).clicked() {
                    chosen = Some(game.clone());
                }
            }
            ui.add_space(8.0);
            ui.label(prose(HELP, colours::DIM));
        });
        chosen.inspect(|_| self.wanted = None)
    }

    fn games(&mut self) -> &[Game] {
        if self.listed.is_none_or(|listed| listed.elapsed() > REFRESH) {
            (self.games, self.listed) = (Game::running(), Some(Instant::now()));
        }
        &self.games
    }
}
