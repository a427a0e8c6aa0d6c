//! Work is never lost.

use super::*;

/// The recovery files in `directory`, with the copies of their base texts.
fn list_recovery_files(directory: &TempDir) -> Vec<PathBuf> {
    let paths = directory.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "unsaved")).collect()
}

impl Desk {
    fn wait_for_recovery_file(&mut self, expected: &str) {
        for _ in 0..1_000 {
            let has_text =
                |path: &PathBuf| fs::read_to_string(path).is_ok_and(|text| text == expected);
            if list_recovery_files(&self.folder).iter().any(has_text) {
                return;
            }
            self.pause();
        }
        panic!("no recovery file has the expected text");
    }

    /// Makes one edit to the guard, and gives the text that it should lead to.
    fn edit(&mut self) -> String {
        self.select("fire");
        self.set_number("burst", 0, "5");
        GUARD.replace("burst=2", "burst=5")
    }

    fn close(&mut self) {
        self.harness.state_mut().request_close();
        self.settle();
    }
}

#[test]
fn saving_changes_only_the_edited_line() {
    let as_typed = format!("\u{feff}{}", GUARD.replace('\n', "\r\n").replace("    ", "\t"));
    let mut desk = Desk::with(&as_typed);
    desk.command(Key::S);
    assert_eq!(desk.on_disk(FILE), as_typed);
    desk.edit();
    desk.command(Key::S);
    assert_eq!(desk.on_disk(FILE), as_typed.replace("burst=2", "burst=5"));
    assert!(!desk.editor().has_unsaved_work());
}

#[test]
fn a_file_with_no_tree_is_not_given_one_unasked() {
    let mut desk = Desk::with("// Nothing yet.\n");
    desk.command(Key::S);
    assert_eq!(desk.on_disk(FILE), "// Nothing yet.\n");
}

#[test]
fn an_unknown_node_is_a_placeholder_and_is_saved_as_it_was() {
    let text = GUARD.replace("wait seconds=1.50", "Dance  style=\"waltz\" 3 { spin }");
    let mut desk = Desk::with(&text);
    desk.select("Dance");
    assert!(
        desk.shows("Unknown type") && desk.shows("style=waltz") && desk.card("spin").is_positive()
    );
    desk.edit();
    desk.command(Key::S);
    assert_eq!(desk.on_disk(FILE), text.replace("burst=2", "burst=5"));
}

#[test]
fn loose_nodes_and_childless_decorators_are_saved_and_flagged() {
    let mut desk = Desk::with("tree t { invert { fail } }");
    desk.select("fail");
    desk.key(Key::X);
    assert!(desk.shows("it never runs") && desk.shows("1 error, 1 warning"));
    desk.command(Key::S);
    assert_eq!(
        Desk::open(desk.folder.clone(), FILE).outline(),
        "tree t .invert fail [unconnected]"
    );
}

#[test]
fn closing_asks_about_unsaved_work() {
    for (answer, closes, is_saved) in
        [("Cancel", false, false), ("Save", true, true), ("Don't save", true, false)]
    {
        let mut desk = Desk::with(GUARD);
        let edited = desk.edit();
        desk.pause();
        desk.close();
        assert!(!desk.editor().may_close());
        desk.press(answer);
        assert_eq!(desk.editor().may_close(), closes);
        assert_eq!(desk.on_disk(FILE), if is_saved { &edited } else { GUARD });
        let folder = desk.folder.clone();
        drop(desk);
        assert_eq!(list_recovery_files(&folder).is_empty(), closes, "after {answer}");
    }
    let mut desk = Desk::with(GUARD);
    desk.close();
    assert!(desk.editor().may_close());
}

#[test]
fn a_save_that_fails_keeps_the_old_file_the_work_and_the_window() {
    let mut desk = Desk::with(GUARD);
    let edited = desk.edit();
    let mut permissions = desk.path(FILE).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(FILE), permissions).unwrap();
    desk.close();
    desk.press("Save");
    assert!(desk.shows("read-only"));
    desk.press("OK");
    assert_eq!((desk.on_disk(FILE), desk.text()), (GUARD.into(), edited.clone()));

    desk.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    desk.settle();
    desk.fill("File name", "copy");
    assert_eq!(desk.on_disk("copy.bt.kdl"), edited);
    assert!(!desk.editor().may_close());
}

#[test]
fn a_change_outside_is_asked_about_and_both_sides_can_be_had() {
    let theirs = GUARD.replace("1.50", "9");
    let mut desk = Desk::with(GUARD);
    let mine = desk.edit();
    fs::write(desk.path(FILE), &theirs).unwrap();
    desk.pause();
    desk.press("Load theirs");
    assert_eq!((desk.text(), desk.editor().has_unsaved_work()), (theirs.clone(), false));
    desk.command(Key::Z);
    assert_eq!((desk.text(), desk.editor().has_unsaved_work()), (mine.clone(), true));

    fs::write(desk.path(FILE), "tree broken {").unwrap();
    desk.pause();
    desk.press("Load theirs");
    desk.press("OK");
    desk.command(Key::S);
    assert_eq!(desk.on_disk(FILE), "tree broken {");
    desk.press("Save mine over it");
    assert_eq!(desk.on_disk(FILE), mine);
}

#[test]
fn a_file_deleted_outside_counts_as_unsaved_work() {
    let mut desk = Desk::with(GUARD);
    fs::remove_file(desk.path(FILE)).unwrap();
    desk.pause();
    desk.close();
    desk.press("Save");
    assert_eq!(desk.on_disk(FILE), GUARD);
}

#[test]
fn work_is_recovered_after_a_crash() {
    let mut desk = Desk::with(GUARD);
    let edited = desk.edit();
    desk.wait_for_recovery_file(&edited);
    // The first editor is never told that it ends.
    let mut next = Desk::open(desk.folder.clone(), FILE);
    next.key(Key::Escape);
    next.press("Recover");
    assert_eq!((next.text(), next.on_disk(FILE)), (edited.clone(), GUARD.into()));
    next.command(Key::S);
    assert!(next.on_disk(FILE) == edited && list_recovery_files(&next.folder).is_empty());
}

#[test]
fn an_editor_that_saves_or_closes_leaves_the_recovery_file_of_another() {
    let mut first = Desk::with(GUARD);
    let mut second = Desk::open(first.folder.clone(), FILE);
    let edited = first.edit();
    first.wait_for_recovery_file(&edited);
    second.command(Key::S);
    second.pause();
    second.close();
    drop(second);

    let mut next = Desk::open(first.folder.clone(), FILE);
    next.press("Recover");
    assert_eq!(next.text(), edited);
}

#[test]
fn the_work_of_each_editor_is_offered_in_turn() {
    let mut first = Desk::with(GUARD);
    let mut second = Desk::open(first.folder.clone(), FILE);
    second.fill("Tree name", "sentry");
    let (directory, texts) = (first.folder.clone(), [first.edit(), second.text()]);
    drop((first, second));

    let mut next = Desk::open(directory, FILE);
    next.press("Discard");
    next.press("Recover");
    assert!(texts.contains(&next.text()));
}

#[test]
fn a_running_editor_writes_its_recovery_file_again_after_another_discards_it() {
    let mut first = Desk::with(GUARD);
    let edited = first.edit();
    first.wait_for_recovery_file(&edited);
    Desk::open(first.folder.clone(), FILE).press("Discard");
    first.wait_for_recovery_file(&edited);
}

#[test]
fn a_recovery_file_without_an_editor_id_is_offered() {
    let edited = GUARD.replace("burst=2", "burst=5");
    let files =
        [(FILE, GUARD), (".guard.bt.kdl.unsaved", &edited), (".guard.bt.kdl.base.unsaved", GUARD)];
    let mut desk = Desk::with_files(&files, FILE);
    desk.press("Recover");
    desk.command(Key::S);
    assert!(desk.on_disk(FILE) == edited && list_recovery_files(&desk.folder).is_empty());
}

#[test]
#[cfg(unix)]
fn recovery_files_and_the_saved_file_have_the_mode_of_the_original() {
    use std::os::unix::fs::PermissionsExt;

    let get_mode = |path: &PathBuf| path.metadata().unwrap().permissions().mode() & 0o777;
    let mut desk = Desk::with(GUARD);
    fs::set_permissions(desk.path(FILE), fs::Permissions::from_mode(0o640)).unwrap();
    let edited = desk.edit();
    desk.wait_for_recovery_file(&edited);
    assert_eq!(
        list_recovery_files(&desk.folder).iter().map(get_mode).collect::<Vec<u32>>(),
        [0o640; 2]
    );
    desk.command(Key::S);
    assert_eq!((desk.on_disk(FILE), get_mode(&desk.path(FILE))), (edited, 0o640));
}

#[test]
fn an_untitled_file_is_recovered_and_asks_for_a_name() {
    let mut desk = Desk::with(GUARD);
    desk.command(Key::N);
    desk.add(EMPTY, "idle");
    let folder = desk.folder.clone();
    drop(desk);

    let mut desk = Desk::open(folder, "");
    desk.press("Recover");
    desk.command(Key::S);
    desk.enter("guard");
    assert_eq!(desk.on_disk(FILE), GUARD);
    desk.press("Replace");
    assert!(desk.on_disk(FILE).contains("idle"));
}

#[test]
fn a_file_that_does_not_open_leaves_the_work_in_place() {
    let mut desk = Desk::with_files(&[(FILE, GUARD), ("bad.bt.kdl", "tree bad {")], FILE);
    let edited = desk.edit();
    desk.command(Key::O);
    desk.enter("bad");
    desk.press("Don't save");
    assert!(desk.shows("bad.bt.kdl:1"));
    assert_eq!(desk.text(), edited);
}

#[test]
fn recovered_work_does_not_write_over_a_newer_file_unasked() {
    let mut desk = Desk::with(GUARD);
    desk.edit();
    let (folder, newer) = (desk.folder.clone(), format!("{GUARD}tree teammate {{ idle }}\n"));
    drop(desk);
    fs::write(folder.path().join(FILE), &newer).unwrap();

    let mut desk = Desk::open(folder, FILE);
    desk.press("Recover");
    desk.key(Key::Escape);
    desk.command(Key::S);
    assert!(desk.shows("The file has changed") && desk.on_disk(FILE) == newer);
}

#[test]
fn a_recovered_rename_reaches_the_files_that_call_the_tree() {
    let caller = "include guard.bt.kdl\ntree a { subtree guard sight=2 }\n";
    let mut desk = Desk::with_files(&[(FILE, GUARD), ("a.bt.kdl", caller)], FILE);
    desk.fill("Tree name", "sentry");
    desk.fill("Name of sight", "view");
    let folder = desk.folder.clone();
    drop(desk);

    let mut desk = Desk::open(folder, FILE);
    desk.press("Recover");
    desk.command(Key::S);
    desk.press("Update them");
    assert_eq!(desk.on_disk("a.bt.kdl"), caller.replace("guard sight", "sentry view"));
}

#[test]
fn work_that_never_had_a_file_is_in_the_list_of_files() {
    let mut desk = Desk::with_files(&[(FILE, GUARD)], "");
    desk.add(EMPTY, "find-cover");
    let folder = desk.folder.clone();
    drop(desk);

    let mut desk = Desk::open(folder, FILE);
    desk.press("untitled.bt.kdl (unsaved)");
    desk.press("Recover");
    assert!(desk.text().contains("find-cover"));
}

#[test]
fn a_file_saved_to_another_folder_keeps_its_includes() {
    let mut desk = Desk::with_files(
        &[(FILE, GUARD), ("a.bt.kdl", "include guard.bt.kdl\ntree a { subtree guard }")],
        "a.bt.kdl",
    );
    fs::create_dir(desk.path("more")).unwrap();
    desk.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    desk.settle();
    desk.fill("File name", "more/b");
    assert!(
        desk.on_disk("more/b.bt.kdl").contains("\"../guard.bt.kdl\"") && desk.shows("No problems")
    );
    desk.press("Remove ../guard.bt.kdl");
    assert!(desk.shows("1 error"));
}
