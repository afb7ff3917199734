//! The distributions, as a model uses them.

mod allocation;
mod cases;
mod common_numbers;
mod correlated;
mod parameters;
mod pins;
mod quantiles;
mod tables;

#[global_allocator]
static ALLOCATOR: worldfan_probe::CountingAllocator = worldfan_probe::CountingAllocator;
