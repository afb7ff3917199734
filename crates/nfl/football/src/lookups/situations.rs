//! What follows from the down, the score and the clock, each as one word.

use worldfan_league::Side;
use worldfan_league::tables::cells::{self, Call, FoulSetting, Loose, Pause};
use worldfan_league::tables::classes::{DISTANCE, KICK_ZONE, LEAD, TERRITORY};
use worldfan_league::tables::{DRAW_RANGE, Grid, Tables};

use super::words::{Word, out_of};
use crate::Rules;
use crate::branchless::{bits, pick};
use crate::dice::Dice;
use crate::state::{LastPlay, Motion, Phase, State};
use crate::tilt::SITUATION_TILTS;

/// The few figures that a step reads without a look-up. Chances are out of 65,536.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    /// By [`FoulSetting`].
    pub(crate) fouls: [u16; FoulSetting::COUNT],
    /// On a run, a scramble, a catch and a sack.
    pub(crate) fumbles: [u16; 4],
    /// A block or a muff.
    pub(crate) punt_mishaps: u16,
    /// At least the chance of a fumble on the return, under any rules.
    pub(crate) kickoff_mishaps: u16,
    /// The most yards to goal from which a field goal is ever tried.
    pub(crate) range_max: i16,
    /// The most from which a team is content to kick.
    pub(crate) range_usual: i16,
}

/// What follows from the down, the distance and the spot.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    /// The cell of [`cells::RESULT`] for a run. The other calls' follow it.
    pub(crate) results: i16,
    /// Its place among a situation's tendencies.
    tendency: u16,
    /// The number of a run's or pass's [`FoulSetting`], and its chance of a foul.
    pub(crate) foul: (i16, u16),
}

/// What comes between two plays, for one of eight equally likely huddles.
#[derive(Clone, Copy)]
pub(crate) struct Tempo {
    /// The seconds that run off, at the league's pace.
    pub(crate) seconds: i16,
    /// The offence's and the defence's chances of a timeout, out of 256.
    pub(crate) timeouts: [i16; 2],
    /// The shares of those that come at the whistle, to save time, out of 8.
    pub(crate) at_whistle: [i16; 2],
}

/// What coaches tend to do in a situation, and what it does to their plays.
#[derive(Clone, Copy)]
pub(crate) struct Tendency {
    /// The chance of kicking on a down, of going for two, or of an onside kick, out of 65,536.
    pub(crate) special: u16,
    /// The chance of a dropback, out of 256.
    pub(crate) dropback: i16,
    /// The chance that a kick on fourth down is a field goal, out of 15.
    pub(crate) field_goal: i16,
    pub(crate) run_tilt: i16,
    pub(crate) dropback_tilt: i16,
}

const TEMPOS: usize = 8;
/// Each [`Pause`], and then a clock that is stopped and one that is draining.
const CLOCKS: usize = Pause::COUNT + 2;
/// Short enough that it times a team's slowness fits 16 bits.
const HUDDLE_SECONDS_MAX: u8 = 100;

// A situation's tendencies are those of early downs by territory, down and distance, and then of
// fourth downs by kick zone and distance. Tries' and kickoffs' follow every situation's.
const EARLY_DOWNS: usize = TERRITORY.count() * 3 * DISTANCE.count();
const DOWNS: usize = EARLY_DOWNS + KICK_ZONE.count() * DISTANCE.count();
const FIRST_TRY: usize = cells::SITUATION.cells() * DOWNS;
const FIRST_KICKOFF: usize = FIRST_TRY + cells::TRY.cells();
const _: () = assert!(DOWNS <= 256 && FIRST_KICKOFF + cells::SITUATION.cells() <= 1 << 16);
const TILT_STEP: i16 = 256;

impl Rates {
    pub(super) fn new(Tables { snaps, kicks, fouls, .. }: &Tables) -> Self {
        // One draw decides fouls and mishaps, so these are a share of what fouls leave.
        let unflagged = |chance: u16, setting: FoulSetting| {
            let left = DRAW_RANGE - u32::from(fouls.chance[setting as usize]);
            ((u32::from(chance) * left + DRAW_RANGE / 2) / DRAW_RANGE) as u16
        };
        let lost_punts = kicks.punt_block.saturating_add(kicks.retained[Loose::Punt as usize]);
        let deep = kicks.free_kick_retained.iter().enumerate().filter(|&(cell, _)| {
            cells::FREE_KICK.classes(cell)[0] == cells::FreeKick::Deep as usize
        });
        let lost_kickoffs = deep.map(|(_, &chance)| chance).max().unwrap_or(0);
        Self {
            fouls: fouls.chance,
            fumbles: [0, 1, 2, 3]
                .map(|kind| unflagged(snaps.fumble[kind], FoulSetting::SecondDown)),
            punt_mishaps: unflagged(lost_punts, FoulSetting::Punt),
            kickoff_mishaps: lost_kickoffs,
            range_max: kicks.range_max.into(),
            range_usual: kicks.range_usual.into(),
        }
    }
}

#[inline(always)]
fn situation(state: &State, lead_class: i16) -> u16 {
    (state.stage() * LEAD.count() as i16 + lead_class) as u16
}

impl Series {
    /// Down, distance up to the last class's first, and yards to goal.
    const GRID: Grid<3> = Grid([4, 17, 100]);

    #[inline(always)]
    pub(crate) fn place(state: &State) -> u16 {
        Self::GRID.narrow_cell(&[state.down - 1, state.distance.min(16), state.yards_to_goal])
            as u16
    }

    #[inline(always)]
    pub(crate) fn of(low: u16, high: u16) -> Self {
        Self {
            results: bits(low, 0, 14),
            tendency: high & 255,
            foul: (bits(low, 14, 2), (high >> 8) << 6),
        }
    }

    pub(super) fn words(tables: &Tables) -> impl Iterator<Item = Word> {
        (0..Self::GRID.cells()).map(|cell| {
            let [down, distance, yards_to_goal] =
                Self::GRID.classes(cell).map(|class| class as i16);
            let opening = State::opening(Rules::nearest(0), Side::Away);
            let state = State { down: down + 1, distance, yards_to_goal, ..opening };
            let row = match down {
                ..3 => TERRITORY.of(yards_to_goal) * 3 + down as usize,
                _ => EARLY_DOWNS / DISTANCE.count() + KICK_ZONE.of(yards_to_goal),
            };
            let (tendency, setting) =
                (row * DISTANCE.count() + DISTANCE.of(distance), state.foul_setting());
            let chance = out_of(1024, tables.fouls.chance[setting as usize]).min(255);
            [
                state.result_cell(Call::Run) as u16 | ((setting as u16) << 14),
                tendency as u16 | (chance << 8),
            ]
        })
    }
}

impl Tempo {
    #[inline(always)]
    pub(crate) fn place(state: &State, lead_class: i16, dice: Dice) -> u16 {
        let territory = TERRITORY.class(state.yards_to_goal) as u16;
        let huddle = situation(state, lead_class) * TERRITORY.count() as u16 + territory;
        let clock = pick(state.motion == Motion::Draining, CLOCKS as u16 - 1, state.pause() as u16);
        let clock = pick(state.motion == Motion::Stopped, Pause::COUNT as u16, clock);
        (huddle * CLOCKS as u16 + clock) * TEMPOS as u16 + dice.tempo() as u16
    }

    #[inline(always)]
    pub(crate) fn of(low: u16, high: u16) -> Self {
        Self {
            seconds: bits(low, 0, 8),
            at_whistle: [bits(low, 8, 4), bits(low, 12, 4)],
            timeouts: [bits(high, 0, 8), bits(high, 8, 8)],
        }
    }

    /// Those of a cell of [`cells::HUDDLE`], by clock and draw.
    pub(super) fn words(tables: &Tables, cell: usize) -> impl Iterator<Item = Word> {
        let (chances, huddles) = (tables.choices.timeouts[cell], &tables.timing.huddles.0);
        (0..CLOCKS).flat_map(move |clock| {
            let (seconds, can_save) = match clock {
                ..Pause::COUNT => (huddles[cell * Pause::COUNT + clock], [true, true]),
                Pause::COUNT => ([0; TEMPOS], [false, false]),
                _ => ([0; TEMPOS], [false, true]),
            };
            let sides = [0, 1].map(|side| {
                let saving = u32::from(chances[side]) * u32::from(can_save[side]);
                let all = saving + u32::from(chances[2 + side]);
                (all, saving * 64 / all.max(1))
            });
            // Each huddle rounds differently, so that their mean is eight times as fine.
            [0, 4, 2, 6, 1, 5, 3, 7].into_iter().zip(seconds).map(move |(rounding, seconds)| {
                let [ours, theirs] =
                    sides.map(|(all, _)| ((all + 32 * rounding + 16) >> 8).min(255));
                let [our_share, their_share] = sides.map(|(_, share)| (share + rounding) >> 3);
                let seconds = u32::from(seconds.min(HUDDLE_SECONDS_MAX));
                [seconds | (our_share << 8) | (their_share << 12), ours | (theirs << 8)]
                    .map(|it| it as u16)
            })
        })
    }
}

impl Tendency {
    #[inline(always)]
    pub(crate) fn place(state: &State, lead_class: i16, series: Series) -> u16 {
        let situation = situation(state, lead_class);
        let down = situation * DOWNS as u16 + series.tendency;
        let on_try = FIRST_TRY as u16 + state.try_cell();
        let other = pick(state.phase == Phase::Kickoff, FIRST_KICKOFF as u16 + situation, on_try);
        pick(state.is_down(), down, other)
    }

    /// An early down has no `special`, and keeps the dropbacks that follow a run in its place. A try
    /// or a kickoff has nothing else, so there it takes all of the first half.
    #[inline(always)]
    pub(crate) fn of(low: u16, high: u16, state: &State) -> Self {
        let is_early = state.down < 4;
        let follows_run = is_early & (state.last_play == LastPlay::Run);
        let tilt = |first| bits(high, first, 6) * TILT_STEP + *SITUATION_TILTS.start();
        Self {
            special: pick(state.is_down(), pick(is_early, 0, (low >> 8) * 257), low),
            dropback: pick(follows_run, bits(low, 8, 8), bits(low, 0, 8)),
            field_goal: bits(high, 12, 4),
            run_tilt: tilt(0),
            dropback_tilt: tilt(6),
        }
    }

    pub(super) fn of_downs(tables: &Tables, situation: usize) -> [Word; DOWNS] {
        let (choices, distances) = (&tables.choices, DISTANCE.count());
        let (least, most) = SITUATION_TILTS.into_inner();
        let [run, dropback] = tables.snaps.situation_tilts[situation]
            .map(|tilt| ((tilt.clamp(least, most) - least + TILT_STEP / 2) / TILT_STEP) as u16);
        let tilts = run | (dropback << 6);
        let dropbacks = |follows_run: usize, territory: usize, down: usize| {
            let situation = follows_run * cells::SITUATION.cells() + situation;
            let first = ((situation * TERRITORY.count() + territory) * 4 + down) * distances;
            choices.dropback[first..][..distances]
                .iter()
                .map(|&chance| out_of(256, chance).min(255))
        };
        let mut words = [[0; 2]; DOWNS];
        let (early, fourth) = words.split_at_mut(EARLY_DOWNS);
        for (row, words) in early.chunks_mut(distances).enumerate() {
            let chances = dropbacks(0, row / 3, row % 3).zip(dropbacks(1, row / 3, row % 3));
            for (word, (usual, after_run)) in words.iter_mut().zip(chances) {
                *word = [usual | (after_run << 8), tilts];
            }
        }
        for (zone, words) in fourth.chunks_mut(distances).enumerate() {
            let cell = situation * KICK_ZONE.count() + zone;
            let high = tilts | (out_of(15, choices.field_goal[cell]) << 12);
            let chances = dropbacks(0, TERRITORY.of(KICK_ZONE.highest(zone)), 3)
                .zip(&choices.go[cell * distances..]);
            for (word, (dropback, &go)) in words.iter_mut().zip(chances) {
                *word = [dropback | (out_of(255, !go) << 8), high];
            }
        }
        words
    }
}
