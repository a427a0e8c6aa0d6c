use super::{ElementKey, encode, encode_text, quoted};
use crate::Value;
use crate::file::{literal, names::same_name};
use alloc::{format, string::String, vec::Vec};

/// A KDL node with the space and comments around it, in the order in which they are written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    /// From the line end before it up to its name. It is within a line if this holds none.
    pub(super) leading: String,
    pub name: String,
    pub(super) name_text: String,
    pub entries: Vec<Entry>,
    pub(super) after_entries: String,
    pub(super) block: Option<Block>,
    /// A `;`, and a comment up to the line end.
    pub(super) trailing: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Block {
    /// The rest of the line of the `{`, if no child is on it.
    pub opening: String,
    pub children: Vec<ElementKey>,
    /// From the line end after the last child up to the `}`.
    pub closing: String,
    pub after: String,
}

/// An argument, or with a name a property.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub(super) leading: String,
    pub name: Option<String>,
    /// The name and the `=`.
    pub(super) name_text: String,
    pub annotation: Option<String>,
    /// Never a list: a list is written as text.
    pub value: Value,
    /// The annotation and the value.
    pub(super) value_text: String,
}

impl Entry {
    fn new(name: Option<&str>) -> Self {
        let mut entry = Self {
            leading: " ".into(),
            name: None,
            name_text: String::new(),
            annotation: None,
            value: Value::Bool(false),
            value_text: String::new(),
        };
        if let Some(name) = name {
            entry.rename(name);
        }
        entry
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| same_name(own, name))
    }

    pub fn rename(&mut self, name: &str) {
        (self.name, self.name_text) = (Some(name.into()), encode_text(name) + "=");
    }

    /// Changes the value. One that is equal keeps its spelling, and text keeps its quotes.
    pub fn set(&mut self, annotation: Option<&str>, value: &Value) {
        let value = literal::flatten(value);
        let is_new = self.value_text.is_empty();
        if !is_new && self.value == value && self.annotation.as_deref() == annotation {
            return;
        }
        self.value_text = match (annotation, &value) {
            (Some(annotation), _) => format!("({annotation}){}", encode(&value)),
            (None, Value::Text(text)) if self.value_text.starts_with('"') => quoted(text),
            (None, _) => encode(&value),
        };
        (self.annotation, self.value) = (annotation.map(String::from), value);
    }

    /// The bytes that it takes in the file.
    pub fn size(&self) -> usize {
        self.name_text.len() + self.value_text.len()
    }
}

impl Element {
    pub fn new(name: &str) -> Self {
        let mut element = Self::default();
        element.rename(name);
        element
    }

    /// With one more argument.
    pub fn with(mut self, value: &Value) -> Self {
        self.entry_at(self.entries.len(), None).set(None, value);
        self
    }

    pub fn with_text(self, text: &str) -> Self {
        self.with(&Value::Text(text.into()))
    }

    /// With a blank line above it, once it is placed.
    pub fn set_apart(self, newline: &str) -> Self {
        Self { leading: newline.repeat(2), ..self }
    }

    pub fn rename(&mut self, name: &str) {
        (self.name, self.name_text) = (name.into(), encode_text(name));
    }

    pub fn children(&self) -> &[ElementKey] {
        self.block.as_ref().map_or(&[], |block| &block.children)
    }

    /// Whether it has braces. An edit takes away those that it leaves with nothing in them.
    pub fn has_block(&self) -> bool {
        self.block.is_some()
    }

    /// The values without a name.
    pub fn arguments(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().filter(|entry| entry.name.is_none()).map(|entry| &entry.value)
    }

    /// The first argument, if it is text: what a `tree`, a `var` or an `include` names.
    pub fn subject(&self) -> Option<&str> {
        self.arguments().next()?.as_text()
    }

    /// Whether the first argument has a type annotation, such as `(var)`.
    pub fn has_annotated_subject(&self) -> bool {
        let subject: Option<&Entry> = self.entries.iter().find(|entry| entry.name.is_none());
        subject.is_some_and(|entry| entry.annotation.is_some())
    }

    /// Changes the first argument, or adds it before any property.
    pub fn set_subject(&mut self, subject: &str) {
        let entry = match self.entries.iter().position(|entry| entry.name.is_none()) {
            Some(at) => &mut self.entries[at],
            None => self.entry_at(0, None),
        };
        entry.set(None, &Value::Text(subject.into()));
    }

    pub fn property(&self, name: &str) -> Option<&Value> {
        self.entries.iter().find(|entry| entry.is(name)).map(|entry| &entry.value)
    }

    /// Sets a property, or with `None` removes it.
    pub fn set_property(&mut self, name: &str, value: Option<&Value>) {
        match value {
            Some(value) => self.property_entry(name).set(None, value),
            None => self.remove_entries(|entry| entry.is(name)),
        }
    }

    /// The property of this name, to be [`set`](Entry::set) at once, for it may be new.
    pub fn property_entry(&mut self, name: &str) -> &mut Entry {
        if let Some(at) = self.entries.iter().position(|entry| entry.is(name)) {
            return &mut self.entries[at];
        }
        // What a node does comes first on its line, and what is said of it last.
        let is_remark = |entry: &Entry| entry.name.as_ref().is_some_and(|n| n.starts_with('@'));
        let at = self.entries.iter().position(is_remark).filter(|_| !name.starts_with('@'));
        self.entry_at(at.unwrap_or(self.entries.len()), Some(name))
    }

    /// Removes entries, but not the comments between them.
    pub fn remove_entries(&mut self, unwanted: impl Fn(&Entry) -> bool) {
        while let Some(at) = self.entries.iter().position(&unwanted) {
            let leading = self.entries.remove(at).leading;
            if leading.contains('/') {
                let next = self.entries.get_mut(at).map(|next| &mut next.leading);
                next.unwrap_or(&mut self.after_entries)
                    .insert_str(0, leading.trim_end_matches(' '));
            }
        }
    }

    fn entry_at(&mut self, at: usize, name: Option<&str>) -> &mut Entry {
        self.entries.insert(at, Entry::new(name));
        &mut self.entries[at]
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn means_the_same(&self, other: &Self) -> bool {
        let same_entry = |(a, b): (&Entry, &Entry)| {
            // By spelling too, since NaN does not equal itself.
            (&a.name, &a.annotation) == (&b.name, &b.annotation)
                && (a.value == b.value || encode(&a.value) == encode(&b.value))
        };
        self.name == other.name
            && self.children().len() == other.children().len()
            && self.entries.len() == other.entries.len()
            && self.entries.iter().zip(&other.entries).all(same_entry)
    }
}
