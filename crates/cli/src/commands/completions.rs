//! `worldfan completions`.

use clap_complete::Shell;

use crate::error::Error;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  source <(worldfan completions bash)
  worldfan completions zsh > ~/.zfunc/_worldfan
  worldfan completions fish > ~/.config/fish/completions/worldfan.fish";

/// Print a script that completes commands and options in your shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut interface: clap::Command) -> Result<(), Error> {
        // Into memory, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface, "worldfan", &mut script);
        terminal::write(&script)
    }
}
