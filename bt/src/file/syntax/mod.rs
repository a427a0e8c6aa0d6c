//! KDL text as a tree of elements that remembers every byte.
//!
//! The `kdl` crate decodes strings and numbers, but the structure is read here. Its own parser
//! recurses on each brace and on each `*` of a comment, takes exponential time on nested `/-`,
//! and drops a comment that follows a `}`.

mod conflict;
mod element;
mod parse;
mod scan;
mod splice;
mod word;
mod write;

pub(super) use element::{Element, Entry};
pub(super) use scan::string_length;
pub(super) use word::{decode, encode, encode_text, quoted};
pub(super) use write::Part;

use super::names::same_name;
use alloc::{string::String, sync::Arc, vec, vec::Vec};
use core::ops::{Index, IndexMut};

/// A tree, variable or node of a [`Document`](super::Document).
///
/// It stays the same through edits and in clones of the document, and is not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ElementKey(u32);

impl ElementKey {
    /// The element whose children are the file's top level.
    pub(super) const FILE: Self = Self(0);

    /// A small number, distinct within the document, for tables about nodes.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The elements of a file. Clones share those that neither has changed.
#[derive(Clone, Debug)]
pub(super) struct Syntax {
    slots: Vec<Slot>,
    has_bom: bool,
    newline: &'static str,
    /// One level of indentation.
    step: String,
}

#[derive(Clone, Debug, PartialEq)]
struct Slot {
    element: Arc<Element>,
    parent: Option<ElementKey>,
}

impl Syntax {
    /// Adds an element that is nowhere in the file yet.
    pub fn add(&mut self, element: Element) -> ElementKey {
        let key = ElementKey(self.slots.len() as u32);
        for child in element.children() {
            self.slots[child.index()].parent = Some(key);
        }
        self.slots.push(Slot { element: Arc::new(element), parent: None });
        key
    }

    pub fn parent(&self, key: ElementKey) -> Option<ElementKey> {
        self.slots.get(key.index())?.parent
    }

    /// The element, its parent and so on.
    pub fn ancestry(&self, key: ElementKey) -> impl Iterator<Item = ElementKey> {
        core::iter::successors(Some(key), |&key| self.parent(key))
    }

    /// The children of `parent` that are called `name`.
    pub fn named(&self, parent: ElementKey, name: &str) -> impl Iterator<Item = ElementKey> {
        self[parent].children().iter().copied().filter(move |&key| self.is(key, name))
    }

    pub fn is(&self, key: ElementKey, name: &str) -> bool {
        same_name(&self[key].name, name)
    }

    /// The element and all within it, parents first.
    pub fn descendants(&self, key: ElementKey) -> impl Iterator<Item = ElementKey> {
        let mut waiting = vec![key];
        core::iter::from_fn(move || {
            let key = waiting.pop()?;
            waiting.extend(self[key].children().iter().rev());
            Some(key)
        })
    }

    /// The levels of elements from this one down.
    pub fn height(&self, key: ElementKey) -> usize {
        1 + self[key].children().iter().map(|&child| self.height(child)).max().unwrap_or(0)
    }

    pub fn newline(&self) -> &'static str {
        self.newline
    }

    /// Whether both hold the same names and values, however they are spelt.
    #[cfg(not(target_family = "wasm"))]
    pub fn means_the_same(&self, other: &Self) -> bool {
        let mut pairs = self.descendants(ElementKey::FILE).zip(other.descendants(ElementKey::FILE));
        pairs.all(|(ours, theirs)| self[ours].means_the_same(&other[theirs]))
    }

    /// Whether no element differs. It is quick between clones.
    pub fn is_unchanged_from(&self, earlier: &Self) -> bool {
        let same = |(a, b): (&Slot, &Slot)| Arc::ptr_eq(&a.element, &b.element) || a == b;
        self.slots.len() == earlier.slots.len() && self.slots.iter().zip(&earlier.slots).all(same)
    }
}

impl Index<ElementKey> for Syntax {
    type Output = Element;

    fn index(&self, key: ElementKey) -> &Element {
        &self.slots[key.index()].element
    }
}

impl IndexMut<ElementKey> for Syntax {
    fn index_mut(&mut self, key: ElementKey) -> &mut Element {
        Arc::make_mut(&mut self.slots[key.index()].element)
    }
}
