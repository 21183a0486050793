//! Errors and panics, on their way to JavaScript.

use wasm_bindgen::prelude::*;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

#[wasm_bindgen(raw_module = "../src/error.ts")]
extern "C" {
    type CaromError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> CaromError;
}

#[wasm_bindgen(raw_module = "../src/traps.ts")]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// A panic traps, and a trap says nothing. This sends its message and its place ahead.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// Any error. JavaScript gets a `CaromError`, which is thrown only once the call has returned.
pub struct Error(Box<carom::Error>);

impl Error {
    pub fn invalid(path: &str, problem: impl Into<String>) -> Self {
        carom::Error::Invalid { path: path.to_owned(), problem: problem.into() }.into()
    }
}

impl<E: Into<carom::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(Box::new(error.into()))
    }
}

impl From<Error> for JsValue {
    fn from(Error(error): Error) -> Self {
        use carom::Error::{Parse, Save, StaleBody, StaleJoint, StaleShape};
        let code = match *error {
            Parse(_) => "parse",
            Save(_) => "save",
            StaleBody | StaleJoint | StaleShape => "stale",
            _ => "invalid",
        };
        CaromError::new(code, &error.to_string()).into()
    }
}
