//! The instruments: models, measured block by block or tick by tick.

use std::io::{self, Write};

use worldfan_core::{
    BLOCK_WORLDS, Digest, Model, NoRecorder, RunSeed, Summary, WorldId, WorldRange,
};
use worldfan_replay::{TickModel, state_digest};

use super::case::{Case, Run, Step};
use super::error::{Cause, Result, failed};
use super::project::Instruments;
use super::wire;

type Instrument<'a> = Box<dyn Fn() -> Result<Run, Cause> + 'a>;

/// A project's cases, in order. The binary needs the counting allocator.
#[derive(Default)]
#[must_use]
pub struct Suite<'a> {
    cases: Vec<(Case, Instrument<'a>)>,
}

impl<'a> Suite<'a> {
    /// A suite of no cases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a case that plays `blocks` blocks of worlds as a runner's worker does, with their
    /// outcomes, digest and summary. A step is a block.
    pub fn blocks(self, name: &str, model: impl Model + 'a, seed: u64, blocks: u32) -> Self {
        let case = Case::new(name, format!("{BLOCK_WORLDS} worlds"), seed);
        self.case(case, move || play_blocks(&model, RunSeed::new(seed), blocks))
    }

    /// Adds a case that plays world 0 to its end, where `check_work` must accept it, so that an
    /// idle game cannot pass for a fast one. A step is a whole [`Model::step`]: moving work to
    /// between the ticks gains nothing. The digest is that of the whole final state.
    pub fn ticks<M: TickModel + 'a, E: Into<Cause>>(
        self,
        name: &str,
        model: M,
        seed: u64,
        check_work: impl Fn(&M, &M::Context) -> Result<(), E> + 'a,
    ) -> Self {
        self.case(Case::new(name, "tick", seed), move || {
            let (context, run) = play_ticks(&model, RunSeed::new(seed))?;
            check_work(&model, &context).map(|()| run).map_err(Into::into)
        })
    }

    /// Adds a case that measures itself, with [`Step::measure`].
    pub fn case(mut self, case: Case, run: impl Fn() -> Result<Run, Cause> + 'a) -> Self {
        self.cases.push((case, Box::new(run)));
        self
    }

    /// Answers a [`CargoProject`](super::CargoProject) on standard output: runs `case`, or lists
    /// the cases if there is none.
    pub fn serve(&self, case: Option<&str>) -> Result<()> {
        let answer = match case {
            None => self.cases().map(|cases| wire::write_cases(&cases)),
            Some(case) => self.run(case).map(|run| wire::write_run(&run)),
        };
        let printed = answer.and_then(|answer| Ok(io::stdout().write_all(&answer)?));
        printed.map_err(failed("run the instrument"))
    }
}

impl Instruments for Suite<'_> {
    fn cases(&self) -> Result<Vec<Case>, Cause> {
        Ok(self.cases.iter().map(|(case, _)| case.clone()).collect())
    }

    fn run(&self, name: &str) -> Result<Run, Cause> {
        let found = self.cases.iter().find(|(case, _)| case.name == name);
        found.ok_or_else(|| format!("no case is called {name:?}"))?.1()
    }
}

fn play_blocks(model: &impl Model, seed: RunSeed, blocks: u32) -> Result<Run, Cause> {
    let (layout, seed) = (model.layout()?, seed.matchup(model.matchup_id()));
    let (mut context, mut values) = (model.new_context(), vec![0; layout.value_count()]);
    let mut play = |block, summary: &mut Summary| {
        let mut finished = |world, outcome: &[i32]| summary.add(world, outcome);
        model.play_block(&mut context, seed, block, &mut values, &mut finished);
    };
    // One block warms the caches.
    play(WorldRange::first(BLOCK_WORLDS), &mut Summary::new(model.matchup(), &layout));
    let (mut summary, mut steps) = (Summary::new(model.matchup(), &layout), Vec::new());
    for block in WorldRange::first(u64::from(blocks) * BLOCK_WORLDS).blocks() {
        steps.push(Step::measure(|| play(block, &mut summary))?.1);
    }
    Ok(Run::new(steps, summary.digest()))
}

fn play_ticks<M: TickModel>(model: &M, seed: RunSeed) -> Result<(M::Context, Run), Cause> {
    let (mut context, mut steps) = (model.new_context(), Vec::new());
    model.reset(&mut context, seed.matchup(model.matchup_id()).world(WorldId::new(0)));
    while !model.is_finished(&context) {
        steps.push(Step::measure(|| model.step(&mut context, &mut NoRecorder))?.1);
    }
    let digest = Digest::of_bytes(state_digest(model, &context).to_string().as_bytes());
    Ok((context, Run::new(steps, digest)))
}
