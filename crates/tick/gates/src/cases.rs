//! Playing a case for its digests.

use std::collections::BTreeMap;
use std::fmt::Display;

use worldfan_core::{Digest, Model, Summary, WorldId, WorldRange};
use worldfan_replay::{ReplayError, StateVisitor, TickModel, state_digest};

use crate::digests::Pin;
use crate::length::{TICKS_MAX, endless};
use crate::outcomes::checked;
use crate::reuse::check_reuse;
use crate::seed::seed_of;
use crate::trial::{Size, Trial};
use crate::{Digests, GateError};

/// About how many fields the ticks of a case with random inputs have in all.
const UNSCRIPTED_FIELDS: u64 = 1_000_000;

impl Digests {
    /// Adds the digest that a run of `worlds` worlds with seed 0 has. Beside it goes the total of
    /// one cell, named by its table and column, in the table's first row. Of a varying table, it is
    /// the number of rows.
    ///
    /// # Errors
    /// [`GateError::Case`] if a world's outcome depends on what was played before it, or is one
    /// that a runner would refuse.
    pub fn add_worlds<M: Model>(
        &mut self,
        case: &str,
        model: &M,
        worlds: u64,
        (table, column): (&str, &str),
    ) -> Result<(), GateError> {
        let layout = model.layout()?;
        let mut summary = Summary::new(model.matchup(), &layout);
        let (mut context, mut values) = (model.new_context(), vec![0; layout.value_count()]);
        let (seed, mut rows, mut misfit) = (seed_of(model), 0, None);
        let varying = layout.table(table).filter(|it| it.is_varying());
        let mut add = |world, outcome: &[i32]| match checked(&layout, world, outcome) {
            Ok(outcome) => {
                summary.add(world, outcome);
                if let Some(varying) = varying {
                    let own = layout.split(outcome).find(|(it, _)| it.name() == table);
                    rows += own.map_or(0, |(_, values)| values.len() / varying.width()) as u64;
                }
            }
            Err(fault) => _ = misfit.get_or_insert(fault),
        };
        for block in WorldRange::first(worlds).blocks() {
            model.play_block(&mut context, seed, block, &mut values, &mut add);
        }
        if let Some(misfit) = misfit {
            // A cell that was never set is better named as that.
            let cause = check_reuse(model, &layout, &mut context, worlds).err();
            return Err(unsound(case, cause.unwrap_or(misfit)));
        }
        let number = match varying {
            Some(varying) => {
                varying.column_named(column).map(|_| format!("{rows} rows of {table}"))
            }
            None => (summary.sum(table, 0, column).map(|sum| sum.to_string()))
                .or_else(|| summary.total(table, 0, column).map(|total| format!("{total:?}")))
                .map(|sum| format!("{sum} {column}")),
        };
        let Some(number) = number.filter(|_| worlds > 0) else {
            let cause = format!("has no value of {table}.{column}");
            return Err(GateError::Case { case: case.into(), cause });
        };
        if summary.worlds() != worlds {
            let fault = format!("`play_block` reported {} of {worlds} worlds", summary.worlds());
            return Err(unsound(case, fault));
        }
        check_reuse(model, &layout, &mut context, worlds).map_err(|fault| unsound(case, fault))?;
        let note = format!("{number} in {worlds} worlds");
        let note = note.split_whitespace().collect::<Vec<_>>().join(" ");
        self.insert((M::NAME, M::SIMULATION_VERSION), case, Pin { digest: summary.digest(), note })
    }

    /// Plays world 0 with the scripted player, and adds `CASE/GROUP` for each group of entities.
    /// It covers the group's every field at the start, after each simulated second and at the
    /// end. Beside it goes the most entities that the group had at those times. `CASE` itself
    /// covers the state digests that a replay would store.
    pub fn add_ticks<M: TickModel>(&mut self, case: &str, model: &M) -> Result<(), GateError> {
        let mut context = model.new_context();
        model.reset(&mut context, seed_of(model).world(WorldId::new(0)));
        let mut groups = Groups::default();
        let (mut ticks, mut states) = (0_u64, String::new());
        loop {
            let is_finished = model.is_finished(&context);
            if is_finished || ticks.is_multiple_of(M::TICKS_PER_SECOND.into()) {
                model.visit_state(&context, &mut groups);
                groups.by_name.values_mut().for_each(|group| group.fold(ticks));
                states += &state_digest(model, &context).to_string();
            }
            if is_finished {
                break;
            }
            if ticks == TICKS_MAX as u64 {
                return Err(unsound(case, format!("world 0 {}", endless())));
            }
            model.between_ticks(&mut context);
            let input = model.scripted_input(&context);
            model.tick(&mut context, input);
            ticks += 1;
        }
        if groups.by_name.is_empty() {
            return Err(unsound(case, ReplayError::NoState));
        }
        if ticks == 0 {
            return Err(unsound(case, ReplayError::NoTicks));
        }
        for (name, Group { digest, entities_max, .. }) in groups.by_name {
            let pin = Pin { digest, note: format!("{entities_max} at most in {ticks} ticks") };
            let case = format!("{case}/{}", name.replace(char::is_whitespace, "-"));
            self.insert((M::NAME, M::SIMULATION_VERSION), &case, pin)?;
        }
        let pin =
            Pin { digest: Digest::of_bytes(states.as_bytes()), note: format!("{ticks} ticks") };
        self.insert((M::NAME, M::SIMULATION_VERSION), case, pin)
    }

    /// Plays fixed random inputs, which reach rules that the script does not, and adds the digest
    /// of every tick's state. A small game is played in up to 1,024 worlds, and a large one in four.
    pub fn add_unscripted<M: TickModel>(&mut self, case: &str, model: &M) -> Result<(), GateError> {
        let size = Size::of(model).map_err(|fault| unsound(case, fault))?;
        let worlds = size.worlds_within(UNSCRIPTED_FIELDS, 4);
        let (mut states, mut ticks) = (Vec::new(), 0);
        for world in 0..worlds {
            let trial = Trial::unscripted(model, world, size.ticks_within(UNSCRIPTED_FIELDS));
            let play = || {
                let playing = trial.on(model);
                let mut context = playing.start();
                while !playing.is_finished(&context) {
                    playing.turn(&mut context);
                    states.extend(state_digest(model, &context.game).get().to_le_bytes());
                }
                Ok(context.ticks)
            };
            ticks += trial.attempt(play).map_err(|fault| unsound(case, fault))?;
        }
        let note = format!("{ticks} ticks in {worlds} worlds");
        let pin = Pin { digest: Digest::of_bytes(&states), note };
        self.insert((M::NAME, M::SIMULATION_VERSION), case, pin)
    }
}

fn unsound(case: &str, fault: impl Display) -> GateError {
    GateError::Case { case: case.into(), cause: format!("cannot be pinned: {fault}") }
}

#[derive(Default)]
struct Groups {
    by_name: BTreeMap<&'static str, Group>,
    current: &'static str,
}

#[derive(Default)]
struct Group {
    /// What was shown since the last fold.
    bytes: Vec<u8>,
    entities: u64,
    entities_max: u64,
    digest: Digest,
}

impl Group {
    fn fold(&mut self, ticks: u64) {
        self.bytes.extend(ticks.to_le_bytes());
        self.bytes.extend(self.entities.to_le_bytes());
        self.digest += Digest::of_bytes(&self.bytes);
        self.entities_max = self.entities_max.max(std::mem::take(&mut self.entities));
        self.bytes.clear();
    }
}

impl StateVisitor for Groups {
    fn entity(&mut self, group: &'static str, id: u64) {
        self.current = group;
        let group = self.by_name.entry(group).or_default();
        group.entities += 1;
        group.bytes.extend(id.to_le_bytes());
    }

    fn field(&mut self, _: &'static str, value: i64) {
        self.by_name.entry(self.current).or_default().bytes.extend(value.to_le_bytes());
    }
}
