use crate::Value;
use alloc::string::{String, ToString};
use core::{fmt, ops::RangeInclusive};

pub const MAX_DEPTH: usize = 256;
pub const MAX_NODES: usize = 1_000_000;

/// Why a tree cannot be built. Each `node` is an [`Outline::path`](crate::Outline::path).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum BuildError {
    /// A parameter is NaN, or outside its `min` and `max`.
    #[error("`{param}` must be {}, but is {value} at {node}", range(*min, *max))]
    OutOfRange { node: String, param: String, value: Value, min: Option<f64>, max: Option<f64> },
    /// A composite has too few or too many children.
    #[error("the number of children must be {}, but is {found} at {node}", count(allowed))]
    ChildCount { node: String, found: usize, allowed: RangeInclusive<usize> },
    /// A node's parameters do not fit each other, or its children.
    #[error("{reason} at {node}")]
    Conflict { node: String, reason: String },
    /// A tree file was checked against a catalog that is not the registry's.
    #[error("`{name}` is not registered as the catalog describes it")]
    Unregistered { name: String },
    /// A parameter's own [`from_value`](crate::Param::from_value) refuses what a file gives it.
    #[error("`{param}` of `{node}` does not accept {}", value.as_ref().map_or("its variable's default".into(), Value::to_string))]
    Refused { node: String, param: String, value: Option<Value> },
    /// The nesting is beyond the limit.
    #[error("the tree is more than {MAX_DEPTH} levels deep")]
    TooDeep,
    /// The size is beyond the limit.
    #[error("the tree has more than {MAX_NODES} nodes")]
    TooLarge,
}

fn range(min: Option<f64>, max: Option<f64>) -> impl fmt::Display {
    fmt::from_fn(move |f| match (min, max) {
        (Some(min), Some(max)) if min == max => write!(f, "{min}"),
        (Some(min), Some(max)) => write!(f, "from {min} to {max}"),
        (Some(min), None) => write!(f, "at least {min}"),
        (None, Some(max)) => write!(f, "at most {max}"),
        (None, None) => f.write_str("a number"),
    })
}

fn count(allowed: &RangeInclusive<usize>) -> impl fmt::Display {
    let (least, most) = (*allowed.start(), *allowed.end());
    range(Some(least as f64), (most < usize::MAX).then_some(most as f64))
}
