//! Decorators that run their child again.

use crate::{Child, Decorator, Describe, Status, Tick};

/// Runs passes of `child` until `get_result`, told how each ended, gives the loop's own status.
///
/// A pass that began and ended within this tick makes the loop yield, so that every tick ends.
#[inline(always)]
fn run_passes<Ctx, N: Describe>(
    ctx: &mut Ctx,
    tick: &mut Tick<N>,
    child: &mut impl Child<Ctx>,
    get_result: impl Fn(Status, &mut N::Run) -> Option<Status>,
) -> Status {
    loop {
        let had_been_running = child.is_running();
        let pass = child.tick(ctx, tick);
        if pass == Status::Running {
            return pass;
        }
        match get_result(pass, tick.run) {
            Some(status) => return status,
            None if had_been_running => {}
            None => return Status::Running,
        }
    }
}

/// Runs its child again and again, whatever its result. It never finishes.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(resumes, never_fails_at_start, preempts = false, never_finishes)]
pub struct Forever;

impl<Ctx> Decorator<Ctx> for Forever {
    #[inline(always)]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        run_passes(ctx, tick, child, |_, _| None)
    }
}

/// Runs its child until it has succeeded `times` times, and then succeeds. Fails when it fails.
#[derive(Decorator, Clone, Copy, Debug)]
#[decorator(run = u32, resumes, keeps_run, preempts = false, save)]
pub struct Repeat {
    /// The successes needed. With 0 it succeeds without ticking its child.
    #[param(default = 2)]
    pub times: u32,
}

impl<Ctx> Decorator<Ctx> for Repeat {
    #[inline(always)]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        count_passes(Status::Success, self.times, ctx, tick, child)
    }
}

/// Runs its child again when it fails. Succeeds when it succeeds, and fails after `attempts`
/// failures.
#[derive(Decorator, Clone, Copy, Debug)]
#[decorator(run = u32, resumes, keeps_run, preempts = false, save)]
pub struct Retry {
    /// The attempts in all. With 0 it fails without ticking its child.
    #[param(default = 3)]
    pub attempts: u32,
}

impl<Ctx> Decorator<Ctx> for Retry {
    #[inline(always)]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        count_passes(Status::Failure, self.attempts, ctx, tick, child)
    }
}

/// Runs up to `limit` passes that end in `counted`, and gives the status of the last pass.
#[inline(always)]
fn count_passes<Ctx>(
    counted: Status,
    limit: u32,
    ctx: &mut Ctx,
    tick: &mut Tick<impl Describe<Run = u32>>,
    child: &mut impl Child<Ctx>,
) -> Status {
    if limit == 0 {
        return counted;
    }
    run_passes(ctx, tick, child, |pass, passes| {
        *passes = passes.saturating_add(1);
        (pass != counted || *passes >= limit).then_some(pass)
    })
}

/// Runs its child again each time it fails. Succeeds when it succeeds, and never fails.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(resumes, never_fails_at_start, preempts = false)]
pub struct UntilSuccess;

impl<Ctx> Decorator<Ctx> for UntilSuccess {
    #[inline(always)]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        run_until(Status::Success, ctx, tick, child)
    }
}

/// Runs its child again each time it succeeds. Succeeds when it fails, and never fails.
#[derive(Decorator, Clone, Copy, Debug, Default)]
#[decorator(resumes, never_fails_at_start, preempts = false)]
pub struct UntilFailure;

impl<Ctx> Decorator<Ctx> for UntilFailure {
    #[inline(always)]
    fn tick(&self, ctx: &mut Ctx, tick: &mut Tick<Self>, child: &mut impl Child<Ctx>) -> Status {
        run_until(Status::Failure, ctx, tick, child)
    }
}

/// Runs passes until one ends in `expected`, and then succeeds.
#[inline(always)]
fn run_until<Ctx>(
    expected: Status,
    ctx: &mut Ctx,
    tick: &mut Tick<impl Describe>,
    child: &mut impl Child<Ctx>,
) -> Status {
    run_passes(ctx, tick, child, |pass, _| (pass == expected).then_some(Status::Success))
}
