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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tier {
    NoRisk,
    Digest,
}

#[derive(Clone, Debug)]
struct Change {
    tier: Tier,
    is_measured: bool,
    text: String,
}

#[derive(Clone, Debug)]
pub(super) struct Changes(Vec<Change>);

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
            .map(|(number, line)| Change::parse(line).map_err(|cause| invalid(file, number, cause)))
            .collect::<Result<Vec<_>>>()?;
        if changes.is_empty() {
            let cause = "no change is listed: add a line such as `no-risk: Reuse the buffer`";
            return Err(invalid(file, text.lines().count() as u64 + 1, cause));
        }
        Ok(Self(changes))
    }
}

impl Change {
    fn parse(line: &str) -> Result<Self, String> {
        let (label, text) = line.split_once(':').unwrap_or((line, ""));
        let label = label.to_lowercase();
        let (tier, is_measured) = match label.split_whitespace().collect::<Vec<_>>()[..] {
            ["no-risk"] => (Tier::NoRisk, true),
            ["no-risk", "unmeasured"] => (Tier::NoRisk, false),
            ["digest"] => (Tier::Digest, true),
            ["digest", "unmeasured"] => (Tier::Digest, false),
            ["results", ..] => {
                return Err("a change that alters results is not allowed in a round: make it \
                            first, with a raised simulation version, then start a new round"
                    .into());
            }
            _ => return Err(format!("expected `no-risk:` or `digest:` at the start of {line:?}")),
        };
        match text.trim() {
            "" => Err("say what changed, after the tier and a colon".into()),
            text => Ok(Self { tier, is_measured, text: text.into() }),
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiers = [(Tier::NoRisk, "No determinism risk"), (Tier::Digest, "Verified by digest")];
        for (tier, title) in tiers {
            let changes = self.0.iter().filter(|change| change.tier == tier);
            for (position, change) in changes.enumerate() {
                if position == 0 {
                    writeln!(formatter, "\n## {title}\n")?;
                }
                let note = " (no instrument can show this; no number is claimed)";
                writeln!(
                    formatter,
                    "- {}{}",
                    change.text,
                    if change.is_measured { "" } else { note }
                )?;
            }
        }
        Ok(())
    }
}
