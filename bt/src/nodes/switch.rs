use crate::{Branch, Children, Composite, Status, Tick, composite};

/// Asks a closure on every tick for the index of the child to run, and returns that child's
/// status.
///
/// When the index changes, the running child is interrupted. Fails if there is no such child.
#[derive(Composite, Clone, Copy)]
#[composite(indexed, preempts = false)]
pub struct Switch<F>(#[param(skip)] F);

/// Starts a [`Switch`] on a closure such as `|guard: &Guard| guard.mood as usize`.
pub fn switch<F: Send + Sync + 'static>(index: F) -> Branch<Switch<F>> {
    composite(Switch(index))
}

impl<Ctx, F: Fn(&Ctx) -> usize + Send + Sync + 'static> Composite<Ctx> for Switch<F> {
    #[inline]
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        children.tick(self.0(ctx), ctx, tick)
    }
}

/// Runs the child with this index, counted from 0, and returns its status.
///
/// When the index changes, the running child is interrupted. Fails if there is no such child.
#[derive(Composite, Clone, Copy, Debug)]
#[composite(name = "switch", live, indexed, preempts = false)]
pub struct SwitchOnIndex {
    /// The child to run: usually a variable, which is read on every tick.
    pub index: i64,
}

impl<Ctx> Composite<Ctx> for SwitchOnIndex {
    #[inline]
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        children.tick(self.index.try_into().unwrap_or(usize::MAX), ctx, tick)
    }
}
