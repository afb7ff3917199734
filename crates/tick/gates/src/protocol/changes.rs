//! The list of a round's changes, which its author writes.

use std::fmt;
use std::path::Path;

use super::error::{Result, invalid};
use super::rows::{newer, read_text};

const FORMAT: &str = "worldfan-changes";

pub(super) const TEMPLATE: &str = "\
worldfan-changes 1
# One change a line, after its tier:
#   no-risk: it cannot alter a result
#   digest: it could alter a result, and the digests must show that it does not
#   results: it alters results, so it is refused; make it outside a round
# If no instrument can show it, write `no-risk unmeasured:` or `digest unmeasured:`.
";

/// Each tier's label in the file, and its heading in a report.
const TIERS: [(&str, &str); 2] =
    [("no-risk", "No determinism risk"), ("digest", "Verified by digest")];

/// Each change's tier, and its text as a report shows it.
#[derive(Clone, Debug)]
pub(super) struct Changes(Vec<(String, String)>);

impl Changes {
    pub(super) fn read(file: &Path) -> Result<Self> {
        let text = read_text(file)?;
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (number, first) = lines.next().unwrap_or((1, ""));
        match first.strip_prefix(FORMAT).and_then(|version| version.trim().parse().ok()) {
            Some(1) => {}
            Some(version @ 2..) => return Err(invalid(file, number, newer(FORMAT, version))),
            _ => return Err(invalid(file, number, format!("expected `{FORMAT} 1`"))),
        }
        let changes = lines
            .filter(|(_, line)| !line.starts_with('#'))
            .map(|(number, line)| parse_change(line).map_err(|cause| invalid(file, number, cause)))
            .collect::<Result<Vec<_>>>()?;
        if changes.is_empty() {
            let cause = "no change is listed: add a line such as `no-risk: Reuse the buffer`";
            return Err(invalid(file, text.lines().count() as u64 + 1, cause));
        }
        Ok(Self(changes))
    }
}

fn parse_change(line: &str) -> Result<(String, String), String> {
    let (label, text) = line.split_once(':').unwrap_or((line, ""));
    let label = label.to_lowercase();
    let (tier, note) = match label.split_whitespace().collect::<Vec<_>>()[..] {
        [tier @ ("no-risk" | "digest")] => (tier, ""),
        [tier @ ("no-risk" | "digest"), "unmeasured"] => {
            (tier, " (no instrument can show this; no number is claimed)")
        }
        ["results", ..] => {
            return Err("a change that alters results is not allowed in a round: make it first, \
                        with a raised simulation version, then start a new round"
                .into());
        }
        _ => return Err(format!("expected `no-risk:` or `digest:` at the start of {line:?}")),
    };
    match text.trim() {
        "" => Err("say what changed, after the tier and a colon".into()),
        text => Ok((tier.into(), format!("{text}{note}"))),
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (tier, title) in TIERS {
            let changes = self.0.iter().filter(|(own, _)| own == tier);
            let list: String = changes.map(|(_, text)| format!("- {text}\n")).collect();
            if !list.is_empty() {
                write!(formatter, "\n## {title}\n\n{list}")?;
            }
        }
        Ok(())
    }
}
