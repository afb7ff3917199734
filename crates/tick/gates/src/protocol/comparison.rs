//! The before/after table.

use std::fmt;

use super::case::{Case, Run};
use super::changes::Changes;
use super::error::Result;
use super::leg::{Leg, Measured};
use super::statistics::{Estimate, Finding, median, p95, trim};

/// Counts repeat far more closely than this, but a process does a little besides its case.
const INSTRUCTIONS_FLOOR: f64 = 0.005;

/// A round's result. It prints as Markdown, the same for the same files on any machine.
#[derive(Clone, Debug)]
pub struct Comparison {
    heading: String,
    cases: Vec<CaseComparison>,
    changes: Changes,
}

/// One case's result.
#[derive(Clone, Debug)]
pub struct CaseComparison {
    case: Case,
    time: Estimate,
    p95: Estimate,
    /// What each run of the two builds allocated.
    bytes: [Vec<f64>; 2],
    /// The count of each build.
    instructions: Option<[u64; 2]>,
    /// The before commit's time in the after leg, over its time in the before leg.
    drift: f64,
}

impl Comparison {
    pub(super) fn new(name: &str, before: &Leg, after: &Leg, changes: Changes) -> Result<Self> {
        before.require_continued_by(after)?;
        let trim = trim(after.repeats, after.cases.len())?;
        let pairs = before.cases.iter().zip(&after.cases);
        let cases = pairs.map(|(before, after)| CaseComparison::new(before, after, trim)).collect();
        let Leg { commits, machine, compiler, counter, repeats, .. } = after;
        let counted = counter.as_ref().map(|name| format!(" Instructions were counted by {name}."));
        let heading = format!(
            "# Round {name}\n\n{:.12} against {:.12}, on {machine}, with {compiler}.\n\
             Medians of {repeats} interleaved repeats. The intervals hold all at once with 95% \
             confidence.\nNo digest moved.{}",
            commits[1],
            commits[0],
            counted.unwrap_or_default(),
        );
        Ok(Self { heading, cases, changes })
    }

    /// The cases, in the order in which they ran.
    pub fn cases(&self) -> &[CaseComparison] {
        &self.cases
    }
}

impl CaseComparison {
    fn new(archived: &Measured, interleaved: &Measured, trim: usize) -> Self {
        let figures = |figure: fn(&Run) -> f64| {
            [0, 1].map(|build| interleaved.runs[build..].iter().step_by(2).map(figure).collect())
        };
        let estimate = |[before, after]: [Vec<f64>; 2]| Estimate::new(&before, &after, trim);
        let time = estimate(figures(mean_time));
        let archived_time = median(&archived.runs.iter().map(mean_time).collect::<Vec<_>>());
        Self {
            case: interleaved.case.clone(),
            time,
            p95: estimate(figures(|run| p95(times(run).collect()))),
            bytes: figures(|run| run.steps.iter().map(|step| step.bytes as f64).sum()),
            instructions: interleaved.instructions.as_slice().try_into().ok(),
            drift: time.before.max(1.0) / archived_time.max(1.0),
        }
    }

    /// The case's name.
    pub fn name(&self) -> &str {
        self.case.name()
    }

    /// What became of a step's mean time.
    pub fn time(&self) -> Finding {
        self.time.finding()
    }

    /// What became of the 95th percentile of a step's time.
    pub fn p95(&self) -> Finding {
        self.p95.finding()
    }

    /// What became of the bytes allocated. They changed if every run of one build allocated less
    /// than every run of the other.
    pub fn bytes(&self) -> Finding {
        let [before, after] = &self.bytes;
        let is_below = |low: &[f64], high: &[f64]| low.iter().all(|a| high.iter().all(|b| a < b));
        if is_below(after, before) {
            Finding::Better
        } else if is_below(before, after) {
            Finding::Worse
        } else {
            Finding::NoMeasurableChange
        }
    }

    /// What became of the instructions, if they were counted. They changed if they did by more
    /// than 0.5%.
    pub fn instructions(&self) -> Option<Finding> {
        Some(match self.instructions_change()? {
            change if change < -INSTRUCTIONS_FLOOR => Finding::Better,
            change if change > INSTRUCTIONS_FLOOR => Finding::Worse,
            _ => Finding::NoMeasurableChange,
        })
    }

    /// Their change as a fraction of the count before: 0.03 is 3% more.
    pub fn instructions_change(&self) -> Option<f64> {
        let [before, after] = self.instructions?.map(|count| count.max(1) as f64);
        Some(after / before - 1.0)
    }

    fn findings(&self) -> impl Iterator<Item = Finding> + Clone {
        [self.time(), self.p95(), self.bytes()].into_iter().chain(self.instructions())
    }

    fn write_rows(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Case { name, unit, .. } = &self.case;
        for (figure, estimate) in [("time", self.time), ("P95", self.p95)] {
            let [before, after] = [estimate.before, estimate.after].map(duration);
            writeln!(
                formatter,
                "| {name} | {figure} per {unit} | {before} | {after} | {estimate} |"
            )?;
        }
        let in_words = |finding| match finding {
            Finding::Better => "fewer",
            Finding::Worse => "MORE",
            Finding::NoMeasurableChange => "no measurable change",
        };
        if let (Some([before, after]), Some(finding), Some(change)) =
            (self.instructions, self.instructions(), self.instructions_change())
        {
            let change = format!("{}, {:+.2}%", in_words(finding), 100.0 * change);
            writeln!(
                formatter,
                "| {name} | instructions per run | {before} | {after} | {change} |"
            )?;
        }
        let finding = in_words(self.bytes());
        let [before, after] = self.bytes.each_ref().map(|bytes| median(bytes));
        writeln!(formatter, "| {name} | bytes per run | {before:.0} | {after:.0} | {finding} |")
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}\n", self.heading)?;
        writeln!(formatter, "| Case | Figure | Before | After | Change |\n|---|---|--:|--:|---|")?;
        self.cases.iter().try_for_each(|case| case.write_rows(formatter))?;
        let findings = self.cases.iter().flat_map(CaseComparison::findings);
        let count = |wanted| findings.clone().filter(|&finding| finding == wanted).count();
        match [Finding::Better, Finding::Worse, Finding::NoMeasurableChange].map(count) {
            [0, 0, _] => writeln!(formatter, "\nResult: no measurable change.")?,
            [better, worse, rest] => writeln!(
                formatter,
                "\nResult: {better} better, {worse} worse, {rest} with no measurable change."
            )?,
        }
        let drift = median(&self.cases.iter().map(|case| case.drift).collect::<Vec<_>>());
        writeln!(
            formatter,
            "The before commit's own time drifted by {:+.1}% between the legs; the table leaves \
             that out.",
            100.0 * (drift - 1.0)
        )?;
        self.changes.fmt(formatter)
    }
}

fn times(run: &Run) -> impl Iterator<Item = f64> {
    run.steps.iter().map(|step| step.nanoseconds as f64)
}

fn mean_time(run: &Run) -> f64 {
    times(run).sum::<f64>() / run.steps.len() as f64
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.0} ns"),
        ..1e6 => format!("{:.2} µs", nanoseconds / 1e3),
        _ => format!("{:.2} ms", nanoseconds / 1e6),
    }
}
