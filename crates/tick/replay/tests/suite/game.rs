//! A `Game` is a sound model with nothing more written.

use worldfan_core::{Model, NoRecorder, Outcome, Rows, Stream, StreamName, WorldSeed, play};
use worldfan_probe::Sentinel;
use worldfan_replay::*;

use crate::toy::seed;
use crate::{mismatch, place, values};

#[derive(State)]
struct Dice<const FORGETS: bool> {
    stream: Stream,
    rolls: Vec<u32>,
    #[state(scratch)]
    total: u32,
}

impl<const FORGETS: bool> Default for Dice<FORGETS> {
    fn default() -> Self {
        Self { stream: Stream::default(), rolls: Vec::with_capacity(20), total: 0 }
    }
}

impl<const FORGETS: bool> Game for Dice<FORGETS> {
    const NAME: &'static str = "dice";

    fn start(&mut self, seed: WorldSeed) {
        self.stream = Stream::open(seed, StreamName::MAIN);
    }

    fn tick(&mut self, input: Input) {
        self.total = if FORGETS { self.total + 1 } else { input };
        self.rolls.push(self.stream.below(6) + self.total);
    }

    fn is_finished(&self) -> bool {
        self.rolls.len() == 20
    }

    fn scripted_input(&self) -> Input {
        100
    }

    fn outcome(&self) -> impl Outcome {
        [self.rolls.len() as i32, self.rolls[19] as i32]
    }
}

fn outcome<const COLUMNS: usize>(model: &impl Model, world: u64) -> [i32; COLUMNS] {
    assert_eq!(model.layout().unwrap().value_count(), COLUMNS);
    let (mut context, mut values) = (model.new_context(), [0; COLUMNS]);
    play(model, &mut context, seed(world), &mut NoRecorder);
    model.outcome(&context, &mut values);
    values
}

#[test]
fn a_game_that_owns_memory_resets_rewinds_and_replays() {
    let model = Dice::<false>::model();
    Sentinel::new().warm_up_rounds(0).rounds(3).check_model(&model).unwrap();
    check_rewind(&model, seed(0)).unwrap();
    check_step(&model, seed(0)).unwrap();
    Replay::record(&model, seed(0)).unwrap().verify::<GameModel<Dice<false>>>().unwrap();
    assert!(matches!(outcome(&model, 0), [20, 100..106]));
    assert!(GameModel::<Dice<false>>::from_settings(&Settings::new().with("sides", 6)).is_err());
}

#[test]
fn state_that_is_marked_as_scratch_fails_the_rewind() {
    let found = mismatch(check_rewind(&Dice::<true>::model(), seed(0)));
    assert_eq!(place(&found), (1, "dice", 0, "rolls"));
}

/// Its wind is drawn in every `PERIOD`th tick, and blows `DELAY` ticks later.
#[derive(Default, State)]
struct Kite<const PERIOD: u32, const DELAY: u32> {
    tick: u32,
    x: u32,
    #[state(scratch)]
    wind: u32,
}

impl<const PERIOD: u32, const DELAY: u32> Game for Kite<PERIOD, DELAY> {
    const NAME: &'static str = "kite";

    fn tick(&mut self, _: Input) {
        if self.tick.is_multiple_of(PERIOD) {
            self.wind = self.tick + 1;
        }
        if self.tick % PERIOD == DELAY {
            self.x += self.wind;
        }
        self.tick += 1;
    }

    fn is_finished(&self) -> bool {
        self.tick == 40
    }
}

#[test]
fn scratch_that_lasts_for_several_ticks_fails_the_rewind() {
    check_rewind(&Kite::<10, 0>::model(), seed(0)).unwrap();
    for (result, text) in [
        // It is never drawn again, so only a context that has not played lacks it.
        (check_rewind(&Kite::<99, 20>::model(), seed(0)), "at tick 21 "),
        (check_rewind(&Kite::<8, 7>::model(), seed(0)), "at tick 16 "),
    ] {
        let found = mismatch(result).to_string();
        assert!(found.contains(text) && found.ends_with("in the repeat in a snapshot"), "{found}");
    }
}

/// Makes its gust again whenever it has none, but trusts one from a later tick.
#[derive(Default, State)]
struct Gusts {
    tick: u32,
    x: u32,
    #[state(scratch)]
    gust: u32,
}

impl Game for Gusts {
    const NAME: &'static str = "gusts";

    fn tick(&mut self, _: Input) {
        self.gust = self.gust.max(self.tick / 4);
        self.x += self.gust;
        self.tick += 1;
    }

    fn is_finished(&self) -> bool {
        self.tick == 6
    }
}

#[test]
fn scratch_from_several_ticks_ahead_fails_the_rewind() {
    assert_eq!(
        mismatch(check_rewind(&Gusts::model(), seed(0))).to_string(),
        "first difference at or before tick 6 (second 1): gusts 0, field x: 2 in the first playing, \
         6 in the repeat after a long rewind"
    );
}

#[derive(Default, State)]
struct Coin(Option<u64>);

impl Game for Coin {
    const NAME: &'static str = "coin";

    fn start(&mut self, seed: WorldSeed) {
        self.0 = Some(seed.world().get() % 2);
    }

    fn tick(&mut self, _: Input) {}

    fn is_finished(&self) -> bool {
        true
    }
}

#[test]
fn by_default_the_outcome_follows_the_final_state() {
    let [heads, tails, heads_again] = [0, 1, 2].map(|world| outcome::<1>(&Coin::model(), world));
    assert_ne!(heads, tails);
    assert_eq!(heads, heads_again);
}

/// Ends with `COUNT` prizes, of which the second is `SECOND`. Its state does not show them.
#[derive(Default, State)]
struct Raffle<const COUNT: usize, const SECOND: i64>(bool);

#[derive(Outcome)]
struct Draw {
    tickets: i32,
    prizes: Rows<Prize, 3>,
}

#[derive(Outcome)]
struct Prize {
    cents: i64,
}

impl<const COUNT: usize, const SECOND: i64> Game for Raffle<COUNT, SECOND> {
    const NAME: &'static str = "raffle";

    fn tick(&mut self, _: Input) {
        self.0 = true;
    }

    fn is_finished(&self) -> bool {
        self.0
    }

    fn outcome(&self) -> impl Outcome {
        let prizes = [1, SECOND, 3].into_iter().take(COUNT).map(|cents| Prize { cents });
        Draw { tickets: 9, prizes: prizes.collect() }
    }
}

#[test]
fn outcomes_that_differ_in_a_varying_table_are_named_with_their_whole_values() {
    const HIGH: i64 = (1 << 40) + 7;
    fn against<G: Game>() -> Result<(), ReplayError> {
        lockstep(&Raffle::<2, 7>::model(), &G::model(), seed(0))
    }
    against::<Raffle<2, 7>>().unwrap();
    for (result, row, field, expected) in [
        (against::<Raffle<3, 7>>(), 0, "the count of prizes", (2, 3)),
        (against::<Raffle<2, { HIGH + 1 }>>(), 1, "prizes.cents", (7, HIGH + 1)),
        (against::<Raffle<2, HIGH>>(), 1, "prizes.cents", (7, HIGH)),
    ] {
        let found = mismatch(result);
        assert_eq!(place(&found), (1, "(outcome)", row, field));
        assert_eq!(values(&found), (Some(expected.0), Some(expected.1)));
    }
}
