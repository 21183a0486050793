//! Field names: camel case in scene files, and snake case in Python.

/// `lock_rotation` becomes `lockRotation`, and `from_` becomes `from`. A name in camel case stays as it is.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        camel.extend(letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters));
    }
    camel
}

/// The other way, for a name or a path of names. `from` is a keyword, and so becomes `from_`.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        // A capital on its own is no hump, but perhaps the symbol of a tile.
        if letter.is_ascii_uppercase() && snake.ends_with(|last: char| last.is_ascii_lowercase()) {
            snake.extend(['_', letter.to_ascii_lowercase()]);
        } else {
            snake.push(letter);
        }
    }
    if name == "from" { snake + "_" } else { snake }
}

/// One of serde's messages, with the fields that it quotes in backticks in snake case.
pub fn respelled(message: &str) -> String {
    // Variants are values, which keep their case.
    let is_field = |index: usize| index % 2 == 1 && !message.contains("unknown variant");
    let parts = message.split('`').enumerate();
    parts
        .map(|(index, part)| if is_field(index) { snake_case(part) } else { part.into() })
        .collect::<Vec<_>>()
        .join("`")
}

/// Whose the keys of an object are, and so whether they change case on the way.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    Engine,
    /// Those of a tile map's legend, whose values are shapes again.
    Symbols,
    /// All within `data`.
    User,
}

impl Keys {
    pub fn under(self, key: &str) -> Self {
        match (self, key) {
            (Self::User, _) | (Self::Engine, "data") => Self::User,
            (Self::Engine, "legend") => Self::Symbols,
            _ => Self::Engine,
        }
    }

    pub fn spell(self, key: &str, respell: fn(&str) -> String) -> String {
        if self == Self::Engine { respell(key) } else { key.to_owned() }
    }
}
