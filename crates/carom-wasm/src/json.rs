//! Descriptions, on their way in and out.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;

/// Reads what the package made of a user's object. An error has its path, but no line, since the user saw no text.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let message = error.to_string();
        let place = format!(" at line {} column {}", error.inner().line(), error.inner().column());
        let cause = message.strip_suffix(&place).unwrap_or(&message);
        cause.strip_prefix(".: ").unwrap_or(cause).into()
    })
}

pub fn write(value: &(impl Serialize + ?Sized)) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}
