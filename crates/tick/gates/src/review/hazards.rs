//! What a simulation crate may not use, by path. Clippy and the scan of the source share the lists.

use std::collections::BTreeSet;

use super::platform;

/// Those that are exact. They are listed so that integer code is caught with a float even where its
/// type is never written.
const FLOAT_METHODS: &str = "abs ceil clamp copysign div_euclid floor fract from_be_bytes \
    from_bits from_le_bytes from_ne_bytes max midpoint min mul_add next_down next_up recip \
    rem_euclid round round_ties_even signum sqrt to_bits total_cmp trunc";

const FLOAT_TYPES: &str =
    "f32 f64 num_traits::Float num_traits::float::FloatCore num_traits::Pow num_traits::real::Real";

const ATOMICS: &str = "U8 U16 U32 U64 Usize I8 I16 I32 I64 Isize Bool Ptr";
const PATH_READS: &str = "canonicalize exists is_dir is_file is_symlink metadata read_dir \
    read_link symlink_metadata try_exists";

const LOCK: &str = "a lock or atomic";
const HASH_ORDER: &str = "hash order";
pub(super) const FLOAT: &str = "a float";
pub(super) const CLOCK: &str = "the wall clock";
pub(super) const RANDOMNESS: &str = "ambient randomness";
pub(super) const AMBIENT: &str = "state that is not in the context";
pub(super) const FILES: &str = "the file system";
pub(super) const ADDRESS: &str = "an address, which differs from run to run";

/// Each row is a hazard, a module, and the names in it.
type Ban = (&'static str, &'static str, &'static str);

const TYPES: &[Ban] = &[
    (LOCK, "std::sync::", "Mutex RwLock Condvar Barrier Once OnceLock LazyLock"),
    (LOCK, "std::sync::atomic::Atomic", ATOMICS),
    (LOCK, "std::sync::mpsc::", "Sender SyncSender Receiver"),
    (LOCK, "once_cell::sync::", "Lazy OnceCell"),
    (LOCK, "parking_lot::", "Mutex RwLock Once"),
    (LOCK, "spin::", "Mutex RwLock Once Lazy"),
    (FLOAT, "", "f32 f64"),
    (HASH_ORDER, "std::collections::", "HashMap HashSet"),
    (HASH_ORDER, "std::collections::hash_", "map::HashMap set::HashSet"),
    (CLOCK, "std::time::", "Instant SystemTime"),
    (RANDOMNESS, "std::", "hash::RandomState collections::hash_map::RandomState"),
    (AMBIENT, "std::", "backtrace::Backtrace process::Command thread::Builder thread::LocalKey"),
    (AMBIENT, "std::net::", "TcpListener TcpStream ToSocketAddrs UdpSocket"),
    (FILES, "std::fs::", "File OpenOptions"),
    (ADDRESS, "std::", "cell::UnsafeCell fmt::Pointer ptr::NonNull"),
];

const METHODS: &[Ban] = &[
    (LOCK, "std::sync::atomic::", "fence"),
    (LOCK, "std::sync::mpsc::", "channel sync_channel"),
    (CLOCK, "std::time::", "SystemTime::elapsed"),
    (RANDOMNESS, "rand::", "rng thread_rng random random_range random_bool"),
    (RANDOMNESS, "getrandom::", "fill getrandom u32 u64"),
    (AMBIENT, "std::env::", "var var_os vars vars_os args args_os"),
    (AMBIENT, "std::", "io::stdin io::IsTerminal::is_terminal"),
    (AMBIENT, "std::", "process::id os::unix::process::parent_id"),
    (AMBIENT, "std::thread::", "current spawn scope available_parallelism"),
    (FILES, "std::env::", "current_dir current_exe home_dir set_current_dir temp_dir"),
    (FILES, "std::fs::", "read read_to_string"),
    (FILES, "std::fs::", PATH_READS),
    (FILES, "std::path::", "absolute"),
    (FILES, "std::path::Path::", PATH_READS),
    (ADDRESS, "std::ptr::", "from_mut from_ref hash null null_mut"),
    (ADDRESS, "std::", "boxed::Box::into_raw rc::Rc::into_raw sync::Arc::into_raw"),
    (ADDRESS, "slice::", "align_to align_to_mut"),
    (FLOAT, "f32::", FLOAT_METHODS),
    (FLOAT, "f64::", FLOAT_METHODS),
];

const MACROS: &[Ban] = &[
    (AMBIENT, "std::", "thread_local arch::asm arch::global_asm"),
    (AMBIENT, "lazy_static::", "lazy_static"),
];

pub(super) const LINTS: [&str; 8] = [
    "clippy::disallowed_types",
    "clippy::disallowed_methods",
    "clippy::disallowed_macros",
    "clippy::cast_possible_truncation",
    "clippy::float_arithmetic",
    "clippy::float_cmp",
    "clippy::fn_to_numeric_cast_any",
    "clippy::iter_over_hash_type",
];

/// Each path with its hazard.
fn paths_of(bans: &[Ban]) -> impl Iterator<Item = (String, &'static str)> {
    bans.iter().flat_map(|&(hazard, module, names)| {
        names.split(' ').map(move |name| (format!("{module}{name}"), hazard))
    })
}

/// Every banned path, with its hazard.
pub(super) fn banned_paths() -> impl Iterator<Item = (String, &'static str)> {
    [TYPES, METHODS, MACROS].into_iter().flat_map(paths_of)
}

/// The last word of each banned path that belongs to a type, and so takes types to recognise.
pub(super) fn banned_methods() -> impl Iterator<Item = String> {
    let methods = paths_of(METHODS).filter_map(|(path, hazard)| {
        let (owner, name) = path.rsplit_once("::")?;
        let is_of_a_type = owner == "slice" || owner.contains(char::is_uppercase);
        (is_of_a_type && hazard != FLOAT).then(|| name.into())
    });
    methods.chain(platform::functions().map(|(name, _)| name.into()))
}

/// `float_functions` are the paths of those in portable files.
pub(super) fn clippy_toml(float_functions: &BTreeSet<String>) -> String {
    let owned = |bans| paths_of(bans).map(|(path, hazard)| (path, hazard.to_owned()));
    let mut methods: Vec<_> = owned(METHODS).collect();
    for (name, reason) in platform::functions() {
        let paths = FLOAT_TYPES.split(' ').map(|owner| format!("{owner}::{name}"));
        methods.extend(paths.map(|path| (path, reason.clone())));
    }
    let reason = format!("{FLOAT} function, in code at the integer level");
    methods.extend(float_functions.iter().map(|path| (path.clone(), reason.clone())));
    let (types, macros) = (owned(TYPES).collect(), owned(MACROS).collect());
    let mut text = String::new();
    for (list, bans) in [("types", types), ("methods", methods), ("macros", macros)] {
        text += &format!("disallowed-{list} = [\n");
        for (path, hazard) in bans {
            let entry = format!(r#"path = "{path}", reason = "{hazard}""#);
            text += &format!("  {{ {entry}, allow-invalid = true }},\n");
        }
        text += "]\n";
    }
    text
}
