//! The engine's folders import one way: each uses only those that `lib.rs` declares before it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The code of every file under a folder, without its comments.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        vec![(path.display().to_string(), code.collect::<Vec<_>>().join("\n"))]
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { read(&path) }).collect()
}

/// The first name of each path that starts at `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let firsts = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list[..list.find('}').unwrap()].split(',').collect(),
        None => vec![rest],
    });
    firsts.filter_map(|path| words(path).next()).collect()
}

#[test]
fn imports_point_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let layers: Vec<_> = lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    // A name that the root exports belongs to the layer that it comes from.
    let mut ranks: HashMap<_, _> = layers.iter().copied().zip(0..).collect();
    for export in lib.split("pub use ").skip(1).map(|rest| &rest[..rest.find(';').unwrap()]) {
        if let Some(&rank) = ranks.get(words(export).next().unwrap()) {
            ranks.extend(words(export.rsplit("::").next().unwrap()).map(|name| (name, rank)));
        }
    }
    assert!(ranks["World"] > ranks["dynamics"] && ranks["dynamics"] > ranks["Error"]);
    for (rank, layer) in layers.iter().enumerate() {
        for (file, code) in sources(&root.join(layer)) {
            let upward = imports(&code).into_iter().find(|name| ranks.get(name).is_some_and(|&its| its > rank));
            assert_eq!(upward, None, "{file} uses a layer that comes after its own");
        }
    }
}
