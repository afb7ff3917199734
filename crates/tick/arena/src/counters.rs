//! The tally of what has happened in a world.

use worldfan_replay::State;

/// Declares the counters once, for the struct and the outcome table alike.
macro_rules! counters {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What has happened in a world so far. Each counter is a column of the outcome table.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
        #[non_exhaustive]
        pub struct Counters {
            $($(#[$doc])* pub $name: u32,)*
        }

        impl Counters {
            pub(crate) fn named(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
                [$((stringify!($name), self.$name)),*].into_iter()
            }

            #[cfg(test)]
            pub(crate) fn each_mut(&mut self) -> impl Iterator<Item = &mut u32> {
                [$(&mut self.$name),*].into_iter()
            }
        }
    };
}

counters! {
    /// The ticks played up to the player's first death, or all of them.
    survival_ticks,
    /// Enemies killed, in all the player's lives.
    kills,
    /// Enemies killed up to the player's first death.
    first_life_kills,
    /// Times the player died.
    deaths,
    /// Health that the player lost.
    damage_taken,
    /// Enemies that arrived.
    spawns,
    /// The most enemies alive at the end of a tick.
    enemies_peak,
    /// The enemies alive at the end of each tick, summed.
    enemy_ticks,
    /// Bolts that struck an enemy.
    bolt_hits,
    /// Enemies struck by an aura's pulse.
    aura_hits,
    /// Times an aura's collider was rewritten.
    collider_writes,
    /// Bombs that went off.
    explosions,
    /// The most enemies killed by one explosion.
    explosion_kills_peak,
    /// Drops that fell.
    drops,
    /// Drops that the player gathered.
    pickups,
    /// Times the player entered another chunk.
    chunk_transitions,
    /// Props that streamed in, those at the start included.
    props_loaded,
    /// Times the flow field's window moved.
    recenters,
    /// Times the flow field was computed.
    flow_recomputes,
    /// Enemy steps steered by the flow field.
    flow_steps,
    /// Enemy steps that fell back on the direct chase.
    chase_steps,
}
