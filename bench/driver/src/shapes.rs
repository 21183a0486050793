//! The table of single calls: cuts, craters and pixel tests.

use std::process::Command;

use anyhow::Result;
use bench_protocol::calls::Timing;

use crate::Options;
use crate::engine::{Engine, exchange};
use crate::tables::{self, number, row};

pub fn print(options: &Options) -> Result<()> {
    let own = timings(Engine::Carom)?;
    let peers = if options.engines.contains(&Engine::Rapier) { timings(Engine::Rapier)? } else { Vec::new() };
    let header = ["Carom", "Peer", "Ratio", "Carom's count", "Peer's count"].map(String::from);
    let mut rows = vec![row("µs of CPU time", header)];
    for timing in &own {
        let peer = peers.iter().find(|peer| peer.name == timing.name);
        let of_peer = |figure: &dyn Fn(&Timing) -> f64| peer.map_or(String::new(), |peer| number(figure(peer)));
        let (time, ratio) = (of_peer(&|peer| peer.micros), of_peer(&|peer| peer.micros / timing.micros));
        rows.push(row(
            &timing.name,
            [number(timing.micros), time, ratio, number(timing.count), of_peer(&|peer| peer.count)],
        ));
    }
    tables::print("## Cuts and masks", &rows);
    Ok(())
}

fn timings(engine: Engine) -> Result<Vec<Timing>> {
    Ok(postcard::from_bytes(&exchange(Command::new(engine.runner()?).arg("shapes"), &[])?)?)
}
