//! What standard error shows while a job runs, if it is a terminal.

use std::io::{self, IsTerminal};
use std::process;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use worldfan_nfl::{Progress, Storage};

use crate::Caller;
use crate::terminal::tell;

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(400);
/// What a shell reports of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Does a job with a bar, which is wiped afterwards.
pub(crate) fn with_bar<T>(job: impl FnOnce(&Caller) -> T) -> T {
    let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
    let is_terminal = io::stderr().is_terminal();
    let start = |bar: &ProgressBar, length: Option<u64>, template: &str, message: &str| {
        bar.reset();
        bar.set_style(style(template));
        bar.set_length(length.unwrap_or_default());
        bar.set_message(message.to_owned());
    };
    let show = move |progress: Progress| match progress {
        Progress::Playing(steps, unit) => {
            let template =
                "{wide_bar} {percent:>3}%  {human_pos} of {human_len} {msg}, {eta} left ";
            start(&bar, Some(steps), template, unit);
        }
        Progress::Downloading(name, None) => start(&bar, None, "{spinner} {msg} {bytes}", name),
        Progress::Downloading(name, bytes) => {
            start(&bar, bytes, "{msg} {wide_bar} {bytes} of {total_bytes}, {eta} left ", name);
        }
        Progress::Advanced(steps) => {
            if is_terminal && bar.is_hidden() && bar.elapsed() > DELAY {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(steps);
        }
        Progress::Retrying(cause) => bar.suspend(|| tell_of_retry(cause)),
        Progress::Notice(notice) => bar.suspend(|| tell("notice", notice)),
        _ => {}
    };
    job(&Caller { is_terminal: true, ..Caller::new(show) })
}

/// Does work of unknown length, with a spinner.
pub(crate) fn while_spinning<T>(activity: &'static str, work: impl FnOnce(&Caller) -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_style(style("{spinner} {msg}, {elapsed}"));
    let spinner = spinner.with_message(activity);
    spinner.enable_steady_tick(Duration::from_millis(120));
    let show = |progress: Progress| {
        if let Progress::Retrying(cause) = progress {
            tell_of_retry(cause);
        }
    };
    let result = work(&Caller { is_terminal: true, ..Caller::new(show) });
    spinner.finish_and_clear();
    result
}

/// Has Ctrl-C say how to finish the run. It is safe against being killed at any moment, so there is
/// nothing to wait for.
pub(crate) fn explain_interruption(storage: &Storage) {
    let Some(advice) = storage.advice() else { return };
    // Without a handler Ctrl-C still stops the run, only silently.
    let _ = ctrlc::set_handler(move || {
        if io::stderr().is_terminal() {
            let _ = console::Term::stderr().clear_line();
        }
        tell("interrupted", advice);
        process::exit(INTERRUPTED);
    });
}

fn tell_of_retry(cause: &str) {
    tell("warning", format!("{cause}; trying again"));
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are constant")
}
