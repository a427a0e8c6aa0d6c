use crate::node::Completion;
use crate::{Action, Outcome, Status, Tick};
use alloc::string::String;

/// Writes its messages through the `log` crate, at the info level, and succeeds at once.
#[derive(Action, Clone, Debug)]
#[action(preempts = false)]
#[doc(alias = "print")]
pub struct Log {
    /// Written when it starts, unless empty.
    #[param(default = "")]
    pub start: String,
    /// Written when it is ticked, unless empty.
    #[param(default = "")]
    pub tick: String,
    /// Written when it stops, unless empty.
    #[param(default = "")]
    pub stop: String,
}

/// A [`Log`] with a message for its tick.
pub fn log(message: impl Into<String>) -> Log {
    Log { tick: message.into(), ..Log::default() }
}

fn write(message: &str) {
    if !message.is_empty() {
        ::log::info!(target: "bt", "{message}");
    }
}

impl<Ctx> Action<Ctx> for Log {
    const COMPLETION: Completion = Completion::Infallible;

    fn start(&self, _: &mut Ctx, _: &mut Tick<Self>) {
        write(&self.start);
    }

    fn tick(&self, _: &mut Ctx, _: &mut Tick<Self>) -> Status {
        write(&self.tick);
        Status::Success
    }

    fn stop(&self, _: &mut Ctx, _: &mut Tick<Self>, _: Outcome) {
        write(&self.stop);
    }
}
