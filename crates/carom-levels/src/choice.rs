//! Which layers the user has called solid.

use crate::error::{Problem, list};

/// A layer that is solid, or the things on it that are.
pub(crate) struct Choice<'a> {
    pub layer: &'a str,
    /// All are solid if there are none.
    pub values: Vec<&'a str>,
}

impl<'a> Choice<'a> {
    /// Reads each `LAYER` or `LAYER=VALUE,…`, for a level that has these layers.
    pub fn all(texts: &'a [String], layers: &[&str]) -> Result<Vec<Self>, Problem> {
        let read = |text: &'a String| match text.rsplit_once('=') {
            _ if layers.contains(&text.as_str()) => Ok(Self { layer: text, values: Vec::new() }),
            Some((layer, values)) if layers.contains(&layer) => {
                Ok(Self { layer, values: values.split(',').map(str::trim).collect() })
            }
            split => {
                let layer = split.map_or(text.as_str(), |(layer, _)| layer);
                Err(format!("it has no layer `{layer}`. Its layers: {}", list(layers)))
            }
        };
        texts.iter().map(read).collect()
    }

    /// Fails if a value is none of those that the layer has.
    pub fn check(&self, known: &[impl AsRef<str>]) -> Result<(), Problem> {
        let known = || known.iter().map(AsRef::as_ref).filter(|name| !name.is_empty());
        match self.values.iter().find(|&&value| !known().any(|name| name == value)) {
            Some(value) => Err(format!("layer `{}` has no `{value}`. It has: {}", self.layer, list(known()))),
            None => Ok(()),
        }
    }

    /// Whether a thing that goes by these names is solid.
    pub fn takes(&self, names: &[impl AsRef<str>]) -> bool {
        self.values.is_empty() || names.iter().any(|name| self.values.contains(&name.as_ref()))
    }
}
