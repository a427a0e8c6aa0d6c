//! A variable keeps its value across edits of its declaration.

use crate::*;

/// Writes `value` to the variable of `before`, and returns the value of that of `after` and whether
/// it was reported as dropped. A reload and a restore must agree.
#[track_caller]
fn migrate_value<T: Param>(before: &str, value: Option<T>, after: &str) -> (String, bool) {
    let [before, after] =
        [before, after].map(|declaration| load(&format!("tree t {{ var {declaration}; idle }}")));
    let mut brain: Brain<World> = before.spawn(0);
    if let Some(value) = value {
        brain.set(Key::new(&before.outline().variables()[0].name), value).unwrap();
    }
    // The state of "written" must survive a save too.
    let mut brain: Brain<World> = before.restore(&brain.save().unwrap()).unwrap();
    let (restored, restore_report) = after.restore_with_report(&brain.save().unwrap()).unwrap();
    let report = brain.reload(&after, &mut World::default());
    assert_eq!((restored.values(), &restore_report), (brain.values(), &report));
    (brain.values()[0].to_string(), !report.dropped_variables.is_empty())
}

#[test]
fn a_respelt_variable_keeps_its_value() {
    assert_eq!(
        migrate_value("ammo_left type=integer", Some(7), "AmmoLeft type=integer"),
        ("7".into(), false)
    );
    assert_eq!(
        migrate_value("ammo type=integer", Some(7), "rounds type=integer"),
        ("0".into(), true)
    );
}

#[test]
fn an_integer_keeps_any_u64_and_any_whole_number() {
    assert_eq!(
        migrate_value("n type=integer", Some(u64::MAX), "n type=integer"),
        (u64::MAX.to_string(), false)
    );
    assert_eq!(migrate_value("n type=number", Some(3.0), "n type=integer"), ("3".into(), false));
    assert_eq!(migrate_value("n type=integer", Some(3), "n type=number"), ("3".into(), false));
    for fraction in [3.5, f64::NAN, f64::INFINITY, 1e30] {
        assert_eq!(
            migrate_value("n type=number", Some(fraction), "n type=integer"),
            ("0".into(), true)
        );
    }
}

#[test]
fn an_integer_that_a_variable_cannot_hold_is_refused() {
    #[derive(Clone)]
    struct Wide(i128);

    impl Param for Wide {
        fn param_type() -> bt::ParamType {
            bt::ParamType::Integer { min: i128::MIN, max: i128::MAX }
        }

        fn to_value(&self) -> bt::Value {
            bt::Value::Integer(self.0)
        }

        fn from_value(_: &bt::Value) -> Option<Self> {
            None
        }
    }

    let mut brain: Brain<World> = load("tree t { var n type=integer; idle }").spawn(0);
    let error = brain.set(Key::new("n"), Wide(1 << 64)).unwrap_err();
    assert_eq!(error.to_string(), "`n` cannot hold 18446744073709551616");
}

#[test]
fn only_a_variable_that_was_never_written_follows_a_new_default() {
    let [before, after] = ["n type=integer default=5", "n type=integer default=9"];
    assert_eq!(migrate_value(before, Some(5), after), ("5".into(), false));
    assert_eq!(migrate_value::<i32>(before, None, after), ("9".into(), false));
}
