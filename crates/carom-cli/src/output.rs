//! Standard output. Use this in place of `println!`, which panics when its reader has gone.

use std::fmt::{self, Display};
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, bail};
use serde::Serialize;

/// The reader has closed the pipe, as `head` does. It ends the command, and `main` counts it as success.
#[derive(Debug)]
pub struct Closed;

impl Display for Closed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("standard output is closed")
    }
}

/// Prints `text` and a line break.
pub fn line(text: impl Display) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => bail!(Closed),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints `value` as one line of JSON.
pub fn json(value: &impl Serialize) -> Result<()> {
    line(serde_json::to_string(value)?)
}
