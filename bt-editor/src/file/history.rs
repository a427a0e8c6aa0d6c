use std::collections::VecDeque;

const STEPS: usize = 1_000;

/// The states before and after the present one.
pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T> History<T> {
    pub fn new() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }

    /// Notes the state that an edit has just replaced.
    pub fn record(&mut self, before: T) {
        self.future.clear();
        if self.past.len() == STEPS {
            self.past.pop_front();
        }
        self.past.push_back(before);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, present: T) -> Option<T> {
        let before = self.past.pop_back()?;
        self.future.push(present);
        Some(before)
    }

    pub fn redo(&mut self, present: T) -> Option<T> {
        let after = self.future.pop()?;
        self.past.push_back(present);
        Some(after)
    }
}
