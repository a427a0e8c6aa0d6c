use super::*;
use crate::builder::One;
use crate::node::DecoratorRole;
use crate::{Blueprint, Branch, Decorated, Describe, composite};

/// Decorators as methods of every node. They apply from left to right, so the last is outermost.
pub trait Modifiers: Blueprint {
    /// Puts this node under your own [`Decorator`](trait@crate::Decorator).
    fn decorate<D: Describe<Role = DecoratorRole>>(self, decorator: D) -> Decorated<D, Self> {
        Decorated::new(decorator, self)
    }

    /// Swaps success and failure: see [`Invert`].
    #[doc(alias = "not")]
    fn invert(self) -> Decorated<Invert, Self> {
        self.decorate(Invert)
    }

    /// Succeeds even if it fails: see [`ForceSuccess`].
    fn force_success(self) -> Decorated<ForceSuccess, Self> {
        self.decorate(ForceSuccess)
    }

    /// Fails even if it succeeds: see [`ForceFailure`].
    fn force_failure(self) -> Decorated<ForceFailure, Self> {
        self.decorate(ForceFailure)
    }

    /// Runs it only while `condition` holds: see [`Guarded`].
    fn guard<N: Blueprint>(self, condition: N) -> Branch<Guarded, One<One<(), N>, Self>> {
        composite(Guarded).child(condition).child(self)
    }

    /// Runs it until it has succeeded so many times: see [`Repeat`].
    fn repeat(self, times: u32) -> Decorated<Repeat, Self> {
        self.decorate(Repeat { times })
    }

    /// Gives it so many attempts to succeed: see [`Retry`].
    fn retry(self, attempts: u32) -> Decorated<Retry, Self> {
        self.decorate(Retry { attempts })
    }

    /// Runs it again until it succeeds: see [`UntilSuccess`].
    fn until_success(self) -> Decorated<UntilSuccess, Self> {
        self.decorate(UntilSuccess)
    }

    /// Runs it again until it fails: see [`UntilFailure`].
    fn until_failure(self) -> Decorated<UntilFailure, Self> {
        self.decorate(UntilFailure)
    }

    /// Gives up on it after a time: see [`Timeout`].
    fn timeout(self, seconds: f32) -> Decorated<Timeout, Self> {
        self.decorate(Timeout { seconds })
    }

    /// Rests it for a time after each run: see [`Cooldown`].
    fn cooldown(self, seconds: f32) -> Decorated<Cooldown, Self> {
        self.decorate(Cooldown { seconds })
    }

    /// Starts it after a time: see [`Delay`].
    fn delay(self, seconds: f32) -> Decorated<Delay, Self> {
        self.decorate(Delay { seconds })
    }

    /// Ticks it at most once in each interval: see [`Throttle`].
    fn throttle(self, seconds: f32) -> Decorated<Throttle, Self> {
        self.decorate(Throttle { seconds })
    }

    /// Runs it with a probability: see [`Chance`].
    fn chance(self, probability: f32) -> Decorated<Chance, Self> {
        self.decorate(Chance { probability })
    }

    /// Lets it succeed only once: see [`Once`].
    fn once(self) -> Decorated<Once, Self> {
        self.decorate(Once)
    }

    /// Rates it for a random or utility composite: see [`Weight`].
    fn weight(self, weight: f32) -> Decorated<Weight, Self> {
        self.decorate(Weight { weight })
    }

    /// Rates it by a closure such as `|guard: &Guard| guard.hunger`: see [`Score`].
    fn score<F: Send + Sync + 'static>(self, score: F) -> Decorated<Score<F>, Self> {
        self.decorate(Score(score))
    }

    /// Runs it again and again: see [`Forever`].
    fn forever(self) -> Decorated<Forever, Self> {
        self.decorate(Forever)
    }

    /// Keeps its result instead of starting again: see [`RunOnce`].
    fn run_once(self) -> Decorated<RunOnce, Self> {
        self.decorate(RunOnce)
    }
}

impl<N: Blueprint> Modifiers for N {}
