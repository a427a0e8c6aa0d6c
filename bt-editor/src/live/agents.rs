use super::feed::Feed;
use crate::widgets::section;
use bt::debug::AgentInfo;
use egui::{Button, ScrollArea, TextEdit, Ui, vec2};

/// The searchable list of agents.
#[derive(Default)]
pub struct AgentList {
    query: String,
    /// The indices of those that match.
    matches: Vec<usize>,
    /// The address and length of the list that was searched. A new list has another.
    searched: Option<(usize, usize)>,
    /// When the game was last asked for a list.
    asked: f64,
}

impl AgentList {
    /// Gives the id of the agent that is clicked.
    pub fn ui(&mut self, ui: &mut Ui, feed: &mut Feed) -> Option<u64> {
        let mut chosen = None;
        section(ui, "Agents", |ui| {
            self.search_bar(ui, feed);
            let (agents, height) = (feed.agents(), ui.spacing().interact_size.y);
            self.search(agents);
            let list = ScrollArea::vertical().id_salt("agents").max_height(160.0);
            list.show_rows(ui, height, self.matches.len(), |ui, rows| {
                for agent in self.matches[rows].iter().filter_map(|&index| agents.get(index)) {
                    let (is_watched, title) = (feed.watched() == Some(agent.id), title(agent));
                    let row = Button::selectable(is_watched, &title)
                        .right_text(egui::RichText::new(&agent.tree).weak());
                    let row = ui.add(row.truncate().min_size(vec2(ui.available_width(), 0.0)));
                    if row.accessible_name(title).clicked() && !is_watched {
                        chosen = Some(agent.id);
                    }
                }
            });
        });
        chosen
    }

    fn search_bar(&mut self, ui: &mut Ui, feed: &mut Feed) {
        ui.horizontal(|ui| {
            let (count, now) = (feed.agents().len(), ui.input(|input| input.time));
            let hint = if count > 1 { format!("Search {count} agents") } else { "Search".into() };
            // A game may spawn its first agents long after it starts.
            let is_overdue = count == 0 && now > self.asked + 2.0;
            if let Some(session) = feed.session()
                && (ui.button("Refresh").clicked() || is_overdue)
            {
                self.asked = now;
                session.list_agents();
            }
            let field = TextEdit::singleline(&mut self.query).hint_text(hint);
            if ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search agents").changed()
            {
                self.searched = None;
            }
        });
    }

    fn search(&mut self, agents: &[AgentInfo]) {
        let list = (agents.as_ptr().addr(), agents.len());
        if self.searched.replace(list) == Some(list) {
            return;
        }
        let query = self.query.trim().to_lowercase();
        let id = query.trim_start_matches('#').parse().ok();
        let matches = |agent: &AgentInfo| {
            query.is_empty()
                || Some(agent.id) == id
                || [&agent.name, &agent.tree]
                    .iter()
                    .any(|text| text.to_lowercase().contains(&query))
        };
        self.matches = (0..agents.len()).filter(|&index| matches(&agents[index])).collect();
    }
}

fn title(agent: &AgentInfo) -> String {
    format!("#{} {}", agent.id, agent.name).trim_end().into()
}
