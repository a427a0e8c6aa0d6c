//! One node of a tree, with the slots that hold each agent's state for it.

use super::binding::{Binding, NodeCells, Refresh};
use super::memory::Slot;
use super::table::State;
use super::{Block, BoundValues, Input, Program, StateLayout};
use crate::node::Environment;
#[cfg(feature = "serde")]
use crate::node::codec::Encoded;
use crate::{ChildIndex, Context, Deadline, Describe, NodeId, Tick};
#[cfg(feature = "serde")]
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

pub struct NodeInstance<N: Describe, B> {
    node: N,
    pub id: NodeId,
    pub run: Slot<N::Run>,
    pub memory: Slot<N::Memory>,
    binding: B,
}

impl<N: Describe, B: Binding<N>> NodeInstance<N, B> {
    pub fn new(
        node: N,
        id: NodeId,
        layout: &mut StateLayout,
        cells: NodeCells,
        inputs: Vec<Input>,
    ) -> Self {
        let binding: B = B::new(inputs, layout, cells);
        Self {
            node,
            id,
            run: layout.create_slot(cells.run),
            memory: layout.create_slot(cells.memory),
            binding,
        }
    }

    /// Calls `hook` with the node as this agent sees it.
    #[inline(always)]
    pub fn call<C: Context, R>(
        &self,
        refresh: Refresh,
        run: &mut N::Run,
        env: &mut Environment,
        state: State<C>,
        hook: impl FnOnce(&N, &mut Tick<N>) -> R,
    ) -> R {
        let copy = self.binding.borrow_copy(&self.node, refresh, env, state);
        let memory: &mut N::Memory = &mut state.borrow(&self.memory, Default::default);
        hook(copy.as_ref().map_or(&self.node, |copy| &copy.0), &mut Tick { run, memory, env })
    }
}

/// A node's state in a block, with its types erased.
pub trait NodeState<C: Context> {
    fn get_node_type(&self) -> TypeId;

    /// The declared deadline of the running node.
    fn get_deadline(&self, env: &mut Environment, state: State<C>) -> Option<Deadline>;

    fn has_memory_cell(&self) -> bool;

    /// Whether its memory cell holds a value.
    fn has_memory(&self, block: &Block<Program<C>>) -> bool;

    /// The values that the running node has read from variables.
    fn get_bound_values(&self, env: &Environment, block: &Block<Program<C>>) -> BoundValues;

    /// The reverse of `get_bound_values`, for the parameters that still have the same variable.
    fn set_bound_values(&self, env: &Environment, state: State<C>, values: &BoundValues);

    /// Moves the memory, and the run if `has_run`, to `target` in another block. Returns false if
    /// that cannot hold the memory.
    fn move_to(
        &self,
        state: State<C>,
        target: &dyn NodeState<C>,
        target_state: State<C>,
        has_run: bool,
    ) -> bool;

    /// Takes the values out of `run` and `memory`, if they are `Option`s of this node's types.
    fn move_in(&self, state: State<C>, run: &mut dyn Any, memory: &mut dyn Any);

    /// Calls `update` on the run, if that is a [`ChildIndex`].
    fn update_child_index(&self, state: State<C>, update: &dyn Fn(usize) -> usize);

    #[cfg(feature = "serde")]
    fn is_savable(&self) -> bool;

    /// Encodes the run if `is_running`, and the memory.
    #[cfg(feature = "serde")]
    fn save(&self, block: &Block<Program<C>>, is_running: bool) -> Result<[Encoded; 2], String>;

    /// Returns whether the node now has a run, or needs none.
    #[cfg(feature = "serde")]
    fn load(&self, state: State<C>, run: &Encoded, memory: &Encoded) -> Result<bool, String>;

    #[cfg(feature = "serde")]
    fn is_default_memory(&self, encoded: &[u8]) -> bool;
}

impl<C: Context, N: Describe, B: Binding<N>> NodeState<C> for NodeInstance<N, B> {
    fn get_node_type(&self) -> TypeId {
        TypeId::of::<N>()
    }

    #[inline(always)]
    fn get_deadline(&self, env: &mut Environment, state: State<C>) -> Option<Deadline> {
        let (get_deadline, mut run) = (N::DEADLINE?, state.try_borrow(&self.run)?);
        Some(
            self.call(Refresh::IfLive, &mut run, env, state, |node, tick| {
                get_deadline(node, tick.run)
            }),
        )
    }

    fn has_memory_cell(&self) -> bool {
        !super::is_stateless::<N::Memory>()
    }

    fn has_memory(&self, block: &Block<Program<C>>) -> bool {
        block.get(&self.memory).is_some()
    }

    fn get_bound_values(&self, env: &Environment, block: &Block<Program<C>>) -> BoundValues {
        self.binding.get_values(&self.node, env, block)
    }

    fn set_bound_values(&self, env: &Environment, state: State<C>, values: &BoundValues) {
        self.binding.set_values(&self.node, env, state, values);
    }

    fn move_to(
        &self,
        state: State<C>,
        target: &dyn NodeState<C>,
        target_state: State<C>,
        has_run: bool,
    ) -> bool {
        let mut run: Option<N::Run> = if has_run { state.take(&self.run) } else { None };
        let mut memory: Option<N::Memory> = state.take(&self.memory);
        target.move_in(target_state, &mut run, &mut memory);
        memory.is_none()
    }

    fn move_in(&self, state: State<C>, run: &mut dyn Any, memory: &mut dyn Any) {
        run.downcast_mut()
            .and_then(Option::take)
            .into_iter()
            .for_each(|run| state.put(&self.run, run));
        memory
            .downcast_mut()
            .and_then(Option::take)
            .into_iter()
            .for_each(|memory| state.put(&self.memory, memory));
    }

    fn update_child_index(&self, state: State<C>, update: &dyn Fn(usize) -> usize) {
        if let Some(mut run) = state.try_borrow(&self.run)
            && let Some(ChildIndex(index)) = (&mut *run as &mut dyn Any).downcast_mut()
        {
            *index = update(*index as usize) as u32;
        }
    }

    #[cfg(feature = "serde")]
    fn is_savable(&self) -> bool {
        N::CODECS.is_some()
            || (super::is_stateless::<N::Run>() && super::is_stateless::<N::Memory>())
    }

    #[cfg(feature = "serde")]
    fn save(&self, block: &Block<Program<C>>, is_running: bool) -> Result<[Encoded; 2], String> {
        let Some((run_codec, memory_codec)) = N::CODECS else { return Ok([None, None]) };
        let run = block.get(&self.run).filter(|_| is_running).map(run_codec.encode).transpose()?;
        let memory = block.get(&self.memory).map(memory_codec.encode).transpose()?;
        Ok([run, memory].map(|bytes| bytes.map(Into::into)))
    }

    #[cfg(feature = "serde")]
    fn load(&self, state: State<C>, run: &Encoded, memory: &Encoded) -> Result<bool, String> {
        let needs_run: bool = !super::is_stateless::<N::Run>();
        let Some((run_codec, memory_codec)) = N::CODECS else { return Ok(!needs_run) };
        if let Some(bytes) = run.as_ref().filter(|_| needs_run) {
            state.put(&self.run, (run_codec.decode)(bytes)?);
        }
        if let Some(bytes) = memory.as_ref().filter(|_| !super::is_stateless::<N::Memory>()) {
            state.put(&self.memory, (memory_codec.decode)(bytes)?);
        }
        Ok(run.is_some() || !needs_run)
    }

    #[cfg(feature = "serde")]
    fn is_default_memory(&self, encoded: &[u8]) -> bool {
        N::CODECS.is_some_and(|(_, codec)| {
            (codec.encode)(&Default::default()).is_ok_and(|it| it == encoded)
        })
    }
}
