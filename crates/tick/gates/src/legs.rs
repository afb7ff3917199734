//! The same cases in another process, profile or processor.

use std::env;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::command::{failure, output_of};
use crate::workspace::{Product, build};
use crate::{Digests, GateError, Verdict, Workspace};

const AARCH64_LINKER: &str = "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER";

/// Where Debian's `libc6-arm64-cross` puts its libraries. `QEMU_LD_PREFIX` overrides it.
const AARCH64_SYSROOT: &str = "/usr/aarch64-linux-gnu";

/// One way to build and run the package that prints the digests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leg {
    /// This machine, in the `dev` profile.
    Debug,
    /// This machine, in the `release` profile.
    Release,
    /// 64-bit Arm under `qemu-aarch64`, linked by `aarch64-linux-gnu-gcc`.
    Aarch64,
    /// 32-bit WebAssembly under `node`.
    Wasm32,
}

/// A package whose one binary prints [`Digests`]. For [`Leg::Wasm32`] its library is a `cdylib`
/// that calls [`export_digests!`](crate::export_digests).
#[derive(Clone, Debug)]
#[must_use]
pub struct Legs<'a> {
    workspace: &'a Workspace,
    package: String,
    cross_toolchain: Option<PathBuf>,
}

impl<'a> Legs<'a> {
    /// The legs of `package`.
    pub fn new(workspace: &'a Workspace, package: &str) -> Self {
        Self { workspace, package: package.into(), cross_toolchain: None }
    }

    /// Builds the other processors' legs with the `bin/rustc` in `folder`. Otherwise the usual
    /// toolchain must have their targets.
    pub fn cross_toolchain(self, folder: impl AsRef<Path>) -> Self {
        Self { cross_toolchain: Some(self.workspace.root.join(folder)), ..self }
    }

    /// Passes if the leg gives `expected`. One that cannot be built or run fails.
    pub fn check(&self, leg: Leg, expected: &Digests) -> Verdict {
        self.run(leg).map(|digests| expected.compare(&digests, &leg.to_string())).into()
    }

    /// Builds the leg and runs it in a new process.
    pub fn run(&self, leg: Leg) -> Result<Digests, GateError> {
        let mut command = match leg {
            Leg::Debug => {
                let mut cargo = self.workspace.cargo();
                cargo.args(["build", "--package", &self.package]);
                Command::new(build(&mut cargo, Product::Binary)?)
            }
            Leg::Release => Command::new(self.workspace.release_binary(&self.package)?),
            Leg::Aarch64 => self.under_qemu()?,
            Leg::Wasm32 => self.under_node()?,
        };
        Digests::parse(&output_of(&mut command)?, &leg.to_string())
    }

    fn under_qemu(&self) -> Result<Command, GateError> {
        let mut cargo = self.cross_build("aarch64-unknown-linux-gnu")?;
        set_default(&mut cargo, AARCH64_LINKER, "aarch64-linux-gnu-gcc");
        let mut qemu = Command::new("qemu-aarch64");
        set_default(&mut qemu, "QEMU_LD_PREFIX", AARCH64_SYSROOT);
        qemu.arg(build(&mut cargo, Product::Binary)?);
        Ok(qemu)
    }

    fn under_node(&self) -> Result<Command, GateError> {
        let mut cargo = self.cross_build("wasm32-unknown-unknown")?;
        let module = build(cargo.arg("--lib"), Product::WasmModule)?;
        let mut node = Command::new("node");
        node.arg(self.workspace.support_file("leg.mjs", include_str!("leg.mjs"))?).arg(module);
        Ok(node)
    }

    fn cross_build(&self, target: &str) -> Result<Command, GateError> {
        let mut cargo = self.workspace.cargo();
        cargo.args(["build", "--release", "--package", &self.package, "--target", target]);
        if let Some(toolchain) = &self.cross_toolchain {
            // The toolchain may bring its own linker for build scripts.
            let (tools, usual) = (toolchain.join("bin"), env::var_os("PATH").unwrap_or_default());
            let path = env::join_paths([tools.clone()].into_iter().chain(env::split_paths(&usual)));
            let path = path.map_err(|error| failure(&cargo, error))?;
            cargo.env("PATH", path).env("RUSTC", tools.join("rustc"));
            cargo.env("CARGO_TARGET_DIR", self.workspace.target_folder.join("gates/cross"));
        }
        Ok(cargo)
    }
}

fn set_default(command: &mut Command, variable: &str, value: &str) {
    if env::var_os(variable).is_none() {
        command.env(variable, value);
    }
}

impl fmt::Display for Leg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Debug => "debug",
            Self::Release => "release",
            Self::Aarch64 => "aarch64",
            Self::Wasm32 => "wasm32",
        })
    }
}

/// Gives a `cdylib` the entry point of [`Leg::Wasm32`]. It takes a function that returns
/// `Result<Digests, impl Display>`, and adds nothing on other targets.
#[macro_export]
macro_rules! export_digests {
    ($digests:path) => {
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code, reason = "the host finds the entry point by its name")]
        const _: () = {
            // The module has no way to print, so the host reads the text from its memory: a
            // mark of success or failure, then the digests or the error, then a zero byte.
            #[unsafe(no_mangle)]
            extern "C" fn worldfan_digests() -> *const u8 {
                let text = match $digests() {
                    ::std::result::Result::Ok(digests) => ::std::format!("+{digests}\0"),
                    ::std::result::Result::Err(error) => ::std::format!("-{error}\0"),
                };
                text.leak().as_ptr()
            }
        };
    };
}
