use super::face::{self, LINE_COLUMN, LINE_HEIGHT, PADDING, Source, TITLE_HEIGHT, TITLE_INDENT};
use super::{Card, Icon, Picture, Role, colours};
use egui::{Color32, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use std::f32::consts::FRAC_PI_2;

/// Something to draw on, in the picture's own units.
pub trait Pen {
    /// A convex shape.
    fn polygon(&mut self, points: Vec<Pos2>, fill: Color32, stroke: Stroke);
    fn line(&mut self, points: Vec<Pos2>, stroke: Stroke);
    /// One line of text in this room: at its left, or for a badge in its centre.
    fn text(&mut self, room: Rect, text: &str, font: Font, colour: Color32);

    fn icon(&mut self, icon: Icon, centre: Pos2, colour: Color32) {
        for stroke in icon {
            let points = stroke.iter().map(|&[x, y]| centre + vec2(x.into(), y.into()));
            self.line(points.collect(), Stroke::new(1.6, colour));
        }
    }

    fn dot(&mut self, centre: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
        let room = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
        self.polygon(rounded(room, radius - 0.1, 4), fill, stroke);
    }

    /// A few characters on a spot of colour.
    fn badge(&mut self, centre: Pos2, text: &str, colour: Color32) {
        let room =
            Rect::from_center_size(centre, vec2(9.5 + 6.5 * face::columns(text) as f32, 16.0));
        self.polygon(rounded(room, 7.9, 5), colour, Stroke::NONE);
        self.text(room, text, Font::Badge, colours::CANVAS);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    Title,
    Body,
    Badge,
}

impl Font {
    pub fn size(self) -> f32 {
        match self {
            Self::Title => 14.5,
            Self::Body => 11.5,
            Self::Badge => 10.5,
        }
    }
}

impl Picture {
    pub fn draw_wire(&self, card: &Card, pen: &mut impl Pen) {
        if let Some(points) = self.wire(card) {
            pen.line(points, Stroke::new(1.5, card.faded(colours::WIRE)));
        }
    }

    pub fn draw_card(&self, card: &Card, pen: &mut impl Pen) {
        let (rect, role) = (card.rect, card.face.role);
        let accent = card.faded(role.colour());
        let tint = if matches!(role, Role::Composite | Role::Tree) { 0.24 } else { 0.11 };
        let fill =
            card.faded(card.fill.unwrap_or(colours::CARD.lerp_to_gamma(role.colour(), tint)));
        let border = card.severity.map_or(fill.lerp_to_gamma(accent, 0.7), colours::of);
        pen.polygon(card.outline(0.0), fill, Stroke::new(1.2, border));
        if role == Role::Call {
            let stroke = Stroke::new(1.0, fill.lerp_to_gamma(accent, 0.4));
            pen.polygon(card.outline(-3.0), Color32::TRANSPARENT, stroke);
        }
        let title_y = rect.top() + TITLE_HEIGHT / 2.0;
        pen.icon(role.icon(&card.face.name), pos2(rect.left() + PADDING + 7.0, title_y), accent);
        let room = |indent: f32, y: f32| {
            Rect::from_x_y_ranges(rect.left() + indent..=rect.right() - 4.0, y..=y)
        };
        pen.text(
            room(TITLE_INDENT, title_y),
            &card.face.title(),
            Font::Title,
            card.faded(colours::TEXT),
        );
        for (row, (start, end, source)) in card.face.body().enumerate() {
            let y = rect.top() + TITLE_HEIGHT + 2.0 + row as f32 * LINE_HEIGHT;
            let colour = match source {
                Source::Literal => colours::TEXT,
                Source::Input | Source::Output => colours::VARIABLE,
                Source::Default | Source::Remark => colours::DIM,
            };
            pen.text(room(PADDING, y), &start, Font::Body, card.faded(colours::DIM));
            let indent = PADDING + face::columns(&start) as f32 * LINE_COLUMN;
            pen.text(room(indent, y), &end, Font::Body, card.faded(colour));
        }
        self.draw_ports(card, accent, pen);
        if let Some(severity) = card.severity {
            pen.badge(rect.right_top() + vec2(-3.0, 3.0), "!", colours::of(severity));
        }
    }

    fn draw_ports(&self, card: &Card, accent: Color32, pen: &mut impl Pen) {
        let mut port = |at, text: Option<String>, colour, is_wired: bool| match text {
            Some(text) => pen.badge(at, &text, colour),
            None => {
                let fill = if is_wired { colour } else { colours::CANVAS };
                pen.dot(at, 4.0, fill, Stroke::new(1.2, colour));
            }
        };
        if let Some(at) = card.input() {
            let has_siblings = card.parent.is_some_and(|up| self.cards[up].children.len() > 1);
            let colour = if card.is_out_of_order { colours::ERROR } else { accent };
            port(
                at,
                has_siblings.then(|| (card.place + 1).to_string()),
                colour,
                card.parent.is_some(),
            );
        }
        if let Some(at) = card.output() {
            let hidden =
                card.children.first().filter(|_| card.is_collapsed).map(|first| card.end - first);
            port(at, hidden.map(|count| format!("+{count}")), accent, !card.children.is_empty());
        }
    }
}

impl Card {
    /// Its shape, grown by a margin.
    pub fn outline(&self, margin: f32) -> Vec<Pos2> {
        let (radius, pieces) = self.face.role.corner();
        let growth = if pieces == 1 { margin * 0.6 } else { margin };
        rounded(self.rect.expand(margin), (radius + growth).max(1.0), pieces)
    }

    pub fn faded(&self, colour: Color32) -> Color32 {
        if self.is_dormant { colour.lerp_to_gamma(colours::CANVAS, 0.4) } else { colour }
    }
}

fn rounded(rect: Rect, radius: f32, pieces: usize) -> Vec<Pos2> {
    let inner = rect.shrink(radius);
    let centres = [inner.right_bottom(), inner.left_bottom(), inner.left_top(), inner.right_top()];
    let corner = |(quarter, centre): (usize, Pos2)| {
        let turns = (0..=pieces).map(move |piece| quarter as f32 + piece as f32 / pieces as f32);
        turns.map(move |turn| centre + Vec2::angled(turn * FRAC_PI_2) * radius)
    };
    centres.into_iter().enumerate().flat_map(corner).collect()
}
