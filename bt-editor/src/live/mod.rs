//! The view of a running game, or of a recording of one.

mod agents;
mod details;
mod drawing;
mod feed;
mod games;
mod marks;
mod stage;
mod timeline;

use crate::CatalogSource;
use crate::file::Target;
use crate::picture::colours;
use crate::widgets::side_panel;
use agents::AgentList;
use bt::NodeId;
use bt::debug::{AgentSnapshot, Connection, Game, PauseReason, Recording, Session};
use bt::file::{Disk, Resolver};
use egui::{CentralPanel, Context, Panel, ScrollArea, Sides, Ui};
use feed::Feed;
use games::GameList;
use stage::Stage;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use timeline::Playhead;

const POLL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct LiveView {
    games: GameList,
    watch: Option<Watch>,
}

/// A feed, and how it is being looked at.
struct Watch {
    feed: Feed,
    agents: AgentList,
    playhead: Playhead,
    stage: Option<Stage>,
    is_profiling: bool,
    /// The hold that the user has been shown.
    hold: Option<PauseReason>,
    /// The variable that was last edited, and its new value.
    typed: Option<(usize, bt::Value)>,
}

enum Wish {
    Leave,
    Edit(Target),
}

impl LiveView {
    pub fn wait_for(&mut self, game: &str) {
        (self.games.wanted, self.watch) = (Some(game.into()), None);
    }

    pub fn play(&mut self, name: String, recording: Recording) {
        (self.games.wanted, self.watch) = (None, Some(Watch::new(Feed::recorded(name, recording))));
    }

    /// Keeps the link alive. A game lets go of an editor that falls silent.
    pub fn poll(&mut self, ctx: &Context) {
        if let Some(game) = self.games.arrival() {
            self.watch = Some(Watch::attach(game));
        }
        if let Some(session) = self.watch.as_mut().and_then(|watch| watch.feed.session()) {
            session.poll();
            ctx.request_repaint_after(POLL);
        }
    }

    /// Gives the file that the user wants to edit. A `broken` file is known not to load.
    pub fn ui(&mut self, ui: &mut Ui, broken: Option<&Path>) -> Option<Target> {
        let Some(watch) = &mut self.watch else {
            let chosen = CentralPanel::default_margins().show(ui, |ui| self.games.ui(ui)).inner;
            self.watch = chosen.map(Watch::attach);
            return None;
        };
        match watch.ui(ui, broken)? {
            Wish::Edit(file) => return Some(file),
            Wish::Leave => self.watch = None,
        }
        None
    }
}

impl Watch {
    fn new(feed: Feed) -> Self {
        let (agents, playhead) = Default::default();
        Self { feed, agents, playhead, stage: None, is_profiling: false, hold: None, typed: None }
    }

    fn attach(game: Game) -> Self {
        Self::new(Feed::Game(Session::attach(game).into()))
    }

    fn ui(&mut self, ui: &mut Ui, broken: Option<&Path>) -> Option<Wish> {
        if self.feed.watched().is_none()
            && let Some(first) = self.feed.agents().first()
        {
            self.feed.watch(first.id);
        }
        let scene = self.follow();
        // Profiles and breakpoints are of the latest tree, which a past scene may not be in.
        let latest = self.feed.timeline().and_then(|(timeline, _)| timeline.latest());
        let is_latest =
            scene.as_ref().zip(latest).is_some_and(|(a, b)| Arc::ptr_eq(a.outline(), b.outline()));
        let session = self.feed.session().filter(|_| is_latest);
        let profile = session.as_ref().and_then(|session| session.profile()).unwrap_or_default();
        let breakpoints = session.iter().flat_map(|session| session.breakpoints());
        let breakpoints: Vec<NodeId> = breakpoints.map(|(node, _)| node).collect();
        let source = scene.as_ref().and_then(|scene| scene.outline().source());
        let is_stale =
            source.zip(broken).is_some_and(|(source, broken)| source.path == Disk.identify(broken));

        let leaves = side_panel("watch").show(ui, |ui| {
            ui.add_space(6.0);
            let leaves = self.header(ui);
            if is_stale {
                ui.colored_label(
                    colours::WARNING,
                    "The saved file has errors, so the game keeps its last tree.",
                );
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if let Some(agent) = self.agents.ui(ui, &mut self.feed) {
                    self.feed.watch(agent);
                    self.playhead = Playhead::default();
                }
                if let Some(scene) = &scene {
                    self.node_details(ui, scene, &profile);
                    self.variables(ui, scene);
                }
            });
            leaves
        });
        let Some(scene) = scene else {
            let waiting = |ui: &mut Ui| ui.weak("Waiting for an agent to tick…");
            CentralPanel::default_margins().show(ui, |ui| ui.centered_and_justified(waiting));
            return leaves.inner.then_some(Wish::Leave);
        };
        let file = Panel::top("tools").show(ui, |ui| self.tools(ui, &scene)).inner;
        let timeline = Panel::bottom("timeline").resizable(true).default_size(170.0).min_size(80.0);
        timeline.show(ui, |ui| self.playhead.ui(ui, &mut self.feed));
        if let Some(stage) = &mut self.stage {
            let flows = self.feed.is_answering();
            CentralPanel::no_frame()
                .show(ui, |ui| stage.ui(ui, &scene, flows, &breakpoints, &profile));
        }
        file.map(Wish::Edit).or(leaves.inner.then_some(Wish::Leave))
    }

    /// The scene to show, with the stage set for its tree and for any breakpoint just met.
    fn follow(&mut self) -> Option<AgentSnapshot> {
        let hold = self.feed.session().and_then(|session| session.hold());
        let is_new = std::mem::replace(&mut self.hold, hold) != hold;
        let met = match hold {
            Some(PauseReason::Breakpoint(node, _)) if is_new => Some(node),
            _ => None,
        };
        if met.is_some() {
            self.playhead = Playhead::default();
        }
        let scene = self.playhead.scene(&self.feed)?.clone();
        let stage = self.stage.get_or_insert_with(|| Stage::new(scene.outline()));
        stage.set_tree(scene.outline());
        if let Some(node) = met {
            stage.go_to(node);
        }
        Some(scene)
    }

    /// Tells if the user leaves.
    fn header(&mut self, ui: &mut Ui) -> bool {
        let (name, is_game) = (self.feed.name().to_owned(), self.feed.session().is_some());
        let leave = |ui: &mut Ui| ui.button(if is_game { "Detach" } else { "Close" }).clicked();
        let (_, leaves) =
            Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading(name), leave);
        let (colour, state) = match &self.feed {
            Feed::Recorded { recording, .. } if recording.is_whole() => {
                (colours::DIM, "A recording")
            }
            Feed::Recorded { .. } => (colours::WARNING, "A recording that was cut short"),
            Feed::Game(session) => match session.connection() {
                Connection::Live => (colours::SUCCESS, "Attached"),
                Connection::AgentSilent => (
                    colours::WARNING,
                    "The agent is not being ticked: it has despawned, or the game is paused.",
                ),
                Connection::Lost => {
                    (colours::ERROR, "No answer. Waiting for the game to run again…")
                }
                Connection::Refused(reason) => (colours::ERROR, &**reason),
            },
        };
        ui.colored_label(colour, state);
        leaves
    }

    /// Gives the tree's file, if the user asks to edit it.
    fn tools(&mut self, ui: &mut Ui, scene: &AgentSnapshot) -> Option<Target> {
        let outline = scene.outline();
        let buttons = |ui: &mut Ui| {
            if ui.button("Fit").clicked()
                && let Some(stage) = &mut self.stage
            {
                stage.fit();
            }
            if let Some(session) = self.feed.session()
                && ui.toggle_value(&mut self.is_profiling, "Profile").changed()
            {
                session.set_profiling(self.is_profiling);
            }
            let source = outline.source().filter(|source| source.path.is_file());
            let edit = ui.add_enabled(source.is_some(), egui::Button::new("Edit file"));
            let edit =
                edit.on_disabled_hover_text("This tree does not come from a file on this machine.");
            source.filter(|_| edit.clicked()).map(|source| Target {
                path: source.path.clone(),
                tree: outline.name().map(String::from),
                catalog: Some(CatalogSource::from(&*source.catalog)),
            })
        };
        Sides::new().height(26.0).shrink_left().show(ui, marks::legend, buttons).1
    }
}
