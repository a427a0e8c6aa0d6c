use super::{drawing, marks};
use crate::picture::{Card, Face, Picture, callee, colours};
use crate::widgets::Viewport;
use bt::debug::{AgentSnapshot, Cost, NodeState};
use bt::{NodeId, NodeInfo, Outline};
use egui::{Pos2, Ui};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A game's tree on a canvas, its calls' nodes included. A node's card comes one after its index.
pub struct Stage {
    pub selected: Option<NodeId>,
    outline: Arc<Outline>,
    /// Each card's position in the tree's file, if the user has arranged it.
    drawing: Option<Vec<Option<Pos2>>>,
    collapsed: BTreeSet<NodeId>,
    picture: Picture,
    viewport: Viewport,
}

impl Stage {
    pub fn new(outline: &Arc<Outline>) -> Self {
        Self::drawn(outline, drawing::read(outline))
    }

    fn drawn(outline: &Arc<Outline>, drawing: Option<Vec<Option<Pos2>>>) -> Self {
        let calls = outline.nodes().iter().filter(|node| drawing.is_some() && is_call(node));
        let collapsed = calls.map(|node| node.id).collect();
        let picture = picture(outline, &collapsed, drawing.as_deref());
        let (outline, viewport) = (outline.clone(), Viewport::default());
        let mut stage = Self { selected: None, outline, drawing, collapsed, picture, viewport };
        stage.fit();
        stage
    }

    /// An edit that keeps the tree's shape, and leaves it drawn or tidy, keeps the view too.
    pub fn set_tree(&mut self, outline: &Arc<Outline>) {
        if Arc::ptr_eq(outline, &self.outline) {
            return;
        }
        let parents =
            |outline: &Outline| outline.nodes().iter().map(|it| it.parent).collect::<Vec<_>>();
        let drawing = drawing::read(outline);
        if parents(outline) == parents(&self.outline) && drawing.is_some() == self.drawing.is_some()
        {
            (self.outline, self.drawing) = (outline.clone(), drawing);
            self.redraw();
        } else {
            *self = Self::drawn(outline, drawing);
        }
    }

    pub fn fit(&mut self) {
        self.viewport.fit(self.picture.bounds());
    }

    pub fn go_to(&mut self, node: NodeId) {
        if node.index() < self.outline.nodes().len() {
            self.outline
                .ancestry(node)
                .skip(1)
                .for_each(|above| _ = self.collapsed.remove(&above.id));
            self.selected = Some(node);
            self.redraw();
            self.viewport.reveal(self.picture.cards[node.index() + 1].rect);
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        scene: &AgentSnapshot,
        flows: bool,
        breakpoints: &[NodeId],
        profile: &[Cost],
    ) {
        let (response, mut pen) = self.viewport.show(ui, true);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let card = self.picture.card_at(pen.to_screen.inverse() * at);
            self.selected = card.and_then(|card| Some(self.node(card)?.id));
            if let Some(node) = self.selected.filter(|_| response.double_clicked()) {
                if !self.collapsed.remove(&node) {
                    self.collapsed.insert(node);
                }
                self.redraw();
                if self.drawing.is_some() && is_call(&self.outline[node]) {
                    self.fit();
                }
            }
        }
        for (card, node) in self.picture.cards[1..].iter_mut().zip(self.outline.nodes()) {
            card.is_dormant = !scene.is_current(node.id) && profile.is_empty();
        }
        marks::heat(&mut self.picture.cards[1..], profile);

        let (picture, time) =
            (&self.picture, if flows { ui.input(|input| input.time) } else { 0.0 });
        if flows {
            ui.ctx().request_repaint_after_secs(1.0 / 30.0);
        }
        pen.draw_wires(picture);
        let nodes = picture.shown().filter_map(|(index, card)| Some((self.node(index)?.id, card)));
        for (_, card) in nodes.filter(|&(node, _)| scene.state(node) == NodeState::Running) {
            marks::flow(&mut pen, picture, card, time);
        }
        let visible =
            pen.cards(picture).filter_map(|(index, card)| Some((self.node(index)?.id, card)));
        let visible: Vec<(NodeId, &Card)> = visible.collect();
        pen.draw_ringed_cards(picture, |pen| {
            for &(node, card) in &visible {
                if scene.state(node) == NodeState::Running {
                    pen.ring(card, 1.5, colours::RUNNING);
                }
                if self.selected == Some(node) {
                    pen.ring(card, 5.0, colours::SELECTED);
                }
            }
        });
        if !pen.is_detailed() {
            return;
        }
        marks::costs(&mut pen, &visible, profile);
        for (node, card) in visible {
            let word = marks::state(&mut pen, card, scene.state(node));
            pen.announce(ui, node.index(), card, &format!(": {word}"));
            if breakpoints.contains(&node) {
                marks::breakpoint(&mut pen, card);
            }
        }
    }

    fn redraw(&mut self) {
        self.picture = picture(&self.outline, &self.collapsed, self.drawing.as_deref());
    }

    fn node(&self, card: usize) -> Option<&NodeInfo> {
        self.outline.nodes().get(card.checked_sub(1)?)
    }
}

fn is_call(node: &NodeInfo) -> bool {
    callee(node).is_some()
}

fn picture(
    outline: &Outline,
    collapsed: &BTreeSet<NodeId>,
    drawing: Option<&[Option<Pos2>]>,
) -> Picture {
    // The user left no room under a call, so while one is open the whole tree is tidy.
    let is_open = |node: &NodeInfo| outline.ancestry(node.id).all(|it| !collapsed.contains(&it.id));
    let drawing = drawing.filter(|_| !outline.nodes().iter().any(|it| is_call(it) && is_open(it)));
    let card = |node: &NodeInfo| Card {
        is_collapsed: collapsed.contains(&node.id),
        ..Card::new(Face::of_built(node), Some(node.parent.map_or(0, |parent| parent.index() + 1)))
    };
    let top = Card::new(Face::of_tree(outline.name().unwrap_or("tree"), false), None);
    let cards = [top].into_iter().chain(outline.nodes().iter().map(card)).collect();
    Picture::new(cards, |card| drawing?[card])
}
