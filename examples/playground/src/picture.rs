//! The yard from above.

use bt_nav::{
    Agent, DebugDraw, Ink, Level, Sight, Slot,
    glam::{Vec2, Vec3, Vec3Swizzles},
};
use eframe::egui::{self, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke};

use crate::{
    game::{Game, Mood},
    yard::{BLOCKS, Block, SIZE},
};

const FLOOR: Color32 = Color32::from_rgb(238, 241, 236);
const WALL: Color32 = Color32::from_rgb(57, 66, 78);
const HEDGE: Color32 = Color32::from_rgb(150, 184, 138);
const CRATE: Color32 = Color32::from_rgb(160, 118, 74);
const INTRUDER: Color32 = Color32::from_rgb(122, 63, 184);

/// Between the rays that outline a cone.
const DEGREES_A_RAY: f32 = 2.5;

pub fn colour(mood: Mood) -> Color32 {
    match mood {
        Mood::Calm => Color32::from_rgb(31, 111, 208),
        Mood::Searching => Color32::from_rgb(205, 130, 0),
        Mood::Chasing => Color32::from_rgb(217, 64, 42),
    }
}

/// What is shown.
#[derive(Clone, Copy)]
pub struct Layers {
    pub cones: bool,
    pub paths: bool,
    pub navmesh: bool,
}

pub struct Picture {
    painter: Painter,
    /// Where the yard is on the screen.
    frame: Rect,
    points_a_metre: f32,
}

impl Picture {
    /// Fits the yard into `room`.
    pub fn new(painter: Painter, room: Rect) -> Self {
        let points_a_metre = (room.width() / SIZE.x).min(room.height() / SIZE.y).max(0.01);
        let frame =
            Rect::from_center_size(room.center(), egui::vec2(SIZE.x, SIZE.y) * points_a_metre);
        Self { painter, frame, points_a_metre }
    }

    /// The point of the yard at a place on the screen.
    pub fn point_at(&self, place: Pos2) -> Option<Vec2> {
        let offset = (place - self.frame.min) / self.points_a_metre;
        self.frame.contains(place).then_some(Vec2::new(offset.x, offset.y))
    }

    fn place(&self, point: Vec2) -> Pos2 {
        self.frame.min + egui::vec2(point.x, point.y) * self.points_a_metre
    }

    pub fn draw(mut self, game: &Game, layers: Layers) {
        self.painter.rect_filled(self.frame, 0.0, FLOOR);
        if layers.navmesh {
            game.world.level().draw(&mut self);
        }
        let crates = game.crates.iter().map(|&(_, block)| (block, CRATE));
        let fixed = BLOCKS.map(|block| (block, if block.blocks_sight() { WALL } else { HEDGE }));
        let (blocks, colours): (Vec<_>, Vec<_>) = crates.chain(fixed).unzip();
        // Many cones on top of each other would hide the floor.
        let opacity = (2.0 / game.guards().count() as f32).clamp(0.012, 0.16);
        for sight in game.sights().filter(|_| layers.cones) {
            for (guard, mood) in game.guards() {
                self.cone(guard, sight, &blocks, colour(mood).gamma_multiply(opacity));
            }
        }
        for (block, colour) in blocks.iter().zip(colours) {
            let rect = Rect::from_min_max(self.place(block.min), self.place(block.max));
            self.painter.rect_filled(rect, 0.0, colour);
        }
        for (guard, mood) in game.guards().filter(|_| layers.paths) {
            self.path(guard, mood);
        }
        for noise in game.world.noises().iter() {
            let (centre, radius) =
                (self.place(noise.position.xz()), noise.range * self.points_a_metre);
            let painter = self.painter.with_clip_rect(self.frame);
            painter.circle_stroke(centre, radius, Stroke::new(2.0, colour(Mood::Searching)));
        }
        for (guard, mood) in game.guards() {
            let (centre, radius) = self.body(guard, colour(mood));
            let nose = centre + egui::vec2(guard.facing().x, guard.facing().z) * radius;
            self.painter.line_segment([centre, nose], Stroke::new(radius / 3.0, Color32::WHITE));
        }
        if let Some(intruder) = game.intruder.and_then(|id| game.world.agent(id)) {
            self.body(intruder, INTRUDER);
        }
    }

    fn body(&self, agent: &Agent, colour: Color32) -> (Pos2, f32) {
        let (centre, radius) =
            (self.place(agent.position().xz()), agent.settings().radius * self.points_a_metre);
        self.painter.circle_filled(centre, radius, colour);
        (centre, radius)
    }

    fn path(&self, guard: &Agent, mood: Mood) {
        let stroke = Stroke::new(1.5, colour(mood).gamma_multiply(0.7));
        if guard.state().is_moving() {
            let corners = std::iter::once(guard.position()).chain(guard.corners_ahead());
            self.painter.line(corners.map(|corner| self.place(corner.xz())).collect(), stroke);
        }
        if let Some(place) =
            guard.targets().last_known(&Slot::DEFAULT).filter(|_| mood == Mood::Searching)
        {
            self.painter.circle_stroke(self.place(place.xz()), 0.4 * self.points_a_metre, stroke);
        }
    }

    fn cone(&self, guard: &Agent, sight: Sight, blocks: &[Block], colour: Color32) {
        let (eye, rays) =
            (guard.position().xz(), (sight.angle / DEGREES_A_RAY).ceil().max(1.0) as u32);
        let is_near = |block: &&Block| eye.clamp(block.min, block.max).distance(eye) < sight.range;
        let walls: Vec<_> =
            blocks.iter().filter(|block| block.blocks_sight()).filter(is_near).collect();
        let mut fan = Mesh::default();
        fan.colored_vertex(self.place(eye), colour);
        for ray in 0..=rays {
            let turn = (ray as f32 / rays as f32 - 0.5) * sight.angle.to_radians();
            let direction = Vec2::from_angle(turn).rotate(guard.facing().xz());
            let hits = walls.iter().filter_map(|wall| {
                let [a, b] = [wall.min, wall.max].map(|corner| (corner - eye) / direction);
                let enters = a.min(b).max_element();
                (0.0..=a.max(b).min_element()).contains(&enters).then_some(enters)
            });
            fan.colored_vertex(
                self.place(eye + direction * hits.fold(sight.range, f32::min)),
                colour,
            );
        }
        (1..=rays).for_each(|ray| fan.add_triangle(0, ray, ray + 1));
        self.painter.add(Shape::mesh(fan));
    }
}

impl DebugDraw for Picture {
    fn line(&mut self, points: &[Vec3], ink: Ink) {
        let stroke =
            Stroke::new(1.0, WALL.gamma_multiply(if ink == Ink::Edge { 0.5 } else { 0.1 }));
        self.painter.line(points.iter().map(|point| self.place(point.xz())).collect(), stroke);
    }
}
