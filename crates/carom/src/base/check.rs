//! Checks numbers where they enter, so that no NaN or absurd value ever reaches the state.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::limits::MAX_NESTING;
use crate::{Error, Result, Vec2};

pub(crate) fn finite(name: &str, value: f32) -> Result<f32> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Error::invalid(name, format!("must be a finite number, not {value}")))
    }
}

pub(crate) fn not_negative(name: &str, value: f32) -> Result<f32> {
    if finite(name, value)? >= 0.0 {
        Ok(value)
    } else {
        Err(Error::invalid(name, format!("must be 0 or more, not {value}")))
    }
}

// Adding a body checks some twenty numbers, so the way for a good one is kept short.
#[inline]
pub(crate) fn between(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    if value.is_finite() && range.contains(&value) { Ok(value) } else { Err(out_of_range(name, value, range)) }
}

#[cold]
#[inline(never)]
fn out_of_range(name: &str, value: f32, range: RangeInclusive<f32>) -> Error {
    let problem = || format!("must be from {} to {}, not {value}", range.start(), range.end());
    finite(name, value).err().unwrap_or_else(|| Error::invalid(name, problem()))
}

#[inline]
pub(crate) fn within(name: &str, value: f32, limit: f32) -> Result<f32> {
    between(name, value, -limit..=limit)
}

pub(crate) fn vector(name: &str, value: Vec2, limit: f32) -> Result<Vec2> {
    within(name, value.x, limit)?;
    within(name, value.y, limit)?;
    Ok(value)
}

/// `things` is a plural, such as "points".
pub(crate) fn count(name: &str, count: usize, things: &str, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::invalid(name, format!("that makes {count} {things}, and the limit is {limit}")))
}

/// How far to look, which may be without end.
pub(crate) fn reach(name: &str, value: f32) -> Result<f32> {
    if value == f32::INFINITY { Ok(value) } else { not_negative(name, value) }
}

/// Refuses data that could be saved but not read back.
pub(crate) fn data(data: &Value) -> Result<()> {
    fn fits(value: &Value, levels: usize) -> bool {
        match value {
            Value::Array(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
            Value::Object(fields) => levels > 0 && fields.values().all(|field| fits(field, levels - 1)),
            _ => true,
        }
    }
    let too_deep = || Error::invalid("data", format!("must nest at most {MAX_NESTING} levels deep"));
    fits(data, MAX_NESTING).then_some(()).ok_or_else(too_deep)
}
