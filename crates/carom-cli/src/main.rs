//! The `carom` command: arguments, files and pictures. Each subcommand is a module with an `Args` and a `main`.

mod convert;
mod files;
mod output;
mod pixels;
mod pool;
mod progress;
mod run;
mod self_play;
mod shot;
mod snooker;
mod stopwatch;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit status for bad input, which clap also gives for bad arguments.
const BAD_INPUT: u8 = 2;

/// 2D physics for games where things bounce, break and collide by the pixel.
///
/// With no arguments, simulates a showcase scene and draws it as a GIF in the current folder.
#[derive(Parser)]
#[command(name = "carom", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Convert(convert::Args),
    Mask(pixels::mask::Args),
    Overlap(pixels::overlap::Args),
    Shot(shot::Args),
    Snooker(snooker::Args),
    Pool(pool::Args),
}

fn main() -> ExitCode {
    let done = match Cli::parse().command.unwrap_or_else(|| Command::Run(run::Args::default())) {
        Command::Run(args) => run::main(&args),
        Command::Convert(args) => convert::main(&args),
        Command::Mask(args) => pixels::mask::main(&args),
        Command::Overlap(args) => pixels::overlap::main(&args),
        Command::Shot(args) => shot::main(&args),
        Command::Snooker(args) => snooker::main(&args),
        Command::Pool(args) => pool::main(&args),
    };
    match done {
        Err(error) if !error.is::<output::Closed>() => {
            // With standard error closed too, the status is all that is left to tell.
            let _ = writeln!(std::io::stderr(), "carom: {error:#}");
            ExitCode::from(BAD_INPUT)
        }
        _ => ExitCode::SUCCESS,
    }
}
