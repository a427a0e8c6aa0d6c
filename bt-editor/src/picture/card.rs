use super::Face;
use bt::file::Severity;
use egui::{Color32, Pos2, Rect};

/// One node of a [`Picture`](super::Picture). It refers to others by their index there.
pub struct Card {
    pub face: Face,
    pub rect: Rect,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Its index among its siblings.
    pub place: usize,
    /// The index past its last descendant.
    pub end: usize,
    /// It is in a column of siblings, so its wire comes in from the left.
    pub is_in_column: bool,
    /// It is drawn before a sibling that runs before it, or the other way round.
    pub is_out_of_order: bool,
    pub is_collapsed: bool,
    pub is_hidden: bool,
    /// It never runs: it is in a branch that is disabled or unconnected.
    pub is_dormant: bool,
    /// The worst of its problems.
    pub severity: Option<Severity>,
    /// In place of the colour of its kind.
    pub fill: Option<Color32>,
}

impl Card {
    pub fn new(face: Face, parent: Option<usize>) -> Self {
        Self {
            rect: Rect::from_min_size(Pos2::ZERO, face.size()),
            face,
            parent,
            children: Vec::new(),
            place: 0,
            end: 0,
            is_in_column: false,
            is_out_of_order: false,
            is_collapsed: false,
            is_hidden: false,
            is_dormant: false,
            severity: None,
            fill: None,
        }
    }

    /// Where the wire from its parent ends.
    pub fn input(&self) -> Option<Pos2> {
        let port = if self.is_in_column { self.rect.left_center() } else { self.rect.center_top() };
        (self.face.role != super::Role::Tree).then_some(port)
    }

    /// Where the wires to its children start.
    pub fn output(&self) -> Option<Pos2> {
        (self.face.capacity > 0 || !self.children.is_empty()).then(|| self.rect.center_bottom())
    }
}
