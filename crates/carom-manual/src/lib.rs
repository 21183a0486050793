//! Runs the manual's Rust snippets as tests. The published crates cannot, since their packages do not hold the manual.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/characters.md")]
#[doc = include_str!("../../../docs/contacts.md")]
#[doc = include_str!("../../../docs/cutting.md")]
#[doc = include_str!("../../../docs/editing.md")]
#[doc = include_str!("../../../docs/fields.md")]
#[doc = include_str!("../../../docs/guide.md")]
#[doc = include_str!("../../../docs/joints.md")]
#[doc = include_str!("../../../docs/levels.md")]
#[doc = include_str!("../../../docs/masks.md")]
#[doc = include_str!("../../../docs/queries.md")]
#[doc = include_str!("../../../docs/saves.md")]
#[doc = include_str!("../../../docs/snooker.md")]
#[doc = include_str!("../../../docs/sprites.md")]
#[doc = include_str!("../../../docs/time.md")]
struct Manual;
