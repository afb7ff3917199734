//! Named digests, as fixtures hold them and legs print them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use worldfan_core::Digest;

use crate::{GateError, Verdict};

const FORMAT: &str = "worldfan-digests";
const FORMAT_VERSION: &str = "1";

/// The digest of each case of each model, with a number beside it that a person can read.
///
/// It prints as the text that fixtures hold, which [`parse`](Self::parse) reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digests {
    pub(crate) models: BTreeMap<String, ModelDigests>,
}

/// One model's cases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ModelDigests {
    pub(crate) simulation_version: u32,
    pub(crate) cases: BTreeMap<String, Pin>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pin {
    pub(crate) digest: Digest,
    /// A number and what it counts.
    pub(crate) note: String,
}

impl Digests {
    /// No digests yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the printed form. Errors name `place` and the line.
    pub fn parse(text: &str, place: &str) -> Result<Self, GateError> {
        let mut digests = Self::new();
        let mut model = None;
        for (index, line) in text.lines().enumerate() {
            let words: Vec<_> = line.split_whitespace().collect();
            digests.read_line(&words, &mut model).map_err(|cause| GateError::Syntax {
                place: place.into(),
                line: index + 1,
                cause,
            })?;
        }
        Ok(digests)
    }

    fn read_line<'a>(
        &mut self,
        words: &[&'a str],
        model: &mut Option<(&'a str, u32)>,
    ) -> Result<(), String> {
        match (words, *model) {
            ([], _) => {}
            (&[FORMAT, FORMAT_VERSION, "model", name, "simulation-version", version], _) => {
                let version = version.parse().map_err(|_| format!("`{version}` is no version"))?;
                *model = Some((name, version));
            }
            (&[FORMAT, version, ..], _) if version != FORMAT_VERSION => {
                return Err(format!("this release reads format {FORMAT_VERSION}, not {version}"));
            }
            (&[FORMAT, ..], _) | (_, None) => {
                let heading = "model NAME simulation-version N";
                return Err(format!("expected `{FORMAT} {FORMAT_VERSION} {heading}`"));
            }
            ([case, digest, note @ ..], Some(model)) if !note.is_empty() => {
                let digest = digest.parse().map_err(|error| format!("{error}"))?;
                let pin = Pin { digest, note: note.join(" ") };
                self.insert(model, case, pin).map_err(|error| error.to_string())?;
            }
            _ => return Err("expected a case, a digest and a number".into()),
        }
        Ok(())
    }

    pub(crate) fn insert(
        &mut self,
        (model, simulation_version): (&str, u32),
        case: &str,
        pin: Pin,
    ) -> Result<(), GateError> {
        let refuse = |cause: &str| Err(GateError::Case { case: case.into(), cause: cause.into() });
        if case.is_empty() || case == FORMAT || case.contains(char::is_whitespace) {
            return refuse("needs a name of one word");
        }
        // The model names its fixture's file.
        if model.is_empty() || !model.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            return refuse("is of a model whose name is not letters, digits, `-` and `_`");
        }
        let empty = ModelDigests { simulation_version, cases: BTreeMap::new() };
        let pinned = self.models.entry(model.into()).or_insert(empty);
        if pinned.simulation_version != simulation_version {
            return refuse("has another simulation version than its model's other cases");
        }
        if pinned.cases.contains_key(case) {
            return refuse("is given twice");
        }
        pinned.cases.insert(case.into(), pin);
        Ok(())
    }

    /// One case's digest.
    pub fn get(&self, model: &str, case: &str) -> Option<Digest> {
        Some(self.models.get(model)?.cases.get(case)?.digest)
    }

    /// Passes if `other` has the same versions, cases, digests and numbers, and there are some.
    /// The evidence calls `other` by `name`.
    pub fn compare(&self, other: &Self, name: &str) -> Verdict {
        let mut faults = Vec::new();
        for model in either_keys(&self.models, &other.models) {
            match (self.models.get(model), other.models.get(model)) {
                (Some(ours), Some(theirs)) => faults.extend(ours.differences(theirs, model, name)),
                (Some(_), None) => faults.push(format!("{model} is missing from {name}")),
                (None, _) => faults.push(format!("{model} is a stray in {name}")),
            }
        }
        if self.models.is_empty() {
            faults.push("there are no digests to compare".into());
        }
        let counts = self.models.iter().map(|(model, pinned)| {
            format!("{} of {model} v{}", pinned.cases.len(), pinned.simulation_version)
        });
        Verdict::of_faults(&faults, format!("equal: {}", counts.collect::<Vec<_>>().join(", ")))
    }
}

impl ModelDigests {
    fn differences(&self, other: &Self, model: &str, name: &str) -> Vec<String> {
        let mut faults = Vec::new();
        let (ours, theirs) = (self.simulation_version, other.simulation_version);
        if ours != theirs {
            faults.push(format!("{model} has simulation version {ours}, but {theirs} in {name}"));
        }
        for case in either_keys(&self.cases, &other.cases) {
            faults.push(match (self.cases.get(case), other.cases.get(case)) {
                (Some(ours), Some(theirs)) if ours == theirs => continue,
                (Some(ours), Some(theirs)) => {
                    format!("{model} {case} is {ours}, but {theirs} in {name}")
                }
                (Some(_), None) => format!("{model} {case} is missing from {name}"),
                (None, _) => format!("{model} {case} is a stray in {name}"),
            });
        }
        faults
    }

    pub(crate) fn text(&self, model: &str) -> String {
        let version = self.simulation_version;
        let heading =
            format!("{FORMAT} {FORMAT_VERSION} model {model} simulation-version {version}\n");
        let rows = self
            .cases
            .iter()
            .map(|(case, Pin { digest, note })| format!("{case:<30} {digest}  {note}\n"));
        heading + &rows.collect::<String>()
    }
}

fn either_keys<'a, V>(
    one: &'a BTreeMap<String, V>,
    other: &'a BTreeMap<String, V>,
) -> BTreeSet<&'a String> {
    one.keys().chain(other.keys()).collect()
}

impl fmt::Display for Pin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.digest, self.note)
    }
}

impl fmt::Display for Digests {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.models.iter().try_for_each(|(model, pinned)| formatter.write_str(&pinned.text(model)))
    }
}
