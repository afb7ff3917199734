//! Sets `wide_lanes` where the vector paths are worth having.
//!
//! Unoptimised, they are slower than the scalar path, and each needs megabytes of stack.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(wide_lanes)");
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ARCH", "x86_64") && !is("OPT_LEVEL", "0") {
        println!("cargo::rustc-cfg=wide_lanes");
    }
}
