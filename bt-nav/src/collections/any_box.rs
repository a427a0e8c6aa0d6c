//! A box for a value whose type only a higher layer knows.

use std::{
    any::Any,
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

pub(crate) trait AnyValue: Any + Debug + Send + Sync + RefUnwindSafe + UnwindSafe {
    fn clone_boxed(&self) -> Box<dyn AnyValue>;
}

impl<T: Any + Clone + Debug + Send + Sync + RefUnwindSafe + UnwindSafe> AnyValue for T {
    fn clone_boxed(&self) -> Box<dyn AnyValue> {
        Box::new(self.clone())
    }
}

#[derive(Debug, Default)]
pub(crate) struct AnyBox(Option<Box<dyn AnyValue>>);

impl AnyBox {
    /// Replaces a value of another type with the default.
    #[inline]
    pub fn get_or_default<T: AnyValue + Default>(&mut self) -> &mut T {
        self.0.take_if(|value| !(&**value as &dyn Any).is::<T>());
        let value: &mut dyn Any = &mut **self.0.get_or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("a value of another type was replaced")
    }
}

impl Clone for AnyBox {
    fn clone(&self) -> Self {
        Self(self.0.as_deref().map(AnyValue::clone_boxed))
    }
}
