//! What the macros write.

use bt::prelude::*;
use bt::{BuildError, Describe, Kind, ParamType, Value};
use std::time::Duration;

#[derive(Param, Clone, Copy, Debug, PartialEq)]
enum Gait {
    Walk,
    FlatOut,
}

/// Goes somewhere.
///
/// In two paragraphs.
///
/// ```
/// // An example is no part of the description.
/// ```
#[derive(Action, Debug)]
struct MoveAlong {
    /// Metres a second.
    #[param(default = 0.1, min = 0.1, max = 9)]
    top_speed: f32,
    #[param(default = Gait::FlatOut)]
    gait: Gait,
    #[param(default = "north")]
    r#where: String,
    #[param(default = vec![[0.0, 1.0]], min = -5.0)]
    stops: Vec<[f32; 2]>,
    #[param(default = Duration::from_millis(1500))]
    patience: Duration,
    #[param(skip)]
    cache: Option<fn()>,
}

impl<Ctx> Action<Ctx> for MoveAlong {
    fn tick(&self, _: &mut Ctx, _: &mut Tick<Self>) -> Status {
        Status::Running
    }
}

#[test]
fn one_declaration_gives_the_description_and_the_defaults() {
    let description = MoveAlong::description();
    assert_eq!((&*description.name, description.kind), ("move-along", Kind::Action));
    assert_eq!(description.doc, "Goes somewhere.\n\nIn two paragraphs.");
    let names: Vec<_> = description.params.iter().map(|param| &param.name).collect();
    assert_eq!(names, ["top-speed", "gait", "where", "stops", "patience"]);

    let speed = &description.params[0];
    assert_eq!(
        (&*speed.doc, &speed.ty, speed.min, speed.max),
        ("Metres a second.", &ParamType::Number, Some(0.1), Some(9.0))
    );
    assert_eq!(description.params[3].ty, ParamType::List(Box::new(ParamType::Vector(2))));

    let defaults: Vec<_> =
        description.params.into_iter().filter_map(|param| param.default).collect();
    assert_eq!(defaults, MoveAlong::default().arguments());
    assert!(MoveAlong::default().cache.is_none());
    let shown: Vec<_> = defaults.iter().map(Value::to_string).collect();
    assert_eq!(shown, ["0.1", "\"flat-out\"", "\"north\"", "[[0, 1]]", "1.5"]);
}

#[test]
fn a_whole_number_will_do_for_a_floats_default() {
    #[derive(Action)]
    struct Lean {
        #[param(default = 1)]
        forward: f32,
        #[param(default = -2)]
        aside: f64,
    }
    let Lean { forward, aside } = Lean::default();
    assert_eq!((forward, aside), (1.0, -2.0));
}

#[test]
fn parameters_that_can_never_be_met_are_refused() {
    let error = |tree: Boxed<()>| tree.try_build().unwrap_err().to_string();
    assert_eq!(
        error(parallel().successes(2).child(idle()).boxed()),
        "`successes` must be at most 1, the number of children, but is 2 at parallel"
    );
    assert_eq!(
        error(wait_between(2.0, 0.5).boxed()),
        "`up-to` must be at least 2, as `seconds` is, but is 0.5 at wait"
    );
}

#[test]
fn values_convert_back_only_if_they_fit() {
    assert_eq!(Gait::from_value(&Gait::Walk.to_value()), Some(Gait::Walk));
    assert_eq!(Gait::from_value(&Value::Text("amble".into())), None);
    assert_eq!(u64::from_value(&u64::MAX.to_value()), Some(u64::MAX));
    assert_eq!(u8::from_value(&Value::Integer(256)), None);
    assert_eq!(f32::from_value(&Value::Integer(2)), Some(2.0));
    assert_eq!(Duration::from_value(&Value::Number(-1.0)), None);
    assert_eq!(<[f32; 3]>::from_value(&[1.0, 2.0].to_value()), None);
}

#[test]
fn a_parameter_out_of_range_is_refused_with_its_place() {
    let error = |node: MoveAlong| {
        selector().child(idle()).child(node.invert()).try_build::<()>().unwrap_err().to_string()
    };
    let speed = |top_speed| MoveAlong { top_speed, ..MoveAlong::default() };
    assert_eq!(
        error(speed(10.0)),
        "`top-speed` must be from 0.1 to 9, but is 10 at selector > 2: invert > move-along"
    );
    assert!(error(speed(f32::NAN)).contains("but is NaN"));
    assert!(
        error(MoveAlong { stops: vec![[0.0, -6.0]], ..speed(1.0) })
            .starts_with("`stops` must be at least -5")
    );
    assert!(speed(0.1).try_build::<()>().is_ok());
}

#[test]
fn a_tree_of_the_wrong_shape_is_refused() {
    let four = if_else(succeed(), idle(), idle()).child(idle()).try_build::<()>();
    assert_eq!(
        four.unwrap_err().to_string(),
        "the number of children must be 3, but is 4 at if-else"
    );

    let nested =
        |levels| (1..levels).fold(idle().boxed::<()>(), |node, _| node.timeout(9.0).boxed());
    assert_eq!(nested(256).build().spawn(0).tick(&mut (), 0.0), Status::Running);
    assert_eq!(nested(257).try_build().unwrap_err(), BuildError::TooDeep);
}

trait Counts {
    fn count(&mut self) -> &mut u32;
}

struct Store<'w, 's>(&'w mut u32, #[allow(dead_code)] &'s str);

/// Its own lifetime comes last, and `'w` and `'s` are invariant.
#[derive(Context)]
struct Borrower<'w, 's, 'a, T: Copy> {
    store: &'a mut Store<'w, 's>,
    extra: T,
}

impl<T: Copy> Counts for Borrower<'_, '_, '_, T> {
    fn count(&mut self) -> &mut u32 {
        self.store.0
    }
}

#[bt::action(name = "add")]
fn add_to_count(ctx: &mut impl Counts, #[param(default = 1)] amount: u32) {
    *ctx.count() += amount;
}

#[bt::action]
fn double<C: Counts>(ctx: &mut C) -> Status {
    *ctx.count() *= 2;
    Status::Success
}

/// The extra is this text.
#[bt::condition]
fn extra_is(ctx: &Borrower<&'static str>, text: &str) -> bool {
    ctx.extra == text
}

#[derive(Condition)]
struct AtLeast<T> {
    limit: T,
}

impl<C: Counts, T: Param + Copy + Into<u32> + Send + Sync + 'static> Condition<C> for AtLeast<T> {
    fn check(&self, ctx: &mut C, _: &mut Tick<Self>) -> bool {
        *ctx.count() >= self.limit.into()
    }
}

#[test]
fn functions_closures_and_generic_nodes_work_on_a_context_with_three_lifetimes() {
    let tree = sequence()
        .child(ExtraIs { text: "yes".into() })
        .child(AddToCount::default())
        .child(Double.boxed())
        .child(action(|ctx: &mut Borrower<&'static str>| *ctx.store.0 += 10))
        .child(AtLeast { limit: 14_u8 })
        .build::<Borrower<&str>>();
    let (mut brain, mut count, name) = (tree.spawn(0), 1, String::from("short-lived"));
    let mut store = Store(&mut count, &name);
    assert_eq!(brain.tick(&mut Borrower { store: &mut store, extra: "no" }, 0.0), Status::Failure);
    assert_eq!(brain.tick(&mut Borrower { store: &mut store, extra: "yes" }, 0.0), Status::Success);
    assert_eq!(count, 14);
    assert_eq!(AddToCount::description().name, "add");
    assert_eq!(ExtraIs::description().doc, "The extra is this text.");
}

#[test]
fn trees_and_brains_cross_threads_even_if_their_context_cannot() {
    #[derive(Context)]
    struct Local(#[allow(dead_code)] std::rc::Rc<()>);

    let tree = succeed().build::<Local>();
    let mut brain = tree.spawn(0);
    let status = std::thread::scope(|scope| {
        scope.spawn(|| (tree.spawn(1), brain.tick(&mut Local(().into()), 0.0))).join()
    });
    assert_eq!(status.unwrap().1, Status::Success);
}

#[rustversion::attr(not(stable(1.100)), ignore = "the wording is the compiler's")]
#[test]
fn misuse_gives_a_short_error() {
    trybuild::TestCases::new().compile_fail("tests/misuse/*.rs");
}
