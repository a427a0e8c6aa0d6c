//! Plain data that every other layer shares. Nothing here depends on a context type.

#[cfg(feature = "files")]
mod catalog;
mod description;
mod diagram;
mod history;
mod number;
mod observer;
mod outline;
mod param;
mod rng;
pub mod signature;
pub mod signature_tree;
#[cfg(feature = "files")]
mod source;
pub mod spelling;
mod stagger;
mod status;
mod time;
mod value;
mod variable;

pub use description::{Constraint, ControlFlowInfo, Description, Kind, ParamInfo};
pub use diagram::Diagram;
pub use history::History;
pub use number::compare_numbers;
pub use observer::{Cause, Change, Event, Observer};
pub use outline::{NodeId, NodeInfo, Outline};
pub use param::Param;
pub use rng::Rng;
pub use stagger::Stagger;
pub use status::{IntoStatus, Outcome, Status};
pub use time::{Deadline, Timer, sanitize_dt};
pub use value::{ParamType, Value};
pub use variable::Variable;
#[cfg(feature = "files")]
pub use {catalog::Catalog, source::Source};
