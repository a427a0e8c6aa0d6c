use super::conflict::{check_marker, find_conflict};
use super::element::{Block, Element, Entry};
use super::scan::{Flaw, Scanner, is_forbidden, is_newline, is_space};
use super::word::decode_commented_out;
use super::{ElementKey, Syntax, decode};
use crate::Value;
use crate::file::{diagnostic::DiagnosticMessage, limits};
use alloc::{format, string::String, vec, vec::Vec};
use core::mem;

pub(super) const BOM: &str = "\u{feff}";

struct Parser<'t> {
    scanner: Scanner<'t>,
    syntax: Syntax,
    /// The flaws after which reading could go on.
    flaws: Vec<Flaw>,
    words: usize,
    /// Whether a `/-` comments out the words being read.
    is_in_comment: bool,
}

impl Syntax {
    pub fn parse(text: &str) -> Result<Self, Vec<Flaw>> {
        let mut scanner = Scanner { text, at: 0 };
        if text.len() > limits::BYTES {
            return Err(vec![(
                0..0,
                DiagnosticMessage::too_many("bytes in the file", limits::BYTES),
            )]);
        }
        let has_bom = scanner.eat(BOM);
        if let Some((at, c)) = scanner.rest().char_indices().find(|&(_, c)| is_forbidden(c)) {
            scanner.at += at;
            let fault =
                DiagnosticMessage::new(format!("the invisible character {c:?} is not allowed"));
            return Err(vec![scanner.flaw(fault.help("remove it, or save the file as UTF-8"))]);
        }
        let first_line_end = &text[text.find(['\r', '\n']).unwrap_or(0)..];
        let newline = ["\r\n", "\r"].into_iter().find(|end| first_line_end.starts_with(end));
        let newline = newline.unwrap_or("\n");
        let syntax = Self { slots: Vec::new(), has_bom, newline, step: String::new() };
        let mut parser =
            Parser { scanner, syntax, flaws: Vec::new(), words: 0, is_in_comment: false };
        if let Err(flaw) = parser.file() {
            parser.flaws.push(flaw);
        }
        if parser.flaws.is_empty() {
            return Ok(parser.syntax);
        }
        // The other errors of a file with a merge conflict are usually consequences of it.
        Err(find_conflict(text).map_or(parser.flaws, |conflict| vec![conflict]))
    }
}

/// An element being read.
#[derive(Default)]
struct Open {
    element: Element,
    is_commented_out: bool,
    /// Where the space and comments start that no part of it holds yet.
    space_start: usize,
    is_past_entries: bool,
}

/// A block being read, which for all but the file's belongs to an element.
#[derive(Default)]
struct Level {
    owner: Open,
    block: Block,
    is_commented_out: bool,
    /// Whether a `/-` comments out this block, its owner or an ancestor.
    is_in_comment: bool,
    brace: usize,
    /// Where the space and comments before the next element start.
    space_start: usize,
}

impl Parser<'_> {
    /// Blocks wait on a list, not on the stack, which may be small.
    fn file(&mut self) -> Result<(), Flaw> {
        self.syntax.add(Element::default());
        let mut outer = Vec::new();
        let mut level = Level { space_start: self.scanner.at, ..Level::default() };
        loop {
            self.scanner.skip_lines()?;
            check_marker(self.scanner.text, self.scanner.at)?;
            self.is_in_comment = level.is_in_comment;
            let space = self.scanner.since(level.space_start);
            let mut open = match self.scanner.peek() {
                None | Some('}') => {
                    level.block.closing = space.into();
                    let Some(parent) = outer.pop() else { return self.finish(level.block) };
                    self.close(mem::replace(&mut level, parent))?
                }
                Some('{') => {
                    let fault =
                        DiagnosticMessage::new("a `{` must be on the same line as its node")
                            .help("move it to the end of the line above: `sequence {`");
                    self.recover(self.scanner.flaw(fault))?;
                    Open { space_start: self.scanner.at, ..Open::default() }
                }
                _ => self.open(space)?,
            };
            self.is_in_comment = level.is_in_comment || open.is_commented_out;
            if let Some(is_commented_out) = self.entries(&mut open)? {
                if outer.len() >= limits::NESTING {
                    return Err(self
                        .scanner
                        .flaw(DiagnosticMessage::too_many("levels of nodes", limits::DEPTH)));
                }
                let inner = self.enter(open, is_commented_out)?;
                outer.push(mem::replace(&mut level, inner));
                continue;
            }
            self.end(&mut open)?;
            if !open.is_commented_out {
                level.block.children.push(self.syntax.add(open.element));
                level.space_start = self.scanner.at;
            }
        }
    }

    fn finish(&mut self, block: Block) -> Result<(), Flaw> {
        if self.scanner.peek().is_some() {
            return Err(self.scanner.flaw(DiagnosticMessage::new("this `}` closes nothing")));
        }
        let syntax = &mut self.syntax;
        for child in &block.children {
            syntax.slots[child.index()].parent = Some(ElementKey::FILE);
        }
        let nested = block.children.iter().flat_map(|&key| syntax[key].children());
        let step = nested.filter_map(|&key| syntax[key].indent()).find(|step| !step.is_empty());
        syntax.step = step.unwrap_or("    ").into();
        syntax[ElementKey::FILE].block = Some(block);
        Ok(())
    }

    fn is_commented_out(&mut self) -> Result<bool, Flaw> {
        let found = self.scanner.eat("/-");
        if found {
            self.scanner.skip_lines()?;
        }
        Ok(found)
    }

    /// Reads an element's name.
    fn open(&mut self, leading: &str) -> Result<Open, Flaw> {
        let is_commented_out = self.is_commented_out()?;
        let leading = if is_commented_out { String::new() } else { leading.into() };
        self.is_in_comment |= is_commented_out;
        let annotation_start: usize = self.scanner.at;
        if self.read_annotation()?.is_some() && !self.is_in_comment {
            let fault: DiagnosticMessage =
                DiagnosticMessage::new("a node's name cannot have a type annotation")
                    .help("remove it; `switch` selects a node by a variable");
            self.recover((annotation_start..self.scanner.at, fault))?;
        }
        let start = self.scanner.at;
        let (name, name_text) = (self.text()?, self.scanner.since(start).into());
        let element = Element { leading, name, name_text, ..Element::default() };
        Ok(Open { element, is_commented_out, space_start: self.scanner.at, is_past_entries: false })
    }

    /// Reads up to the element's end, or up to a `{`, and then says if that is commented out.
    fn entries(&mut self, open: &mut Open) -> Result<Option<bool>, Flaw> {
        loop {
            let word_end = self.scanner.at;
            self.scanner.skip_space()?;
            if self.scanner.at_line_end() || matches!(self.scanner.peek(), Some(';' | '}')) {
                return Ok(None);
            }
            let (space, skipped) = (self.scanner.since(open.space_start), self.is_commented_out()?);
            if self.scanner.peek() == Some('{') && (skipped || open.element.block.is_none()) {
                return Ok(Some(skipped));
            }
            self.expect_entry(&open.element, open.is_past_entries, word_end)?;
            let is_node_in_comment: bool = self.is_in_comment;
            self.is_in_comment |= skipped;
            let mut entry = self.entry()?;
            if !mem::replace(&mut self.is_in_comment, is_node_in_comment) {
                (entry.leading, open.space_start) = (space.into(), self.scanner.at);
                open.element.entries.push(entry);
            }
        }
    }

    /// Reads a `{`.
    fn enter(&mut self, mut owner: Open, is_commented_out: bool) -> Result<Level, Flaw> {
        if !is_commented_out {
            owner.element.after_entries = self.scanner.since(owner.space_start).into();
        }
        let brace = self.scanner.at;
        self.scanner.eat("{");
        self.scanner.skip_rest_of_line()?;
        let block = Block { opening: self.scanner.since(brace + 1).into(), ..Block::default() };
        let (is_in_comment, space_start) =
            (self.is_in_comment || is_commented_out, self.scanner.at);
        Ok(Level { owner, block, is_commented_out, is_in_comment, brace, space_start })
    }

    /// Reads a `}`.
    fn close(&mut self, level: Level) -> Result<Open, Flaw> {
        if !self.scanner.eat("}") {
            return Err((
                level.brace..level.brace + 1,
                DiagnosticMessage::new("this `{` is never closed"),
            ));
        }
        let mut open = Open { is_past_entries: true, ..level.owner };
        if !level.is_commented_out {
            (open.element.block, open.space_start) = (Some(level.block), self.scanner.at);
        }
        Ok(open)
    }

    /// Reads an element's `;` and the comment on its line.
    fn end(&mut self, Open { element, space_start, .. }: &mut Open) -> Result<(), Flaw> {
        let space = self.scanner.since(*space_start).trim_end_matches(is_space);
        let after = element.block.as_mut().map(|block| &mut block.after);
        *after.unwrap_or(&mut element.after_entries) = space.into();
        self.scanner.eat(";");
        self.scanner.skip_rest_of_line()?;
        element.trailing = self.scanner.since(*space_start + space.len()).into();
        Ok(())
    }

    fn expect_entry(&self, element: &Element, closed: bool, word_end: usize) -> Result<(), Flaw> {
        let fault = if closed {
            DiagnosticMessage::new("expected the end of the line after `}`")
                .help("put each node on its own line, or `;` between them")
        } else if self.scanner.at == word_end {
            DiagnosticMessage::new(format!("unexpected `{}`", self.scanner.peek().unwrap_or(' ')))
                .help("write `node name=value name=\"some text\"`, with spaces between")
        } else if element.entries.len() >= limits::ARGUMENTS {
            DiagnosticMessage::too_many("values on one node", limits::ARGUMENTS)
        } else {
            return Ok(());
        };
        Err(self.scanner.flaw(fault))
    }

    fn entry(&mut self) -> Result<Entry, Flaw> {
        let start = self.scanner.at;
        let mut name = None;
        if self.is_property()? {
            name = Some(self.text()?);
            self.skip_past("=")?;
        }
        let (name_text, start) = (self.scanner.since(start).into(), self.scanner.at);
        let annotation: Option<String> = self.read_annotation()?;
        let value = self.value()?;
        let value_text = self.scanner.since(start).into();
        Ok(Entry { leading: String::new(), name, name_text, annotation, value, value_text })
    }

    /// Reads a type annotation such as `(var)`, if one is next.
    fn read_annotation(&mut self) -> Result<Option<String>, Flaw> {
        if !self.skip_past("(")? {
            return Ok(None);
        }
        let annotation: String = self.text()?;
        if !self.skip_past(")")? {
            return Err(self.scanner.flaw(DiagnosticMessage::new("expected `)`")));
        }
        Ok(Some(annotation))
    }

    fn is_property(&self) -> Result<bool, Flaw> {
        let mut ahead = Scanner { ..self.scanner };
        if ahead.peek() != Some('(') {
            ahead.word()?;
            ahead.skip_space()?;
        }
        Ok(ahead.eat("="))
    }

    fn skip_past(&mut self, mark: &str) -> Result<bool, Flaw> {
        self.scanner.skip_space()?;
        let found = self.scanner.eat(mark);
        self.scanner.skip_space()?;
        Ok(found)
    }

    fn text(&mut self) -> Result<String, Flaw> {
        let start = self.scanner.at;
        match self.value()? {
            Value::Text(text) => Ok(text),
            _ => Err((
                start..self.scanner.at,
                DiagnosticMessage::new("expected a name, found a value"),
            )),
        }
    }

    fn value(&mut self) -> Result<Value, Flaw> {
        self.words += 1;
        if self.words > limits::WORDS {
            return Err(self
                .scanner
                .flaw(DiagnosticMessage::too_many("words in the file", limits::WORDS)));
        }
        let start = self.scanner.at;
        let decode_word = if self.is_in_comment { decode_commented_out } else { decode };
        decode_word(self.scanner.word()?).or_else(|fault| {
            self.recover((start..self.scanner.at, fault))?;
            Ok(Value::Text(String::new()))
        })
    }

    fn recover(&mut self, flaw: Flaw) -> Result<(), Flaw> {
        if self.flaws.len() >= limits::DIAGNOSTICS {
            return Err(flaw);
        }
        self.flaws.push(flaw);
        Ok(())
    }
}

impl Element {
    /// The space before it, if it is the first on its line.
    pub(super) fn indent(&self) -> Option<&str> {
        let (_, line) = self.leading.rsplit_once(is_newline)?;
        Some(&line[..line.len() - line.trim_start().len()])
    }
}
