//! Mutates JSON as a tree. Changes to its bytes seldom get past the parser.

use std::sync::LazyLock;

use carom::math::Random;
use serde_json::{Value, json};

/// The limits, and numbers at which rounding or an integer type gives out.
const EDGES: [f64; 16] =
    [0.0, 1e-38, 1e-12, 1e-7, 1e-4, 1e-3, 0.5, 1.0, 2.0, 2000.0, 1e4, 1e5, 1e6, 1e9, u32::MAX as f64, 3e38];

static SCHEMA: LazyLock<Value> = LazyLock::new(|| include_str!("../../docs/scene.schema.json").parse().unwrap());

/// A mutator for libFuzzer. It leaves a tenth of the work to libFuzzer's own.
pub fn mutate(bytes: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut mutator = Mutator(Random::new(seed.into()));
    let tree = serde_json::from_slice(&bytes[..size]).ok().filter(|_| mutator.below(10) > 0);
    match tree.map(|tree| mutator.change(tree).to_string()).filter(|text| text.len() <= max_size) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, max_size),
    }
}

struct Mutator(Random);

impl Mutator {
    fn below(&mut self, count: usize) -> usize {
        self.0.below(count)
    }

    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// Changes one node of the tree.
    fn change(&mut self, mut tree: Value) -> Value {
        let mut nodes = Vec::new();
        list(&tree, String::new(), &mut nodes);
        let path = nodes[self.below(nodes.len())].0.clone();
        let alike = nodes.iter().filter(|other| other.0.rsplit('/').next() == path.rsplit('/').next());
        let other = self.pick(alike).unwrap().1.clone();
        match (tree.pointer_mut(&path).unwrap(), self.below(6)) {
            (node, 0) => *node = other,
            (Value::Array(items), 1 | 2) if !items.is_empty() => _ = items.remove(self.below(items.len())),
            (Value::Array(items), _) => items.extend(self.pick(other.as_array().unwrap_or(items)).cloned()),
            (Value::Object(fields), 1) if !fields.is_empty() => {
                fields.remove(&self.pick(fields.keys()).unwrap().clone());
            }
            (Value::Object(fields), _) => {
                let kinds = SCHEMA["definitions"].as_object().unwrap().values();
                let known = kinds.filter_map(|kind| kind["properties"].as_object());
                let fitting = self.pick(known.filter(|known| fields.keys().all(|name| known.contains_key(name))));
                if let Some((name, kind)) = self.pick(fitting.into_iter().flatten()) {
                    fields.insert(name.clone(), self.invent(kind));
                }
            }
            (Value::Bool(flag), _) => *flag = !*flag,
            (node @ Value::Number(_), 1) => *node = json!(node.as_f64().unwrap() + self.number().as_f64().unwrap()),
            (node @ (Value::Number(_) | Value::Null), _) => *node = self.number(),
            (node @ Value::String(_), _) => *node = other,
        }
        tree
    }

    fn number(&mut self) -> Value {
        let size = if self.below(2) == 0 { self.pick(EDGES).unwrap() } else { self.below(41) as f64 / 4.0 };
        let number = if self.below(4) == 0 { -size } else { size };
        if number == number as i64 as f64 { json!(number as i64) } else { json!(number) }
    }

    /// A value of a type in the scenes' schema.
    fn invent(&mut self, kind: &Value) -> Value {
        if let Some(pointer) = kind["$ref"].as_str() {
            return self.invent(SCHEMA.pointer(&pointer[1..]).unwrap());
        }
        match kind["type"].as_str() {
            Some("boolean") => json!(self.below(4) > 0),
            Some("string") => {
                self.pick(kind["enum"].as_array().into_iter().flatten()).cloned().unwrap_or(json!("ball"))
            }
            Some("array") => {
                let count = kind["minItems"].as_u64().unwrap_or(self.below(5) as u64);
                (0..count).map(|_| self.invent(&kind["items"])).collect()
            }
            Some("object") => {
                let names = kind["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
                names.map(|name| (name, self.invent(&kind["properties"][name]))).collect()
            }
            _ => self.number(),
        }
    }
}

/// Every node, with its JSON pointer.
fn list<'a>(node: &'a Value, path: String, nodes: &mut Vec<(String, &'a Value)>) {
    for (index, item) in node.as_array().into_iter().flatten().enumerate() {
        list(item, format!("{path}/{index}"), nodes);
    }
    for (name, field) in node.as_object().into_iter().flatten().filter(|(name, _)| !name.contains(['/', '~'])) {
        list(field, format!("{path}/{name}"), nodes);
    }
    nodes.push((path, node));
}
