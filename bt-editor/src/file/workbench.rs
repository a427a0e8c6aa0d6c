use super::{OpenFile, Renames, UnsavedWork, history::History};
use crate::edits::Refusal;
use crate::picture::Sheet;
use bt::file::{Catalog, DiagnosticMessage, Document, ElementKey, Problem, Severity};
use egui::Id;
use std::collections::{BTreeSet, HashSet};
use std::{io, path::Path};

#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    /// The tree's own card may be one of them.
    pub nodes: BTreeSet<ElementKey>,
    /// The wire into this node.
    pub wire: Option<ElementKey>,
}

impl Selection {
    pub fn of(nodes: impl IntoIterator<Item = ElementKey>) -> Self {
        Self { nodes: nodes.into_iter().collect(), wire: None }
    }
}

/// What an edit changes, and an undo brings back.
#[derive(Clone)]
pub struct Draft {
    pub document: Document,
    pub tree: ElementKey,
    pub selection: Selection,
    /// Which reading of the file its keys come from.
    reading: u64,
}

/// An open file under edit. Every change goes through [`edit`](Self::edit).
pub struct Workbench {
    pub file: OpenFile,
    pub tree: ElementKey,
    pub selection: Selection,
    pub sheet: Sheet,
    pub problems: Vec<Problem>,
    /// Grows whenever the sheet is made anew.
    pub revision: u64,
    /// Why the last thing that was tried did not happen.
    pub refusal: Option<String>,
    collapsed: HashSet<ElementKey>,
    reading: u64,
    /// The document as other files know it, and its reading.
    published: (Document, u64),
    history: History<Draft>,
    /// The field that is being dragged or typed in, with the state before its first change.
    field: Option<(Id, Draft)>,
}

impl Workbench {
    pub fn new(file: OpenFile) -> Self {
        let (tree, collapsed) = (first_tree(file.files.document()), HashSet::new());
        let problems = problems(&file);
        Self {
            sheet: sheet(&file, tree, &collapsed, &problems),
            published: (file.files.document().clone(), 0),
            reading: 0,
            file,
            tree,
            selection: Selection::default(),
            problems,
            // Past `reading`, since the next reading is numbered by it.
            revision: 1,
            refusal: None,
            collapsed,
            history: History::new(),
            field: None,
        }
    }

    pub fn document(&self) -> &Document {
        self.file.files.document()
    }

    pub fn catalog(&self) -> &Catalog {
        &self.file.catalog
    }

    /// The selected nodes, parents first.
    pub fn selected_nodes(&self) -> Vec<ElementKey> {
        self.sheet.keys[1..]
            .iter()
            .copied()
            .filter(|key| self.selection.nodes.contains(key))
            .collect()
    }

    /// The selected node, if there is just one.
    pub fn selected_node(&self) -> Option<ElementKey> {
        let nodes = &self.selection.nodes;
        nodes.first().copied().filter(|&node| nodes.len() == 1 && node != self.tree)
    }

    /// The file's path, if it has been saved with errors.
    pub fn broken_file(&self) -> Option<&Path> {
        let has_errors =
            self.problems.first().is_some_and(|it| it.fault.severity == Severity::Error);
        (has_errors && !self.file.is_dirty()).then(|| self.file.path())
    }

    pub fn faults_of(&self, key: ElementKey) -> impl Iterator<Item = &DiagnosticMessage> {
        let own =
            self.problems.iter().filter(move |it| it.origin.file == 0 && it.origin.key == key);
        own.map(|problem| &problem.fault)
    }

    /// Makes a change as one step of undo, or if it is refused, not at all.
    pub fn edit(&mut self, change: impl FnOnce(&mut Draft, &Self) -> Result<(), Refusal>) {
        self.leave_field();
        let before = self.draft();
        let after = self.attempt(&before, change);
        if !after.document.is_unchanged_from(&before.document) {
            self.history.record(before);
        }
        self.adopt(after);
    }

    /// An [`edit`](Self::edit) of the document alone, which cannot be refused.
    pub fn edit_document(&mut self, change: impl FnOnce(&mut Document)) {
        self.edit(|draft, _| {
            change(&mut draft.document);
            Ok(())
        });
    }

    /// Changes made in one field, until it is left, are one step. Each starts from the same state.
    pub fn edit_field(
        &mut self,
        field: Id,
        change: impl FnOnce(&mut Document) -> Result<(), Refusal>,
    ) {
        if self.field.as_ref().is_some_and(|(open, _)| *open != field) {
            self.leave_field();
        }
        let before = self.field.take().map_or_else(|| self.draft(), |(_, before)| before);
        let after = self.attempt(&before, |draft, _| change(&mut draft.document));
        self.field = Some((field, before));
        self.adopt(Draft { document: after.document, ..self.draft() });
    }

    pub fn leave_field(&mut self) {
        if let Some((_, before)) = self.field.take()
            && !self.document().is_unchanged_from(&before.document)
        {
            self.history.record(before);
        }
    }

    /// Puts another reading of the file in place, as a step of undo.
    pub fn replace(&mut self, document: Document) {
        let same = document.tree(self.document().name(self.tree));
        let tree = same.unwrap_or_else(|| first_tree(&document));
        self.collapsed.clear();
        self.edit(|draft, bench| {
            *draft =
                Draft { document, tree, selection: Selection::default(), reading: bench.revision };
            Ok(())
        });
        self.published = (self.document().clone(), self.reading);
    }

    /// Goes on with work that an earlier run left behind.
    pub fn recover(&mut self, work: UnsavedWork) {
        let published = Renames::undone(self.document(), &work.document);
        self.replace(work.document.clone());
        self.published.0 = published;
        self.file.adopt_recovery(work);
    }

    /// Saves it, and gives what has been renamed since it was last saved there.
    pub fn save_as(&mut self, path: &Path) -> io::Result<Option<Renames>> {
        self.leave_field();
        let is_same_file = path == self.file.path();
        self.file.save_as(path)?;
        self.recheck();
        let now = (self.document().clone(), self.reading);
        let (old, reading) = std::mem::replace(&mut self.published, now);
        Ok((is_same_file && reading == self.reading)
            .then(|| Renames::between(&old, self.document())))
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || self.field.is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    /// Shows the tree that something is in, and if it is a node, uncovers and selects it.
    pub fn go_to(&mut self, key: ElementKey) {
        let Some(tree) = self.document().tree_of(key) else { return };
        self.leave_field();
        let document = self.file.files.document();
        for above in std::iter::successors(document.parent(key), |&key| document.parent(key)) {
            self.collapsed.remove(&above);
        }
        (self.tree, self.selection) = (tree, Selection::of((key != tree).then_some(key)));
        self.redraw();
    }

    pub fn toggle_collapsed(&mut self, nodes: &[ElementKey]) {
        if nodes.iter().all(|node| self.collapsed.contains(node)) {
            nodes.iter().for_each(|node| _ = self.collapsed.remove(node));
        } else {
            self.collapsed.extend(nodes);
        }
        self.redraw();
    }

    pub fn recheck(&mut self) {
        self.problems = problems(&self.file);
        self.redraw();
    }

    pub fn redraw(&mut self) {
        let sheet = sheet(&self.file, self.tree, &self.collapsed, &self.problems);
        let is_shown = |key: &ElementKey| sheet.card(*key).is_some_and(|card| !card.is_hidden);
        self.selection.nodes.retain(is_shown);
        self.selection.wire = self.selection.wire.filter(is_shown);
        self.sheet = sheet;
        self.revision += 1;
    }

    fn draft(&self) -> Draft {
        Draft {
            document: self.document().clone(),
            tree: self.tree,
            selection: self.selection.clone(),
            reading: self.reading,
        }
    }

    fn attempt(
        &mut self,
        before: &Draft,
        change: impl FnOnce(&mut Draft, &Self) -> Result<(), Refusal>,
    ) -> Draft {
        let mut after = before.clone();
        self.refusal = change(&mut after, self).err().map(|refusal| refusal.to_string());
        if self.refusal.is_some() { before.clone() } else { after }
    }

    fn travel(&mut self, step: fn(&mut History<Draft>, Draft) -> Option<Draft>) {
        self.leave_field();
        let present = self.draft();
        if let Some(draft) = step(&mut self.history, present) {
            self.refusal = None;
            self.adopt(draft);
        }
    }

    fn adopt(&mut self, Draft { document, tree, selection, reading }: Draft) {
        self.tree = if document.contains(tree) { tree } else { first_tree(&document) };
        (self.selection, self.reading) = (selection, reading);
        self.file.set_document(document);
        self.recheck();
    }
}

fn first_tree(document: &Document) -> ElementKey {
    document.trees().next().expect("an open file always has a tree")
}

/// Errors first.
fn problems(file: &OpenFile) -> Vec<Problem> {
    let mut problems = file.files.problems(&file.catalog);
    problems.sort_by_key(|problem| std::cmp::Reverse(problem.fault.severity));
    problems
}

/// A tree's sheet, with each card marked by the worst of its problems.
fn sheet(
    file: &OpenFile,
    tree: ElementKey,
    collapsed: &HashSet<ElementKey>,
    problems: &[Problem],
) -> Sheet {
    let mut sheet = Sheet::new(file.files.document(), tree, &file.catalog, collapsed);
    for problem in problems.iter().filter(|problem| problem.origin.file == 0) {
        // A collapsed card answers for those within it.
        let cards = &sheet.picture.cards;
        let mut upwards =
            std::iter::successors(sheet.index(problem.origin.key), |&at| cards[at].parent);
        if let Some(shown) = upwards.find(|&at| !cards[at].is_hidden) {
            let worst = &mut sheet.picture.cards[shown].severity;
            *worst = (*worst).max(Some(problem.fault.severity));
        }
    }
    sheet
}
