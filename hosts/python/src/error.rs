//! The engine's errors, as the exceptions of `carom.errors`.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::PyTypeError;
use pyo3::{PyErr, Python, import_exception};

use crate::convert::snake_case;

import_exception!(carom.errors, BusyError);
import_exception!(carom.errors, CaromError);
import_exception!(carom.errors, InvalidError);
import_exception!(carom.errors, SaveError);
import_exception!(carom.errors, StaleError);

pub type Result<T = ()> = std::result::Result<T, Error>;

/// An exception. Unlike a `PyErr`, `?` can make one of the engine's errors.
pub struct Error(PyErr);

impl Error {
    pub fn invalid(path: impl Display, problem: impl Display) -> Self {
        Self(InvalidError::new_err(format!("{path}: {problem}")))
    }

    pub fn wrong_type(path: impl Display, problem: impl Display) -> Self {
        Self(PyTypeError::new_err(format!("{path}: {problem}")))
    }

    pub fn busy() -> Self {
        Self(BusyError::new_err("the world is in use, by another thread or by the call that this callback is in"))
    }

    pub fn lost() -> Self {
        Self(CaromError::new_err("the engine met a fault of its own, and this world is lost"))
    }

    /// The same exception, with a place such as `worlds[3]` before its message.
    pub fn within(self, py: Python, place: impl Display) -> Self {
        Self(PyErr::from_type(self.0.get_type(py), format!("{place}: {}", self.0.value(py))))
    }
}

/// Runs the engine. A panic becomes a `CaromError`, where PyO3's own would get past `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::lost()))
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        use carom::Error::{Invalid, Save, StaleBody, StaleJoint, StaleShape};
        match error {
            Invalid { path, problem } => Self::invalid(snake_case(&path), problem),
            Save(problem) => Self(SaveError::new_err(problem)),
            StaleBody | StaleJoint | StaleShape => Self(StaleError::new_err(error.to_string())),
            _ => Self(InvalidError::new_err(error.to_string())),
        }
    }
}

impl From<carom_levels::Error> for Error {
    fn from(error: carom_levels::Error) -> Self {
        anyhow::Error::from(error).into()
    }
}

impl From<anyhow::Error> for Error {
    /// A file that cannot be read is an `OSError`, such as `FileNotFoundError`.
    fn from(error: anyhow::Error) -> Self {
        let message = format!("{error:#}");
        match error.downcast_ref() {
            Some(carom_levels::Error::Read { cause, .. }) => Self(std::io::Error::new(cause.kind(), message).into()),
            _ => Self(InvalidError::new_err(message)),
        }
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}
