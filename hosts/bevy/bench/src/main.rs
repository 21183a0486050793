//! Times a whole `App::update`, with one step in it, for Carom and for Avian on one thread.
//!
//! Each engine has its default settings, so Carom interpolates and Avian does not. The apps take turns, by the
//! process's CPU clock, and each is given its best round.

mod scenes;

use bevy::app::App;
use cpu_time::ProcessTime;

use scenes::{Scene, avian, bare, carom};

/// Updates before any is timed: three seconds, in which a heap lands and stacks fall asleep.
const SETTLING: usize = 180;
/// Each app has this many turns,
const ROUNDS: usize = 6;
/// of this many updates.
const UPDATES: usize = 50;

/// Milliseconds.
#[derive(Clone, Copy)]
struct Timing {
    mean: f64,
    slowest: f64,
}

fn main() {
    println!("| Scene | Carom, ms | Slowest | Avian, ms | Slowest | Bevy alone, ms | Avian ÷ Carom |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for scene in [Scene::Heap(200), Scene::Heap(5_000), Scene::Asleep(20_000)] {
        let (name, asleep) = match scene {
            Scene::Heap(count) => (format!("{count} in a heap"), 0),
            Scene::Asleep(count) => (format!("{count} asleep"), count),
        };
        let mut apps = [carom::app(scene), avian::app(scene), bare(scene)];
        let [ours, peer, floor] = race(&mut apps);
        assert_eq!(carom::census(&mut apps[0]), (asleep, 0), "Carom's bodies asleep, and lost");
        assert_eq!(avian::census(&mut apps[1]), (asleep, 0), "Avian's bodies asleep, and lost");
        let cells = [ours.mean, ours.slowest, peer.mean, peer.slowest, floor.mean].map(|time| format!("{time:.3}"));
        println!("| {name} | {} | {:.1} |", cells.join(" | "), peer.mean / ours.mean);
    }
}

fn race<const N: usize>(apps: &mut [App; N]) -> [Timing; N] {
    apps.iter_mut().for_each(|app| (0..SETTLING).for_each(|_| app.update()));
    let mut best = [Timing { mean: f64::INFINITY, slowest: f64::INFINITY }; N];
    for _ in 0..ROUNDS {
        for (app, best) in apps.iter_mut().zip(&mut best) {
            *best = std::cmp::min_by(*best, time_round(app), |a, b| a.mean.total_cmp(&b.mean));
        }
    }
    best
}

fn time_round(app: &mut App) -> Timing {
    let times = [(); UPDATES].map(|()| {
        let start = ProcessTime::now();
        app.update();
        1e3 * start.elapsed().as_secs_f64()
    });
    Timing { mean: times.iter().sum::<f64>() / UPDATES as f64, slowest: times.into_iter().fold(0.0, f64::max) }
}
