//! Files: scenes as JSON, and saves with a frozen module for each format.

mod json;
mod save;
