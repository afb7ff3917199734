//! Where an allocation was made, in the caller's own code.

use std::backtrace::Backtrace;
use std::fmt;
use std::path::Path;

use crate::stack::OUTERMOST;

/// How many frames are named: the one that allocated, and its callers.
const FRAMES_MAX: usize = 3;

/// Parts of the paths of the standard library's files, and of downloaded crates'.
const FOREIGN_FILES: [&str; 5] =
    ["/rustc/", "/rust/deps/", "/rustlib/src/", "/registry/src/", "/git/checkouts/"];

/// The crates between an allocation and the model, and between the model and a gate.
const FOREIGN_CRATES: &str =
    "std core alloc hashbrown __rustc worldfan_core worldfan_gates worldfan_probe worldfan_test";

const HOW_TO_GET_THE_LINE: &str = "for the line, build with debug information: set \
    CARGO_PROFILE_DEV_DEBUG=line-tables-only, or CARGO_PROFILE_RELEASE_DEBUG with --release";

/// Where an allocation was made: the innermost line that is not in the standard library or in a
/// downloaded crate, and its callers. Without debug information it gives the function, and says
/// how to get the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(Box<str>);

struct Frame<'a> {
    function: &'a str,
    /// The file, line and column.
    place: Option<&'a str>,
}

impl Site {
    pub(crate) fn of(stack: Option<Backtrace>) -> Self {
        let Some(stack) = stack else {
            let cause = "a panic or a backtrace may have allocated: try RUST_BACKTRACE=0";
            return Self(format!("at an unknown place, since {cause}").into());
        };
        // The standard library gives a stack's frames only as text.
        Self(describe(&stack.to_string().replace('\\', "/")).into())
    }
}

fn describe(stack: &str) -> String {
    let mut frames = Vec::<Frame>::new();
    for line in stack.lines().map(str::trim) {
        match (line.strip_prefix("at "), frames.last_mut()) {
            (Some(place), Some(frame)) => frame.place = Some(place),
            _ => {
                let numbered = line.split_once(": ").filter(|(it, _)| it.parse::<u32>().is_ok());
                frames.push(Frame { function: numbered.map_or(line, |it| it.1), place: None });
            }
        }
    }
    let end = frames.iter().position(|frame| frame.function.contains(OUTERMOST));
    frames.truncate(end.unwrap_or(frames.len()));
    frames.retain(|frame| !frame.is_foreign());
    // Paths are relative within the current folder, which in a test is the package's.
    let places = || frames.iter().filter_map(|frame| frame.place);
    let own = || places().filter_map(|place| place.strip_prefix("./"));
    // The innermost line may be in another package. Of its callers, this package's tell the most.
    let innermost = places().next().map(|place| place.strip_prefix("./").unwrap_or(place));
    let mut lines: Vec<_> = match own().next() {
        Some(_) => innermost.into_iter().chain(own()).collect(),
        None => places().collect(),
    };
    lines.dedup();
    lines.truncate(FRAMES_MAX);
    match (lines.as_slice(), frames.first()) {
        ([_, ..], _) => format!("at {}", lines.join(", called from ")),
        ([], Some(Frame { function, .. })) => {
            format!("in `{function}` or a function inlined there; {HOW_TO_GET_THE_LINE}")
        }
        ([], None) => format!("in a function that was inlined; {HOW_TO_GET_THE_LINE}"),
    }
}

impl Frame<'_> {
    fn is_foreign(&self) -> bool {
        // The allocator's entry points are on the line of its `#[global_allocator]`.
        if self.function.contains("__rust_") || self.function == "<unknown>" {
            return true;
        }
        let path = self.function.trim_start_matches(['<', '&']);
        // In `<T as alloc::Trait>`, the code is the trait's.
        let root = path.split("::").next().and_then(|root| root.rsplit(' ').next());
        let is_of_a_foreign_crate = FOREIGN_CRATES.split(' ').any(|name| root == Some(name));
        // An inlined function's name has no crate in it, so its file must tell.
        is_of_a_foreign_crate || self.place.is_some_and(is_foreign_file)
    }
}

fn is_foreign_file(place: &str) -> bool {
    let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    FOREIGN_FILES.iter().any(|part| place.contains(part))
        || std::path::absolute(place).is_ok_and(|file| file.starts_with(ours))
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[test]
fn a_line_in_another_package_of_the_workspace_comes_before_its_caller() {
    let stack = "0: alloc::alloc::alloc
        at /rustc/0/library/alloc/src/alloc.rs:1:1
        1: physics::sweep
        at /game/physics/src/lib.rs:2:35
        2: duel::tick
        at ./duel.rs:52:9
        3: step<duel::Duel>
        at /worldfan/crates/tick/replay/src/game.rs:86:14";
    assert_eq!(describe(stack), "at /game/physics/src/lib.rs:2:35, called from duel.rs:52:9");
}
