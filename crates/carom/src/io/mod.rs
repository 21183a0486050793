//! Files: scenes as JSON, and saves with a frozen module for each format.

#[cfg(feature = "json")]
mod json;
#[cfg(feature = "save")]
mod save;
