/// What a node answers when it is ticked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// Not finished: tick me again.
    Running,
    /// Finished, and it worked.
    Success,
    /// Finished, and it did not work.
    Failure,
}

impl Status {
    /// The order of every table that is indexed by how a node has finished.
    pub(crate) const FINISHED: [Self; 2] = [Self::Success, Self::Failure];

    /// The outcome of a node that returns this status, or `None` for `Running`.
    #[inline]
    pub(crate) fn to_outcome(self) -> Option<Outcome> {
        match self {
            Self::Running => None,
            Self::Success => Some(Outcome::Succeeded),
            Self::Failure => Some(Outcome::Failed),
        }
    }
}

impl From<bool> for Status {
    #[inline]
    fn from(success: bool) -> Self {
        if success { Self::Success } else { Self::Failure }
    }
}

/// Why a node is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It returned [`Status::Success`].
    Succeeded,
    /// It returned [`Status::Failure`].
    Failed,
    /// It was still running when something else took over, or the brain was halted.
    #[doc(alias = "halted", alias = "aborted")]
    Interrupted,
}

/// What a plain function or closure may return as an action: a [`Status`], a `bool`, or `()`
/// for success.
#[diagnostic::on_unimplemented(
    message = "an action returns `Status`, `bool` or `()`, not `{Self}`"
)]
pub trait IntoStatus {
    #[doc(hidden)]
    const CAN_FAIL: bool = true;

    /// The status that this stands for.
    fn into_status(self) -> Status;
}

impl IntoStatus for Status {
    #[inline]
    fn into_status(self) -> Status {
        self
    }
}

impl IntoStatus for bool {
    #[inline]
    fn into_status(self) -> Status {
        self.into()
    }
}

impl IntoStatus for () {
    const CAN_FAIL: bool = false;

    #[inline]
    fn into_status(self) -> Status {
        Status::Success
    }
}
