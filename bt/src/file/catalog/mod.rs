mod read;
mod write;

use super::Registry;
use crate::model::Catalog;
use crate::{Kind, model::ControlFlowInfo};
use core::ops::RangeInclusive;

/// The version of the format that is written, and the newest that is read.
const NEWEST: u32 = 1;

/// Each kind, its keyword, and the number of children that goes without saying.
const KINDS: [(Kind, &str, RangeInclusive<usize>); 4] = [
    (Kind::Action, "action", 0..=0),
    (Kind::Condition, "condition", 0..=0),
    (Kind::Decorator, "decorator", 1..=1),
    (Kind::Composite, "composite", 0..=usize::MAX),
];

/// Each field of `info` with its property name. A property is written only if it is true.
fn list_control_flow_properties(info: &mut ControlFlowInfo) -> [(&'static str, &mut bool); 4] {
    [
        ("never-finishes", &mut info.never_finishes),
        ("ordered", &mut info.ordered),
        ("indexed", &mut info.indexed),
        ("follows-child", &mut info.follows_child),
    ]
}

/// The properties of a parameter that hold its [`Constraint`](crate::Constraint).
const AT_MOST_CHILD_COUNT: &str = "at-most-child-count";
const ZERO_OR_AT_LEAST: &str = "zero-or-at-least";

impl Catalog {
    /// The nodes that every game has.
    pub fn built_in() -> Self {
        Registry::<()>::new().catalog().clone()
    }
}
