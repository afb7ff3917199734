//! This binary keeps the system's allocator, so no check may pass in it.

use worldfan_probe::{Probe, ProbeError, Sentinel, measure};

#[test]
fn nothing_passes_without_the_counting_allocator() {
    assert_eq!(measure(|| ()), Err(ProbeError::AllocatorNotInstalled));
    assert_eq!(Probe::with_capacity(1).unwrap_err(), ProbeError::AllocatorNotInstalled);
    let error = Sentinel::new().check(|_| ()).unwrap_err();
    assert_eq!(error, ProbeError::AllocatorNotInstalled);
    assert!(error.to_string().contains("#[global_allocator]"));
}
