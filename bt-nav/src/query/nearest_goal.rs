//! The nearest of many goals. They are tried in the order of their straight-line distance, which
//! mostly rules out the rest after a search or two. Where it does not, one sweep finds the rest.

use glam::Vec3;

use crate::{
    Path, Point, QueryOptions,
    math::point::is_usable,
    query::{
        endpoints::Endpoints,
        nav_query::{NavLocation, NavQuery},
        scratch::Scratch,
    },
};

/// How many goals are tried before the sweep, and how many the sweep finds.
const SHORTLIST: usize = 8;

/// A sweep of a navmesh goes from the middle of one edge to the next, and so overstates costs.
const SWEEP_SLACK: f32 = 1.25;

#[derive(Clone, Copy)]
struct Goal {
    number: usize,
    place: NavLocation,
    least_cost: f32,
}

pub(crate) fn nearest<P: Point>(
    level: &impl NavQuery,
    options: &QueryOptions,
    from: Vec3,
    points: &[Vec3],
) -> Option<(usize, Path<P>)> {
    let start = level.locate(from, options)?;
    let reachable = points.iter().enumerate().filter_map(|(number, &point)| {
        let place = level.locate(point, options)?;
        let goal = Goal { number, place, least_cost: level.least_cost(start, place, options) };
        level.connects_locations([start, place], options).then_some(goal)
    });
    let mut goals: Vec<_> = reachable.collect();
    goals.sort_by(|a, b| a.least_cost.total_cmp(&b.least_cost));

    Scratch::with(|scratch| {
        let mut contest = Contest { level, options: options.clone(), scratch, start, best: None };
        if goals.is_empty() {
            let usable = points.iter().enumerate().filter(|(_, point)| is_usable(**point));
            let (number, &to) =
                usable.min_by(|a, b| from.distance(*a.1).total_cmp(&from.distance(*b.1)))?;
            contest.enter(number, Endpoints::find(level, options, from, to)?);
        }
        let (first, rest) = goals.split_at(goals.len().min(SHORTLIST));
        contest.try_each(first);
        let rest = contest.sweep(rest);
        contest.try_each(&rest);
        contest.best
    })
}

struct Contest<'a, S, P> {
    level: &'a S,
    /// Holds the budget that is left.
    options: QueryOptions,
    scratch: &'a mut Scratch,
    start: NavLocation,
    best: Option<(usize, Path<P>)>,
}

impl<S: NavQuery, P: Point> Contest<'_, S, P> {
    fn cost_to_beat(&self) -> f32 {
        match &self.best {
            None => f32::INFINITY,
            Some(_) if self.options.budget == 0 => 0.0,
            Some((_, path)) => path.cost,
        }
    }

    fn try_each(&mut self, goals: &[Goal]) {
        for goal in goals {
            if goal.least_cost < self.cost_to_beat() {
                self.enter(
                    goal.number,
                    Endpoints { start: self.start, end: goal.place, complete: true },
                );
            }
        }
    }

    fn enter(&mut self, number: usize, ends: Endpoints) {
        let mut path = Path::empty();
        ends.connect(self.level, &self.options, self.scratch, &mut path);
        if self.best.is_none() || (path.is_complete() && path.cost < self.cost_to_beat()) {
            self.best = Some((number, path));
        }
        self.spend();
    }

    /// Those of the goals that are the first to be reached and may beat the best.
    fn sweep(&mut self, goals: &[Goal]) -> Vec<Goal> {
        let limit = self.cost_to_beat();
        let mut goals: Vec<_> = goals.iter().take_while(|goal| goal.least_cost < limit).collect();
        goals.sort_by_key(|goal| goal.place.node);
        let mut found: Vec<Goal> = Vec::new();
        if goals.is_empty() {
            return found;
        }
        self.level.sweep(self.start, &self.options, &mut self.scratch.frontier, |node, cost| {
            if found.iter().all(|goal| goal.place.node != node) {
                let onwards = &goals[goals.partition_point(|goal| goal.place.node < node)..];
                found.extend(onwards.iter().copied().take_while(|goal| goal.place.node == node));
            }
            found.len() >= SHORTLIST || cost > limit * SWEEP_SLACK
        });
        self.spend();
        found
    }

    fn spend(&mut self) {
        self.options.budget = self.options.budget.saturating_sub(self.scratch.frontier.spent);
    }
}
