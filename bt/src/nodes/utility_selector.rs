use crate::{Branch, Children, Composite, Status, Tick, composite};
use smallvec::SmallVec;

/// A `selector` whose priorities are its children's scores, taken anew on every tick.
///
/// Tries them from the highest score down, the earlier of equals first, and returns the status of
/// the first that does not fail. Fails when all fail. A child's score is 1 unless it is given
/// one, and a child that scores NaN is left out.
#[derive(Composite, Clone, Copy, Debug)]
#[composite(preempts = false)]
pub struct UtilitySelector {
    /// Added to the running child's score, so that near-equals do not take turns.
    #[param(default = 0.1, min = 0.0)]
    pub inertia: f32,
}

/// Starts a [`UtilitySelector`].
pub fn utility_selector() -> Branch<UtilitySelector> {
    composite(UtilitySelector::default())
}

impl<L> Branch<UtilitySelector, L> {
    /// Sets [`UtilitySelector::inertia`].
    pub fn inertia(mut self, inertia: f32) -> Self {
        self.policy.inertia = inertia;
        self
    }
}

impl<Ctx> Composite<Ctx> for UtilitySelector {
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        let running = children.running();
        let mut ranking = SmallVec::<(f32, usize), 64>::new();
        for index in 0..children.count() {
            let bonus = if running == Some(index) { self.inertia } else { 0.0 };
            let score = children.score(index, ctx, tick) + bonus;
            if !score.is_nan() {
                ranking.push((score, index));
            }
        }
        ranking.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut statuses = ranking.iter().map(|&(_, index)| children.tick(index, ctx, tick));
        statuses.find(|&status| status != Status::Failure).unwrap_or(Status::Failure)
    }
}
