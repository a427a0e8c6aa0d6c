//! Detects commas in a list of numbers that may be thousands separators or decimal commas.

use super::diagnostic::DiagnosticMessage;
use super::names::brief;
use alloc::{format, string::String, vec::Vec};

/// What the type of a list implies about its commas.
#[derive(Clone, Copy)]
pub(super) struct ListFormat {
    /// Whether an item may have a fractional part.
    pub allows_fractions: bool,
    /// Whether it is a vector with the declared length when every comma separates two items.
    pub has_expected_length: bool,
}

/// Returns an error if a comma of `list` that has no adjacent whitespace may be part of a number.
pub(super) fn check_separators(list: &str, format: ListFormat) -> Result<(), DiagnosticMessage> {
    let tokens = list.split_whitespace().map(|token| token.trim_matches(','));
    let tokens: Vec<&str> = tokens.filter(|token| !token.is_empty()).collect();
    for &token in tokens.iter().filter(|token| token.contains(',')) {
        let groups: Vec<&str> = token.trim_start_matches(['-', '+']).split(',').collect();
        let is_thousands: bool = has_thousands_separators(token);
        let is_decimal: bool =
            format.allows_fractions && groups.len() == 2 && groups.iter().all(|it| is_digits(it));
        // `1,5` alone is an ordinary list. In `1,5, 2,5` the two kinds of comma suggest two roles.
        let is_ambiguous: bool =
            !format.has_expected_length && (is_thousands || (is_decimal && tokens.len() > 1));
        if is_ambiguous || has_zero_padded_group(&groups) {
            return Err(describe_ambiguity(token, is_decimal && !is_thousands));
        }
    }
    Ok(())
}

/// Whether `text` is one number with a comma before each group of three digits, as `-12,500.5` is.
pub(super) fn has_thousands_separators(text: &str) -> bool {
    let unsigned: &str = text.trim_start_matches(['-', '+']);
    let (integer, fraction): (&str, &str) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let Some((first, others)) = integer.split_once(',') else { return false };
    is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && others.split(',').all(|group| group.len() == 3 && is_digits(group))
        && is_digits(fraction)
}

/// Whether digits and a comma precede a leading zero, as in `1,000`. A list that pads its first
/// item too, as `01,02` does, is exempt.
fn has_zero_padded_group(groups: &[&str]) -> bool {
    let is_padded = |group: &str| matches!(group.as_bytes(), [b'0', b'0'..=b'9', ..]);
    !is_padded(groups[0])
        && groups
            .array_windows()
            .any(|[left, right]| is_digits(left.trim_start_matches(['-', '+'])) && is_padded(right))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn describe_ambiguity(token: &str, is_decimal: bool) -> DiagnosticMessage {
    let (separator, replacement): (&str, &str) =
        if is_decimal { ("decimal separator", ".") } else { ("thousands separator", "") };
    let token: String = brief(token);
    let (number, items): (String, String) =
        (token.replace(',', replacement), token.replace(',', ", "));
    DiagnosticMessage::new(format!("ambiguous list: a comma in `{token}` may be a {separator}"))
        .help(format!("write `{number}` for one number, or `{items}` for separate items"))
}
