use super::{Card, Picture, tidy::GUTTER};
use egui::{Pos2, pos2, vec2};

/// How far above a card its wire turns down.
const DROP: f32 = 24.0;
const BEND: f32 = 8.0;

impl Picture {
    /// Marks the siblings that lie one above another, and those that are drawn out of order.
    pub(super) fn find_columns(&mut self) {
        for parent in 0..self.cards.len() {
            let (trunk, children) =
                (self.cards[parent].rect.center_bottom(), self.cards[parent].children.len());
            let child = |picture: &Self, place: usize| picture.cards[parent].children[place];
            for place in 0..children {
                let index = child(self, place);
                let own = self.cards[index].rect;
                let is_beside = own.center().x > trunk.x + GUTTER && own.top() > trunk.y;
                let mut others = (place.saturating_sub(1)..children.min(place + 2))
                    .map(|other| self.cards[child(self, other)].rect);
                let is_in_column = is_beside
                    && others.any(|other| {
                        own.x_range().intersects(other.x_range())
                            && !own.y_range().intersects(other.y_range())
                    });
                let card = &mut self.cards[index];
                (card.is_in_column, card.is_out_of_order) = (is_in_column, false);
            }
            for place in 1..children {
                let pair = [child(self, place - 1), child(self, place)];
                if self.reading_order(&self.cards[pair[0]])
                    > self.reading_order(&self.cards[pair[1]])
                {
                    pair.into_iter().for_each(|index| self.cards[index].is_out_of_order = true);
                }
            }
        }
    }

    /// Siblings are read from left to right, and down a column.
    pub fn reading_order(&self, card: &Card) -> [i32; 2] {
        let column = card.parent.filter(|_| card.is_in_column).map(|parent| &self.cards[parent]);
        [column.unwrap_or(card).rect.center().x as i32, card.rect.top() as i32]
    }

    /// The ends and corners of the wire into a card.
    pub fn wire_corners(&self, card: &Card) -> Option<[Pos2; 4]> {
        let (from, to) = (self.cards[card.parent?].output()?, card.input()?);
        Some(match card.is_in_column {
            true => [from, pos2(from.x, to.y), to, to],
            false => [from, pos2(from.x, to.y - DROP), pos2(to.x, to.y - DROP), to],
        })
    }

    /// The wire into a card, as a line through points.
    pub fn wire(&self, card: &Card) -> Option<Vec<Pos2>> {
        let corners @ [from, turn, _, to] = self.wire_corners(card)?;
        if turn.y < from.y + 1.0 {
            return Some(curve(from, to));
        }
        let mut points = vec![from];
        for &[before, corner, after] in corners.array_windows() {
            let radius = BEND.min(corner.distance(before) / 2.0).min(corner.distance(after) / 2.0);
            let [start, end] =
                [before, after].map(|side| corner + (side - corner).normalized() * radius);
            let steps = [0.0, 0.25, 0.5, 0.75, 1.0];
            points.extend(steps.map(|t| start.lerp(corner, t).lerp(corner.lerp(end, t), t)));
        }
        points.push(to);
        points.dedup_by(|a, b| a.distance(*b) < 0.05);
        Some(points)
    }
}

/// A wire that leaves downwards and arrives downwards, wherever its ends are.
pub fn curve(from: Pos2, to: Pos2) -> Vec<Pos2> {
    const STEPS: usize = 24;
    let pull = vec2(0.0, (from.distance(to) / 2.0).min(80.0));
    let points = [from, from + pull, to - pull, to];
    let curve = egui::epaint::CubicBezierShape::from_points_stroke(
        points,
        false,
        egui::Color32::TRANSPARENT,
        egui::Stroke::NONE,
    );
    (0..=STEPS).map(|step| curve.sample(step as f32 / STEPS as f32)).collect()
}
