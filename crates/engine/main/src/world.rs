//! One world, played alone.

use std::fmt::{Debug, Write};
use std::iter::once;

use serde_json::{Value as Json, json};
use worldfan_core::{Digest, Layout, Model, OutcomeHasher, RowBuffer, RunSeed, Table, UNWRITTEN};
use worldfan_core::{Value, WorldId};

use crate::figures::json_of;
use crate::{Error, text};

/// Later events are only counted.
const EVENTS_MAX: usize = 100_000;

pub(crate) struct Played {
    seed: RunSeed,
    world: WorldId,
    pub(crate) matchups: Vec<Matchup>,
}

pub(crate) struct Matchup {
    pub(crate) name: String,
    layout: Layout,
    events: Vec<String>,
    more_events: u64,
    pub(crate) values: Vec<i32>,
}

/// A panic is left to end the program, so that a debugger or a backtrace shows where it was.
pub(crate) fn play<M: Model<Event: Debug>>(
    matchups: &[M],
    seed: RunSeed,
    world: WorldId,
) -> Result<Played, Error> {
    let play = |model: &M| {
        let name = model.matchup();
        let fault = |cause: String| Error::Model(format!("world {world} of {name:?}: {cause}"));
        let layout = model.layout().map_err(|cause| fault(cause.to_string()))?;
        let (mut context, mut events) = (model.new_context(), RowBuffer::with_capacity(EVENTS_MAX));
        let seed = seed.matchup(model.matchup_id()).world(world);
        worldfan_core::play(model, &mut context, seed, &mut events);
        let mut values = vec![UNWRITTEN; layout.value_count()];
        model.outcome(&context, &mut values);
        let values = layout.check(&values).map_err(|cause| fault(cause.to_string()))?.to_vec();
        let more_events = events.dropped();
        let events = events.rows().iter().map(|event| format!("{event:?}")).collect();
        Ok(Matchup { name: name.into(), layout, events, more_events, values })
    };
    Ok(Played { seed, world, matchups: matchups.iter().map(play).collect::<Result<_, Error>>()? })
}

impl Played {
    pub(crate) fn json(&self) -> Json {
        let matchups = self.matchups.iter().map(|matchup| {
            let tables = matchup.layout.split(&matchup.values).map(|(table, values)| {
                let object = |row: Vec<Value>| {
                    Json::from_iter(names(table).zip(row.into_iter().map(json_of)))
                };
                (table.name(), Json::from_iter(rows(table, values).map(object)))
            });
            let Matchup { name, events, more_events, .. } = matchup;
            let tables = Json::from_iter(tables);
            json!({ "name": name, "events": events, "more_events": more_events, "tables": tables })
        });
        json!({
            "seed": self.seed.get(),
            "world": self.world.get(),
            "digest": self.digest().to_string(),
            "matchups": Json::from_iter(matchups),
        })
    }

    pub(crate) fn text(&self) -> String {
        let mut text = format!("world {}, seed {}\n", self.world, self.seed);
        for matchup in &self.matchups {
            let more =
                (matchup.more_events > 0).then(|| format!("and {} more", matchup.more_events));
            let name = (self.matchups.len() > 1).then_some(&matchup.name);
            for line in name.into_iter().chain(&matchup.events).chain(&more) {
                let _ = writeln!(text, "{line}");
            }
            for (table, values) in matchup.layout.split(&matchup.values) {
                let rows =
                    rows(table, values).map(|row| row.iter().map(Value::to_string).collect());
                let lines = once(names(table).map(String::from).collect()).chain(rows);
                let _ = write!(text, "\n{}\n{}\n", table.name(), text::grid(lines.collect(), 0));
            }
        }
        text + &format!("\ndigest {}\n", self.digest())
    }

    fn digest(&self) -> Digest {
        let digest =
            |it: &Matchup| OutcomeHasher::new(&it.name, &it.layout).digest(self.world, &it.values);
        self.matchups.iter().map(digest).sum()
    }
}

fn names(table: &Table) -> impl Iterator<Item = &str> {
    table.labels().iter().map(|it| it.name()).chain(table.columns().iter().map(|it| it.name()))
}

fn rows<'a>(table: &'a Table, values: &'a [i32]) -> impl Iterator<Item = Vec<Value<'a>>> {
    values.chunks(table.width()).enumerate().map(|(row, values)| {
        let labels = table.labels().iter().map(|label| Value::Text(&label.texts()[row]));
        labels.chain(table.columns().iter().filter_map(|column| column.read(values))).collect()
    })
}
