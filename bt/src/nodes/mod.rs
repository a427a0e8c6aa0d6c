//! The built-in nodes. Each type says when it returns which status.
//!
//! Composites and leaves are made by the functions here, and decorators by the methods of
//! [`Modifiers`](crate::Modifiers).

mod chance;
mod closures;
mod concurrent_sequence;
mod constants;
mod cooldown;
mod delay;
mod guard;
mod if_else;
mod log;
mod loops;
mod memory_selector;
pub(crate) mod modifiers;
mod once;
mod parallel;
mod race;
mod random;
mod reactive_sequence;
mod results;
mod score;
mod selector;
mod sequence;
mod signals;
mod stepped_sequence;
mod subtree;
mod switch;
mod throttle;
mod tick_order;
mod timeout;
mod utility_selector;
mod variables;
mod wait;
mod wait_until;

pub use self::{
    chance::*, closures::*, concurrent_sequence::*, constants::*, cooldown::*, delay::*, guard::*,
    if_else::*, log::*, loops::*, memory_selector::*, once::*, parallel::*, race::*, random::*,
    reactive_sequence::*, results::*, score::*, selector::*, sequence::*, signals::*,
    stepped_sequence::*, subtree::*, switch::*, throttle::*, timeout::*, utility_selector::*,
    variables::*, wait::*, wait_until::*,
};
