//! What the gates found.

use std::any::Any;
use std::fmt::{self, Display};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

/// What one gate found, with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Verdict {
    /// It ran, and this is what held.
    Passed(String),
    /// It found these faults, one a line, or it was asked for and could not run.
    Failed(String),
    /// It was not asked for. This is never counted as a pass.
    NotRun(String),
}

impl Verdict {
    /// Whether the gate ran and found nothing wrong.
    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Passed(_))
    }

    /// What held, what did not, or why the gate did not run.
    pub fn evidence(&self) -> &str {
        let (Self::Passed(text) | Self::Failed(text) | Self::NotRun(text)) = self;
        text
    }

    pub(crate) fn of_faults(faults: &[String], otherwise: impl Display) -> Self {
        match faults {
            [] => Self::Passed(otherwise.to_string()),
            _ => Self::Failed(faults.join("\n")),
        }
    }
}

impl<E: Display> From<Result<Verdict, E>> for Verdict {
    fn from(result: Result<Verdict, E>) -> Self {
        result.unwrap_or_else(|error| Self::Failed(error.to_string()))
    }
}

/// Every gate's verdict. It displays as a line for each, and their tally.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Report {
    gates: Vec<(String, Verdict)>,
}

impl Report {
    /// A report of no gates, which is not green.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a gate and prints its line to standard output. An error counts as a failure.
    pub fn add(&mut self, gate: impl Into<String>, verdict: impl Into<Verdict>) {
        let (gate, verdict) = (gate.into(), verdict.into());
        print_line(Self::line(&gate, &verdict, 32));
        self.gates.push((gate, verdict));
    }

    /// Runs a gate and adds it, without printing. A panic counts as a failure.
    pub fn run<V: Into<Verdict>>(&mut self, gate: impl Into<String>, check: impl FnOnce() -> V) {
        let verdict = catch_unwind(AssertUnwindSafe(|| check().into()));
        let failure =
            |panic: Box<_>| Verdict::Failed(format!("it panicked: {}", message_of(&*panic)));
        self.gates.push((gate.into(), verdict.unwrap_or_else(failure)));
    }

    fn line(gate: &str, verdict: &Verdict, width: usize) -> String {
        let mark = match verdict {
            Verdict::Passed(_) => "ok",
            Verdict::Failed(_) => "FAILED",
            Verdict::NotRun(_) => "NOT RUN",
        };
        let evidence = verdict.evidence().replace('\n', "\n          ");
        format!("{mark:<8}{gate:<width$} {evidence}")
    }

    /// The gates, in the order in which they ran.
    pub fn gates(&self) -> impl Iterator<Item = (&str, &Verdict)> {
        self.gates.iter().map(|(gate, verdict)| (gate.as_str(), verdict))
    }

    /// Whether some gate passed and none failed.
    pub fn is_green(&self) -> bool {
        let [passed, failed, _] = self.tally();
        passed > 0 && failed == 0
    }

    /// Prints the tally, and gives the process's exit code.
    pub fn finish(&self) -> ExitCode {
        print_line(self.last_line());
        if self.is_green() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn last_line(&self) -> String {
        let [passed, failed, not_run] = self.tally();
        format!("\n{passed} passed, {failed} failed, {not_run} not run")
    }

    fn tally(&self) -> [usize; 3] {
        let count = |is: fn(&Verdict) -> bool| self.gates.iter().filter(|gate| is(&gate.1)).count();
        let (passed, failed) =
            (count(Verdict::is_pass), count(|it| matches!(it, Verdict::Failed(_))));
        [passed, failed, self.gates.len() - passed - failed]
    }
}

impl Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.gates().map(|(gate, _)| gate.len() + 1).max().unwrap_or_default();
        for (gate, verdict) in self.gates() {
            writeln!(formatter, "{}", Self::line(gate, verdict, width))?;
        }
        formatter.write_str(&self.last_line())
    }
}

pub(crate) fn message_of(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// A closed pipe must not stop the gates: the exit code still tells.
fn print_line(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
