//! The results, as Markdown tables.

use bench_protocol::questions::Tally;

use crate::engine::Engine;
use crate::quality::Quality;
use crate::timing::{Figures, Outcome};

/// A quality figure of Carom's is marked when it exceeds Box2D's both by this factor and by this many metres.
const ALLOWED: (f32, f32) = (1.25, 0.001);

/// Prints rows under a heading, in columns that line up. The first row is the header.
pub fn print(heading: &str, rows: &[Vec<String>]) {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let print_row = |row: &Vec<String>| {
        let pad = |(i, (cell, &width)): (usize, (&String, &usize))| {
            if i == 0 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        println!("| {} |", row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join(" | "));
    };
    println!("{heading}\n");
    print_row(&rows[0]);
    print_row(
        &widths.iter().enumerate().map(|(i, width)| "-".repeat(width - 1) + if i == 0 { "-" } else { ":" }).collect(),
    );
    rows[1..].iter().for_each(print_row);
    println!();
}

/// A row from its first cell and the rest.
pub fn row(label: impl Into<String>, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    [label.into()].into_iter().chain(cells).collect()
}

/// Three significant digits, but none finer than a ten-thousandth.
pub fn number(value: f64) -> String {
    let decimals = if value == 0.0 { 0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize };
    format!("{value:.decimals$}")
}

/// Prints every table for a group of scenes.
pub fn print_group(title: &str, outcomes: &[Outcome]) {
    let Some(first) = outcomes.first() else { return };
    let engines: Vec<Engine> = first.engines.keys().copied().collect();
    let has = |engine| engines.contains(&engine);
    println!("## {title}\n");

    let mut times = each_engine(&engines, |figures| figures.ms_per_step);
    if has(Engine::Carom) && engines.len() > 1 {
        times.push(Column { header: "Faster peer ÷ Carom".into(), value: Box::new(speed_ratio) });
    }
    print("### Milliseconds a step", &with_means(outcomes, &times));

    let slowest = beside_box2d(&engines, Figures::slowest_step);
    print("### The slowest step, in milliseconds", &with_means(outcomes, &slowest));

    if outcomes.iter().any(|outcome| !outcome.engines[&engines[0]].tallies.is_empty()) {
        print("### Microseconds a query, and the shapes that it finds on average", &queries(outcomes, &engines));
    }

    let heaps = beside_box2d(&engines, |figures| figures.peak_heap as f64 / 1e6);
    print("### Peak heap, in MB", &with_means(outcomes, &heaps));

    if has(Engine::Carom) {
        print("### Carom's milliseconds a step, by phase", &phases(outcomes));
    }
    let heading =
        "### Quality, in mm\n\nLess is better. ▲ marks a figure more than 25% and more than 1 mm above Box2D's.";
    print(heading, &quality(outcomes, &engines));
}

/// Prints what each body costs, for outcomes that come in pairs: a small scene and then a large one.
pub fn print_growth(outcomes: &[Outcome]) {
    let header = ["ns a step, small", "large", "Growth", "Heap bytes, small", "large", "Growth"];
    let mut rows = vec![row("Scenes and engine", header.map(String::from))];
    for [small, large] in outcomes.as_chunks().0 {
        for engine in small.engines.keys() {
            let picks: [fn(&Figures) -> f64; 2] =
                [|figures| 1e6 * figures.ms_per_step, |figures| figures.peak_heap as f64];
            let cells = picks.into_iter().flat_map(|pick| {
                let [from, to] = [small, large].map(|outcome| pick(&outcome.engines[engine]) / outcome.bodies as f64);
                [from, to, to / from].map(number)
            });
            rows.push(row(format!("{} to {}, {engine:?}", small.name, large.name), cells));
        }
    }
    print("### For each body", &rows);
}

struct Column {
    header: String,
    value: Box<dyn Fn(&Outcome) -> f64>,
}

fn each_engine(engines: &[Engine], pick: fn(&Figures) -> f64) -> Vec<Column> {
    let column = |&engine: &Engine| Column {
        header: engine.name(),
        value: Box::new(move |outcome| pick(&outcome.engines[&engine])),
    };
    engines.iter().map(column).collect()
}

/// A column for each engine, and one for Carom's figure over Box2D's if both ran.
fn beside_box2d(engines: &[Engine], pick: fn(&Figures) -> f64) -> Vec<Column> {
    let mut columns = each_engine(engines, pick);
    if engines.contains(&Engine::Carom) && engines.contains(&Engine::Box2D) {
        let value =
            move |outcome: &Outcome| pick(&outcome.engines[&Engine::Carom]) / pick(&outcome.engines[&Engine::Box2D]);
        columns.push(Column { header: "Carom ÷ Box2D".into(), value: Box::new(value) });
    }
    columns
}

fn speed_ratio(outcome: &Outcome) -> f64 {
    let peers = outcome.engines.iter().filter(|(engine, _)| engine.is_peer());
    peers.map(|(_, figures)| figures.ms_per_step).fold(f64::INFINITY, f64::min)
        / outcome.engines[&Engine::Carom].ms_per_step
}

fn with_means(outcomes: &[Outcome], columns: &[Column]) -> Vec<Vec<String>> {
    let mut rows = vec![row("Scene", columns.iter().map(|column| column.header.clone()))];
    rows.extend(
        outcomes.iter().map(|outcome| row(&outcome.name, columns.iter().map(|column| number((column.value)(outcome))))),
    );
    let mean =
        |column: &Column| (outcomes.iter().map(&column.value).map(f64::ln).sum::<f64>() / outcomes.len() as f64).exp();
    rows.extend((outcomes.len() > 1).then(|| row("Geometric mean", columns.iter().map(mean).map(number))));
    rows
}

fn phases(outcomes: &[Outcome]) -> Vec<Vec<String>> {
    let names = outcomes[0].engines[&Engine::Carom].phases.iter().map(|(name, _)| name.clone());
    let mut rows = vec![row("Scene", names.chain(["the rest".into()]))];
    for outcome in outcomes {
        let figures = &outcome.engines[&Engine::Carom];
        let times = figures.phases.iter().map(|&(_, time)| time);
        let rest = (figures.ms_per_step - times.clone().sum::<f64>()).max(0.0);
        rows.push(row(&outcome.name, times.chain([rest]).map(|time| format!("{time:.3}"))));
    }
    rows
}

fn queries(outcomes: &[Outcome], engines: &[Engine]) -> Vec<Vec<String>> {
    let mut rows = vec![row("Scene and query", engines.iter().map(|engine| engine.name()))];
    for outcome in outcomes {
        for (index, first) in outcome.engines[&engines[0]].tallies.iter().enumerate() {
            let cell = |engine| {
                let Tally { asked, found, seconds, .. } = outcome.engines[engine].tallies[index];
                format!("{} ({})", number(1e6 * seconds / asked as f64), number(found as f64 / asked as f64))
            };
            rows.push(row(format!("{}, {}", outcome.name, first.name), engines.iter().map(cell)));
        }
    }
    rows
}

fn quality(outcomes: &[Outcome], engines: &[Engine]) -> Vec<Vec<String>> {
    type Pick = fn(Quality) -> Option<f32>;
    let picks: [(&str, Pick); 3] =
        [("overlap", |q| q.overlap), ("drift", |q| q.drift), ("joint error", |q| q.joint_error)];
    let mut rows = vec![row("Scene and figure", engines.iter().map(|engine| engine.name()))];
    for (outcome, (label, pick)) in outcomes.iter().flat_map(|outcome| picks.map(|pick| (outcome, pick))) {
        let figure = |engine| pick(outcome.engines.get(&engine)?.quality);
        let limit = figure(Engine::Box2D).map(|box2d| (box2d * ALLOWED.0).max(box2d + ALLOWED.1));
        let cell = |&engine: &Engine| {
            let Some(metres) = figure(engine) else { return "–".to_owned() };
            let worse = !engine.is_peer() && limit.is_some_and(|limit| metres > limit || metres.is_nan());
            format!("{}{:.2}", if worse { "▲ " } else { "" }, 1e3 * metres)
        };
        if engines.iter().any(|&engine| figure(engine).is_some()) {
            rows.push(row(format!("{}, {label}", outcome.name), engines.iter().map(cell)));
        }
    }
    rows
}
