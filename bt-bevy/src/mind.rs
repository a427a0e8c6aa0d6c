use crate::TreeAsset;
use bevy_asset::{Assets, Handle};
use bevy_ecs::component::Component;
use bt::{BorrowedContext, Brain, Context, Status};

/// A [`Brain`] that follows a tree asset: it begins once that has loaded, and moves on to each edit.
#[derive(Component)]
pub struct Mind<C: Context> {
    /// What it runs. Given another, it keeps whatever the two have in common.
    pub tree: Handle<TreeAsset<C>>,
    /// None until its first tick with a loaded tree. Use it for variables, signals and saves.
    pub brain: Option<Brain<C>>,
    seed: u64,
}

impl<C: Context> Mind<C> {
    /// Minds with the same seed make the same random choices.
    pub fn new(tree: Handle<TreeAsset<C>>, seed: u64) -> Self {
        Self { tree, brain: None, seed }
    }

    /// As [`Brain::tick`]. It does nothing while the tree is not loaded.
    pub fn tick(
        &mut self,
        trees: &Assets<TreeAsset<C>>,
        ctx: &mut BorrowedContext<C>,
        dt: f32,
    ) -> Option<Status> {
        Some(self.current(trees, ctx)?.tick(ctx, dt))
    }

    /// The brain, on the tree as that is now: for a tick through a debugger or an observer.
    pub fn current(
        &mut self,
        trees: &Assets<TreeAsset<C>>,
        ctx: &mut BorrowedContext<C>,
    ) -> Option<&mut Brain<C>> {
        let TreeAsset(tree) = trees.get(&self.tree)?;
        let brain = self.brain.get_or_insert_with(|| tree.spawn(self.seed));
        brain.reload(tree, ctx);
        Some(brain)
    }

    /// As [`Brain::halt`]. If actions hold something in the game, call it from an observer of this
    /// component's removal: a despawn calls no hook.
    pub fn halt(&mut self, ctx: &mut BorrowedContext<C>) {
        if let Some(brain) = &mut self.brain {
            brain.halt(ctx);
        }
    }
}
