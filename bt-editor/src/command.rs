use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

/// What a menu item or a shortcut asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Find,
    AddNode,
    ChangeType,
    Disable,
    Disconnect,
    Earlier,
    Later,
    Extract,
    OpenSubtree,
    NewTree,
    Collapse,
    Tidy,
    Fit,
}

use Command::*;

/// Menus are groups of commands, with a line between groups.
pub type Menu = &'static [&'static [Command]];

pub const FILE_MENU: Menu = &[&[New, Open], &[Save, SaveAs]];
pub const EDIT_MENU: Menu = &[&[Undo, Redo], CLIPBOARD, &[SelectAll, Find]];
pub const NODE_MENU: Menu = &[&[AddNode, NewTree], CHANGES, ORDER, SUBTREES];
pub const VIEW_MENU: Menu = &[&[Tidy, Fit, Collapse]];
pub const CARD_MENU: Menu = &[CHANGES, ORDER, SUBTREES, &[Collapse], CLIPBOARD];
const CLIPBOARD: &[Command] = &[Cut, Copy, Paste, Duplicate, Delete];
const CHANGES: &[Command] = &[ChangeType, Disable, Disconnect];
const ORDER: &[Command] = &[Earlier, Later];
const SUBTREES: &[Command] = &[Extract, OpenSubtree];

impl Command {
    fn label_and_shortcut(self) -> (&'static str, KeyboardShortcut) {
        const PLAIN: Modifiers = Modifiers::NONE;
        const COMMAND: Modifiers = Modifiers::COMMAND;
        const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
        let (label, modifiers, key) = match self {
            New => ("New", COMMAND, Key::N),
            Open => ("Open…", COMMAND, Key::O),
            Save => ("Save", COMMAND, Key::S),
            SaveAs => ("Save as…", SHIFTED, Key::S),
            Undo => ("Undo", COMMAND, Key::Z),
            Redo => ("Redo", SHIFTED, Key::Z),
            Cut => ("Cut", COMMAND, Key::X),
            Copy => ("Copy", COMMAND, Key::C),
            Paste => ("Paste", COMMAND, Key::V),
            Duplicate => ("Duplicate", COMMAND, Key::D),
            Delete => ("Delete", PLAIN, Key::Delete),
            SelectAll => ("Select all", COMMAND, Key::A),
            Find => ("Find", COMMAND, Key::F),
            AddNode => ("Add node…", PLAIN, Key::Space),
            ChangeType => ("Change type…", PLAIN, Key::R),
            Disable => ("Disable or enable", PLAIN, Key::D),
            Disconnect => ("Disconnect", PLAIN, Key::X),
            Earlier => ("Run earlier", COMMAND, Key::ArrowLeft),
            Later => ("Run later", COMMAND, Key::ArrowRight),
            Extract => ("Extract subtree", COMMAND, Key::E),
            OpenSubtree => ("Open subtree", PLAIN, Key::O),
            NewTree => ("New tree", COMMAND, Key::T),
            Collapse => ("Collapse or expand", PLAIN, Key::C),
            Tidy => ("Tidy", PLAIN, Key::T),
            Fit => ("Fit to view", PLAIN, Key::F),
        };
        (label, KeyboardShortcut::new(modifiers, key))
    }

    /// Takes the first shortcut of these menus that was pressed out of the input.
    pub fn pressed(ctx: &egui::Context, menus: &[Menu]) -> Option<Self> {
        let commands = menus.iter().copied().flatten().copied().flatten();
        let own = commands.map(|&command| (command, command.label_and_shortcut().1));
        let habits =
            [(Redo, Modifiers::COMMAND, Key::Y), (Delete, Modifiers::NONE, Key::Backspace)];
        let habits = habits.into_iter().filter(|_| menus.contains(&EDIT_MENU));
        let habits = habits.map(|(command, held, key)| (command, KeyboardShortcut::new(held, key)));
        ctx.input_mut(|input| {
            let mut shortcuts: Vec<_> = own.chain(habits).collect();
            // A shortcut also matches with Shift held, so those that need it go first.
            shortcuts.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
            let pressed = shortcuts.into_iter().find(|(_, keys)| input.consume_shortcut(keys));
            pressed.map(|(command, _)| command)
        })
    }
}

/// Shows a menu's items, and gives the one that was clicked.
pub fn menu_items(ui: &mut Ui, menu: Menu, can_run: impl Fn(Command) -> bool) -> Option<Command> {
    let mut clicked = None;
    ui.set_min_width(210.0);
    for (index, group) in menu.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let (label, keys) = command.label_and_shortcut();
            let item = Button::new(label).shortcut_text(ui.ctx().format_shortcut(&keys));
            if ui.add_enabled(can_run(command), item).accessible_name(label).clicked() {
                clicked = Some(command);
            }
        }
    }
    clicked
}
