//! Inputs that are bound to variables. Each agent has its own copy of a node with such inputs.

use super::memory::{Borrow, Slot};
use super::table::State;
use super::{Block, Program, StateLayout};
use crate::node::{Environment, FromArguments};
use crate::{Context, ParamInfo, ParamType, Value, Variable};
use alloc::{string::String, vec::Vec};
use core::alloc::Layout;

/// The values that a running node has read, each under the names of its parameter and variable.
/// `None` stands for the variable's default, which an edit may change.
pub type BoundValues = Vec<((String, String), Option<Value>)>;

/// A parameter that is read from a variable.
pub struct Input {
    param: usize,
    pub variable: usize,
    names: (String, String),
    min: f64,
    max: f64,
    /// Whether the parameter takes a fraction, even if its variable is an integer.
    allows_fractions: bool,
    /// The shared node's value. It replaces a value that has no nearest one in range.
    pub default: Option<Value>,
}

impl Input {
    /// Binds `param`, at `param_index`, to `variable`, at `variable_index`.
    pub fn new(
        param_index: usize,
        param: &ParamInfo,
        variable_index: usize,
        variable: &Variable,
    ) -> Self {
        let (type_min, type_max) = get_type_range(&param.ty);
        let input = Self {
            param: param_index,
            variable: variable_index,
            names: (param.name.clone(), variable.name.clone()),
            min: param.min.unwrap_or(type_min).max(type_min),
            max: param.max.unwrap_or(type_max).min(type_max),
            allows_fractions: matches!(param.ty, ParamType::Number | ParamType::Duration),
            default: None,
        };
        let default: Option<Value> = input.with_clamped(&variable.default, Value::clone);
        Self { default: default.or_else(|| param.default.clone()), ..input }
    }

    #[inline]
    fn assign<N: FromArguments>(&self, node: &mut N, value: &Value) {
        if self.with_clamped(value, |value| node.assign(self.param, value)).is_none() {
            // Not the previous value, which a save does not hold once the node has stopped.
            self.default.iter().for_each(|default| node.assign(self.param, default));
        }
    }

    /// Calls `consume` with `value`, or with the nearest number in the parameter's range. Returns
    /// `None` for NaN, and for a list with an item out of range.
    #[inline]
    fn with_clamped<R>(&self, value: &Value, consume: impl FnOnce(&Value) -> R) -> Option<R> {
        if value.is_within(self.min, self.max) {
            return Some(consume(value));
        }
        let nearest: f64 = value.as_number().filter(|it| !it.is_nan())?.max(self.min).min(self.max);
        Some(consume(&match value {
            Value::Integer(_) if !self.allows_fractions => Value::Integer(nearest as i128),
            _ => Value::Number(nearest),
        }))
    }
}

/// The least and greatest number that `ty` can hold.
fn get_type_range(ty: &ParamType) -> (f64, f64) {
    const MAX_DURATION: f64 = 1e18;
    match ty {
        ParamType::Integer { min, max } => (*min as f64, *max as f64),
        ParamType::Duration => (0.0, MAX_DURATION),
        ParamType::List(ty) | ParamType::Named(_, ty) => get_type_range(ty),
        _ => (f64::NEG_INFINITY, f64::INFINITY),
    }
}

/// The indices of a node's cells. A stateless type has none.
#[derive(Clone, Copy, Default)]
pub struct NodeCells {
    pub run: Option<usize>,
    pub memory: Option<usize>,
    /// For the agent's copy of a node with bound inputs.
    pub copy: Option<usize>,
    /// For a second copy, which follows the variables while the first keeps its starting values.
    pub score_copy: Option<usize>,
}

/// When a hook sees the current values of its bound parameters.
#[derive(Clone, Copy, PartialEq)]
pub enum Refresh {
    Yes,
    No,
    IfLive,
    ForScore,
}

/// How an agent sees the parameters of the node `N`.
#[allow(unused_variables)]
pub trait Binding<N>: Send + Sync + 'static {
    /// The layout of an agent's copy of the node, if it has one.
    const COPY_LAYOUT: Option<Layout> = None;

    fn new(inputs: Vec<Input>, layout: &mut StateLayout, cells: NodeCells) -> Self;

    /// Borrows the agent's copy of `shared`. It reads its variables if it is new, or as `refresh` says.
    #[inline(always)]
    fn borrow_copy<'s, C: Context>(
        &self,
        shared: &N,
        refresh: Refresh,
        env: &Environment,
        state: State<'s, C>,
    ) -> Option<Borrow<'s, NodeCopy<N>>> {
        None
    }

    fn get_values<C: Context>(&self, shared: &N, block: &Block<Program<C>>) -> BoundValues {
        Vec::new()
    }

    fn set_values<C: Context>(
        &self,
        shared: &N,
        env: &Environment,
        state: State<C>,
        values: &BoundValues,
    ) {
    }
}

/// Every agent sees the shared node.
pub struct Unbound;

impl<N> Binding<N> for Unbound {
    fn new(_: Vec<Input>, _: &mut StateLayout, _: NodeCells) -> Self {
        Self
    }
}

/// An agent's copy of a node.
pub struct NodeCopy<N>(pub N);

impl<N: FromArguments> Clone for NodeCopy<N> {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

/// Every agent sees its own copy of the node.
pub struct Bound<N> {
    inputs: Vec<Input>,
    copy: Slot<NodeCopy<N>>,
    score_copy: Slot<NodeCopy<N>>,
}

impl<N: FromArguments> Binding<N> for Bound<N> {
    const COPY_LAYOUT: Option<Layout> = Some(Layout::new::<N>());

    fn new(inputs: Vec<Input>, layout: &mut StateLayout, cells: NodeCells) -> Self {
        let score_copy = layout.create_slot(cells.score_copy.or(cells.copy));
        Self { inputs, copy: layout.create_slot(cells.copy), score_copy }
    }

    #[inline]
    fn borrow_copy<'s, C: Context>(
        &self,
        shared: &N,
        refresh: Refresh,
        env: &Environment,
        state: State<'s, C>,
    ) -> Option<Borrow<'s, NodeCopy<N>>> {
        let (slot, mut is_stale) = match refresh {
            Refresh::Yes => (&self.copy, true),
            Refresh::No => (&self.copy, false),
            Refresh::IfLive => (&self.copy, N::DECLARATION.live),
            Refresh::ForScore => (&self.score_copy, true),
        };
        let mut copy = state.borrow(slot, || {
            is_stale = true;
            NodeCopy(shared.duplicate())
        });
        if is_stale && let Some(variables) = &env.variables {
            self.inputs
                .iter()
                .for_each(|input| input.assign(&mut copy.0, &variables.values[input.variable]));
        }
        Some(copy)
    }

    fn get_values<C: Context>(&self, shared: &N, block: &Block<Program<C>>) -> BoundValues {
        let Some(copy) = block.get(&self.copy) else { return Vec::new() };
        collect_values(&self.inputs, copy.0.arguments(), shared.arguments())
    }

    fn set_values<C: Context>(
        &self,
        shared: &N,
        env: &Environment,
        state: State<C>,
        values: &BoundValues,
    ) {
        let Some(mut copy) = self.borrow_copy(shared, Refresh::Yes, env, state) else { return };
        let defaults: Vec<Value> = shared.arguments();
        for input in &self.inputs {
            if let Some((_, value)) = values.iter().find(|(names, _)| *names == input.names) {
                input.assign(&mut copy.0, value.as_ref().unwrap_or(&defaults[input.param]));
            }
        }
    }
}

fn collect_values(inputs: &[Input], values: Vec<Value>, defaults: Vec<Value>) -> BoundValues {
    let get_value = |Input { param, names, .. }: &Input| {
        (names.clone(), (values[*param] != defaults[*param]).then(|| values[*param].clone()))
    };
    inputs.iter().map(get_value).collect()
}
