//! Descriptions, on their way in and out.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::{Error, Result};

/// Reads what the package made of a user's object. An error has its path, but no line, since the user saw no text.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| explain(&error))
}

fn explain(error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    let (path, inner) = (error.path().to_string(), error.inner());
    let (message, place) = (inner.to_string(), format!(" at line {} column {}", inner.line(), inner.column()));
    Error::invalid(if path == "." { "description" } else { &path }, message.strip_suffix(&place).unwrap_or(&message))
}

pub fn write(value: &(impl Serialize + ?Sized)) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::invalid("description", error.to_string()))
}
