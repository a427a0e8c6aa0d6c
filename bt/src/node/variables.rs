use super::{Resumption, Signal};
use crate::{Param, Value};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// One agent's variables and signals, and the other state that most trees do not need.
pub struct Variables {
    /// In the order of [`Outline::variables`](crate::Outline::variables).
    values: Vec<Value>,
    /// For each value, whether it has been written. The others follow an edit of their default.
    is_written: SmallVec<bool, 16>,
    /// The indices of the signals that are raised.
    raised: Vec<usize>,
    /// The signals that a waiter has consumed in this tick, in order.
    consumptions: Vec<Consumption>,
    pub resumption: Resumption,
}

struct Consumption {
    variable: usize,
    /// False while a concurrent composite ticks the siblings of the consumer's branch.
    is_visible: bool,
}

impl Variables {
    pub fn new(values: Vec<Value>) -> Self {
        let (raised, consumptions, resumption) = Default::default();
        Self {
            is_written: smallvec::from_elem(false, values.len()),
            values,
            raised,
            consumptions,
            resumption,
        }
    }

    #[inline]
    pub fn get_values(&self) -> &[Value] {
        &self.values
    }

    /// The value at `index`, which from now on counts as written.
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut Value {
        self.is_written[index] = true;
        &mut self.values[index]
    }

    pub fn reset(&mut self, index: usize, default: &Value) {
        self.values[index].clone_from(default);
        self.is_written[index] = false;
    }

    pub fn is_written(&self, index: usize) -> bool {
        self.is_written[index]
    }

    /// The index and value of each variable that has been written.
    pub fn iter_written(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.values.iter().enumerate().filter(|&(index, _)| self.is_written[index])
    }

    /// Raises the signal at `index` until [`Self::lower_signals`].
    pub fn raise_signal(&mut self, index: usize) {
        let signal: Signal = Signal::read(&self.values[index]);
        if !signal.is_raised() {
            self.raised.push(index);
        }
        let count: i64 = signal.get_raise_count().saturating_add(1);
        Signal::with_raise_count(count, true).store(self.get_mut(index));
    }

    /// Writes the value of the signal at `index`, as taken from a save or another tree.
    pub fn restore_signal(&mut self, index: usize, value: &Value) {
        self.get_mut(index).clone_from(value);
        self.raised.extend(Signal::read(value).is_raised().then_some(index));
    }

    pub fn lower_signals(&mut self) {
        for index in self.raised.drain(..) {
            let count: i64 = Signal::read(&self.values[index]).get_raise_count();
            Signal::with_raise_count(count, false).store(&mut self.values[index]);
        }
        self.clear_consumptions();
    }

    /// Records that a waiter has passed on `signal`.
    pub fn consume_signal(&mut self, signal: Signal) {
        if signal.is_raised() && !self.is_consumed(signal) {
            self.consumptions.push(Consumption { variable: signal.variable, is_visible: true });
        }
    }

    /// Whether a waiter earlier in this branch has passed on `signal` in this tick.
    pub fn is_consumed(&self, signal: Signal) -> bool {
        self.consumptions.iter().any(|entry| entry.is_visible && entry.variable == signal.variable)
    }

    #[inline]
    pub fn get_consumption_count(&self) -> usize {
        self.consumptions.len()
    }

    /// Hides or shows the consumptions from index `first` on.
    #[inline]
    pub fn set_consumptions_visible(&mut self, first: usize, is_visible: bool) {
        self.consumptions.iter_mut().skip(first).for_each(|entry| entry.is_visible = is_visible);
    }

    pub fn clear_consumptions(&mut self) {
        self.consumptions.clear();
    }
}

// Consumptions exist only during a tick, in which a brain cannot be cloned.
impl Clone for Variables {
    fn clone(&self) -> Self {
        let mut clone: Self = Self::new(Vec::new());
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        self.values.clone_from(&source.values);
        self.is_written.clone_from(&source.is_written);
        self.raised.clone_from(&source.raised);
        self.resumption.clone_from(&source.resumption);
    }
}
