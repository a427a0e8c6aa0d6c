use crate::picture::{Card, Font, Pen, Picture, colours};
use egui::emath::TSTransform;
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui,
};

/// Below this zoom no text can be read, and cards are plain boxes.
const DETAIL: f32 = 0.3;

/// Draws a picture on the screen.
pub struct ScreenPen {
    pub painter: Painter,
    pub to_screen: TSTransform,
    /// The part of the picture that is on screen, and room for the badges of cards beside it.
    visible: Rect,
}

impl ScreenPen {
    pub fn new(painter: Painter, to_screen: TSTransform) -> Self {
        Self {
            visible: (to_screen.inverse() * painter.clip_rect()).expand(24.0),
            painter,
            to_screen,
        }
    }

    pub fn zoom(&self) -> f32 {
        self.to_screen.scaling
    }

    pub fn is_detailed(&self) -> bool {
        self.zoom() >= DETAIL
    }

    pub fn grid(&self) {
        let mut step = 40.0 * self.zoom();
        while step < 16.0 {
            step *= 4.0;
        }
        let (rect, origin) = (self.painter.clip_rect(), self.to_screen.translation);
        let lines = |origin: f32, from: f32, to: f32| {
            let first = from + (origin - from).rem_euclid(step);
            (0..=((to - from) / step) as usize).map(move |line| first + line as f32 * step)
        };
        for x in lines(origin.x, rect.left(), rect.right()) {
            self.painter.vline(x, rect.y_range(), (1.0, colours::GRID));
        }
        for y in lines(origin.y, rect.top(), rect.bottom()) {
            self.painter.hline(rect.x_range(), y, (1.0, colours::GRID));
        }
    }

    pub fn cards<'p>(
        &self,
        picture: &'p Picture,
    ) -> impl Iterator<Item = (usize, &'p Card)> + use<'p> {
        let visible = self.visible;
        picture.shown().filter(move |(_, card)| visible.intersects(card.rect))
    }

    pub fn draw_wires(&mut self, picture: &Picture) {
        let mut mesh = Mesh::default();
        for (_, card) in picture.shown() {
            let Some(corners) = picture.wire_corners(card) else { continue };
            if !self.visible.intersects(Rect::from_points(&corners).expand(80.0)) {
                continue;
            }
            if self.is_detailed() {
                picture.draw_wire(card, self);
                continue;
            }
            for &[from, to] in corners.array_windows() {
                let piece = (self.to_screen * Rect::from_two_pos(from, to)).expand(0.5);
                mesh.add_colored_rect(piece, card.faded(colours::WIRE));
            }
        }
        self.painter.add(mesh);
    }

    /// Rings go under the cards' ports, unless the cards are too small to show them.
    pub fn draw_ringed_cards(&mut self, picture: &Picture, rings: impl FnOnce(&mut Self)) {
        if self.is_detailed() {
            rings(self);
            self.draw_cards(picture);
        } else {
            self.draw_cards(picture);
            rings(self);
        }
    }

    fn draw_cards(&mut self, picture: &Picture) {
        let mut mesh = Mesh::default();
        for (_, card) in self.cards(picture) {
            if self.is_detailed() {
                picture.draw_card(card, self);
            } else {
                let own = card.faded(
                    card.fill.unwrap_or(card.face.role.colour().lerp_to_gamma(colours::CARD, 0.4)),
                );
                let colour = card.severity.map_or(own, colours::of);
                mesh.add_colored_rect((self.to_screen * card.rect).expand(0.5), colour);
            }
        }
        self.painter.add(mesh);
    }

    /// A line round a card, which stays plain to see at any zoom.
    pub fn ring(&mut self, card: &Card, margin: f32, colour: Color32) {
        if self.is_detailed() {
            self.polygon(card.outline(margin), Color32::TRANSPARENT, Stroke::new(2.0, colour));
        } else {
            self.painter.rect_filled((self.to_screen * card.rect).expand(1.0), 0.0, colour);
        }
    }

    /// Makes a card a widget, for its tooltip and for screen readers.
    pub fn announce(&self, ui: &Ui, index: usize, card: &Card, state: &str) -> Response {
        let id = ui.scope_id().with(("card", index));
        let response = ui.interact(self.to_screen * card.rect, id, Sense::hover());
        let label = || format!("{}{state}", card.face.title());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TreeItem, true, label()));
        response
    }

    fn scaled(&self, mut points: Vec<Pos2>, stroke: Stroke) -> (Vec<Pos2>, Stroke) {
        points.iter_mut().for_each(|point| *point = self.to_screen * *point);
        (points, Stroke::new(stroke.width * self.zoom().max(0.7), stroke.color))
    }
}

impl Pen for ScreenPen {
    fn polygon(&mut self, points: Vec<Pos2>, fill: Color32, stroke: Stroke) {
        let (points, stroke) = self.scaled(points, stroke);
        self.painter.add(Shape::convex_polygon(points, fill, stroke));
    }

    fn line(&mut self, points: Vec<Pos2>, stroke: Stroke) {
        let (points, stroke) = self.scaled(points, stroke);
        self.painter.line(points, stroke);
    }

    fn text(&mut self, room: Rect, text: &str, font: Font, colour: Color32) {
        let room = self.to_screen * room;
        let layout = |size: f32| {
            // Each size takes its own room in the glyph atlas.
            let size = ((size * 4.0).floor() / 4.0).max(1.0);
            let font = if font == Font::Title {
                FontId::proportional(size)
            } else {
                FontId::monospace(size)
            };
            self.painter.layout_no_wrap(in_visual_order(text), font, colour)
        };
        let size = font.size() * self.zoom();
        let mut galley = layout(size);
        // A card's size comes from counting columns, which wide letters can outgrow.
        if galley.size().x > room.width() {
            galley = layout(size * room.width() / galley.size().x);
        }
        let align = if font == Font::Badge { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER };
        let at = align.anchor_size(align.pos_in_rect(&room), galley.size()).min;
        self.painter.galley(at, galley, colour);
    }
}

/// egui shapes each word of a right-to-left script, but sets the words from left to right.
fn in_visual_order(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let bidi = unicode_bidi::ParagraphBidiInfo::new(text, None);
    let (levels, runs) = bidi.visual_runs(0..text.len());
    let run = |run: std::ops::Range<usize>| match levels[run.start].is_rtl() {
        true => text[run].rsplit(' ').collect::<Vec<_>>().join(" "),
        false => text[run].into(),
    };
    runs.into_iter().map(run).collect()
}

#[test]
fn words_of_a_right_to_left_script_change_places() {
    assert_eq!(in_visual_order("go אב גד now"), "go גד אב now");
    assert_eq!(in_visual_order("撤退 1 2"), "撤退 1 2");
}
