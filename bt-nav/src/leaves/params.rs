//! The types of the leaves' parameters, as files and tools see them.

use bt::{Param, ParamType, Value};

use crate::Slot;

impl Param for Slot {
    fn param_type() -> ParamType {
        String::param_type()
    }

    fn to_value(&self) -> Value {
        Value::Text(self.name().into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        String::from_value(value).map(Self::from)
    }

    fn assign(&mut self, variable: &Value) {
        if let Some(name) = variable.as_text().filter(|&name| name != self.name()) {
            *self = String::from(name).into();
        }
    }
}
