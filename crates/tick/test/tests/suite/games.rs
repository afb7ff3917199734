use std::fs;
use std::hint::black_box;

use worldfan_core::{
    Layout, LayoutError, MatchupSeed, Model, NoRecorder, Recorder, Stream, StreamName, Table,
    WorldId, WorldRange, WorldSeed, play,
};
use worldfan_replay::{Input, Settings, SettingsError, StateVisitor, TickModel};
use worldfan_test::{Checks, Report};

use crate::{assert_fails, package, with_clean_source};

/// Its number is its fault.
struct Walk(u8);

const SOUND: u8 = 0;
const ALLOCATES_ON_AN_INPUT: u8 = 1;
const KEEPS_COINS_OVER_A_RESET: u8 = 2;
const DOES_NOT_COPY_COINS: u8 = 3;
const DOES_NOT_SHOW_COINS: u8 = 4;
const HAS_A_WRONG_BLOCK: u8 = 5;
const NEVER_ENDS: u8 = 6;
const DROPS_MEMORY_ON_AN_INPUT: u8 = 7;
const HAS_AN_ENDLESS_WORLD: u8 = 8;
const PAYS_ON_AN_INPUT: u8 = 9;

#[derive(Clone, Default)]
struct Walker {
    stream: Stream,
    is_endless: bool,
    tick: u32,
    coins: i32,
    map: Option<Box<u8>>,
}

impl Model for Walk {
    const NAME: &'static str = "walk";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Walker;
    type Event = ();

    fn matchup(&self) -> &str {
        "walk"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("walk", [Table::new("walks", 1).integer("coins")])
    }

    fn new_context(&self) -> Walker {
        let map = (self.0 == DROPS_MEMORY_ON_AN_INPUT).then(Box::default);
        Walker { map, ..Walker::default() }
    }

    fn reset(&self, walker: &mut Walker, seed: WorldSeed) {
        let coins = if self.0 == KEEPS_COINS_OVER_A_RESET { walker.coins } else { 0 };
        let map = walker.map.take();
        let is_endless =
            matches!((self.0, seed.world().get()), (NEVER_ENDS, _) | (HAS_AN_ENDLESS_WORLD, 1039));
        *walker = Walker {
            stream: Stream::open(seed, StreamName::MAIN),
            is_endless,
            tick: 0,
            coins,
            map,
        };
    }

    fn step<R: Recorder<()> + ?Sized>(&self, walker: &mut Walker, _: &mut R) {
        self.tick(walker, 0);
    }

    fn is_finished(&self, walker: &Walker) -> bool {
        walker.tick == 5 && !walker.is_endless
    }

    fn outcome(&self, walker: &Walker, values: &mut [i32]) {
        values[0] = walker.coins;
    }

    fn play_block(
        &self,
        walker: &mut Walker,
        seed: MatchupSeed,
        worlds: WorldRange,
        _: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        for world in worlds.iter() {
            play(self, walker, seed.world(world), &mut NoRecorder);
            let is_wrong = self.0 == HAS_A_WRONG_BLOCK && world.get() == 1030;
            finished(world, &[walker.coins + i32::from(is_wrong)]);
        }
    }
}

impl TickModel for Walk {
    const TICKS_PER_SECOND: u32 = 5;

    fn settings(&self) -> Settings {
        Settings::new().with("fault", self.0)
    }

    fn from_settings(settings: &Settings) -> Result<Self, SettingsError> {
        settings.parse("fault").map(Self)
    }

    fn scripted_input(&self, _: &Walker) -> Input {
        0
    }

    fn tick(&self, walker: &mut Walker, input: Input) {
        if self.0 == ALLOCATES_ON_AN_INPUT && input == 3 {
            black_box(Box::new(input));
        }
        if input == 3 {
            walker.map = None;
        }
        walker.tick += 1;
        walker.coins +=
            walker.stream.between(0, 9) + i32::from(self.0 == PAYS_ON_AN_INPUT && input == 2);
    }

    fn copy_state(&self, source: &Walker, target: &mut Walker) {
        let coins = if self.0 == DOES_NOT_COPY_COINS { target.coins } else { source.coins };
        (target.stream, target.tick, target.coins) = (source.stream.clone(), source.tick, coins);
        target.map.clone_from(&source.map);
    }

    fn visit_state<V: StateVisitor>(&self, walker: &Walker, visitor: &mut V) {
        visitor.entity("walker", 0);
        visitor.field("tick", walker.tick.into());
        visitor.stream("stream", &walker.stream);
        if self.0 != DOES_NOT_SHOW_COINS {
            visitor.field("coins", walker.coins.into());
        }
    }
}

fn report(fault: u8) -> Report {
    with_clean_source(|checks| checks.game_report(&Walk(fault)))
}

#[test]
fn each_fault_of_a_game_turns_its_gates_red() {
    for (fault, gates, evidence) in [
        (SOUND, &[][..], "6 passed, 0 failed, 0 not run"),
        (ALLOCATES_ON_AN_INPUT, &["allocation"], "on input 3"),
        (KEEPS_COINS_OVER_A_RESET, &["reuse", "threads", "rewind"], "`reset` leaves state over"),
        (
            DOES_NOT_COPY_COINS,
            &["rewind"],
            "`copy_state` misses a field (is a tick reading `#[state(",
        ),
        (DOES_NOT_SHOW_COINS, &["rewind"], "`visit_state` misses a field"),
        (HAS_A_WRONG_BLOCK, &["blocks"], "world 1030 of walk differs by `play_block`"),
        (DROPS_MEMORY_ON_AN_INPUT, &["allocation"], "allocated 1 bytes to restore tick 0"),
        (NEVER_ENDS, &["length"], "world 0 is not over after 4194304 ticks"),
        (HAS_AN_ENDLESS_WORLD, &["length"], "world 1039 is not over"),
    ] {
        assert_fails(&report(fault), gates, evidence);
    }
}

/// Projects commit such files, so the inputs behind these digests must stay as they are.
const PINS: &str = "\
worldfan-digests 1 model walk simulation-version 1
2-worlds                       304f1934179ef086177d5d7b362f78f2  37 coins in 2 worlds
random-inputs                  0fce4bb1a6f563369d4dce39805a9366  5120 ticks in 1024 worlds
ticks                          c32c43202e70ef7c2cab8a836dd1ed48  5 ticks
ticks/walker                   995dc3703a68c96727e0281138e2e2cb  1 at most in 5 ticks
";

#[test]
fn a_rule_that_the_script_never_reaches_is_pinned() {
    let folder = package("fn main() {}");
    let file = folder.path().join("digests.txt");
    fs::write(&file, PINS).unwrap();
    let report =
        |fault| Checks::new().worlds(2).source(folder.path()).pin(&file).game_report(&Walk(fault));
    assert_fails(&report(SOUND), &[], "7 passed");
    assert_fails(&report(PAYS_ON_AN_INPUT), &["digests"], "walk random-inputs is ");
}

/// The tests of `project` hold each form to its build, whatever this one's is.
#[test]
fn an_allocating_tick_is_given_its_place() {
    let report = report(ALLOCATES_ON_AN_INPUT).to_string();
    let source = include_str!("games.rs").lines();
    let line = 1 + source.take_while(|line| !line.contains("Box::new(input)")).count();
    let has_line = report.contains(&format!("at tests/suite/games.rs:{line}:"));
    assert!(has_line || report.contains("CARGO_PROFILE_DEV_DEBUG="), "{report}");
}

#[test]
fn a_model_that_is_tested_from_another_package_is_not_taken_for_part_of_its_main() {
    let source = "pub fn walk_by_the_clock() { std::time::Instant::now(); }
        fn main() { walk_by_the_clock(); }";
    let walk_by_the_clock = Walk(SOUND);
    let folder = package(source);
    let report = Checks::new().worlds(2).source(folder.path()).model_report(&walk_by_the_clock);
    assert_fails(&report, &["review"], "the wall clock");
}
