//! A small game under each kind of session. The example's own tests play the arena.

#[path = "../../examples/rollback/network.rs"]
mod network;

use std::sync::mpsc::{Receiver, Sender, channel};

use worldfan_arena::Arena;
use worldfan_core::{MatchupId, Model, RunSeed, WorldId, WorldSeed};
use worldfan_probe::{CountingAllocator, measure};
use worldfan_replay::{Game, GameModel, Input, Mismatch, Recording, State, TickModel};
use worldfan_rollback::ggrs::*;
use worldfan_rollback::{Config, Rollback, RollbackError, Session, TickPlayers};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const TICKS: u32 = 150;

/// Every bit of every player's input leaves a mark.
#[derive(Debug, Default, PartialEq, State)]
struct Marks {
    tick: u32,
    marks: [u64; 3],
    /// Survives a restore.
    #[state(scratch)]
    ticks_played: u32,
}

impl Game for Marks {
    const NAME: &'static str = "marks";

    fn tick(&mut self, input: Input) {
        self.tick_all(&[input]);
    }

    fn is_finished(&self) -> bool {
        self.tick == TICKS
    }
}

impl Marks {
    fn tick_all(&mut self, inputs: &[Input]) {
        assert!(!self.is_finished());
        (self.tick, self.ticks_played) = (self.tick + 1, self.ticks_played + 1);
        for (mark, &input) in self.marks.iter_mut().zip(inputs) {
            *mark = mark.wrapping_mul(31).wrapping_add(input.into());
        }
    }

    fn after(ticks: u32, players: usize) -> [u64; 3] {
        let mut game = Self::default();
        for tick in 0..ticks.min(TICKS) {
            game.tick_all(&[0, 1, 2].map(|player| input(player, tick))[..players]);
        }
        game.marks
    }
}

type Build = TickPlayers<GameModel<Marks>>;
type Options = fn(SessionBuilder<Config>) -> SessionBuilder<Config>;

const SOUND: Build = |_, game, inputs| game.tick_all(inputs);
/// From tick 60 on, it reads what a snapshot does not hold.
const LEAKY: Build = |_, game, inputs| {
    game.tick_all(inputs);
    game.marks[1] ^= u64::from(game.tick >= 60 && game.ticks_played != game.tick);
};
const CHECKED: Options =
    |builder| builder.with_desync_detection_mode(DesyncDetection::On { interval: 7 });

fn input(player: usize, tick: u32) -> Input {
    (tick / (3 + player as u32) + 1).wrapping_mul(0x9e37_79b9)
}

fn seed() -> WorldSeed {
    RunSeed::new(0).matchup(MatchupId::new(0)).world(WorldId::new(0))
}

/// Plays to the end, and returns the fewest ticks that a peer played, or what explains a desync.
fn play(builds: &[Build], options: Options) -> Result<u32, Box<Mismatch>> {
    let (model, clock) = (Marks::model(), network::Clock::default());
    let mut sessions = network::connect(builds.len(), &clock, options).unwrap();
    let start = |(session, &build)| Rollback::new(&model, seed(), session, build);
    let mut games: Vec<_> = sessions.iter().zip(builds).map(start).collect();
    let mut confirmed_inputs = Vec::new();
    while !games.iter().all(Rollback::is_finished) {
        clock.next_frame();
        for (player, session) in sessions.iter_mut().enumerate() {
            session.add_local_input(player, input(player, games[player].tick())).unwrap();
            games[player].advance(session).unwrap();
            // Inputs that arrive between frames confirm nothing until they have been played.
            session.poll_remote_clients();
            if session.events().any(|event| matches!(event, GgrsEvent::DesyncDetected { .. })) {
                let [ours, theirs] = [0, 1].map(|peer| games[peer].trace().unwrap());
                return Err(ours.diff(&theirs).unwrap().unwrap().into());
            }
        }
        confirmed_inputs.extend(games[0].confirmed_inputs().flatten().copied());
        // The first peer's build is always sound.
        let (tick, confirmed) = games[0].confirmed().unwrap();
        assert_eq!(confirmed.marks, Marks::after(tick, builds.len()));
    }
    let inputs_of = |tick| (0..builds.len()).map(move |player| input(player, tick));
    assert_eq!(confirmed_inputs, Vec::from_iter((0..TICKS).flat_map(inputs_of)));
    assert!(games.iter().all(|game| game.context().marks == Marks::after(TICKS, builds.len())));
    Ok(games.iter().map(|game| game.context().ticks_played).min().unwrap())
}

#[test]
fn peers_roll_back_and_end_on_one_state() {
    assert!(play(&[SOUND; 2], |builder| builder).unwrap() > TICKS * 3 / 2);
    assert!(play(&[SOUND; 3], CHECKED).unwrap() > TICKS * 3 / 2);
    let sparse: Options = |builder| CHECKED(builder).with_sparse_saving_mode(true);
    assert!(play(&[SOUND; 2], sparse).unwrap() > TICKS * 3 / 2);
}

#[test]
fn the_confirmed_inputs_of_a_match_make_its_replay() {
    fn pack(inputs: &[Input]) -> Input {
        inputs[0] & 0xffff | inputs[1] << 16
    }
    let (model, clock) = (Marks::model(), network::Clock::default());
    let mut sessions = network::connect(2, &clock, CHECKED).unwrap();
    let build: Build = |_, game, inputs| game.tick(pack(inputs));
    let mut games = [0, 1].map(|peer| Rollback::new(&model, seed(), &sessions[peer], build));
    let mut recording = Recording::new(&model, seed());
    while !games.iter().all(Rollback::is_finished) {
        clock.next_frame();
        for (player, session) in sessions.iter_mut().enumerate() {
            session.add_local_input(player, input(player, games[player].tick())).unwrap();
            games[player].advance(session).unwrap();
        }
        games[0].confirmed_inputs().for_each(|inputs| recording.tick(pack(inputs)).unwrap());
    }
    assert_eq!(recording.context().marks, games[1].context().marks);
    let replay = recording.finish().unwrap();
    assert_eq!((replay.ticks(), replay.verify_with(&model)), (TICKS, Ok(())));
}

#[test]
fn a_desync_that_only_a_rollback_causes_is_named() {
    let cause = play(&[SOUND, LEAKY], CHECKED).unwrap_err();
    let field = cause.difference().unwrap().field();
    assert_eq!((cause.tick(), field, cause.is_first()), (Some(60), "marks[1]", true));
}

fn sync_test(players: usize) -> SyncTestSession<Config> {
    let builder = SessionBuilder::new().with_num_players(players).unwrap();
    builder.with_check_distance(7).start_synctest_session().unwrap()
}

#[test]
fn a_sync_test_finds_a_tick_that_differs_when_repeated() {
    let (model, mut session) = (Marks::model(), sync_test(1));
    let mut game = Rollback::new(&model, seed(), &session, |_, game, _| {
        game.tick(if game.tick == 20 { game.ticks_played } else { 0 });
    });
    let error = (0..30).find_map(|_| {
        session.add_local_input(0, 0).unwrap();
        game.advance(&mut session).err()
    });
    let Some(RollbackError::Ggrs(GgrsError::MismatchedChecksum { mismatched_frames, .. })) = error
    else {
        panic!("{error:?}")
    };
    assert_eq!(mismatched_frames[0], 21);
}

/// Its one piece comes in tick 20: white in the first two playings, and then black.
#[derive(Default, State)]
struct Board {
    tick: u32,
    #[state(entities)]
    white: Option<u8>,
    #[state(entities)]
    black: Option<u8>,
    #[state(scratch)]
    times_played: u32,
}

impl Game for Board {
    const NAME: &'static str = "board";

    fn tick(&mut self, _: Input) {
        self.tick += 1;
        if self.tick == 20 {
            self.times_played += 1;
            *if self.times_played <= 2 { &mut self.white } else { &mut self.black } = Some(7);
        }
    }

    fn is_finished(&self) -> bool {
        false
    }
}

#[test]
fn the_checksum_tells_groups_whose_names_have_one_length_apart() {
    let (model, mut session) = (Board::model(), sync_test(1));
    let mut game = Rollback::new(&model, seed(), &session, |_, game, _| game.tick(0));
    let error = (0..30).find_map(|_| {
        session.add_local_input(0, 0).unwrap();
        game.advance(&mut session).err()
    });
    assert!(matches!(error, Some(RollbackError::Ggrs(GgrsError::MismatchedChecksum { .. }))));
}

#[test]
fn a_session_that_was_advanced_elsewhere_is_refused() {
    let model = Marks::model();
    let start = || Rollback::new(&model, seed(), &sync_test(1), SOUND);
    // Its first request is a save in the second frame, and a restore in the tenth.
    for (tick, frame) in [(1, 1), (9, 2)] {
        let (mut session, mut game) = (sync_test(1), start());
        for _ in 0..tick {
            session.add_local_input(0, 0).unwrap();
            game.advance(&mut session).unwrap();
        }
        session.add_local_input(0, 0).unwrap();
        let refusal = start().advance(&mut session).unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("frame {frame}, which this game at tick 0")),
            "{refusal}"
        );
    }
}

/// A session that hands over requests which it made earlier, so that GGRS's allocations are apart.
struct Prepared(SyncTestSession<Config>, Vec<GgrsRequest<Config>>);

impl Session for Prepared {
    type Config = Config;

    fn window(&self) -> usize {
        self.0.window()
    }

    fn players(&self) -> usize {
        self.0.players()
    }

    fn checksum_interval(&self) -> Option<u32> {
        self.0.checksum_interval()
    }

    fn requests(&mut self) -> Result<Vec<GgrsRequest<Config>>, GgrsError> {
        Ok(std::mem::take(&mut self.1))
    }
}

#[test]
fn rolling_the_arena_back_allocates_nothing_from_the_first_frame() {
    let (arena, mut session) = (Arena::crowd(600), Prepared(sync_test(2), Vec::new()));
    let mut game = Rollback::new(&arena, seed(), &session, |arena, world, inputs| {
        arena.tick(world, inputs[0] ^ inputs[1]);
    });
    for tick in 0..60 {
        (0..2).for_each(|player| session.0.add_local_input(player, input(player, tick)).unwrap());
        session.1 = session.0.advance_frame().unwrap();
        // A restore, eight ticks and seven saves.
        assert!(tick < 8 || session.1.len() == 16);
        let frame = || game.advance(&mut session).map(|()| game.is_finished());
        let (is_finished, allocations) = measure(frame).unwrap();
        assert_eq!((is_finished, allocations.count()), (Ok(false), 0));
        assert!(game.confirmed_inputs().eq([[0, 1].map(|player| input(player, tick))]));
    }
    assert_eq!((game.context().tick(), arena.is_finished(game.context())), (60, false));
}

#[test]
fn sparse_saves_still_have_checksums_to_compare() {
    let sparse: Options = |builder| {
        let often = DesyncDetection::On { interval: 2 };
        builder.with_desync_detection_mode(often).with_sparse_saving_mode(true)
    };
    let cause = play(&[SOUND, LEAKY], sparse).unwrap_err();
    assert_eq!(cause.difference().unwrap().field(), "marks[1]");
}

/// One end of a link that is instant and loses nothing. The other end's address is `()`.
struct Pipe(Sender<Message>, Receiver<Message>);

impl NonBlockingSocket<()> for Pipe {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.0.send(message.clone()).unwrap();
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.1.try_iter().map(|message| ((), message)).collect()
    }
}

#[test]
fn a_spectator_follows_a_host_in_lockstep_mode() {
    let ((to_host, at_host), (to_spectator, at_spectator)) = (channel(), channel());
    let builder = || SessionBuilder::<Config<()>>::new().with_num_players(1).unwrap();
    let host = builder().with_max_prediction_window(0).add_player(PlayerType::Local, 0).unwrap();
    let host = host.add_player(PlayerType::Spectator(()), 1).unwrap();
    let mut host = host.start_p2p_session(Pipe(to_spectator, at_host)).unwrap();
    let mut spectator = builder().start_spectator_session((), Pipe(to_host, at_spectator));
    while [host.current_state(), spectator.current_state()] != [SessionState::Running; 2] {
        host.poll_remote_clients();
        spectator.poll_remote_clients();
    }
    let model = Marks::model();
    let mut played = Rollback::new(&model, seed(), &host, SOUND);
    let mut watched = Rollback::new(&model, seed(), &spectator, SOUND);
    for tick in 0..TICKS {
        host.add_local_input(0, input(0, tick)).unwrap();
        played.advance(&mut host).unwrap();
        watched.advance(&mut spectator).unwrap();
        assert!(watched.confirmed_inputs().eq([[input(0, tick)]]));
    }
    assert!(played.is_finished() && watched.is_finished());
    assert_eq!(watched.context().marks, Marks::after(TICKS, 1));
}
