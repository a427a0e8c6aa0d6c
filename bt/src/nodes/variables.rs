//! Leaves for the variables of tree files.

use crate::model::compare_numbers;
use crate::node::Completion;
use crate::{Action, Condition, Output, Param, Status, Tick, Value};
use core::cmp::Ordering;

/// Writes a value to a variable, and succeeds at once.
#[derive(Action, Clone, Debug)]
#[action(preempts = false)]
pub struct Set {
    /// The variable to write.
    pub variable: Output<Value>,
    /// What to write.
    pub value: Value,
}

impl<Ctx> Action<Ctx> for Set {
    const COMPLETION: Completion = Completion::Infallible;

    fn tick(&self, _: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        self.variable.set(tick, &self.value);
        Status::Success
    }
}

/// Adds to a variable that holds a number, and succeeds at once.
#[derive(Action, Clone, Debug)]
#[action(preempts = false)]
pub struct Add {
    /// The variable to change.
    pub variable: Output<Value>,
    /// What to add. It may be negative.
    pub amount: Value,
}

impl<Ctx> Action<Ctx> for Add {
    const COMPLETION: Completion = Completion::Infallible;

    fn tick(&self, _: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        let sum = self.variable.get(tick).and_then(|value| match (&value, &self.amount) {
            (Value::Integer(a), Value::Integer(b)) => {
                Some(Value::Integer(a.saturating_add(*b).clamp(i64::MIN.into(), i64::MAX.into())))
            }
            (a, b) => Some(Value::Number(a.as_number()? + b.as_number()?)),
        });
        if let Some(sum) = sum {
            self.variable.set(tick, &sum);
        }
        Status::Success
    }
}

/// Succeeds if the comparison holds, and otherwise fails.
#[derive(Condition, Clone, Debug)]
pub struct Compare {
    /// The first value.
    pub left: Value,
    /// How it should stand to the second.
    #[param(default = Comparison::Equal)]
    pub is: Comparison,
    /// The second value.
    pub right: Value,
}

/// How two values stand to each other. Only numbers have an order.
#[derive(Param, Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl<Ctx> Condition<Ctx> for Compare {
    fn check(&self, _: &mut Ctx, _: &mut Tick<Self>) -> bool {
        let order = compare_values(&self.left, &self.right);
        match self.is {
            Comparison::Equal => order.is_some_and(Ordering::is_eq),
            Comparison::NotEqual => !order.is_some_and(Ordering::is_eq),
            Comparison::Less => order.is_some_and(Ordering::is_lt),
            Comparison::AtMost => order.is_some_and(Ordering::is_le),
            Comparison::Greater => order.is_some_and(Ordering::is_gt),
            Comparison::AtLeast => order.is_some_and(Ordering::is_ge),
        }
    }
}

fn compare_values(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Integer(_) | Value::Number(_), _) => compare_numbers(left, right),
        (Value::List(a), Value::List(b)) => {
            let same = a.len() == b.len()
                && a.iter().zip(b).all(|(a, b)| compare_values(a, b).is_some_and(Ordering::is_eq));
            same.then_some(Ordering::Equal)
        }
        _ => (left == right).then_some(Ordering::Equal),
    }
}
