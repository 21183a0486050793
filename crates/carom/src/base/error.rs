//! What can go wrong.

/// A result whose error is Carom's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is out of range or makes no sense.
    #[error("{path}: {problem}")]
    Invalid {
        /// The argument or field, such as `bodies[2].shapes[0].radius`.
        path: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A function of [`geometry`](crate::geometry) failed. This lets `?` pass its error on.
    #[error(transparent)]
    Geometry(#[from] crate::geometry::Error),
    /// The text is not a scene. The message gives the field, line and column.
    #[error("{0}")]
    Parse(String),
    /// The bytes are not a save that this release can open.
    #[error("{0}")]
    Save(String),
    /// The handle's body has been removed.
    #[error("stale handle: the body has been removed")]
    StaleBody,
    /// The handle's joint has been removed.
    #[error("stale handle: the joint has been removed")]
    StaleJoint,
    /// The handle's shape has been removed, or its body has.
    #[error("stale handle: the shape has been removed")]
    StaleShape,
}

impl Error {
    pub(crate) fn invalid(path: &str, problem: impl ToString) -> Self {
        Self::Invalid { path: path.to_owned(), problem: problem.to_string() }
    }

    pub(crate) fn no_body(path: &str, name: &str) -> Self {
        Self::invalid(path, format!("no body is called `{name}`"))
    }

    pub(crate) fn ignores_itself() -> Self {
        Self::invalid("ignore", "needs two different bodies")
    }

    pub(crate) fn name_taken(name: &str) -> Self {
        Self::invalid("name", format!("another body is already called `{name}`"))
    }

    /// The same error, seen from the object that holds the faulty one.
    pub(crate) fn within(self, parent: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid { path, problem } => Self::Invalid { path: format!("{parent}.{path}"), problem },
            other => other,
        }
    }
}
