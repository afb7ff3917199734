//! The distributions, as a model uses them.

mod allocation;
mod cases;
mod correlated;
mod parameters;
mod quantiles;
mod tables;

#[global_allocator]
static ALLOCATOR: worldfan_probe::CountingAllocator = worldfan_probe::CountingAllocator;
