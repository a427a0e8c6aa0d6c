//! Shares out the searches of a frame. Turns go round in the order of the agents, and the next
//! frame begins where the budget ran out, so no one is served twice while another waits.

use crate::{
    Agent, Point,
    agent::Request,
    collections::transient::Transient,
    math::content_hash::ContentHash,
    query::{nav_query::NavQuery, scratch::Scratch},
};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Planner {
    pub budget: u32,
    /// Done in this frame.
    pub work: u32,
    /// The place of the first agent who has not had a turn in this round.
    turn: u32,
    /// The search that is under way in `scratch`, for the agent that holds the latest ticket.
    paused: Option<Paused>,
    ticket: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Transient<Scratch>,
    /// The level changed under a search, and might do so on every frame: the next is not paused.
    was_cut_off: bool,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Paused {
    request: Request,
    level: ContentHash,
    /// The steps that it has taken, by which a copy of the planner can take it up.
    steps: u32,
}

impl Default for Planner {
    fn default() -> Self {
        Self {
            budget: 10_000,
            work: 0,
            turn: 0,
            paused: None,
            ticket: 0,
            scratch: Transient::default(),
            was_cut_off: false,
        }
    }
}

impl Planner {
    pub fn begin(&mut self) {
        self.work = 0;
    }

    pub fn offer_turn<P: Point>(
        &mut self,
        place: u32,
        agent: &mut Agent<P>,
        level: &impl NavQuery,
    ) {
        if self
            .paused
            .take_if(|paused| {
                paused.level != level.get_content_hash() || !paused.request.fits(level)
            })
            .is_some()
        {
            self.was_cut_off = true;
        }
        let is_its_turn = match self.paused {
            // By ticket, since its place shifts when others come and go.
            Some(_) => *agent.ticket() == self.ticket,
            None => place >= self.turn,
        };
        if !is_its_turn || self.work >= self.budget {
            return;
        }
        let paused = self.paused.take();
        let Some(request) = paused.map(|paused| paused.request).or_else(|| agent.request(level))
        else {
            return;
        };
        let steps = paused.map_or(0, |paused| paused.steps);
        if paused.is_none() {
            self.scratch.is_paused = false;
        } else if !self.scratch.is_paused {
            // This is a copy, which came without the working memory.
            agent.search_between_steps(level, request, steps, &mut self.scratch);
        }
        let budget = match std::mem::take(&mut self.was_cut_off) {
            true => u32::MAX,
            false => self.budget - self.work,
        };
        self.work = self.work.saturating_add(agent.search_between_steps(
            level,
            request,
            budget,
            &mut self.scratch,
        ));
        self.turn = place + 1;
        if self.scratch.is_paused {
            self.ticket = self.ticket.checked_add(1).unwrap_or(1);
            (*agent.ticket(), self.paused, self.turn) = (
                self.ticket,
                Some(Paused {
                    request,
                    level: level.get_content_hash(),
                    steps: steps.saturating_add(self.scratch.frontier.spent),
                }),
                place,
            );
        }
    }

    pub fn end(&mut self) {
        // With work to spare, either the paused search is no longer wanted or the round is over.
        if self.work < self.budget {
            self.turn = if self.paused.take().is_some() { self.turn.saturating_add(1) } else { 0 };
        }
    }
}
