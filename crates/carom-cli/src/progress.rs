//! A progress bar for work that turns out to be long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(400);

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub struct Progress {
    bar: ProgressBar,
    waiting: bool,
}

impl Progress {
    pub fn new(label: &'static str, total: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:40.cyan/blue} {human_pos}/{human_len}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid").progress_chars("━╸─"))
            .with_message(label)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, waiting: true }
    }

    pub fn advance(&mut self, count: u64) {
        if self.waiting && self.bar.elapsed() > PATIENCE {
            self.waiting = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(count);
    }

    /// Takes the bar off the screen while `print` writes to it.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
