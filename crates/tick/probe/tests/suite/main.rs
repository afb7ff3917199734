//! The probe counts exactly, and the sentinel goes red whenever it should.

mod counting;
mod models;
mod ticks;

#[global_allocator]
static ALLOCATOR: worldfan_probe::CountingAllocator = worldfan_probe::CountingAllocator;
