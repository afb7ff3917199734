//! All that this process can see of what decides its worlds: its executable, the arguments that are
//! the model's own, and the files that those name.

use std::ffi::OsString;
use std::path::Path;

use clap::CommandFactory;
use worldfan_run::{Program, RunError};

use crate::Options;

/// The standard options are left out, since they change between a run and its resumption.
pub(crate) fn with_own_arguments(
    arguments: impl Iterator<Item = OsString>,
) -> Result<Program, RunError> {
    let mut standard = Options::command();
    standard.build();
    let (mut program, mut values_left) = (Program::current()?, 0);
    for argument in arguments {
        let text = argument.to_string_lossy();
        let (name, value) = text.split_once('=').map_or((&*text, None), |it| (it.0, Some(it.1)));
        let long = name.strip_prefix("--");
        let option = standard.get_arguments().find(|it| long.is_some() && it.get_long() == long);
        if let Some(values) = option.and_then(clap::Arg::get_num_args) {
            values_left = if value.is_some() { 0 } else { values.max_values() };
        } else if values_left > 0 && !text.starts_with('-') {
            values_left -= 1;
        } else {
            values_left = 0;
            let paths = [Path::new(&argument)].into_iter().chain(value.map(Path::new));
            program = program.with(argument.as_encoded_bytes());
            program = paths.filter(|it| it.is_file()).try_fold(program, Program::with_file)?;
        }
    }
    Ok(program)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_the_models_own_arguments_and_files_count() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let program = |words: &str| {
            let words = words.split(' ').map(|it| it.replace('@', file.path().to_str().unwrap()));
            with_own_arguments(words.map(OsString::from)).unwrap()
        };
        let first = program("--worlds 1e6 --cap 5 --out run @");
        assert_eq!(program("--merge a b --cap 5 --threads=2 --json @ --resume"), first);
        assert_ne!(program("--worlds 1e6 --cap 6 --out run @"), first);
        let joined = program("--claims=@");
        fs::write(&file, "1").unwrap();
        assert_ne!(program("--worlds 1e6 --cap 5 --out run @"), first);
        assert_ne!(program("--claims=@"), joined);
    }
}
