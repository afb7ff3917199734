//! What the protocol asks of a project.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use super::case::{Case, Count, Run};
use super::error::Cause;

/// A project's gates, and its way to build any commit.
pub trait Project {
    /// Runs the gates on the checkout, and fails unless they are green.
    fn verify(&self) -> Result<(), Cause>;

    /// Builds the instruments, optimised, from `source`, a copy of the project at some commit.
    /// The copy is then removed, so put what they need in `output`, an empty folder.
    fn build(&self, source: &Path, output: &Path) -> Result<Box<dyn Instruments>, Cause>;

    /// Names the compiler and its version.
    fn compiler(&self) -> Result<String, Cause>;

    /// Describes the machine. It is published, so by default it holds only the processor, the
    /// number of threads, the architecture and the system.
    fn machine(&self) -> String {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let processor = processor().unwrap_or_else(|| "an unknown processor".into());
        format!("{processor} ({threads} threads; {} {})", env::consts::ARCH, env::consts::OS)
    }

    /// Is told of each stage as it starts.
    fn progress(&self, stage: &str) {
        let _ = stage;
    }
}

/// The cases of one build.
pub trait Instruments {
    /// Every case, in the order in which they run.
    fn cases(&self) -> Result<Vec<Case>, Cause>;

    /// Plays the case of that name once.
    fn run(&self, case: &str) -> Result<Run, Cause>;

    /// Plays it once more, and counts its instructions. After an error the leg has times alone.
    fn count(&self, case: &str) -> Result<Count, Cause> {
        Err(format!("this project has no counter for {case}").into())
    }
}

fn processor() -> Option<String> {
    match env::consts::OS {
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => output(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"])).ok(),
        _ => {
            let text = fs::read_to_string("/proc/cpuinfo").ok()?;
            let field = |key| text.lines().find(|line| line.starts_with(key))?.split_once(':');
            Some(field("model name").or_else(|| field("CPU part"))?.1.trim().into())
        }
    }
}

/// What a program printed, if it succeeded.
pub(super) fn output(command: &mut Command) -> Result<String, Cause> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("{program}: {error}"))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{program} ended with {}\n{complaint}", output.status).trim().into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}
