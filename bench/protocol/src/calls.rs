//! Times single calls. A runner does that, and no job, when it is given an argument.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

/// Whether to stop after so many rounds, which have taken so long with their preparation.
pub fn is_enough(rounds: usize, spent: Duration) -> bool {
    rounds >= 100 || rounds >= 2 && spent >= Duration::from_millis(300)
}

/// The mean time of one kind of call.
#[derive(Serialize, Deserialize)]
pub struct Timing {
    /// The row of the table.
    pub name: String,
    /// CPU time for one call, in microseconds.
    pub micros: f64,
    /// The mean of what the calls counted, such as pieces or hits, to show that the engines did the same job.
    pub count: f64,
}

/// Times `call` on each case, in a state that `prepare` makes afresh for each round. The fastest round counts.
pub fn time<State, Case>(
    name: impl Into<String>,
    cases: &[Case],
    prepare: impl Fn() -> State,
    call: impl Fn(&mut State, &Case) -> usize,
) -> Timing {
    crate::heap::stop_counting();
    let (began, mut rounds) = (ProcessTime::now(), Vec::new());
    while !is_enough(rounds.len(), began.elapsed()) {
        let (mut state, start) = (prepare(), ProcessTime::now());
        let count: usize = cases.iter().map(|case| call(&mut state, black_box(case))).sum();
        rounds.push((start.elapsed(), count));
    }
    let ((time, count), calls) = (rounds.into_iter().min().unwrap_or_default(), cases.len() as f64);
    Timing { name: name.into(), micros: 1e6 * time.as_secs_f64() / calls, count: count as f64 / calls }
}

/// Whether the driver has asked for this table.
pub fn is_wanted(table: &str) -> bool {
    std::env::args().nth(1).is_some_and(|argument| argument == table)
}
