//! State that a game fails to reset, copy or show, and settings that fail to describe it.

use worldfan_core::{Layout, LayoutError, Model, Recorder, Stream, StreamName, Table, WorldSeed};
use worldfan_gates::{Digests, Verdict, allocation_per_tick, blocks_agree, rewind};
use worldfan_replay::{Input, Settings, SettingsError, StateVisitor, TickModel};

use crate::{assert_green, assert_red};

const DIG: Input = 2;

/// A miner wanders and finds ore. Digging, which the script never does, tires him.
struct Mine {
    name: String,
    /// Each is a method and what it forgets.
    faults: Vec<(String, String)>,
    ticks: u32,
    effort: i32,
}

#[derive(Clone, Default)]
struct Miner {
    stream: Stream,
    tick: u32,
    x: i32,
    /// These three reach nothing but the outcome.
    ore: i32,
    luck: i32,
    has_gem: bool,
    /// It reaches the outcome only through later ticks.
    fatigue: i32,
    scratch: i32,
}

/// Its name lists its faults, in words such as `reset:ore`.
fn mine(name: &str) -> Mine {
    let faults = name.split(' ').filter_map(|word| word.split_once(':'));
    let faults = faults.map(|(method, field)| (method.into(), field.into())).collect();
    Mine { name: name.into(), faults, ticks: 40, effort: 5 }
}

impl Mine {
    fn keeps(&self, method: &str, field: &str) -> bool {
        !self.faults.iter().any(|(at, lost)| lost == field && at == method)
    }

    fn assign(&self, method: &str, source: &Miner, target: &mut Miner) {
        let from = |field| if self.keeps(method, field) { source } else { &*target };
        *target = Miner {
            ore: from("ore").ore,
            luck: from("luck").luck,
            has_gem: from("has_gem").has_gem,
            fatigue: from("fatigue").fatigue,
            scratch: target.scratch,
            ..source.clone()
        };
    }

    fn pinned(&self) -> Verdict {
        let mut digests = Digests::new();
        let added = (digests.add_ticks("shift", self))
            .and_then(|()| digests.add_worlds("sweep", self, 1, ("shifts", "x")));
        added.map(|()| Verdict::Passed(String::new())).into()
    }
}

impl Model for Mine {
    const NAME: &'static str = "mine";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Miner;
    type Event = ();

    fn matchup(&self) -> &str {
        "shift"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        let table = Table::new("shifts", 1).integer("x").integer("ore").integer("luck");
        Layout::new("mine", [table.boolean("has_gem")])
    }

    fn new_context(&self) -> Miner {
        Miner::default()
    }

    fn reset(&self, miner: &mut Miner, seed: WorldSeed) {
        let mut stream = Stream::open(seed, StreamName::MAIN);
        let luck = stream.between(1, 9);
        self.assign("reset", &Miner { stream, luck, ..Miner::default() }, miner);
    }

    fn step<R: Recorder<()> + ?Sized>(&self, miner: &mut Miner, _: &mut R) {
        self.tick(miner, self.scripted_input(miner));
    }

    fn is_finished(&self, miner: &Miner) -> bool {
        miner.tick == self.ticks
    }

    fn outcome(&self, miner: &Miner, values: &mut [i32]) {
        values[..3].copy_from_slice(&[miner.x, miner.ore, miner.luck]);
        if miner.has_gem || self.keeps("outcome", "has_gem") {
            values[3] = miner.has_gem.into();
        }
    }
}

impl TickModel for Mine {
    const TICKS_PER_SECOND: u32 = 10;

    fn settings(&self) -> Settings {
        let all = [("ticks", self.ticks.cast_signed()), ("effort", self.effort)];
        let kept = all.into_iter().filter(|(name, _)| self.keeps("settings", name));
        kept.fold(Settings::new().with("name", &self.name), |all, (name, value)| {
            all.with(name, value)
        })
    }

    fn from_settings(settings: &Settings) -> Result<Self, SettingsError> {
        let (name, ticks) = (settings.parse::<String>("name")?, settings.parse("ticks")?);
        Ok(Self { ticks, effort: settings.parse("effort").unwrap_or(1), ..mine(&name) })
    }

    fn scripted_input(&self, _: &Miner) -> Input {
        0
    }

    fn tick(&self, miner: &mut Miner, input: Input) {
        assert!(input < 4 || self.keeps("tick", "input"), "no such key");
        miner.tick += 1;
        miner.scratch = miner.stream.between(-1, 1);
        miner.x += if miner.fatigue > 9 { 0 } else { miner.scratch };
        miner.ore += miner.stream.between(0, 1);
        miner.has_gem |= miner.stream.below(1000) == 0;
        miner.fatigue += if input == DIG { self.effort } else { 0 };
    }

    fn copy_state(&self, source: &Miner, target: &mut Miner) {
        self.assign("copy", source, target);
    }

    fn visit_state<V: StateVisitor>(&self, miner: &Miner, visitor: &mut V) {
        if !self.keeps("visit", "all") {
            return;
        }
        visitor.entity("miner", 0);
        visitor.field("tick", miner.tick.into());
        visitor.stream("stream", &miner.stream);
        let Miner { x, ore, luck, has_gem, fatigue, .. } = *miner;
        let fields = [
            ("x", x),
            ("ore", ore),
            ("luck", luck),
            ("has_gem", has_gem.into()),
            ("fatigue", fatigue),
        ];
        for (name, value) in fields.into_iter().filter(|(name, _)| self.keeps("visit", name)) {
            visitor.field(name, value.into());
        }
    }
}

#[test]
fn a_sound_game_with_scratch_is_green() {
    assert_green(&rewind(&mine("")));
    assert_green(&mine("").pinned());
}

#[test]
fn state_left_over_by_reset_is_red_even_in_a_case_of_one_world() {
    for field in ["ore", "has_gem", "fatigue"] {
        for faults in [format!("reset:{field}"), format!("reset:{field} visit:{field}")] {
            assert_red(&rewind(&mine(&faults)), "`reset` leaves state over");
        }
    }
    for field in ["ore", "has_gem"] {
        let model = mine(&format!("reset:{field}"));
        for verdict in [model.pinned(), blocks_agree(&[("plain".into(), model)], 1)] {
            assert_red(&verdict, "`reset` leaves state over: in world");
            assert_red(&verdict, &format!("shifts.{field} of row 0"));
        }
    }
}

#[test]
fn an_unwritten_cell_is_red() {
    assert_red(&mine("outcome:has_gem").pinned(), "`outcome` does not set shifts.has_gem");
}

#[test]
fn a_field_that_is_not_copied_or_not_shown_is_red() {
    for field in ["ore", "luck", "has_gem", "fatigue"] {
        for faults in [format!("copy:{field}"), format!("copy:{field} visit:{field}")] {
            assert_red(&rewind(&mine(&faults)), "`copy_state` misses a field");
        }
        assert_red(&rewind(&mine(&format!("visit:{field}"))), "`visit_state` misses a field");
    }
    assert_red(&rewind(&mine("visit:ore")), "shifts.ore of row 0 ends as");
}

#[test]
fn a_game_of_no_fields_or_no_ticks_is_red() {
    let (hidden, instant) = (mine("visit:all"), Mine { ticks: 0, ..mine("") });
    for verdict in [rewind(&hidden), hidden.pinned()] {
        assert_red(&verdict, "`visit_state` shows no field");
    }
    let allocation = allocation_per_tick(&instant, |_| Ok::<_, &str>(()));
    for verdict in [rewind(&instant), instant.pinned(), allocation] {
        assert_red(&verdict, "ended before its first tick");
    }
}

#[test]
fn an_endless_game_is_red() {
    let endless = Mine { ticks: u32::MAX, ..mine("") };
    assert_red(&rewind(&endless), "in world 0, it panicked: the world is not over after 4194304");
}

#[test]
fn settings_that_omit_a_parameter_are_red_even_if_the_script_never_needs_it() {
    assert_red(&rewind(&mine("settings:ticks")), "the setting `ticks` is missing");
    assert_red(&rewind(&mine("settings:effort")), "`settings` omit a parameter");
}

#[test]
fn an_input_that_panics_is_red_and_named() {
    let verdict = rewind(&mine("tick:input"));
    assert_red(&verdict, "with unscripted inputs, it panicked: no such key, in tick");
}
