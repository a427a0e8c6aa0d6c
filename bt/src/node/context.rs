/// What a tree's nodes work on: whatever the game lends an agent for one tick.
///
/// Derive it. A context may borrow, while a brain is stored for many frames, so the `'static`
/// form of the type names all its borrowed forms: a `Brain<Guard<'static>>` is ticked with any
/// `Guard<'_>`.
///
/// ```
/// use bt::prelude::*;
///
/// #[derive(Context)]
/// struct Guard<'a> {
///     ammo: &'a mut u32,
/// }
///
/// let tree = action(|guard: &mut Guard| *guard.ammo += 1).build::<Guard>();
/// let mut brain: Brain<Guard<'static>> = tree.spawn(0);
///
/// let mut ammo = 0;
/// brain.tick(&mut Guard { ammo: &mut ammo }, 0.1);
/// assert_eq!(ammo, 1);
/// ```
#[doc(alias = "blackboard")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a context",
    note = "add `#[derive(Context)]` to it"
)]
pub trait Context: for<'a, 'w, 's> BorrowContext<'a, 'w, 's> + 'static {}

/// The borrowed forms of a [`Context`], which its derive writes.
///
/// `'w` and `'s` outlive `'a`, as in `&'a mut Commands<'w, 's>`. `Outlives` implies this: a bound
/// could not be stated under `for<..>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a context",
    note = "add `#[derive(Context)]` to it"
)]
pub trait BorrowContext<'a, 'w, 's, Outlives = (&'a &'w (), &'a &'s ())> {
    /// The context with these lifetimes.
    type BorrowedContext;
}

/// The context `C` with the lifetimes of one tick. Only code that is generic over contexts names it.
pub type BorrowedContext<'a, 'w, 's, C> = <C as BorrowContext<'a, 'w, 's>>::BorrowedContext;

impl BorrowContext<'_, '_, '_> for () {
    type BorrowedContext = ();
}

impl Context for () {}
