//! The project's own chores: `cargo xtask <task>`.

mod bench;
mod bevy;
mod python;
mod shell;
mod test;
mod wasm;
mod web;

use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask <task>

Tasks:
  test             Check formatting, lints, tests and docs, and play the site in Chromium
  test web         Only the site's share of that
  test bevy        Only the Bevy plugin's share
  test python      Only the Python package's share
  stubs            Write the Python package's type stubs afresh
  play [ARGS]...   Build the site and serve it on loopback (`--open`, `--port N`)
  pack             Build the site into dist/site/, and the npm tarball and the Python wheel into dist/
  pack web         Only the site and the tarball
  pack python      Only the wheel
  bench [ARGS]...  Time Carom beside its peers (`--help` lists the arguments)
  bench web        Time the npm package beside its peers, in Node
  bench bevy       Time a Bevy app's update with Carom and with Avian
  bench python     Time the Python package beside pymunk and EnvPool
  bench phaser     Time a Phaser scene with Carom and with Matter.js, in Chromium";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let done = match args.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        // The install comes first, so that a missing Node is named at once.
        Some(("test", [])) => web::install()
            .and_then(|()| test::main())
            .and_then(|()| python::test())
            .and_then(|()| bevy::test())
            .and_then(|()| web::test()),
        Some(("test", [part])) if part == "web" => web::test(),
        Some(("test", [part])) if part == "python" => python::test(),
        Some(("test", [part])) if part == "bevy" => bevy::test(),
        Some(("stubs", [])) => python::stubs(),
        Some(("play", rest)) => web::play(rest),
        Some(("pack", [])) => web::pack().and_then(|()| python::pack()),
        Some(("pack", [part])) if part == "web" => web::pack(),
        Some(("pack", [part])) if part == "python" => python::pack(),
        Some(("bench", [part, rest @ ..])) if part == "python" => python::bench(rest),
        Some(("bench", [part, rest @ ..])) if part == "web" => web::bench(rest),
        Some(("bench", [part])) if part == "phaser" => web::bench_phaser(),
        Some(("bench", [part])) if part == "bevy" => bevy::bench(),
        Some(("bench", rest)) => bench::main(rest),
        Some(("help" | "--help" | "-h", _)) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(anyhow::anyhow!("unknown task or argument\n\n{USAGE}")),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}
