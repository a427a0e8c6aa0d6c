//! What tells the kinds of node apart: colour, outline and icon.

use bt::Kind;
use egui::Color32;

pub mod colours {
    use bt::file::Severity;
    use egui::Color32;

    pub const CANVAS: Color32 = Color32::from_rgb(0x16, 0x18, 0x1e);
    pub const GRID: Color32 = Color32::from_rgb(0x1e, 0x21, 0x29);
    pub const CARD: Color32 = Color32::from_rgb(0x22, 0x25, 0x2e);
    pub const WIRE: Color32 = Color32::from_rgb(0x6b, 0x74, 0x88);
    pub const TEXT: Color32 = Color32::from_rgb(0xf2, 0xf4, 0xf8);
    pub const DIM: Color32 = Color32::from_rgb(0xa6, 0xae, 0xbf);
    pub const VARIABLE: Color32 = Color32::from_rgb(0xff, 0x9e, 0xcd);
    pub const SELECTED: Color32 = Color32::from_rgb(0xff, 0xff, 0xff);
    pub const FOUND: Color32 = Color32::from_rgb(0xff, 0xe8, 0x5c);
    pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xa9, 0x40);
    pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x63, 0x63);
    pub const RUNNING: Color32 = Color32::from_rgb(0x5c, 0xe1, 0xff);
    pub const SUCCESS: Color32 = Color32::from_rgb(0x5f, 0xd3, 0x8d);

    pub fn of(severity: Severity) -> Color32 {
        if severity == Severity::Error { ERROR } else { WARNING }
    }
}

/// The kinds of card, in the order of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Composite,
    Decorator,
    Condition,
    Action,
    Call,
    Tree,
    Unknown,
}

impl From<Kind> for Role {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Composite => Self::Composite,
            Kind::Decorator => Self::Decorator,
            Kind::Condition => Self::Condition,
            Kind::Action => Self::Action,
        }
    }
}

/// Strokes through points within 6 of the icon's centre.
pub type Icon = &'static [&'static [[i8; 2]]];

const ARROW: Icon = &[&[[-6, 0], [6, 0]], &[[2, -4], [6, 0], [2, 4]]];
const QUESTION: Icon =
    &[&[[-4, -3], [-3, -5], [0, -6], [3, -5], [4, -3], [3, -1], [0, 1], [0, 3]], &[[0, 5], [0, 7]]];
const LANES: Icon = &[&[[-6, -3], [6, -3], [3, -6]], &[[-6, 3], [6, 3], [3, 6]]];
const FORK: Icon = &[&[[0, -6], [0, -1]], &[[-5, 6], [-5, 3], [0, -1], [5, 3], [5, 6]]];
const DIAMOND: Icon = &[&[[3, -3], [6, 0], [0, 6], [-6, 0], [0, -6], [3, -3]]];
pub const TICK: Icon = &[&[[-6, 0], [-2, 4], [6, -5]]];
pub const PLAY: Icon = &[&[[-4, 0], [-4, -5], [5, 0], [-4, 5], [-4, 0]]];
const NESTED: Icon = &[
    &[[-6, 0], [-6, -2], [2, -2], [2, 6], [-6, 6], [-6, 0]],
    &[[-2, -2], [-2, -6], [6, -6], [6, 2], [2, 2]],
];
const FLAG: Icon = &[&[[-4, 6], [-4, -6], [5, -2], [-4, 1]]];
pub const CROSS: Icon = &[&[[-4, -4], [4, 4]], &[[4, -4], [-4, 4]]];

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Composite => "Composite",
            Self::Decorator => "Decorator",
            Self::Condition => "Condition",
            Self::Action => "Action",
            Self::Call => "Subtree",
            Self::Tree => "Tree",
            Self::Unknown => "Unknown type",
        }
    }

    pub fn colour(self) -> Color32 {
        match self {
            Self::Composite => Color32::from_rgb(0x62, 0xa5, 0xff),
            Self::Decorator => Color32::from_rgb(0xb9, 0x8d, 0xff),
            Self::Condition => Color32::from_rgb(0xf0, 0xc9, 0x5a),
            Self::Action => Color32::from_rgb(0x5f, 0xd3, 0x8d),
            Self::Call => Color32::from_rgb(0x4f, 0xd6, 0xdc),
            Self::Tree => Color32::from_rgb(0xd5, 0xda, 0xe6),
            Self::Unknown => Color32::from_rgb(0x8a, 0x90, 0x9e),
        }
    }

    /// The radius of a corner, and the straight pieces that it is made of.
    pub(super) fn corner(self) -> (f32, usize) {
        match self {
            Self::Composite | Self::Call | Self::Unknown => (3.0, 2),
            Self::Decorator => (11.0, 1),
            Self::Action => (8.0, 4),
            Self::Condition | Self::Tree => (17.5, 7),
        }
    }

    pub fn icon(self, name: &str) -> Icon {
        match self {
            Self::Composite if name.ends_with("sequence") => ARROW,
            Self::Composite if name.ends_with("selector") => QUESTION,
            Self::Composite if name == "parallel" || name == "race" => LANES,
            Self::Composite => FORK,
            Self::Decorator => DIAMOND,
            Self::Condition => TICK,
            Self::Action => PLAY,
            Self::Call => NESTED,
            Self::Tree => FLAG,
            Self::Unknown => CROSS,
        }
    }
}
