use crate::{BorrowedContext, Brain, Context, Status};
use core::borrow::BorrowMut;

/// Ticks each brain with its own context, and calls `on_result` with its index and status.
///
/// The results, and the order of every hook, are those of [`Brain::tick`] on each agent in turn. A
/// context may be owned or a `&mut`, and the brains may run different trees. Nothing is allocated.
///
/// ```
/// use bt::prelude::*;
///
/// #[derive(Context)]
/// struct Guard<'a> {
///     ammo: &'a mut u32,
/// }
///
/// let tree = sequence().child(wait(1.0)).child(action(|guard: &mut Guard| *guard.ammo = 6)).build::<Guard>();
/// let mut agents: Vec<_> = (0..1000).map(|id| (tree.spawn(id), 0)).collect();
///
/// let mut finished_count = 0;
/// for _ in 0..2 {
///     let batch = agents.iter_mut().map(|(brain, ammo)| (brain, Guard { ammo }));
///     bt::tick_batch(batch, 1.0, |_index, status| finished_count += usize::from(status == Status::Success));
/// }
/// assert_eq!((finished_count, agents[999].1), (1000, 6));
/// ```
#[inline]
pub fn tick_batch<
    'b,
    'a,
    'w: 'a,
    's: 'a,
    C: Context,
    L: BorrowMut<BorrowedContext<'a, 'w, 's, C>>,
>(
    agents: impl IntoIterator<Item = (&'b mut Brain<C>, L)>,
    dt: f32,
    mut on_result: impl FnMut(usize, Status),
) {
    for (index, (brain, mut ctx)) in agents.into_iter().enumerate() {
        on_result(index, brain.tick(ctx.borrow_mut(), dt));
    }
}
