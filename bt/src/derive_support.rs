//! What the macros' output refers to. None of it is public API.
#![allow(missing_docs)]

use crate::{Constraint, ControlFlowInfo, Description, Kind, Param, ParamInfo};
use core::ops::{Bound, RangeBounds};

pub use crate::compile::{CompileNode, TreeSpec};
pub use crate::node::{
    ActionRole, Arguments, Completion, CompositeRole, ConditionRole, Declaration, DecoratorRole,
    FromArguments,
};
pub use alloc::{borrow::ToOwned, boxed::Box, vec::Vec};

pub fn description<const N: usize>(
    name: &str,
    aliases: &[&str],
    kind: Kind,
    doc: &str,
    children: impl RangeBounds<usize>,
    params: [ParamInfo; N],
    [never_finishes, ordered, indexed, follows_child]: [bool; 4],
) -> Description {
    let least = match children.start_bound() {
        Bound::Included(&least) => least,
        _ => 0,
    };
    let most = match children.end_bound() {
        Bound::Included(&most) => most,
        Bound::Excluded(&end) => end.saturating_sub(1),
        Bound::Unbounded => usize::MAX,
    };
    Description {
        name: name.into(),
        aliases: aliases.iter().map(|&alias| alias.into()).collect(),
        kind,
        doc: doc.into(),
        children: least..=most,
        params: params.into(),
        control_flow: ControlFlowInfo { never_finishes, ordered, indexed, follows_child },
    }
}

pub fn param<T: Param>(
    name: &str,
    doc: &str,
    default: Option<T>,
    min: Option<f64>,
    max: Option<f64>,
    constraint: Option<Constraint>,
) -> ParamInfo {
    ParamInfo {
        name: name.into(),
        doc: doc.into(),
        ty: T::param_type(),
        output: T::OUTPUT,
        default: default.as_ref().filter(|_| !T::OUTPUT).map(T::to_value),
        min,
        max,
        constraint,
    }
}

pub fn bound<T: Numeric>(bound: f64) -> f64 {
    bound
}

#[diagnostic::on_unimplemented(message = "`min` and `max` are for numbers, not for `{Self}`")]
pub trait Numeric {}

macro_rules! numeric {
    ($($ty:ty)+) => { $(#[diagnostic::do_not_recommend] impl Numeric for $ty {})+ };
}

numeric!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64 core::time::Duration);
impl<T: Numeric> Numeric for Vec<T> {}
impl<const N: usize> Numeric for [f32; N] {}

#[diagnostic::on_unimplemented(message = "a condition returns `bool`, not `{Self}`")]
pub trait Answer {
    fn answer(self) -> bool;
}

impl Answer for bool {
    #[inline]
    fn answer(self) -> bool {
        self
    }
}

/// A function that accepts the context `Ctx`.
#[diagnostic::on_unimplemented(
    message = "the function behind `{N}` does not take the context `{Ctx}`",
    label = "this tree holds a node for another context"
)]
pub trait Takes<Ctx, N, R> {
    fn call(self, ctx: &mut Ctx, node: &N) -> R;
}

#[diagnostic::do_not_recommend]
impl<Ctx, N, R, F: Fn(&mut Ctx, &N) -> R> Takes<Ctx, N, R> for F {
    #[inline]
    fn call(self, ctx: &mut Ctx, node: &N) -> R {
        self(ctx, node)
    }
}

#[cfg(feature = "serde")]
mod saving {
    pub use crate::node::codec::{Codec, codec};

    pub trait Savable: serde::Serialize + serde::de::DeserializeOwned {}
    impl<T: serde::Serialize + serde::de::DeserializeOwned> Savable for T {}

    #[doc(hidden)]
    #[macro_export]
    macro_rules! __codecs {
        ($run:ty, $memory:ty) => {
            const CODECS: ::core::option::Option<(
                $crate::__private::Codec<$run>,
                $crate::__private::Codec<$memory>,
            )> = ::core::option::Option::Some((
                $crate::__private::codec::<$run>(),
                $crate::__private::codec::<$memory>(),
            ));
        };
    }
}

/// Without the feature, a node's `save` option asks for nothing.
#[cfg(not(feature = "serde"))]
mod saving {
    pub trait Savable {}
    impl<T> Savable for T {}

    #[doc(hidden)]
    #[macro_export]
    macro_rules! __codecs {
        ($run:ty, $memory:ty) => {};
    }
}

pub use saving::*;
