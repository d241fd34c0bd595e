//! A sign of life during long work.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::mpsc::{channel, RecvTimeoutError};
use std::time::Duration;

/// Runs `work`. After a second, a terminal's stderr shows a spinner and the time taken.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} working, {elapsed}");
            let spinner = ProgressBar::new_spinner().with_style(style.expect("a valid template"));
            let mut pause = Duration::from_secs(1);
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                spinner.tick();
                pause = Duration::from_millis(100);
            }
            spinner.finish_and_clear();
        });
        work()
    })
}
