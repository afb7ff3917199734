//! State that the source shows `visit_state` to leave out, and parameters that `settings` do.

use std::collections::BTreeSet;

use worldfan_gates::SimulationRules;

use crate::assert_red;
use crate::tree::Tree;

/// Every name that ends in `_hidden` is state that is not shown. All others are shown or are no state.
const GAME: &str = "
pub trait Model { type Context; }
pub struct Game { limit: i32 }
#[derive(Clone)] pub struct Stream;
#[derive(Clone)] pub struct Enemy { x: i32, health_hidden: i32 }
#[derive(Clone, Hash)] pub struct Totals { kills: i32 }
#[derive(Clone)]
pub struct World {
    tick: u32, limit: i32, score_hidden: i32, luck_hidden: i32, wind_hidden: i32, draws_hidden: Stream,
    enemies: Vec<Enemy>, loot_hidden: Vec<u8>, totals: Totals,
    nearest: i32, queue: Vec<i32>, prices: [i32; 2], queries: u32, peak: usize, is_over: bool,
}
impl World {
    fn worth(&self) -> i32 { self.loot_hidden.len() as i32 * self.prices[0] }
    fn show(&self, visitor: &mut Vec<i64>) {
        let Self { tick, enemies, score_hidden: _, .. } = self;
        visitor.push(*tick as i64);
        enemies.iter().for_each(|enemy| visitor.push(enemy.x.into()));
        std::hash::Hash::hash(&self.totals, &mut std::hash::DefaultHasher::new());
    }
}
impl Model for Game { type Context = World; }
impl Game {
    fn is_finished(&self, world: &World) -> bool { world.is_over }
    fn outcome(&self, world: &World, values: &mut [i32]) {
        let World { luck_hidden, .. } = world;
        values[0] = world.score_hidden + world.worth() + luck_hidden + world.totals.kills + self.limit;
    }
    fn tick(&self, world: &mut World) {
        world.tick += 1;
        world.queries += 1;
        world.peak = world.peak.max(world.enemies.len());
        world.nearest = 0;
        world.queue.clear();
        if world.tick == 9 { world.wind_hidden = 2; }
        let _ = world.draws_hidden.clone();
        for enemy in &mut world.enemies {
            enemy.health_hidden -= 1;
            enemy.x += world.wind_hidden + world.nearest + enemy.health_hidden + world.limit;
            world.queue.push(enemy.x);
        }
        world.totals.kills += 1;
        world.score_hidden += 1;
        world.loot_hidden.push(1);
        world.is_over = world.tick > 99;
    }
    fn copy_state(&self, source: &World, target: &mut World) { target.clone_from(source); }
    fn visit_state(&self, world: &World, visitor: &mut Vec<i64>) { world.show(visitor); }
}";

/// The same for structs that derive `State`. It is under a `cfg`, so it need not build.
const DERIVED: &str = "
pub trait Model { type Context; }
#[cfg(target_os = \"none\")] mod game {
pub struct Game;
#[derive(Default, worldfan_replay::State)]
pub struct World {
    tick: u32, #[state(entity)] player: Player, #[state(entity, visit = maps::show_map)] map: Map,
    #[state(scratch)] nearest: i32, #[state(scratch)] queue: Vec<(i32, i32)>, bag: Bag,
    /// The tally.
    #[state(scratch)] pub(crate) score_hidden: i32,
    #[state(scratch)] wind_hidden: f64, #[state(name = \"scratch\")] state: u8,
}
#[derive(State)] pub struct Player { x: i32, #[state(scratch)] cooldown_hidden: u8 }
pub struct Map { width: i32, seed_hidden: i32 }
fn show_map(map: &Map, visitor: &mut V) { visitor.field(map.width); }
pub struct Bag { coins: i32, gems_hidden: i32 }
impl State for Bag { fn visit_fields(&self, visitor: &mut V) { visitor.field(self.coins); } }
impl Model for Game { type Context = World; }
impl Game {
    fn outcome(&self, world: &World, values: &mut [i32]) {
        values[0] = world.score_hidden + world.player.x + world.map.width + world.map.seed_hidden;
        values[1] = world.bag.coins + world.bag.gems_hidden + world.state + world.tick;
    }
    fn tick(&self, world: &mut World) { rules::tick(world); }
    fn copy_state(&self, source: &World, target: &mut World) { target.copy_from(source); }
    fn visit_state(&self, world: &World, visitor: &mut V) { world.visit(\"world\", 0, visitor); }
}
mod rules {
    pub fn tick(world: &mut World) {
        world.queue.clear();
        for enemy in 0..9 { world.nearest = enemy; world.player.x += world.nearest; }
        world.wind_hidden += 1.0;
        if world.player.cooldown_hidden == 0 { world.player.cooldown_hidden = 9; }
        world.tick += world.wind_hidden as u32 + world.queue.len();
    }
}
#[derive(State)] pub struct Ball { y: i32, #[state(scratch)] dy: i32, #[state(scratch)] spin_hidden: i32 }
impl worldfan_replay::Game for Ball {
    fn tick(&mut self) { self.dy = 2; self.y += self.dy + self.spin_hidden; self.spin_hidden = self.y; }
}}";

/// Every name that ends in `_omitted` is a parameter that `settings` lack.
const PARAMETERS: &str = r#"
pub struct Game {
    pub level: i32, pub assumed_omitted: i32, pub optional_omitted: i32, built_omitted: i32,
    pub derived: i32, constant: i32, pub capacity: usize,
}
impl Game {
    pub fn with(mut self, value: i32) -> Self { self.built_omitted = value; self }
    fn settings(&self) -> Vec<(&str, i32)> { vec![("level", self.level)] }
    fn from_settings(get: fn(&str) -> Option<i32>) -> Option<Self> {
        let level = get("level")?;
        let optional_omitted = get("optional_omitted").unwrap_or(1);
        Some(Self {
            level, assumed_omitted: 2, optional_omitted, built_omitted: 0,
            derived: level * 2, constant: 3, capacity: 9,
        })
    }
    fn new_context(&self) -> usize { self.capacity }
    fn pull(&self) -> i32 { self.assumed_omitted + self.derived + self.constant }
    fn tick(&self, x: &mut i32) { *x += self.pull() + self.optional_omitted + self.built_omitted; }
    fn visit_state(&self) {}
}"#;

/// Reviews `library`, which must be red for exactly the names that end in `ending`.
fn check(library: &str, ending: &str, evidence: &str) {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    }
    let tree = Tree::new();
    tree.package("game", "");
    tree.write("crates/game/src/lib.rs", library);
    let verdict = SimulationRules::new(&["game"]).portable_floats(&["game"]).check(&tree.open());
    assert_red(&verdict, evidence);
    let expected: BTreeSet<_> = words(library).filter(|word| word.ends_with(ending)).collect();
    let named =
        verdict.evidence().lines().filter_map(|fault| words(fault.split_once("::")?.1).next());
    assert_eq!(named.collect::<BTreeSet<_>>(), expected, "{}", verdict.evidence());
}

#[test]
fn a_field_that_is_state_and_is_not_shown_is_red_by_name() {
    check(GAME, "_hidden", "lib.rs:27: `outcome` reads `World::score_hidden`, which `visit_state`");
}

#[test]
fn state_that_is_marked_as_scratch_is_red_by_name() {
    check(DERIVED, "_hidden", "`outcome` reads `World::score_hidden`, which is marked as scratch");
}

#[test]
fn a_parameter_that_is_no_setting_is_red_whatever_its_value() {
    check(PARAMETERS, "_omitted", "`pull` reads `Game::assumed_omitted`, which `settings` omit");
}
