//! What agents share: a budget for planning, and knowing who is near.

mod planner;

use self::planner::Planner;
use crate::{Agent, Level, agent::avoidance::Neighbours, collections::transient::Transient};

/// Has agents avoid each other, and share a budget for their searches.
///
/// On each frame, [`prepare`](Self::prepare) it with all of the agents, and then
/// [`step`](Self::step) each. The steps only read the crowd, so they can run in any order on any
/// number of threads, with the same result. Copy or save it between frames. A
/// [`World`](crate::World) has a crowd of its own.
///
/// ```
/// use bt_nav::{Agent, Crowd, Grid, MoveState};
///
/// let (hall, mut crowd) = (Grid::from_fn(10, 3, |_, _| true)?, Crowd::new());
/// let mut agents = [Agent::new([1.0, 1.5]), Agent::new([9.0, 1.5])];
/// agents[0].move_to([9.0, 1.5], 0.0);
/// agents[1].move_to([1.0, 1.5], 0.0);
/// for _ in 0..200 {
///     crowd.prepare(&hall, &mut agents);
///     agents.iter_mut().for_each(|agent| crowd.step(agent, &hall, 1.0 / 60.0));
///     assert!(agents[0].position().distance(agents[1].position()) >= 0.8);
/// }
/// assert!(agents.iter().all(|agent| agent.state() == MoveState::Arrived));
/// # Ok::<(), bt_nav::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "avoidance", alias = "DetourCrowd", alias = "RVO")]
pub struct Crowd {
    planner: Planner,
    #[cfg_attr(feature = "serde", serde(skip))]
    neighbours: Transient<Neighbours>,
}

impl Crowd {
    /// A crowd with a budget of 10,000 steps a frame, which take about a millisecond.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the work that searches may do in a frame, in the steps of
    /// [`QueryOptions::budget`](crate::QueryOptions::budget). Each corner or crossing of a path
    /// counts as one too.
    ///
    /// Agents take turns, and a long search goes on over several frames.
    pub fn set_budget(&mut self, steps: u32) {
        self.planner.budget = steps.max(1);
    }

    /// The work that searches did in the latest frame. It exceeds the budget by at most what one
    /// path counts for, unless a change of the level had cut off a search.
    pub fn work(&self) -> u32 {
        self.planner.work
    }

    /// Begins a frame: searches for the paths that agents wait for, and notes where everyone is.
    /// The same agents in the same order give the same result.
    pub fn prepare<'a, L: Level>(
        &mut self,
        level: &L,
        agents: impl IntoIterator<Item = &'a mut Agent<L::Point>>,
    ) {
        let level = level.parts().0;
        self.planner.begin();
        self.neighbours.clear();
        for (place, agent) in (0..).zip(agents) {
            // A save brings each agent up to date too, so this must not wait for the agent's step.
            agent.check_path_validity(level);
            if agent.wants_search() {
                self.planner.offer_turn(place, agent, level);
            }
            if agent.settings().avoidance {
                agent.take_seat(place);
                if let Some(neighbour) = agent.as_neighbour() {
                    self.neighbours.add(neighbour, agent.settings().speed);
                }
            }
        }
        self.planner.end();
        self.neighbours.sort();
    }

    /// As [`Agent::step`], but the agent avoids the others, and leaves searches to the crowd. A
    /// move that needs one is pending for at least a frame.
    #[inline]
    pub fn step<L: Level>(&self, agent: &mut Agent<L::Point>, level: &L, dt: f32) {
        agent.step_among(level.parts().0, Some(&self.neighbours), dt);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, glam::Vec2};

    /// Walks for 1,000 frames towards a goal that may move, and counts the searches.
    fn count_searches(goal: impl Fn(f32) -> [f32; 2]) -> usize {
        let grid = Grid::from_fn(90, 10, |x, y| x != 70 && (x != 40 || y == 9)).unwrap();
        let (mut agent, mut crowd) = (Agent::<Vec2>::new([0.5, 0.5]), Crowd::new());
        let frames = (0..1000).filter(|&frame| {
            agent.move_to(goal(frame as f32 / 60.0), 0.0);
            crowd.prepare(&grid, [&mut agent]);
            crowd.step(&mut agent, &grid, 1.0 / 60.0);
            crowd.work() > 0
        });
        let searches = frames.count();
        assert!(agent.position().x > 50.0);
        searches
    }

    #[test]
    fn an_unmoved_goal_is_searched_for_once() {
        assert_eq!(count_searches(|_| [60.0, 5.0]), 1);
        assert_eq!(count_searches(|_| [80.0, 5.0]), 1);
    }

    #[test]
    fn a_moving_goal_is_seldom_searched_for_whether_in_reach_or_not() {
        for x in [60.0, 80.0] {
            assert!((1..6).contains(&count_searches(|time| [x, 5.0 + 3.0 * time.sin()])));
        }
    }
}
