//! The macros of `bt`. Use them through `bt`, which re-exports them with examples.

mod construct;
mod context;
mod describe;
mod field;
mod function;
mod node;
mod options;
mod param;

use options::Kind;
use proc_macro::TokenStream;
use proc_macro_crate::FoundCrate;
use quote::{format_ident, quote};
use syn::parse_macro_input;

/// Declares an action: a leaf that takes time. Implement `Action` for its logic.
///
/// | `#[action(...)]` | Meaning |
/// |---|---|
/// | `run = Type` | State that lives from `start` to `stop` |
/// | `memory = Type` | State that outlives runs |
/// | `save` | The state implements serde's traits, and goes into saved games |
/// | `name = "text"` | The node's name, instead of the type's in kebab case |
/// | `aliases = ["old"]` | Earlier names, by which tree files may still call it |
/// | `live` | Parameters that are bound to variables are read on every tick, not only at the start |
/// | `keeps_run` | Its hooks read its parameters on every tick, so a reload that changes them does not restart it. `live` implies this |
/// | `preempts = false` | The node is a test: starting it does not interrupt the running branch |
/// | `idempotent` | After a success it succeeds again at once, unless its inputs change. Starting it again then does not interrupt the branch that followed it |
/// | `deadline = function` | A `fn(&Self, &Run) -> Deadline`: when the running node's timer expires. A `race` or `parallel` ticks the earlier of two deadlines first |
/// | `never_finishes` | It always returns `Running`, so the check warns of nodes after it |
///
/// Every field is a parameter, and its doc comment describes it.
///
/// | `#[param(...)]` | Meaning |
/// |---|---|
/// | `default = value` | If every parameter has one, the node implements `Default` |
/// | `min = number`, `max = number` | The allowed range, checked when a tree is built |
/// | `at_most_child_count`, `zero_or_at_least = field` | A rule that involves the rest of the node, checked likewise |
/// | `skip` | The field is no parameter |
#[proc_macro_derive(Action, attributes(action, param))]
pub fn derive_action(input: TokenStream) -> TokenStream {
    describe::derive(Kind::Action, &parse_macro_input!(input)).into()
}

/// Declares a condition: a leaf that answers at once. Implement `Condition` for its logic.
///
/// `#[condition(...)]` takes `memory`, `save`, `name` and `aliases`. These and the parameters are as for
/// [`macro@Action`].
#[proc_macro_derive(Condition, attributes(condition, param))]
pub fn derive_condition(input: TokenStream) -> TokenStream {
    describe::derive(Kind::Condition, &parse_macro_input!(input)).into()
}

/// Declares a node with one child. Implement `Decorator` for its logic.
///
/// `#[decorator(...)]` takes the options of [`macro@Action`] but `idempotent`, `resumes`, `transition`,
/// `timeout` and `never_fails_at_start` as for [`macro@Composite`], and:
///
/// | Option | Meaning |
/// |---|---|
/// | `gate` | It returns its child's status, and only `can_start`, `stop` and `score` are called. `stop` is skipped if the child fails in its first tick |
/// | `periodic` | It ticks its child at intervals, and repeats the child's result in between |
#[proc_macro_derive(Decorator, attributes(decorator, param))]
pub fn derive_decorator(input: TokenStream) -> TokenStream {
    describe::derive(Kind::Decorator, &parse_macro_input!(input)).into()
}

/// Declares a node with many children. Implement `Composite` for its logic.
///
/// `#[composite(...)]` takes the options of [`macro@Action`] but `idempotent`, and:
///
/// | Option | Meaning |
/// |---|---|
/// | `concurrent` | Several children may run at once, and their results are remembered |
/// | `resumes` | A promise that the node only ticks its running children until one finishes, so ticks may skip it. |
/// | `timeout = function` | As `deadline`, but also while a child runs. `resumes` then holds until it expires |
/// | `never_fails_at_start` | It does not fail in its first tick, so a test below it does not make the function before it a test |
/// | `records_results` | With `resumes`: the children's results are remembered |
/// | `transition = function` | A `fn(usize, Status) -> Transition` that replaces every hook. Without `resumes`, each tick starts from the first child |
/// | `scored_child = 1` | The index of the child whose weight or score it passes up |
/// | `ordered` | It ticks a child only after the preceding one has finished, so the check warns of unreachable children |
/// | `indexed` | A child's meaning depends on its index, so a disabled child fails instead of being removed |
/// | `children = 2..=3` | How many children it takes, checked when a tree is built |
#[proc_macro_derive(Composite, attributes(composite, param))]
pub fn derive_composite(input: TokenStream) -> TokenStream {
    describe::derive(Kind::Composite, &parse_macro_input!(input)).into()
}

/// Lets a type, which may borrow, be what a tree's nodes work on.
///
/// It may have three lifetimes: that of its own references, and two more inside them.
#[proc_macro_derive(Context)]
pub fn derive_context(input: TokenStream) -> TokenStream {
    or_error(context::derive(&parse_macro_input!(input)))
}

/// Lets an enum without fields, or a struct with one field, be a parameter or a variable.
#[proc_macro_derive(Param)]
pub fn derive_param(input: TokenStream) -> TokenStream {
    or_error(param::derive(&parse_macro_input!(input)))
}

/// Makes an action of a function: `fn open_door` gets a node `OpenDoor`.
///
/// The function takes the context and then the node's parameters, and returns a `Status`, a
/// `bool` or nothing. One that can fail is a test, and never interrupts the running branch. One
/// that returns nothing interrupts it first, unless the next leaf is a test.
#[proc_macro_attribute]
pub fn action(options: TokenStream, item: TokenStream) -> TokenStream {
    function::expand(Kind::Action, &options.into(), parse_macro_input!(item)).into()
}

/// Makes a condition of a function: `fn has_ammo` gets a node `HasAmmo`.
///
/// The function takes the context and then the node's parameters, and returns a `bool`.
#[proc_macro_attribute]
pub fn condition(options: TokenStream, item: TokenStream) -> TokenStream {
    function::expand(Kind::Condition, &options.into(), parse_macro_input!(item)).into()
}

fn or_error(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// The path of `bt`, under whatever name the user's manifest gives it.
fn bt_path() -> proc_macro2::TokenStream {
    let name = match proc_macro_crate::crate_name("bt") {
        Ok(FoundCrate::Name(name)) => format_ident!("{name}"),
        Ok(FoundCrate::Itself) | Err(_) => format_ident!("bt"),
    };
    quote!(::#name)
}

/// An identifier as tree files spell it.
fn kebab_name(ident: &syn::Ident) -> String {
    use heck::ToKebabCase;
    use syn::ext::IdentExt;
    ident.unraw().to_string().to_kebab_case()
}
