//! Finds where space, comments and words end.

use crate::file::diagnostic::DiagnosticMessage;
use core::ops::Range;

/// A fault in the text, and the bytes at fault.
pub type Flaw = (Range<usize>, DiagnosticMessage);

pub struct Scanner<'t> {
    pub text: &'t str,
    pub at: usize,
}

pub fn is_newline(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_newline(c)
}

/// KDL forbids control characters, and those that change the direction of text.
pub fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\u{8}' | '\u{e}'..='\u{1f}' | '\u{7f}' | '\u{feff}')
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || "\\/(){}[];\"#=".contains(c)
}

/// The bytes of the quoted or raw string that `text` starts with, or `None` if it never ends.
pub fn string_length(text: &str) -> Option<usize> {
    let hashes = text.len() - text.trim_start_matches('#').len();
    let quotes = if text[hashes..].starts_with("\"\"\"") { "\"\"\"" } else { "\"" };
    let mut rest = text[hashes..].strip_prefix(quotes)?;
    loop {
        if let Some(after) = rest.strip_prefix(quotes)
            && after.bytes().take(hashes).take_while(|&byte| byte == b'#').count() == hashes
        {
            return Some(text.len() - after.len() + hashes);
        }
        let mut chars = rest.chars();
        rest = match chars.next()? {
            '\\' if hashes == 0 && chars.next()?.is_whitespace() => chars.as_str().trim_start(),
            c if is_newline(c) && quotes.len() == 1 => return None,
            _ => chars.as_str(),
        };
    }
}

impl<'t> Scanner<'t> {
    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub fn since(&self, start: usize) -> &'t str {
        &self.text[start..self.at]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    /// A fault at the next character.
    pub fn flaw(&self, fault: DiagnosticMessage) -> Flaw {
        (self.at..self.at + self.peek().map_or(0, char::len_utf8), fault)
    }

    pub fn at_line_end(&self) -> bool {
        self.peek().is_none_or(is_newline) || self.rest().starts_with("//")
    }

    /// Skips what may separate the words of one node.
    pub fn skip_space(&mut self) -> Result<(), Flaw> {
        loop {
            self.skip_inline_space()?;
            let stray = self.at..self.at + 1;
            if !self.eat("\\") {
                return Ok(());
            }
            self.skip_inline_space()?;
            self.skip_line_comment();
            if !self.skip_newline() {
                let fault = DiagnosticMessage::new("a `\\` must be followed by another line");
                return Err((stray, fault.help("write paths with `/`, and text in double quotes")));
            }
        }
    }

    /// Skips what may separate nodes.
    pub fn skip_lines(&mut self) -> Result<(), Flaw> {
        loop {
            self.skip_space()?;
            self.skip_line_comment();
            if !self.skip_newline() {
                return Ok(());
            }
        }
    }

    /// Skips up to the line end if only space and comments come before it.
    pub fn skip_rest_of_line(&mut self) -> Result<(), Flaw> {
        let start = self.at;
        self.skip_inline_space()?;
        match self.at_line_end() {
            true => self.skip_line_comment(),
            false => self.at = start,
        }
        Ok(())
    }

    /// Takes a string, a number, a keyword or a bare name.
    pub fn word(&mut self) -> Result<&'t str, Flaw> {
        let start = self.at;
        if self.rest().trim_start_matches('#').starts_with('"') {
            let unclosed = || self.flaw(DiagnosticMessage::new("this text has no closing quote"));
            self.at += string_length(self.rest()).ok_or_else(unclosed)?;
        } else {
            self.eat("#");
            self.skip_while(|c| !ends_word(c));
        }
        if self.at > start {
            return Ok(self.since(start));
        }
        Err(self.flaw(match self.peek() {
            Some('[') => DiagnosticMessage::new("a list or vector is written as text")
                .help("put it in double quotes: `\"1, 0, 2\"`"),
            Some(c) if !c.is_whitespace() => {
                DiagnosticMessage::new(alloc::format!("expected a name or a value, found `{c}`"))
            }
            _ => DiagnosticMessage::new("expected a value before the end of the line"),
        }))
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(wanted).len();
    }

    fn skip_newline(&mut self) -> bool {
        let Some(c) = self.peek().filter(|&c| is_newline(c)) else { return false };
        if !self.eat("\r\n") {
            self.at += c.len_utf8();
        }
        true
    }

    fn skip_line_comment(&mut self) {
        if self.eat("//") {
            self.skip_while(|c| !is_newline(c));
        }
    }

    fn skip_inline_space(&mut self) -> Result<(), Flaw> {
        let (mut open, mut start) = (0_usize, self.at);
        loop {
            if open == 0 {
                self.skip_while(is_space);
                start = self.at;
            }
            if self.eat("/*") {
                open += 1;
            } else if open == 0 {
                return Ok(());
            } else if self.eat("*/") {
                open -= 1;
            } else {
                let unclosed =
                    || (start..start + 2, DiagnosticMessage::new("this comment has no `*/`"));
                self.at += self.peek().ok_or_else(unclosed)?.len_utf8();
            }
        }
    }
}
