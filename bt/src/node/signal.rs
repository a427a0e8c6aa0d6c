use crate::{Param, ParamType, Value};

/// A parameter that is bound to a signal: see [`Brain::signal`](crate::Brain::signal).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Signal {
    /// How often the signal has been raised. Negated while it is not raised.
    signed_count: i64,
    /// The index of the variable that holds it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) variable: usize,
}

impl Signal {
    /// Whether the game has raised it for this tick.
    pub fn is_raised(self) -> bool {
        self.signed_count > 0
    }

    /// The state in which it has been raised `count` times.
    pub(crate) fn with_raise_count(count: i64, is_raised: bool) -> Self {
        Self { signed_count: if is_raised { count } else { -count }, variable: 0 }
    }

    pub(crate) fn get_raise_count(self) -> i64 {
        self.signed_count.saturating_abs()
    }

    pub(super) fn read(variable: &Value) -> Self {
        Self { signed_count: i64::from_value(variable).unwrap_or(0), variable: 0 }
    }
}

impl Param for Signal {
    fn param_type() -> ParamType {
        ParamType::Signal
    }

    fn to_value(&self) -> Value {
        Value::Integer(self.signed_count.into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self::read(value))
    }

    #[inline]
    fn assign(&mut self, variable: &Value) {
        self.signed_count = Self::read(variable).signed_count;
    }

    fn link(&mut self, variable: usize) {
        self.variable = variable;
    }
}
