//! `carom run`, as a user calls it.

mod bad_input;
mod cuts;
mod files;
mod golden;
mod levels;
mod pictures;
mod reports;
mod saves;
mod scenes;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};

/// An empty folder in which to run the command.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds `scene.json`.
    fn with(scene: &Value) -> Self {
        let folder = Self::new();
        folder.write("scene.json", scene.to_string());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.current_dir(&self.0).args(args.split_whitespace());
        command
    }

    /// Runs a command that must succeed quietly, and gives what it printed.
    fn run(&self, args: &str) -> String {
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        assert!(status.success() && stderr.is_empty(), "carom {args}: {status}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn lines(&self, args: &str) -> Vec<Value> {
        self.run(&format!("{args} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Runs a command that must refuse with all of `words`, and leave the folder as it was.
    fn refuses(&self, args: &str, words: &[&str]) {
        let before = self.names();
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!((status.code(), stdout.len()), (Some(2), 0), "carom {args}: {message}");
        assert!(words.iter().all(|word| message.contains(word)), "wanted {words:?} in: {message}");
        assert_eq!(self.names(), before);
    }
}

fn ball(at: [f32; 2], radius: f32) -> Value {
    json!({"name": "ball", "at": at, "shapes": [{"type": "circle", "radius": radius}], "data": {"color": "red"}})
}

fn slab(at: [f32; 2], size: [f32; 2]) -> Value {
    json!({"type": "fixed", "at": at, "shapes": [{"type": "rect", "size": size}]})
}

/// A ball 2 m above a floor that has no name.
fn drop_scene() -> Value {
    json!({"world": {"gravity": [0, -10]}, "bodies": [slab([0.0, -0.5], [10.0, 1.0]), ball([0.0, 2.5], 0.5)]})
}
