//! Ordering of numeric values.

use super::Value;
use core::cmp::Ordering;

/// Orders two numeric values, or returns `None` if either is NaN or not a number.
///
/// The comparison is exact, except that an `f32` equals the decimal that it prints as: a game's
/// `0.1_f32` equals a file's `0.1`.
#[inline]
pub fn compare_numbers(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Integer(left), Value::Integer(right)) => Some(left.cmp(right)),
        (&Value::Integer(left), &Value::Number(right)) => compare_integer(left, right),
        (&Value::Number(left), &Value::Integer(right)) => {
            compare_integer(right, left).map(Ordering::reverse)
        }
        (&Value::Number(left), &Value::Number(right)) => {
            let is_equal: bool = is_decimal_of(left, right) || is_decimal_of(right, left);
            if is_equal { Some(Ordering::Equal) } else { left.partial_cmp(&right) }
        }
        _ => None,
    }
}

fn compare_integer(integer: i128, number: f64) -> Option<Ordering> {
    let rounded_order: Ordering = (integer as f64).partial_cmp(&number)?;
    Some(rounded_order.then(integer.cmp(&(number as i128))))
}

/// Whether `widened` is an `f32` and `decimal` is the shortest decimal fraction that rounds to it.
#[inline]
fn is_decimal_of(decimal: f64, widened: f64) -> bool {
    /// Powers of ten up to this exponent are exact in an `f64`.
    const MAX_FRACTION_DIGITS: u32 = 22;
    let rounds_to_widened = |number: &f64| f64::from(*number as f32) == widened;
    if decimal == widened || !rounds_to_widened(&decimal) {
        return false;
    }
    let mut candidates = (0..=MAX_FRACTION_DIGITS).map(|digit_count| {
        let scale: f64 = 10_u128.pow(digit_count) as f64;
        (widened * scale + 0.5_f64.copysign(widened)) as i64 as f64 / scale
    });
    candidates.find(rounds_to_widened) == Some(decimal)
}
