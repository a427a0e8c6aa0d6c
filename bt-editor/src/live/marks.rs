//! What the live view draws over a picture.

use crate::picture::{CROSS, Card, Icon, PLAY, Pen, Picture, TICK, colours};
use crate::widgets::{ScreenPen, icon};
use bt::NodeId;
use bt::debug::{Cost, NodeState};
use egui::{Color32, Shape, Stroke, Ui, vec2};
use std::time::Duration;

const BOLT: Icon = &[&[[2, -6], [-3, 1], [3, -1], [-2, 6]]];

/// Each state has a shape of its own, for those who cannot tell the colours apart.
const LOOKS: [(NodeState, &str, Icon, Color32); 4] = [
    (NodeState::Running, "Running", PLAY, colours::RUNNING),
    (NodeState::Success, "Success", TICK, colours::SUCCESS),
    (NodeState::Failure, "Failure", CROSS, colours::ERROR),
    (NodeState::Interrupted, "Interrupted", BOLT, colours::WARNING),
];

pub fn legend(ui: &mut Ui) {
    let has_room = ui.available_width() > 400.0;
    for (_, word, shape, colour) in LOOKS.into_iter().filter(|_| has_room) {
        icon(ui, shape, colour);
        ui.weak(word);
        ui.add_space(6.0);
    }
}

/// Marks a card's corner, and gives the state's name.
pub fn state(pen: &mut ScreenPen, card: &Card, state: NodeState) -> &'static str {
    let Some((_, word, shape, colour)) = LOOKS.into_iter().find(|look| look.0 == state) else {
        return "Not visited";
    };
    let at = card.rect.right_top() + vec2(-4.0, 0.0);
    pen.dot(at, 10.5, card.faded(colour), Stroke::new(1.5, colours::CANVAS));
    pen.icon(shape, at, colours::CANVAS);
    word
}

pub fn breakpoint(pen: &mut ScreenPen, card: &Card) {
    pen.dot(
        card.rect.left_top() + vec2(4.0, 1.0),
        7.0,
        colours::ERROR,
        Stroke::new(1.5, colours::TEXT),
    );
}

/// Dashes that run down the wire into a card.
pub fn flow(pen: &mut ScreenPen, picture: &Picture, card: &Card, time: f64) {
    const DASH: f32 = 9.0;
    const GAP: f32 = 7.0;
    let Some(points) = picture.wire(card) else { return };
    pen.line(
        points.clone(),
        Stroke::new(3.0, colours::RUNNING.lerp_to_gamma(colours::CANVAS, 0.55)),
    );
    let points: Vec<_> = points.into_iter().map(|point| pen.to_screen * point).collect();
    // Far off screen, a wire can be long enough for countless dashes.
    if egui::Rect::from_points(&points).size().max_elem() < 20_000.0 {
        let (stroke, offset) =
            (Stroke::new(2.5, colours::RUNNING), (time * 36.0 % f64::from(DASH + GAP)) as f32);
        pen.painter.extend(Shape::dashed_line_with_offset(
            &points,
            stroke,
            &[DASH],
            &[GAP],
            offset,
        ));
    }
}

/// Shades each node's card by its own time, or with no profile by its kind.
pub fn heat(cards: &mut [Card], profile: &[Cost]) {
    const HOTTEST: Color32 = Color32::from_rgb(0xb8, 0x32, 0x1c);
    let most =
        profile.iter().map(|cost| cost.time).max().unwrap_or_default().max(Duration::from_nanos(1));
    for (index, card) in cards.iter_mut().enumerate() {
        let share = profile.get(index).map(|cost| cost.time.div_duration_f32(most));
        card.fill = share.map(|share| colours::CARD.lerp_to_gamma(HOTTEST, share));
    }
}

/// Writes each card's share of the time, and its calls, under it.
pub fn costs(pen: &mut ScreenPen, cards: &[(NodeId, &Card)], profile: &[Cost]) {
    let total = profile.iter().map(|cost| cost.time.as_secs_f32()).sum::<f32>().max(1e-9);
    for (node, card) in cards {
        if let Some(cost) = profile.get(node.index()).filter(|cost| cost.calls > 0) {
            let text =
                format!("{:.0}% {}×", 100.0 * cost.time.as_secs_f32() / total, brief(cost.calls));
            pen.badge(card.rect.right_bottom() + vec2(-24.0, 4.0), &text, colours::WARNING);
        }
    }
}

/// A count in a few characters.
pub fn brief(count: u64) -> String {
    match count {
        0..10_000 => count.to_string(),
        10_000..10_000_000 => format!("{}k", count / 1_000),
        _ => format!("{}M", count / 1_000_000),
    }
}
