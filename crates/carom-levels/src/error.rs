//! What can go wrong.

use std::fmt::Display;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The level, or a file that it refers to, could not be read.
    #[error("{path}: {cause}")]
    Read {
        /// The file.
        path: String,
        /// What the reader said.
        cause: std::io::Error,
    },
    /// A file is broken, is past a [limit](crate::limits), or does not fit the options.
    #[error("{path}: {problem}")]
    Invalid {
        /// The file.
        path: String,
        /// What is wrong, and where in the file.
        problem: String,
    },
}

/// What is wrong with a file that is not yet named.
pub(crate) type Problem = String;

/// Says where a problem lies.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &str) -> Result<T>;

    /// Puts a place in the file, such as a layer, before the problem.
    fn within(self, place: impl Display) -> Result<T, Problem>;
}

impl<T, E: Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &str) -> Result<T> {
        self.map_err(|problem| Error::Invalid { path: path.to_owned(), problem: problem.to_string() })
    }

    fn within(self, place: impl Display) -> Result<T, Problem> {
        self.map_err(|problem| format!("{place}: {problem}"))
    }
}

/// Some names for a message, each once.
pub(crate) fn list(names: impl IntoIterator<Item = impl Display>) -> String {
    /// More would bury the message.
    const MOST: usize = 40;
    let mut seen = rustc_hash::FxHashSet::default();
    let mut quoted = names.into_iter().map(|name| format!("`{name}`")).filter(|name| seen.insert(name.clone()));
    let mut shown: Vec<_> = quoted.by_ref().take(MOST).collect();
    shown.extend(quoted.next().map(|_| "…".to_owned()));
    if shown.is_empty() { "none".to_owned() } else { shown.join(", ") }
}
