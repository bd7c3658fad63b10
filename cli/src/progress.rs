//! A progress bar for long bakes.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use surefoot::Graph;

/// The wait before the bar is drawn, and drawn again. A quicker bake shows none.
const PAUSE: Duration = Duration::from_millis(200);
const CELLS: usize = 30;

/// Makes a call that may bake, with a bar on standard error if that is a terminal.
pub fn baking<T>(graph: &Graph, bake: impl FnOnce() -> T) -> T {
    if io::stderr().is_terminal() { watched(|| graph.bake_progress(), io::stderr(), bake) } else { bake() }
}

fn watched<T>(
    poll: impl Fn() -> Option<f32> + Send,
    mut out: impl Write + Send,
    bake: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        // Dropping the sender ends the watch, after a panic too.
        let (_baking, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut width = 0;
            // A terminal that has gone away is no reason to fail a bake, so errors are let pass.
            while ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                let Some(line) = poll().map(bar) else { continue };
                width = line.len();
                _ = write!(out, "\r{line}");
            }
            if width > 0 {
                _ = write!(out, "\r{:width$}\r", "");
            }
        });
        bake()
    })
}

fn bar(done: f32) -> String {
    format!("Baking [{:CELLS$}] {:3.0}%", "#".repeat((done * CELLS as f32) as usize), done * 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_shows_what_is_polled_and_is_wiped_at_the_end() {
        let (mut out, (polled, wait)) = (Vec::new(), mpsc::channel());
        watched(move || polled.send(()).ok().map(|()| 0.5), &mut out, || wait.recv().unwrap());
        let line = "Baking [###############               ]  50%";
        let out = String::from_utf8(out).unwrap();
        assert!(out.starts_with(&format!("\r{line}")), "{out:?}");
        assert!(out.ends_with(&format!("\r{}\r", " ".repeat(line.len()))), "{out:?}");
    }
}
