//! Rejects a saved agent whose numbers no running game can have produced.

use super::{Agent, settings::MAX_RATE};
use crate::{
    Point,
    math::{
        point::{Embedded, MAX_COORDINATE},
        validation::{InvalidValue, check_position, check_range, check_vector},
    },
};

impl<P: Point> Agent<P> {
    /// Fields are named as they are stored.
    pub(crate) fn validate(&self) -> Result<(), InvalidValue> {
        let Self { settings, order, plan, route, .. } = self;
        for (field, value, max) in [
            ("settings.speed", settings.speed, MAX_COORDINATE),
            ("settings.acceleration", settings.acceleration, MAX_RATE),
            ("settings.turn_rate", settings.turn_rate, MAX_RATE),
            ("settings.radius", settings.radius, MAX_COORDINATE),
            ("settings.height", settings.height, MAX_COORDINATE),
            ("speed", self.speed, 2.0 * MAX_COORDINATE),
            ("order.stopping_distance", order.stopping_distance, MAX_COORDINATE),
            ("order.pace", order.pace, 1.0),
            ("route.after_last_link", route.after_last_link, f32::MAX),
        ] {
            check_range(field, value, 0.0..=max)?;
        }
        check_vector("facing", self.facing.to_3d(), 1.01)?;
        check_vector("gaze", self.gaze.to_3d(), 1.01)?;
        for (field, vector) in [
            ("position", self.position),
            ("velocity", self.velocity),
            ("home", self.home),
            ("order.destination", order.destination),
            ("plan.goal", plan.goal),
            ("plan.searched_goal", plan.searched_goal),
            ("plan.dither.spot", plan.goal_hysteresis.spot),
        ] {
            check_position(field, vector)?;
        }
        for waypoint in route.path.waypoints.iter().copied().chain(route.ahead()) {
            check_vector("route.path.waypoints.position", waypoint.position, 2.0 * MAX_COORDINATE)?;
        }
        let timers = self.stuck_detector.get_floats().map(|value| ("headway", value));
        for (field, value) in [("plan.pursuit", plan.pursuit), ("route.path.cost", route.path.cost)]
            .into_iter()
            .chain(timers)
        {
            check_range(field, value, f32::MIN..=f32::MAX)?;
        }
        // Version 1 has an infinite price for a path that is only a vertical link.
        check_range("plan.price", plan.price, f32::MIN..=f32::INFINITY)?;
        self.targets.get_points().try_for_each(|point| check_position("targets", point.to_3d()))?;
        self.options()
            .get_costs()
            .try_for_each(|cost| check_range("options.costs", cost, 0.01..=1e6))
    }
}
