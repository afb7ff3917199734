//! What will fit in memory, asked beforehand: a system that overcommits grants any allocation
//! and kills the process when it is used, and an allocation that is refused aborts it.

use std::fs::read_to_string;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

use crate::StoreError;

/// The addresses that a thread reserves and barely uses: its stack, and a heap of glibc's.
const THREAD_ADDRESS_BYTES: u64 = (8 + 64) << 20;

/// For each version of control groups: its controller, its folder and its limit's file.
const CONTROL_GROUPS: [(&str, &str, &str); 2] = [
    ("", "sys/fs/cgroup", "memory.max"),
    ("memory", "sys/fs/cgroup/memory", "memory.limit_in_bytes"),
];

/// The bytes that this process may still use, and those that it may still reserve.
#[derive(Debug, PartialEq)]
struct Free {
    memory: u64,
    addresses: u64,
}

/// Fails unless `needed_bytes` are free.
///
/// That is nine tenths of the available memory or, on Linux and if it is less, of what is left
/// under the control group's limit, `ulimit -v` or `ulimit -d`.
pub fn check_memory(needed_bytes: u64) -> Result<(), StoreError> {
    let free = Free::now();
    let free_bytes = (free.memory.min(free.addresses) / 10 * 9).min(isize::MAX as u64);
    if needed_bytes > free_bytes {
        return Err(StoreError::TooLarge { needed_bytes, free_bytes });
    }
    Ok(())
}

/// How many of `threads` to start, if each uses `bytes_each` and all of them `shared_bytes` more.
/// They get half of the memory that is left, since their needs are estimates. It is at least one.
pub fn threads_that_fit(threads: usize, bytes_each: u64, shared_bytes: u64) -> usize {
    let free = Free::now();
    let fitting = |free: u64, each: u64| free.saturating_sub(shared_bytes) / 2 / each.max(1);
    let by_addresses = fitting(free.addresses, bytes_each.saturating_add(THREAD_ADDRESS_BYTES));
    fitting(free.memory, bytes_each).min(by_addresses).min(threads as u64).max(1) as usize
}

impl Free {
    fn now() -> Self {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        // A system that does not say must not have every run refused.
        let available =
            if system.total_memory() == 0 { u64::MAX } else { system.available_memory() };
        Self::within_limits(available, Path::new("/"))
    }

    /// What Linux's limits, in the files under `root`, leave of `available`. `sysinfo` knows
    /// neither `ulimit` nor a control group below the root.
    fn within_limits(available: u64, root: &Path) -> Self {
        let [status, limits, groups] = ["status", "limits", "cgroup"]
            .map(|name| read_to_string(root.join("proc/self").join(name)).unwrap_or_default());
        let left =
            |limit: u64, used| limit.saturating_sub(figure(&status, used).unwrap_or(0) << 10);
        let memory = group_limits(root, &groups).map(|limit| left(limit, "RssAnon:"));
        let addresses = [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
            .map(|(name, used)| figure(&limits, name).map_or(u64::MAX, |limit| left(limit, used)));
        Self { memory: memory.fold(available, u64::min), addresses: addresses[0].min(addresses[1]) }
    }
}

/// The limits of the process's control group and of all that hold it. A scheduler such as Slurm
/// limits a group deep in the tree, and a container sees its own as the root.
fn group_limits(root: &Path, groups: &str) -> impl Iterator<Item = u64> {
    CONTROL_GROUPS.iter().flat_map(move |(controller, mount, file)| {
        let own = groups.lines().find_map(|line| line.split_once(&format!(":{controller}:/")));
        Path::new(own.map_or("", |(_, path)| path)).ancestors().filter_map(move |group| {
            read_to_string(root.join(mount).join(group).join(file)).ok()?.trim().parse().ok()
        })
    })
}

/// The number after `name` in a report.
fn figure(report: &str, name: &str) -> Option<u64> {
    report.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_tightest_limit_counts_less_what_is_in_use() {
        let root = tempfile::tempdir().unwrap();
        let limits = "Max data size  unlimited  unlimited\nMax address space  9216  unlimited";
        for (path, text, memory, addresses) in [
            ("proc/self/status", "VmSize:\t 2 kB\nRssAnon:\t 1 kB", 102_400, u64::MAX),
            ("sys/fs/cgroup/memory.max", "81024\n", 80_000, u64::MAX),
            ("sys/fs/cgroup/job/memory.max", "51024\n", 80_000, u64::MAX),
            ("proc/self/cgroup", "4:memory:/old\n0::/job/step", 50_000, u64::MAX),
            ("sys/fs/cgroup/job/step/memory.max", "max\n", 50_000, u64::MAX),
            ("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "31024\n", 30_000, u64::MAX),
            ("proc/self/limits", limits, 30_000, 7168),
        ] {
            let file = root.path().join(path);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
            assert_eq!(
                Free::within_limits(102_400, root.path()),
                Free { memory, addresses },
                "{path}"
            );
        }
    }
}
