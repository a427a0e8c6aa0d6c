use std::fmt;

use crate::{Agent, Level, Navmesh, Noises, Physics, Slot};

/// A context that has an [`Agent`] on a [`Level`]. [`Patrol`](crate::Patrol) needs no more.
///
/// [`NavView`] is one, and [`navigates!`](crate::navigates) makes one of a context that holds a
/// view. Any other can answer from its own fields:
///
/// ```
/// use bt::prelude::*;
/// use bt_nav::{Agent, Grid, Patrol, Walks, glam::Vec2};
///
/// #[derive(Context)]
/// struct Sheep<'a> {
///     agent: &'a mut Agent<Vec2>,
///     meadow: &'a Grid,
///     hunger: f32,
/// }
///
/// impl Walks for Sheep<'_> {
///     type Level = Grid;
///
///     fn walker(&self) -> (&Agent<Vec2>, &Grid) {
///         (self.agent, self.meadow)
///     }
///
///     fn walker_mut(&mut self) -> (&mut Agent<Vec2>, &Grid) {
///         (self.agent, self.meadow)
///     }
/// }
///
/// let graze = Patrol::within(5.0).build::<Sheep>();
/// ```
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no agent to walk with",
    note = "use `bt_nav::NavView` as the context, or hold one in a field and call `bt_nav::navigates!`"
)]
pub trait Walks {
    /// What the agent walks on.
    type Level: Level;

    /// The agent and its level.
    fn walker(&self) -> (&Agent<PointOf<Self>>, &Self::Level);

    /// The agent, to give orders to, and its level.
    fn walker_mut(&mut self) -> (&mut Agent<PointOf<Self>>, &Self::Level);
}

/// A context whose agent can also sense, as [`SeeTarget`](crate::SeeTarget) and
/// [`Chase`](crate::Chase) need.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no colliders to sense",
    note = "use `bt_nav::NavView` as the context, or hold one in a field and call `bt_nav::navigates!`"
)]
pub trait Senses: Walks {
    /// What can be seen: [`Colliders`](crate::Colliders), or the game's own physics.
    fn colliders(&self) -> &dyn Physics<PointOf<Self>>;

    /// What can be heard, if the game has noises.
    fn noises(&self) -> Option<&Noises<PointOf<Self>>>;
}

/// Implements [`Walks`] and [`Senses`] for a context that has a [`NavView`] in a field.
///
/// ```
/// use bt::prelude::*;
/// use bt_nav::{HearNoise, NavView, Navmesh};
///
/// #[derive(Context)]
/// struct Soldier<'a> {
///     nav: NavView<'a>,
///     ammo: &'a mut u32,
/// }
///
/// bt_nav::navigates!(Soldier<'_>, nav, Navmesh);
///
/// let listen = HearNoise::default().build::<Soldier>();
/// ```
#[macro_export]
macro_rules! navigates {
    ($context:ty, $field:ident, $level:ty) => {
        const _: () = {
            type Point = <$level as $crate::Level>::Point;

            impl $crate::Walks for $context {
                type Level = $level;

                fn walker(&self) -> (&$crate::Agent<Point>, &$level) {
                    $crate::Walks::walker(&self.$field)
                }

                fn walker_mut(&mut self) -> (&mut $crate::Agent<Point>, &$level) {
                    $crate::Walks::walker_mut(&mut self.$field)
                }
            }

            impl $crate::Senses for $context {
                fn colliders(&self) -> &dyn $crate::Physics<Point> {
                    $crate::Senses::colliders(&self.$field)
                }

                fn noises(&self) -> ::core::option::Option<&$crate::Noises<Point>> {
                    $crate::Senses::noises(&self.$field)
                }
            }
        };
    };
}

pub(super) type PointOf<Ctx> = <<Ctx as Walks>::Level as Level>::Point;

/// Where the target in a slot is.
pub(super) fn target<Ctx: Senses>(ctx: &Ctx, slot: &Slot) -> Option<PointOf<Ctx>> {
    ctx.walker().0.targets().get(slot)?.position(ctx.colliders())
}

/// One agent's view of the world for one tick: a ready-made context for the leaves.
///
/// A [`World`](crate::World) lends these. An ECS builds one from a component and its resources.
#[derive(bt::Context)]
#[non_exhaustive]
pub struct NavView<'a, L: Level = Navmesh> {
    /// The agent whose tree is being ticked.
    pub agent: &'a mut Agent<L::Point>,
    /// What it walks on.
    pub level: &'a L,
    /// What it can see.
    pub colliders: &'a dyn Physics<L::Point>,
    /// What it can hear.
    pub noises: Option<&'a Noises<L::Point>>,
}

impl<'a, L: Level> NavView<'a, L> {
    /// A view of parts that the game keeps itself, with nothing to hear.
    pub fn new(
        agent: &'a mut Agent<L::Point>,
        level: &'a L,
        colliders: &'a dyn Physics<L::Point>,
    ) -> Self {
        Self { agent, level, colliders, noises: None }
    }

    /// The same view, with noises to hear.
    #[must_use]
    pub fn with_noises(self, noises: &'a Noises<L::Point>) -> Self {
        Self { noises: Some(noises), ..self }
    }
}

impl<L: Level> fmt::Debug for NavView<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("NavView").field("agent", self.agent).finish_non_exhaustive()
    }
}

impl<L: Level> Walks for NavView<'_, L> {
    type Level = L;

    fn walker(&self) -> (&Agent<L::Point>, &L) {
        (self.agent, self.level)
    }

    fn walker_mut(&mut self) -> (&mut Agent<L::Point>, &L) {
        (self.agent, self.level)
    }
}

impl<L: Level> Senses for NavView<'_, L> {
    fn colliders(&self) -> &dyn Physics<L::Point> {
        self.colliders
    }

    fn noises(&self) -> Option<&Noises<L::Point>> {
        self.noises
    }
}
