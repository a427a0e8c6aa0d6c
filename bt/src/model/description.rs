use crate::{ParamType, Value};
use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

/// A type of node, as tools show it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Description {
    /// The name, in kebab case.
    pub name: String,
    /// Earlier names, by which files may still call it.
    pub aliases: Vec<String>,
    /// What kind of node it is.
    pub kind: Kind,
    /// The doc comment, without its examples.
    pub doc: String,
    /// How many children it takes.
    pub children: RangeInclusive<usize>,
    /// Its parameters, in the order of its fields.
    pub params: Vec<ParamInfo>,
    /// What it declares about its control flow.
    #[cfg_attr(feature = "debug", serde(default))]
    pub control_flow: ControlFlowInfo,
}

impl Description {
    /// The message of the first violated [`Constraint`], for a node with `child_count` children.
    /// `get_literal` returns a parameter's value by index, or `None` if it is bound to a variable.
    pub(crate) fn find_conflict<'v>(
        &self,
        child_count: usize,
        get_literal: impl Fn(usize) -> Option<&'v Value>,
    ) -> Option<String> {
        self.params.iter().enumerate().find_map(|(index, param)| {
            let (constraint, value) = (param.constraint.as_ref()?, get_literal(index)?);
            let (name, number): (&str, f64) = (&param.name, value.as_number()?);
            match constraint {
                Constraint::AtMostChildCount => (number > child_count as f64).then(|| {
                    format!("`{name}` must be at most {child_count}, the number of children, but is {value}")
                }),
                Constraint::ZeroOrAtLeast(other) => {
                    let other_index: usize = self.params.iter().position(|it| it.name == *other)?;
                    let min: &Value = get_literal(other_index)?;
                    (number != 0.0 && number < min.as_number()?).then(|| {
                        format!("`{name}` must be at least {min}, as `{other}` is, but is {value}")
                    })
                }
            }
        })
    }
}

/// What a node type declares about its control flow, so that tools can check a tree without the
/// game's code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ControlFlowInfo {
    /// It always returns `Running`.
    pub never_finishes: bool,
    /// It ticks a child only after the preceding child has finished.
    pub ordered: bool,
    /// A child's meaning depends on its index, so a disabled child fails instead of being removed.
    pub indexed: bool,
    /// It is a decorator that runs exactly as long as its child.
    pub follows_child: bool,
}

/// A rule for a numeric parameter that involves the rest of its node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Constraint {
    /// At most the number of the node's children.
    AtMostChildCount,
    /// Either 0, or at least the parameter with this name.
    ZeroOrAtLeast(String),
}

/// The four kinds of node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// A leaf that may take time.
    Action,
    /// A leaf that answers at once.
    Condition,
    /// A node with one child.
    Decorator,
    /// A node with many children.
    Composite,
}

/// One parameter of a [`Description`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ParamInfo {
    /// The field's name, in kebab case.
    pub name: String,
    /// The field's doc comment.
    pub doc: String,
    /// What it holds.
    pub ty: ParamType,
    /// Whether the node writes it, so that it takes a variable and never a literal.
    pub output: bool,
    /// Its value where none is given.
    pub default: Option<Value>,
    /// The least number allowed. For a vector or list, it holds for each element.
    pub min: Option<f64>,
    /// The greatest number allowed.
    pub max: Option<f64>,
    /// A further rule for its value.
    #[cfg_attr(feature = "debug", serde(default))]
    pub constraint: Option<Constraint>,
}

impl ParamInfo {
    /// Whether every number in `value` is in range. NaN never is.
    pub(crate) fn allows(&self, value: &Value) -> bool {
        value.is_within(self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY))
    }
}
