//! Counting the instructions of a process, with the processor's counter or with valgrind.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::error::Cause;
use super::project::output;

#[derive(Clone, Copy, Debug)]
pub(super) enum Counter {
    Perf,
    Valgrind,
}

impl Counter {
    /// The hardware comes first: it runs at full speed, and knows every instruction.
    pub(super) const ALL: [Self; 2] = [Self::Perf, Self::Valgrind];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Perf => "perf",
            Self::Valgrind => "valgrind",
        }
    }

    /// Runs `program`, and gives what it printed and its instructions outside the kernel.
    pub(super) fn count(self, program: &Command) -> Result<(String, u64), Cause> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("count");
        let mut command = self.command(&file);
        let printed = output(command.arg(program.get_program()).args(program.get_args()))?;
        match self.read(&fs::read_to_string(&file)?) {
            0 => Err(format!("{} counts no instructions on this machine", self.name()).into()),
            instructions => Ok((printed, instructions)),
        }
    }

    fn command(self, file: &Path) -> Command {
        let mut command = Command::new(self.name());
        match self {
            Self::Perf => command
                .args(["stat", "--no-scale", "--field-separator=,", "--event=instructions:u"])
                .args(["--output".as_ref(), file.as_os_str(), "--".as_ref()]),
            Self::Valgrind => command
                .args(["--quiet", "--tool=cachegrind", "--cache-sim=no"])
                .arg(format!("--cachegrind-out-file={}", file.display())),
        };
        command
    }

    /// A processor with two kinds of core gives perf a line for each.
    fn read(self, text: &str) -> u64 {
        let counts = text.lines().filter_map(|line| match self {
            Self::Perf => line.split(',').next().filter(|_| line.contains("instructions")),
            Self::Valgrind => line.strip_prefix("summary:")?.split_whitespace().next(),
        });
        counts.filter_map(|count| count.parse::<u64>().ok()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn perf_is_read_with_one_kind_of_core_with_two_and_with_no_counter() {
        for (lines, expected) in [
            ("1200,,instructions:u,900,100.00,,", 1200),
            (
                "70,,cpu_atom/instructions/u,9,1.00,,\n1200,,cpu_core/instructions/u,900,99.00,,",
                1270,
            ),
            ("<not counted>,,cpu_atom/instructions/u,0,0.00,,\n5,,cpu_core/instructions/u,9,,,", 5),
            ("<not supported>,,instructions:u,0,100.00,,", 0),
        ] {
            assert_eq!(Counter::Perf.read(&format!("# started on Monday\n\n{lines}\n")), expected);
        }
    }
}
