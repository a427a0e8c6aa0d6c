//! Single values, to and from their spelling.

use super::scan::{is_forbidden, is_newline, is_space};
use crate::Value;
use crate::file::{
    diagnostic::DiagnosticMessage, names::brief, separators::has_thousands_separators,
};
use alloc::format;
use alloc::string::{String, ToString};
use kdl::{KdlEntry, KdlValue};

const KEYWORDS: [&str; 6] = ["true", "false", "null", "inf", "-inf", "nan"];

/// Whether the text can stand without quotes. Narrower than KDL, so that it reads as one word.
fn is_bare(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '@')
        && text.chars().all(|c| c.is_alphanumeric() || "@-_<>".contains(c))
        && !KEYWORDS.contains(&text)
}

/// The value of one word.
pub fn decode(word: &str) -> Result<Value, DiagnosticMessage> {
    if is_bare(word) {
        return Ok(Value::Text(word.into()));
    }
    // KDL would take these marks for part of the text.
    if word.starts_with(['\'', '‘', '“', '„', '«']) {
        return Err(DiagnosticMessage::new("text goes in plain double quotes")
            .help("write `\"like this\"`"));
    }
    match parse_word(word)? {
        KdlValue::String(text) => Ok(Value::Text(text)),
        KdlValue::Integer(number) => Ok(Value::Integer(number)),
        // `kdl` rounds a literal that overflows to infinity.
        KdlValue::Float(number) if !number.is_finite() && !word.starts_with('#') => {
            let message: String = format!("`{}` is out of range for a number", brief(word));
            Err(DiagnosticMessage::new(message).help("for infinity, write `#inf` or `#-inf`"))
        }
        KdlValue::Float(number) => Ok(Value::Number(number)),
        KdlValue::Bool(flag) => Ok(Value::Bool(flag)),
        KdlValue::Null => {
            Err(DiagnosticMessage::new("nothing can be `#null`").help("leave it out"))
        }
    }
}

/// As [`decode`], for a word that `/-` comments out and that therefore only has to be valid KDL.
/// Every value but text becomes `false`.
pub fn decode_commented_out(word: &str) -> Result<Value, DiagnosticMessage> {
    Ok(match parse_word(word)? {
        KdlValue::String(text) => Value::Text(text),
        _ => Value::Bool(false),
    })
}

/// Parses one word as the KDL specification defines it.
fn parse_word(word: &str) -> Result<KdlValue, DiagnosticMessage> {
    // `kdl` reads `#"""a"""#` as a single-line string that starts and ends with two quotes.
    if let Some(body) = word.trim_start_matches('#').strip_prefix("\"\"\"")
        && !body.starts_with(is_newline)
    {
        let help: &str = match body.trim_start_matches(is_space).starts_with(is_newline) {
            true => "remove the trailing whitespace from this line",
            false => "write single-line text as `\"text\"` or `#\"text\"#`",
        };
        return Err(
            DiagnosticMessage::new("expected a line break after the opening `\"\"\"`").help(help)
        );
    }
    // On a comment or a brace, `kdl` would go on to parse more than a word.
    let is_word: bool = super::string_length(word) == Some(word.len())
        || !word.contains(|c: char| c.is_whitespace() || "/\\{(\"".contains(c));
    let entry: Option<KdlEntry> = is_word.then(|| KdlEntry::parse(word).ok()).flatten();
    let argument: Option<KdlEntry> = entry.filter(|entry| entry.name().is_none());
    let value: Option<KdlValue> = argument.map(|entry| entry.value().clone());
    value.or_else(|| parse_long_decimal(word).map(KdlValue::Float)).ok_or_else(|| explain(word))
}

/// Parses a decimal literal. `kdl` refuses one with more digits than an `i128` holds.
fn parse_long_decimal(word: &str) -> Option<f64> {
    let mut parts = word.split(['.', 'e', 'E']).map(|part| part.trim_start_matches(['-', '+']));
    let is_kdl: bool = parts.all(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    is_kdl.then(|| word.replace('_', "").parse().ok()).flatten()
}

/// Why a word is no value, and how to spell what was meant.
fn explain(word: &str) -> DiagnosticMessage {
    let word = &brief(word);
    let fault = |cause: &str, spelling: &str| {
        DiagnosticMessage::new(format!("`{word}` {cause}")).help(format!("write `{spelling}`"))
    };
    let number = |text: &str| text.parse().ok().map(|number| encode(&Value::Number(number)));
    let (digits, unit) = word.split_at(word.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
    if KEYWORDS.contains(&word.as_str()) {
        fault("needs a `#`", &format!("#{word}"))
    } else if word.contains('"') {
        DiagnosticMessage::new("this text is not well formed")
            .help("write a backslash as `\\\\`; between `\"\"\"`, indent each line like the last")
    } else if word.starts_with('#') {
        DiagnosticMessage::new(format!("`{word}` is not a keyword"))
            .help("write `#true` or `#false`; a comment starts with `//`")
    } else if let Some("0x" | "0o" | "0b") = word.trim_start_matches(['-', '+']).get(..2) {
        DiagnosticMessage::new(format!(
            "`{word}` has an invalid digit, or is out of range for an integer"
        ))
    } else if let Some(number) = number(word) {
        fault("needs a digit on each side of its point", &number)
    } else if unit == "," {
        fault("ends in a comma, but only space separates values", digits)
    } else if has_thousands_separators(word) {
        DiagnosticMessage::new(format!(
            "`{word}` has a thousands separator, which a number cannot have"
        ))
        .help(format!("write `{}`; a fraction takes a point", word.replace(',', "")))
    } else if let Some(number) = number(&word.replace(',', ".")) {
        fault("has a comma, but a fraction takes a point and thousands no mark", &number)
    } else if let Some(number) = digits.parse::<f64>().ok().filter(|_| !unit.is_empty()) {
        let number = match unit {
            "ms" => number / 1000.0,
            "%" => number / 100.0,
            "min" => number * 60.0,
            _ => number,
        };
        fault("has a unit, but numbers take none and times are in seconds", &number.to_string())
    } else {
        fault("is not a number, and as text it needs quotes", &quoted(word))
    }
}

/// The spelling of a value.
pub fn encode(value: &Value) -> String {
    match value {
        Value::Bool(flag) => KdlValue::Bool(*flag).to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => KdlValue::Float(*number).to_string(),
        Value::Text(text) => encode_text(text),
        Value::List(_) => encode(&crate::file::literal::flatten(value)),
    }
}

pub fn encode_text(text: &str) -> String {
    if is_bare(text) { text.into() } else { quoted(text) }
}

/// Text in quotes. `kdl` would leave `-.5` bare and control characters raw, and reads neither.
pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(c.escape_default()),
            _ if is_newline(c) || is_forbidden(c) => out.extend(c.escape_unicode()),
            _ => out.push(c),
        }
    }
    out + "\""
}
