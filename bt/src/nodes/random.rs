//! Composites that draw the order of their children.

use crate::rand::RngExt;
use crate::{Branch, Children, Composite, Describe, Status, Tick, composite};

/// A `memory-selector` that tries its children in a random order, drawn anew for each run.
///
/// Succeeds at the first success, and fails when all have failed. A child is drawn in proportion
/// to its weight, which is 1 unless it is given one. A child with no positive weight is left out.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(run = Sampler, resumes, records_results, preempts = false, save)]
pub struct RandomSelector;

/// Starts a [`RandomSelector`].
pub fn random_selector() -> Branch<RandomSelector> {
    composite(RandomSelector)
}

impl<Ctx> Composite<Ctx> for RandomSelector {
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        draw_while(Status::Failure, ctx, tick, children)
    }
}

/// A `sequence` that runs its children in a random order, drawn anew for each run.
///
/// Fails at the first failure, and succeeds when all have succeeded. Weights count as in a
/// `random-selector`.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(run = Sampler, resumes, records_results, preempts = false, save)]
#[doc(alias = "shuffle")]
pub struct RandomSequence;

/// Starts a [`RandomSequence`].
pub fn random_sequence() -> Branch<RandomSequence> {
    composite(RandomSequence)
}

impl<Ctx> Composite<Ctx> for RandomSequence {
    fn tick(
        &self,
        ctx: &mut Ctx,
        tick: &mut Tick<Self>,
        children: &mut impl Children<Ctx>,
    ) -> Status {
        draw_while(Status::Success, ctx, tick, children)
    }
}

/// Ticks randomly drawn children for as long as they return `status`.
fn draw_while<Ctx>(
    status: Status,
    ctx: &mut Ctx,
    tick: &mut Tick<impl Describe<Run = Sampler>>,
    children: &mut impl Children<Ctx>,
) -> Status {
    while let Some(index) = (children.running())
        .or_else(|| draw_by_rejection(ctx, tick, children))
        .or_else(|| draw_by_scan(ctx, tick, children))
    {
        let child_status: Status = children.tick(index, ctx, tick);
        if child_status != status {
            return child_status;
        }
    }
    status
}

/// The run of a random composite: the state of its rejection sampling.
///
/// Each scan of the n children pays for n attempts, so a whole run takes O(n log n).
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Sampler {
    /// The greatest weight in the last scan.
    max_weight: f32,
    remaining_attempts: u32,
}

/// Draws an unfinished child by weight, or returns `None` if it is time for a scan.
fn draw_by_rejection<Ctx>(
    ctx: &Ctx,
    tick: &mut Tick<impl Describe<Run = Sampler>>,
    children: &mut impl Children<Ctx>,
) -> Option<usize> {
    let last_index: u32 = (children.count() as u32).checked_sub(1)?;
    loop {
        tick.run.remaining_attempts = tick.run.remaining_attempts.checked_sub(1)?;
        let index = tick.rng().random_range(0..=last_index) as usize;
        if children.status(index).is_none() {
            let probability: f32 = children.score(index, ctx, tick) / tick.run.max_weight;
            if probability > 1.0 {
                return None;
            }
            if tick.rng().chance(probability) {
                return Some(index);
            }
        }
    }
}

/// Draws an unfinished child by weight in one pass, or returns `None` if there is none.
fn draw_by_scan<Ctx>(
    ctx: &Ctx,
    tick: &mut Tick<impl Describe<Run = Sampler>>,
    children: &mut impl Children<Ctx>,
) -> Option<usize> {
    /// With this many children or fewer, every draw is a scan.
    const MAX_SCANNED_COUNT: u32 = 32;
    let (mut drawn, mut total, mut max_weight) = (None, 0.0_f64, 0.0_f32);
    for index in 0..children.count() {
        let weight: f32 =
            if children.status(index).is_none() { children.score(index, ctx, tick) } else { 0.0 };
        if weight > 0.0 {
            let weight: f32 = weight.min(f32::MAX);
            (total, max_weight) = (total + f64::from(weight), max_weight.max(weight));
            if tick.rng().chance((f64::from(weight) / total) as f32) {
                drawn = Some(index);
            }
        }
    }
    let remaining_attempts: u32 = (children.count() as u32).saturating_sub(MAX_SCANNED_COUNT);
    *tick.run = Sampler { max_weight, remaining_attempts };
    drawn
}
