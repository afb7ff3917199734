//! The memory that a tick works in. Each tick writes what it reads, so none of it is state.

use fearless_simd::Level;
use worldfan_fixed::{Fixed, Vec2};
use worldfan_pool::Scratch;
use worldfan_spatial::{Entities, nearest_first};

use crate::grid::Grid;
use crate::push_out::Push;
use crate::state::State;
use crate::terrain::Plots;
use crate::{Enemy, enemy};

const SCRATCH_PADDING: usize = 64;

#[derive(Debug)]
pub(crate) struct Workspace {
    /// The processor's vector instructions. All levels give the same bits.
    pub(crate) level: Level,
    /// The enemies, where they stood when the tick began.
    pub(crate) grid: Grid,
    /// Has room for all, so that no list is cut short and no capacity decides a result.
    pub(crate) slots: Vec<usize>,
    pub(crate) scratch: Scratch,
    pub(crate) plots: Plots,
}

impl Workspace {
    pub(crate) fn new(enemies: usize) -> Self {
        Self {
            level: Level::new(),
            grid: Grid::new(enemies),
            slots: Vec::with_capacity(enemies),
            scratch: Scratch::new(enemies * size_of::<Push>() + SCRATCH_PADDING),
            plots: Plots::new(),
        }
    }

    pub(crate) fn begin_tick(&mut self, state: &State) {
        self.scratch.reset();
        self.plots.index_props(&state.terrain);
        self.grid.rebuild(self.level, state.enemies.values());
    }

    /// The slots of the living enemies whose centres are within `radius`, in no order.
    pub(crate) fn within(
        &mut self,
        enemies: &[Enemy],
        center: Vec2,
        radius: Fixed,
    ) -> &mut [usize] {
        self.slots.clear();
        self.grid.around(center, radius).for_each(|slot| {
            let enemy = &enemies[slot];
            if enemy.is_alive() && center.distance_squared(enemy.position) <= radius.squared() {
                self.slots.push(slot);
            }
        });
        &mut self.slots
    }

    /// The slot of the nearest living enemy whose body is within `reach` of `center`.
    pub(crate) fn nearest(
        &self,
        enemies: &Entities<Enemy>,
        center: Vec2,
        reach: Fixed,
    ) -> Option<usize> {
        let is_in_reach = |&slot: &usize| {
            let enemy = &enemies.values()[slot];
            enemy.is_alive()
                && center.distance_squared(enemy.position) <= (reach + enemy.radius()).squared()
        };
        let nearby = self.grid.around(center, reach + enemy::RADIUS_MAX);
        nearby.filter(is_in_reach).min_by_key(|&slot| rank(enemies, center, slot))
    }

    /// The `count` nearest of those [`within`](Self::within) `radius`, in no order.
    pub(crate) fn nearest_few(
        &mut self,
        enemies: &Entities<Enemy>,
        center: Vec2,
        radius: Fixed,
        count: usize,
    ) -> &[usize] {
        let slots = self.within(enemies.values(), center, radius);
        if slots.len() <= count {
            return slots;
        }
        slots.select_nth_unstable_by_key(count, |&slot| rank(enemies, center, slot)).0
    }
}

fn rank(enemies: &Entities<Enemy>, center: Vec2, slot: usize) -> impl Ord + use<> {
    nearest_first(center, enemies.values()[slot].position, enemies.ids()[slot])
}
