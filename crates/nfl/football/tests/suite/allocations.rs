//! A game allocates exactly nothing, from the very first.

use worldfan_core::{Model, Recorder, RowBuffer, Summary, WorldId, play};
use worldfan_football::{Event, Matchup, Rules};
use worldfan_probe::{CountingAllocator, ProbeError, Sentinel};

use crate::{LEAGUE, game, seed};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const SENTINEL: Sentinel = Sentinel::new().warm_up_rounds(0).rounds(500);

fn matchup() -> Matchup<'static> {
    game(&LEAGUE, "KC", "BUF").build().unwrap()
}

#[test]
fn games_allocate_nothing_under_any_rules() -> Result<(), ProbeError> {
    for season in Rules::SEASONS {
        let rules = Rules::nearest(season).playoff(season % 2 == 0);
        SENTINEL.check_model(&game(&LEAGUE, "KC", "BUF").rules(rules).build().unwrap())?;
    }
    Ok(())
}

#[test]
fn recording_and_summarising_allocate_nothing() -> Result<(), ProbeError> {
    let matchup = matchup();
    let layout = matchup.layout().unwrap();
    let (mut game, mut values) = (matchup.new_context(), vec![0; layout.value_count()]);
    let mut summary = Summary::new(matchup.game_id(), &layout);
    let mut log = RowBuffer::with_capacity(Matchup::EVENTS_MAX);
    for is_dyn in [false, true] {
        SENTINEL.check(|world| {
            log.clear();
            if is_dyn {
                let recorder: &mut dyn Recorder<Event> = &mut log;
                play(&matchup, &mut game, seed(&matchup, world), recorder);
            } else {
                play(&matchup, &mut game, seed(&matchup, world), &mut log);
            }
            assert!(!log.rows().is_empty());
            matchup.outcome(&game, &mut values);
            summary.add(WorldId::new(world), &values);
        })?;
    }
    assert_eq!(summary.worlds(), 1000);
    Ok(())
}

#[test]
fn the_sentinel_catches_a_recorder_that_allocates() {
    struct Narrator(Matchup<'static>, String);
    impl Recorder<Event> for Narrator {
        fn record(&mut self, event: Event) {
            self.1 = self.0.describe(&event);
        }
    }
    let mut narrator = Narrator(matchup(), String::new());
    let verdict = SENTINEL.rounds(2).check_model_recording(&matchup(), &mut narrator);
    assert!(matches!(verdict, Err(ProbeError::Allocated { .. })), "{verdict:?}");
}
