//! Draws the tree under edit.

use super::gestures::Gesture;
use super::hit::{Hit, Port, hit};
use super::{EditView, can_run};
use crate::command::{CARD_MENU, menu_items};
use crate::file::Workbench;
use crate::picture::{Pen, colours, curve};
use crate::widgets::{self, ScreenPen};
use egui::{Align2, CursorIcon, FontId, Popup, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

impl EditView {
    pub(super) fn canvas(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        if self.fitted.replace(bench.tree) != Some(bench.tree) {
            let (picture, room) = (&bench.sheet.picture, vec2(0.0, 400.0));
            // A new tree grows downwards, so its root starts near the top.
            let below = picture.bounds().translate(if picture.cards.len() == 1 {
                room
            } else {
                vec2(0.0, 0.0)
            });
            self.viewport.fit(picture.bounds().union(below));
        }
        let (response, mut pen) = self.viewport.show(ui, false);
        let pointer = ui.ctx().pointer_latest_pos().map(|at| pen.to_screen.inverse() * at);
        let opens_menu = self.follow_pointer(&response, bench);

        draw_tree(&mut pen, bench, self.search.found(bench));
        if let Some(pointer) = pointer.filter(|_| response.contains_pointer() || response.dragged())
        {
            self.draw_pointer(ui, &mut pen, bench, pointer);
        }
        if let Some((port, end)) =
            self.palette.as_ref().and_then(|palette| palette.loose_wire(bench))
        {
            draw_loose_wire(&mut pen, bench, port, end);
        }
        if pen.is_detailed() {
            self.announce_cards(ui, &pen, bench);
        }
        if bench.sheet.keys.len() == 1 && self.palette.is_none() {
            let hint = "Drag a wire down from the tree's port, or right-click, to add a node.";
            let (at, font) = (response.rect.center(), FontId::proportional(15.0));
            pen.painter.text(at, Align2::CENTER_CENTER, hint, font, colours::DIM);
        }

        let opening = match opens_menu {
            true => Some(true.into()),
            false => response.clicked().then_some(false.into()),
        };
        let items = |ui: &mut Ui| menu_items(ui, CARD_MENU, |command| can_run(command, bench));
        let menu = Popup::context_menu(&response).open_memory(opening).show(items);
        if let Some(command) = menu.and_then(|menu| menu.inner) {
            self.run(command, ui.ctx(), bench);
        }
    }

    fn draw_pointer(&self, ui: &Ui, pen: &mut ScreenPen, bench: &Workbench, pointer: Pos2) {
        let picture = &bench.sheet.picture;
        match self.gesture.as_ref().map(|(gesture, _)| gesture) {
            Some(&Gesture::Wire(port)) => {
                let target = port.partner(picture, pointer, pen.zoom());
                let end = target.and_then(|other| other.position(picture));
                draw_loose_wire(pen, bench, port, end.unwrap_or(pointer));
            }
            Some(&Gesture::Box { from, .. }) => {
                let rect = pen.to_screen * Rect::from_two_pos(from, pointer);
                let fill = colours::SELECTED.gamma_multiply(0.05);
                pen.painter.rect(rect, 0.0, fill, (1.0, colours::DIM), StrokeKind::Inside);
            }
            Some(Gesture::Move { .. }) => ui.ctx().set_cursor_icon(CursorIcon::Grabbing),
            None => {
                if let Some(Hit::Port(port)) = hit(picture, pointer, pen.zoom())
                    && let Some(at) = port.position(picture)
                {
                    pen.dot(
                        at,
                        10.0,
                        egui::Color32::TRANSPARENT,
                        Stroke::new(1.5, colours::SELECTED),
                    );
                    ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
                }
            }
        }
    }

    fn announce_cards(&self, ui: &Ui, pen: &ScreenPen, bench: &Workbench) {
        for (index, card) in pen.cards(&bench.sheet.picture) {
            let response = pen.announce(ui, index, card, "");
            let mut faults = bench.faults_of(bench.sheet.keys[index]).peekable();
            if card.severity.is_some()
                && self.gesture.is_none()
                && response.hovered()
                && faults.peek().is_some()
            {
                response.on_hover_ui(|ui| widgets::faults(ui, faults));
            }
        }
    }
}

fn draw_tree(pen: &mut ScreenPen, bench: &Workbench, found: &[usize]) {
    let (sheet, picture) = (&bench.sheet, &bench.sheet.picture);
    pen.draw_wires(picture);
    if let Some(points) = bench.selection.wire.and_then(|child| picture.wire(sheet.card(child)?)) {
        pen.line(points, Stroke::new(3.0, colours::SELECTED));
    }
    pen.draw_ringed_cards(picture, |pen| {
        for (index, card) in pen.cards(picture) {
            if found.binary_search(&index).is_ok() {
                pen.ring(card, 6.0, colours::FOUND);
            }
            if bench.selection.nodes.contains(&sheet.keys[index]) {
                pen.ring(card, 3.0, colours::SELECTED);
            }
        }
    });
}

fn draw_loose_wire(pen: &mut ScreenPen, bench: &Workbench, port: Port, end: Pos2) {
    let Some(start) = port.position(&bench.sheet.picture) else { return };
    let points =
        if matches!(port, Port::Output(_)) { curve(start, end) } else { curve(end, start) };
    pen.line(points, Stroke::new(2.0, colours::SELECTED));
}
