use crate::*;
use bt::VariableError;

const PACE: Key<f32> = Key::new("pace");

#[test]
fn each_agent_has_its_own_values() {
    let tree = load("tree t { var pace type=number default=2; walk speed=(var)pace }");
    let (mut first, mut second, mut world) = (tree.spawn(0), tree.spawn(1), World::default());
    first.set(PACE, 5.0).unwrap();
    assert_eq!(
        [&mut first, &mut second].map(|brain| world.tick(brain, 0.0)),
        ["walk 1 at 5", "walk 1 at 2"]
    );
}

#[test]
fn a_bound_parameter_is_taken_at_the_start_also_across_a_save() {
    let tree = load("tree t { var pace type=number default=2; walk speed=(var)pace }");
    let (mut brain, mut world) = (tree.spawn(0), World::default());
    world.tick(&mut brain, 0.0);
    brain.set(PACE, 5.0).unwrap();
    for mut brain in [brain.clone(), tree.restore(&brain.save().unwrap()).unwrap(), brain] {
        assert_eq!(world.tick(&mut brain, 0.0), "walk 2 at 2");
        brain.halt(&mut world);
        assert_eq!(world.tick(&mut brain, 0.0), "stop, walk 1 at 5");
    }
}

#[test]
fn a_variable_out_of_range_gives_the_nearest_value_and_nan_the_default() {
    let (mut brain, mut world) =
        start("tree t { var pace type=number default=20; walk speed=(var)pace }");
    let speeds = [f32::NAN, -1.0, 4.0, f32::NAN, f32::INFINITY].map(|pace| {
        brain.set(PACE, pace).unwrap();
        let log = world.tick(&mut brain, 0.0);
        brain.halt(&mut World::default());
        log.replace("walk 1 at ", "")
    });
    assert_eq!(speeds, ["9", "0", "4", "9", "9"]);
}

#[test]
fn a_games_own_type_passes_from_an_output_to_an_input() {
    let (mut brain, mut world) = start(
        "tree t { var enemy type=entity; var how type=gait
            sequence { spot found=(var)enemy; attack target=(var)enemy gait=(var)how } }",
    );
    brain.set(Key::new("how"), Gait::FlatOut).unwrap();
    assert_eq!(world.tick(&mut brain, 0.0), format!("Entity({}) FlatOut", u64::MAX));
}

#[test]
fn a_wrong_key_is_an_error_that_says_why() {
    let (mut brain, _) = start("tree t { var max-count type=integer default=-1; idle }");
    assert_eq!(brain.get(Key::new("max_count")), Ok(-1_i8));
    assert_eq!(
        brain.set(PACE, 1.0),
        Err(VariableError::Unknown { name: "pace".into(), help: None })
    );
    assert_eq!(
        brain.get::<i8>(Key::new("max-cuont")).unwrap_err().to_string(),
        "the tree declares no `max-cuont`; did you mean `max-count`?"
    );
    assert_eq!(
        start("tree t { signal alarm; idle }").0.signal("alram").unwrap_err().to_string(),
        "the tree declares no `alram`; did you mean `alarm`?"
    );
    let errors = [
        brain.get::<u8>(Key::new("max-count")).map(drop),
        brain.set(Key::new("max-count"), true),
        brain.signal("max-count"),
    ];
    let expected = [
        "`max-count` is -1, which `u8` cannot hold",
        "`max-count` is declared as integer, not bool",
        "`max-count` is declared as integer, not signal",
    ];
    assert_eq!(errors.map(|error| error.unwrap_err().to_string()), expected);
}

#[test]
fn set_add_compare_and_switch_work_on_variables() {
    let (mut brain, mut world) = start(
        "tree t { var n type=integer
            sequence {
                switch index=(var)n { say text=zero; say text=one; say text=two }
                add variable=(var)n amount=1
                compare left=(var)n is=at-least right=3
                set variable=(var)n value=1
            } }",
    );
    assert_eq!([(); 5].map(|()| world.tick(&mut brain, 0.0)), ["zero", "one", "two", "one", "two"]);
}

#[test]
fn a_number_written_by_the_game_equals_the_same_number_in_the_file() {
    let (mut brain, mut world) =
        start("tree t { var pace type=number; compare left=(var)pace right=0.1 }");
    brain.set(PACE, 0.1).unwrap();
    assert_eq!(brain.tick(&mut world, 0.0), Status::Success);
}

#[test]
fn each_call_of_a_subtree_sees_its_own_arguments_at_any_depth() {
    let (mut brain, mut world) = start(
        "tree t { var pace type=number default=7
            parallel { subtree outer pace=2; subtree outer pace=(var)pace; subtree outer } }
         tree outer { var pace type=number default=3; subtree inner speed=(var)pace }
         tree inner { var speed type=number; walk speed=(var)speed }",
    );
    brain.set(PACE, 8.0).unwrap();
    assert_eq!(world.tick(&mut brain, 0.0), "walk 1 at 2, walk 1 at 8, walk 1 at 3");
}

#[test]
fn a_signal_holds_for_the_next_tick_however_late_and_wakes_a_loop_once() {
    let (mut brain, mut world) = start(
        "tree t { signal alarm
            parallel {
                forever { sequence { wait-signal signal=(var)alarm; say text=woke } }
                forever { subtree listen }
            } }
         tree listen { signal alarm; sequence { has-signal signal=(var)alarm; say text=heard } }",
    );
    assert_eq!(world.tick(&mut brain, 0.0), "");
    for _ in 0..2 {
        brain.signal("alarm").unwrap();
        brain = brain.tree().restore(&brain.save().unwrap()).unwrap();
        assert_eq!(world.tick(&mut brain, 60.0), "woke, heard");
    }
    assert_eq!(world.tick(&mut brain, 0.0), "");
}

#[test]
fn a_signal_that_nothing_was_waiting_for_does_not_linger() {
    let (mut brain, mut world) =
        start("tree t { signal alarm; sequence { wait; has-signal signal=(var)alarm } }");
    world.tick(&mut brain, 0.0);
    brain.signal("alarm").unwrap();
    assert_eq!([0.5, 0.5].map(|dt| brain.tick(&mut world, dt)), [Status::Running, Status::Failure]);
}

#[test]
fn variables_allocate_nothing_once_they_have_their_room() {
    #[bt::condition]
    fn near(_: &World, spot: [f32; 3], name: &str, stops: Vec<u32>, gait: Gait) -> bool {
        spot[0] > 0.0 && !name.is_empty() && stops.is_empty() && gait == Gait::FlatOut
    }

    let text = r#"tree t { signal go
        var n type=integer; var at type=vector3; var name type=text default=gate; var copy type=text
        var stops type="list<integer>"; var how type=gait; var enemy type=entity; var time type=duration default=0.2
        sequence {
            wait-signal signal=(var)go
            near spot=(var)at name=(var)name stops=(var)stops gait=(var)how
            set variable=(var)copy value=(var)name
            spot found=(var)enemy
            wait seconds=(var)time
            add variable=(var)n amount=1
        } }"#;
    let (mut brain, mut world) =
        (load_with(registry().add::<Near>(), text).spawn(0), World::default());
    let mut play = || {
        for _ in 0..30 {
            brain
                .set(Key::new("at"), [1.0, 2.0, 3.0])
                .and(brain.set(Key::new("how"), Gait::FlatOut))
                .unwrap();
            brain.signal("go").unwrap();
            brain.tick(&mut world, 0.1);
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
    assert_eq!(brain.get(Key::new("n")), Ok(20));
}

#[test]
fn a_custom_score_follows_its_variable_while_the_run_keeps_its_starting_value() {
    #[derive(Decorator)]
    struct Need {
        level: f32,
    }

    impl Decorator<World> for Need {
        fn score(&self, _: &World, _: &mut Tick<Self>) -> Option<f32> {
            Some(self.level)
        }

        fn tick(
            &self,
            world: &mut World,
            tick: &mut Tick<Self>,
            child: &mut impl Child<World>,
        ) -> Status {
            world.log.push(format!("need {}", self.level));
            child.tick(world, tick)
        }
    }

    let text = "tree t { var hunger type=number
        utility-selector inertia=0 { guard { succeed; need level=(var)hunger { idle } }; weight weight=2 { idle } } }";
    let (mut brain, mut world) =
        (load_with(registry().add::<Need>(), text).spawn(0), World::default());
    let logs = [1.0_f32, 3.0, 4.0, 1.0, 5.0].map(|hunger| {
        brain.set(Key::new("hunger"), hunger).unwrap();
        world.tick(&mut brain, 0.0)
    });
    assert_eq!(logs, ["", "need 3", "need 3", "", "need 5"]);
}

#[test]
fn every_call_of_a_subtree_receives_its_literal_arguments() {
    let (mut brain, mut world) = start(
        "tree t { forever { sequence { subtree burst shots=2; say text=pause; wait } } }
         tree burst { var shots type=integer
            until-failure { sequence { compare left=(var)shots is=greater right=0; subtree shoot left=(var)shots } } }
         tree shoot { var left type=integer; sequence { add variable=(var)left amount=-1; say text=bang } }",
    );
    for _ in 0..3 {
        assert_eq!([(); 3].map(|()| world.tick(&mut brain, 1.0)), ["bang", "bang", "pause"]);
    }
}

#[test]
fn compare_is_exact_beyond_the_precision_of_f32() {
    let (mut brain, mut world) = start(
        "tree t { var a type=number; var b type=number; compare left=(var)a is=less right=(var)b }",
    );
    let ascending: [(f64, f64); 4] = [
        (16_777_216.0, 16_777_217.0),
        (1.0, 1.000_000_01),
        (33_554_448.0, 33_554_450.0),
        (0.0, 1e-300),
    ];
    let equal: [(f64, f64); 3] =
        [(0.1, 0.1_f32.into()), ((-1234.567_f32).into(), -1234.567), (2.5, 2.5)];
    for (pairs, expected) in [(&ascending[..], Status::Success), (&equal[..], Status::Failure)] {
        for &(a, b) in pairs {
            brain.set(Key::new("a"), a).unwrap();
            brain.set(Key::new("b"), b).unwrap();
            assert_eq!(brain.tick(&mut world, 0.0), expected, "{a} < {b}");
        }
    }
}

#[test]
fn a_panic_loses_only_the_runs() {
    #[bt::condition]
    fn check_fuse(_: &World, is_blown: bool) -> bool {
        assert!(!is_blown, "the fuse is blown");
        true
    }

    let text = "tree t { var blown type=bool; var count type=integer
        sequence {
            force-success { once { say text=hello } }
            add variable=(var)count amount=1
            throttle seconds=0 { timeout seconds=1 { guard { check-fuse is-blown=(var)blown; walk } } }
        } }";
    // The second `dt` panics inside the expiring timeout.
    for dt in [0.5, 2.0] {
        let (mut brain, mut world) =
            (load_with(registry().add::<CheckFuse>(), text).spawn(0), World::default());
        assert_eq!(world.tick(&mut brain, 0.0), "hello, walk 1 at 1");
        brain.set(Key::new("blown"), true).unwrap();
        let tick = std::panic::AssertUnwindSafe(|| brain.tick(&mut world, dt));
        assert!(std::panic::catch_unwind(tick).is_err());
        assert_eq!((brain.is_running(), brain.now()), (false, dt.into()));

        brain.set(Key::new("count"), brain.get(Key::<i64>::new("count")).unwrap() * 10).unwrap();
        brain.set(Key::new("blown"), false).unwrap();
        assert_eq!(world.tick(&mut brain, 0.0), "walk 1 at 1");
        assert_eq!(brain.get(Key::new("count")), Ok(11));
    }
}

#[test]
fn many_conditions_above_many_actions_take_memory_in_proportion_to_the_tree() {
    let measure_bytes = |condition_count: usize| {
        let conditions: String = "compare left=(var)zero right=0\n".repeat(condition_count);
        let text: String = format!(
            "tree t {{ var zero type=integer; reactive-sequence {{ {conditions} sequence {{ {} }} }} }}
             tree steps {{ sequence {{ {} }} }}",
            "subtree steps\n".repeat(50),
            "wait\n".repeat(100),
        );
        allocation_counter::measure(|| drop(load(&text))).bytes_max
    };
    let (few, many) = (measure_bytes(1), measure_bytes(63));
    assert!(many < few + few / 10, "{few} and {many} bytes");
}
