use super::*;

impl Desk {
    /// Clicks the input of this role and name, and not the label beside it.
    #[track_caller]
    fn input(&mut self, role: Role, name: &str, index: usize) {
        self.harness.get_all_by_role_and_label(role, name).nth(index).unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn set_number(&mut self, name: &str, index: usize, number: &str) {
        self.input(Role::SpinButton, name, index);
        self.enter(number);
    }
}

#[test]
fn each_type_has_its_widget() {
    let mut desk = Desk::with("tree t { sequence { move-to; see-enemy; shout line=hi; fire } }");
    desk.select("move-to");
    desk.input(Role::ComboBox, "gait", 0);
    desk.press("sprint");
    desk.set_number("y", 0, "0.1");
    desk.press("Add item");
    desk.set_number("z", 1, "7");
    desk.set_number("patience", 0, "2.5");
    desk.select("see-enemy");
    desk.input(Role::CheckBox, "through-smoke", 0);
    desk.set_number("range", 0, "99");
    desk.select("shout");
    desk.input(Role::TextInput, "line", 0);
    desk.enter(" \"you\" 守卫");
    desk.select("fire");
    desk.set_number("burst", 0, "0");

    let expected = [
        r#"move-to gait=sprint place="0, 0.1, 0" via="[0, 0, 7]" patience=2.5;"#,
        "see-enemy through-smoke=#true range=50;",
        r#"shout line="hi \"you\" 守卫";"#,
    ];
    assert!(expected.iter().all(|node| desk.text().contains(node)), "{}", desk.text());
    assert!(desk.shows("No problems"), "numbers are kept in range");
}

#[test]
fn looking_at_a_node_changes_nothing_even_if_it_is_wrong() {
    let text =
        "tree t { sequence { wait seconds=0.123456789; see-enemy range=99; fire burst=many } }";
    let mut desk = Desk::with(text);
    desk.select("wait");
    desk.input(Role::SpinButton, "seconds", 0);
    desk.select("see-enemy");
    assert!(desk.shows("must be between 0 and 50"));
    desk.select("fire");
    assert!(desk.shows("expected integer") && desk.shows("2 errors"));
    assert_eq!(desk.text(), text);
}

#[test]
fn a_parameter_is_reset_or_bound_to_a_variable_that_fits() {
    let mut desk = Desk::with(GUARD);
    desk.select("wait");
    desk.press("Bind seconds");
    desk.press("sight");
    assert!(desk.text().contains("wait seconds=(var)sight\n"));
    desk.press("Reset seconds");
    assert!(desk.text().contains("        wait\n"));

    desk.select("fire");
    desk.press("Bind burst");
    assert!(desk.harness.query_by_role_and_label(Role::Button, "sight").is_none());
    desk.press("New variable");
    assert!(desk.text().contains("var burst type=integer default=2\n"), "{}", desk.text());
    assert!(desk.text().contains("fire burst=(var)burst\n") && desk.shows("No problems"));
}

#[test]
fn a_value_takes_the_type_of_the_variable_that_it_is_set_to() {
    let mut desk = Desk::with("tree t { var armed type=bool; set }");
    desk.select("set");
    desk.press("Bind variable");
    desk.press("armed");
    desk.input(Role::CheckBox, "value", 0);
    assert_eq!(desk.outline(), "tree t .set variable=(var)armed value=true");
}

#[test]
fn variables_are_added_typed_and_deleted() {
    let mut desk = Desk::with("tree t {\n    idle\n}\n");
    desk.press("Add variable");
    desk.fill("Name of variable", "弹药");
    desk.press("Type of 弹药");
    desk.press("integer");
    desk.set_number("Default of 弹药", 0, "30");
    desk.press("Add signal");
    assert_eq!(
        desk.text(),
        "tree t {\n    var 弹药 type=integer default=30\n    signal alarm\n    idle\n}\n"
    );
    desk.press("Delete alarm");
    assert!(!desk.text().contains("alarm"));
}

#[test]
fn a_change_of_type_keeps_what_still_fits() {
    let mut desk =
        Desk::with("tree t { parallel successes=1 @label=Both { wait seconds=3; idle } }");
    desk.select("wait");
    desk.press("Change type");
    desk.enter("cooldown");
    desk.select("Both");
    desk.key(Key::R);
    desk.enter("invert");
    assert_eq!(desk.outline(), "tree t .invert \"Both\" ..cooldown seconds=3 idle [unconnected]");
}

#[test]
fn a_node_is_labelled_and_disabled() {
    let mut desk = Desk::with(GUARD);
    desk.select("sequence");
    desk.fill("Node label", "Deal with it");
    desk.press("Enabled");
    let line = "sequence @label=\"Deal with it\" @disabled=#true { // on sight";
    assert_eq!(desk.text(), GUARD.replace("sequence { // on sight", line), "typing is no shortcut");
}

#[test]
fn every_use_follows_a_rename_in_one_step_of_undo() {
    let text = "tree a { sequence { subtree nap time=2; subtree nap } }\n\
                tree nap { var time type=number; wait seconds=(var)time }\n";
    let mut desk = Desk::with(text);
    desk.press("Tree nap");
    // On the way it is "a", which is taken.
    desk.fill("Tree name", "afternoon");
    let renamed = text.replace("nap", "afternoon");
    assert_eq!(desk.text(), renamed);
    desk.fill("Name of time", "length");
    assert_eq!(desk.text(), renamed.replace("time", "length"));
    for earlier in [&renamed, text] {
        desk.command(Key::Z);
        assert_eq!(desk.text(), earlier);
    }
    desk.fill("Tree name", "a");
    assert!(desk.shows("is taken") && desk.text() == text);
}

#[test]
fn a_rename_reaches_the_files_that_call_the_tree() {
    let caller = "include nap.bt.kdl\ntree a {\n  subtree nap time=2 // short\n}\n";
    let stranger = "tree b { subtree nap }\ntree nap { idle }\n";
    let nap = "tree nap { var time type=number; wait seconds=(var)time }";
    let files = [("a.bt.kdl", caller), ("b.bt.kdl", stranger), ("nap.bt.kdl", nap)];
    let mut desk = Desk::with_files(&files, "nap.bt.kdl");
    desk.fill("Tree name", "rest");
    desk.fill("Name of time", "length");
    desk.command(Key::S);
    desk.press("Update them");
    assert_eq!(desk.on_disk("a.bt.kdl"), caller.replace("nap time", "rest length"));
    assert_eq!(desk.on_disk("b.bt.kdl"), stranger);

    [Key::Z, Key::Z, Key::S].into_iter().for_each(|key| desk.command(key));
    desk.press("Update them");
    assert_eq!(desk.on_disk("a.bt.kdl"), caller);
}

#[test]
fn a_problem_in_the_list_leads_to_its_node() {
    let mut desk = Desk::with("tree a { idle }\ntree b { sequence { wiat } }");
    desk.press("1 error");
    desk.harness.get_by_label_contains("did you mean").click();
    desk.settle();
    assert!(desk.shows("Unknown type") && desk.card("wiat").is_positive());
}
