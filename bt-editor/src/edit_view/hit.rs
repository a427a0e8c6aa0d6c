//! What lies under the pointer. Cards are known by their index.

use crate::picture::Picture;
use egui::{Pos2, Rect};

#[derive(Clone, Copy)]
pub enum Port {
    Input(usize),
    Output(usize),
}

pub enum Hit {
    Port(Port),
    Card(usize),
    /// The wire into this card.
    Wire(usize),
}

impl Port {
    pub fn position(self, picture: &Picture) -> Option<Pos2> {
        match self {
            Self::Input(card) => picture.cards[card].input(),
            Self::Output(card) => picture.cards[card].output(),
        }
    }

    /// The port that a wire from this one would join at a point. Any part of its card will do.
    pub fn partner(self, picture: &Picture, point: Pos2, zoom: f32) -> Option<Self> {
        let card = match hit(picture, point, zoom)? {
            Hit::Card(card) | Hit::Port(Self::Input(card) | Self::Output(card)) => card,
            Hit::Wire(_) => return None,
        };
        Some(match self {
            Self::Input(_) => Self::Output(card),
            Self::Output(_) => Self::Input(card),
        })
    }
}

/// What is at a point of the picture.
pub fn hit(picture: &Picture, point: Pos2, zoom: f32) -> Option<Hit> {
    let reach = (10.0 / zoom).clamp(9.0, 13.0);
    port_at(picture, point, reach)
        .map(Hit::Port)
        .or_else(|| picture.card_at(point).map(Hit::Card))
        .or_else(|| wire_at(picture, point, reach * 0.6).map(Hit::Wire))
}

fn port_at(picture: &Picture, point: Pos2, reach: f32) -> Option<Port> {
    let near = picture.shown().rev().filter(|(_, card)| card.rect.expand(reach).contains(point));
    let mut ports = near.flat_map(|(index, _)| [Port::Output(index), Port::Input(index)]);
    ports.find(|port| port.position(picture).is_some_and(|at| at.distance(point) <= reach))
}

/// The card whose wire passes the point.
fn wire_at(picture: &Picture, point: Pos2, reach: f32) -> Option<usize> {
    let distance = |card| {
        let around = Rect::from_points(&picture.wire_corners(card)?).expand(80.0);
        if !around.contains(point) {
            return None;
        }
        let points = picture.wire(card)?;
        points.array_windows().map(|&[a, b]| distance_to_line(point, a, b)).reduce(f32::min)
    };
    let within = picture.shown().filter(|(_, card)| distance(card).is_some_and(|it| it <= reach));
    // Siblings share the start of their wires, which goes to the nearest of them.
    let to_cards = within.map(|(index, card)| (index, card.rect.distance_to_pos(point)));
    to_cards.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

fn distance_to_line(point: Pos2, a: Pos2, b: Pos2) -> f32 {
    let along = (point - a).dot(b - a) / (b - a).length_sq().max(f32::EPSILON);
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}
