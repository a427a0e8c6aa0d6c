//! Values as they are written, and as their type has them. KDL has no lists, so a list is text.

use super::diagnostic::DiagnosticMessage;
use super::names::{brief, choices, nearest, same_name};
use super::separators::{ListFormat, check_separators};
use super::syntax::{decode, encode, string_length};
use crate::{ParamInfo, ParamType, Value};
use alloc::{format, string::String, vec::Vec};
use core::time::Duration;

/// The value as a file holds it: a list becomes `1, 2` or `[1, 2], [3, 4]`.
pub(super) fn flatten(value: &Value) -> Value {
    fn join(items: &[Value]) -> String {
        let spell = |item: &Value| match item {
            Value::List(items) => format!("[{}]", join(items)),
            _ => encode(item),
        };
        items.iter().map(spell).collect::<Vec<_>>().join(", ")
    }
    match value {
        Value::List(items) => Value::Text(join(items)),
        _ => value.clone(),
    }
}

impl ParamType {
    /// Turns a literal from a [`Document`](super::Document) into a value of this type.
    ///
    /// ```
    /// use bt::{Param, ParamType, Value};
    ///
    /// let written = Value::Text("1, 0.5".into());
    /// assert_eq!(ParamType::Vector(2).read(&written), Ok([1.0_f32, 0.5].to_value()));
    /// ```
    pub fn read(&self, literal: &Value) -> Result<Value, DiagnosticMessage> {
        match (self, literal) {
            (Self::Named(_, values), _) => values.read(literal),
            (Self::Bool, Value::Bool(_)) | (Self::Text, Value::Text(_)) => Ok(literal.clone()),
            (_, Value::Number(number)) if number.is_nan() => Err(self.mismatch(literal)),
            (Self::Integer { min, max }, &Value::Integer(number)) => {
                let outside =
                    || DiagnosticMessage::new(format!("{number} is not between {min} and {max}"));
                (min..=max).contains(&&number).then(|| literal.clone()).ok_or_else(outside)
            }
            (Self::Integer { .. }, &Value::Number(number)) if number as i128 as f64 == number => {
                self.read(&Value::Integer(number as i128))
            }
            (Self::Number | Self::Duration, _) => match literal.as_number() {
                Some(time)
                    if *self == Self::Duration && Duration::try_from_secs_f64(time).is_err() =>
                {
                    Err(DiagnosticMessage::new(format!("a duration cannot be {time:?} seconds")))
                }
                number => number.map(Value::Number).ok_or_else(|| self.mismatch(literal)),
            },
            (Self::Choice(names), Value::Text(text)) => {
                let known = || names.iter().map(String::as_str);
                let exact = names.iter().find(|&name| name == text);
                let name = exact.or_else(|| names.iter().find(|name| same_name(name, text)));
                name.cloned().map(Value::Text).ok_or_else(|| DiagnosticMessage {
                    help: nearest(text, known()).or_else(|| choices(known())),
                    ..DiagnosticMessage::new(format!("`{}` is not one of the choices", brief(text)))
                })
            }
            (&Self::Vector(length), Value::Text(text)) => read_vector(text, length),
            (Self::List(item), Value::Text(text)) => item.read_each(text, None).map(Value::List),
            _ => Err(self.mismatch(literal)),
        }
    }

    /// Reads each item of `list` as this type. Only a vector has an `expected_length`.
    fn read_each(
        &self,
        list: &str,
        expected_length: Option<usize>,
    ) -> Result<Vec<Value>, DiagnosticMessage> {
        if let Self::Named(_, values) = self {
            return values.read_each(list, expected_length);
        }
        let is_nested = matches!(self, Self::Vector(_) | Self::List(_));
        let read = |item: &str| match unbracket(item) {
            Some(inner) if is_nested => self.read(&Value::Text(inner.into())),
            _ if is_nested => {
                Err(DiagnosticMessage::new(format!("each {} needs brackets", self.name()))
                    .help("write `\"[1, 2], [3, 4]\"`"))
            }
            _ if item.starts_with('"') => self.read(&decode(item)?),
            _ if matches!(self, Self::Text | Self::Choice(_)) => {
                self.read(&Value::Text(item.into()))
            }
            _ if item.is_empty() || item.contains([' ', '\t', ';']) => {
                Err(DiagnosticMessage::new("expected one comma between items")
                    .help("write `\"1, 0.5, 2\"`"))
            }
            _ => self.read(&decode(item)?),
        };
        let list = unbracket(list.trim()).filter(|_| !is_nested).unwrap_or(list);
        let values: Vec<Value> = items(list)?.into_iter().map(read).collect::<Result<_, _>>()?;
        if self.is_numeric() {
            let format = ListFormat {
                allows_fractions: !matches!(self, Self::Integer { .. }),
                has_expected_length: expected_length == Some(values.len()),
            };
            check_separators(list, format)?;
        }
        Ok(values)
    }

    fn mismatch(&self, literal: &Value) -> DiagnosticMessage {
        let spelling = brief(&encode(literal));
        let meant = literal.as_text().and_then(|text| decode(text).ok());
        let help = match (self, meant) {
            (Self::Bool, _) => Some("write `#true` or `#false`".into()),
            (Self::Text, _) => Some(format!("write `\"{spelling}\"`")),
            (Self::Vector(_) | Self::List(_), _) => {
                Some("write the items in quotes, with commas between: `\"1, 0.5, 2\"`".into())
            }
            (_, Some(meant)) if self.is_numeric() && meant.as_number().is_some() => {
                Some(format!("write `{}`, without quotes", encode(&meant)))
            }
            _ => None,
        };
        DiagnosticMessage {
            help,
            ..DiagnosticMessage::new(format!("expected {}, found `{spelling}`", self.name()))
        }
    }
}

impl ParamInfo {
    /// Reads a literal as a `ty`, which is the parameter's own type unless that is `Any`.
    pub(super) fn read(&self, ty: &ParamType, literal: &Value) -> Result<Value, DiagnosticMessage> {
        let value = ty.read(literal)?;
        let range = match (self.min, self.max) {
            _ if self.allows(&value) => return Ok(value),
            (Some(min), Some(max)) => format!("between {min} and {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or(f64::INFINITY)),
        };
        Err(DiagnosticMessage::new(format!("`{}` must be {range}", self.name)))
    }
}

fn read_vector(text: &str, length: usize) -> Result<Value, DiagnosticMessage> {
    let components: Vec<Value> = ParamType::Number.read_each(text, Some(length))?;
    if components.len() != length {
        return Err(DiagnosticMessage::new(format!(
            "expected {length} numbers, found {}",
            components.len()
        )));
    }
    let overflows = |number: &f64| number.is_finite() && (*number as f32).is_infinite();
    match components.iter().filter_map(Value::as_number).find(overflows) {
        Some(number) => Err(DiagnosticMessage::new(format!(
            "the vector component {number:e} is out of range: the largest magnitude is {:e}",
            f32::MAX
        ))),
        None => Ok(Value::List(components)),
    }
}

fn unbracket(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

/// Splits a list at the commas that are outside brackets and quotes. One may follow the last item.
fn items(list: &str) -> Result<Vec<&str>, DiagnosticMessage> {
    let unbalanced = || DiagnosticMessage::new("the brackets or quotes of this list do not match");
    let (mut items, mut start, mut at, mut depth) = (Vec::new(), 0, 0, 0_usize);
    while let Some(&byte) = list.as_bytes().get(at) {
        match byte {
            b'"' => at += string_length(&list[at..]).ok_or_else(unbalanced)? - 1,
            b'[' => depth += 1,
            b']' => depth = depth.checked_sub(1).ok_or_else(unbalanced)?,
            b',' if depth == 0 => {
                items.push(list[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    items.extend(Some(list[start..].trim()).filter(|last| !last.is_empty()));
    if depth == 0 { Ok(items) } else { Err(unbalanced()) }
}
