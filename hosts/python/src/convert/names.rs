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
        snake.extend(letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter.to_ascii_lowercase()]));
    }
    if name == "from" { snake + "_" } else { snake }
}
