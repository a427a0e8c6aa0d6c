//! The only part of the crate that knows about trees.

mod chase;
mod context;
mod face_target;
mod flee;
mod hear_noise;
mod in_range;
mod investigate;
mod is_reachable;
mod move_handle;
mod move_to;
mod params;
mod patrol;
mod patrol_waypoints;
mod see_target;

pub use self::{
    chase::Chase,
    context::{NavView, Senses, Walks},
    face_target::FaceTarget,
    flee::Flee,
    hear_noise::HearNoise,
    in_range::InRange,
    investigate::Investigate,
    is_reachable::IsReachable,
    move_to::MoveTo,
    patrol::Patrol,
    patrol_waypoints::PatrolWaypoints,
    see_target::SeeTarget,
};

/// Lets tree files use all of the crate's leaves.
///
/// ```
/// let mut registry = bt::file::Registry::<bt_nav::NavView>::new();
/// bt_nav::register(&mut registry);
/// ```
#[cfg(feature = "files")]
pub fn register<C: bt::Context, L: crate::Level>(registry: &mut bt::file::Registry<C>)
where
    for<'a, 'w, 's> bt::BorrowedContext<'a, 'w, 's, C>: Senses<Level = L>,
{
    registry.add::<SeeTarget>().add::<HearNoise>().add::<InRange>().add::<IsReachable>();
    registry.add::<MoveTo<L::Point>>().add::<Patrol>().add::<PatrolWaypoints<L::Point>>();
    registry.add::<Chase>().add::<Flee>().add::<Investigate>().add::<FaceTarget>();
}
