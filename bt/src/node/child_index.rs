/// The `run` of a composite that stores the index of its current or next child.
///
/// A reload or a restore updates it, so that it follows that child when siblings are added or
/// removed. If the child is gone, it moves to the next one, which may be past the end.
///
/// ```
/// use bt::{ChildIndex, prelude::*};
///
/// /// Ticks one child in each tick, in turn, for ever.
/// #[derive(Composite)]
/// #[composite(run = ChildIndex, children = 1..)]
/// struct RoundRobin;
///
/// impl<Ctx> Composite<Ctx> for RoundRobin {
///     fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, children: &mut impl Children<Ctx>) -> Status {
///         let index = tick.run.0 as usize % children.count();
///         if children.tick(index, ctx, tick) != Status::Running {
///             *tick.run = ChildIndex(index as u32 + 1);
///         }
///         Status::Running
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ChildIndex(pub u32);
