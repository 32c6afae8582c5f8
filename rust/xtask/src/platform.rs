//! The machines that the addon builds on. They are values instead of `cfg`s, so that the code for
//! every one of them is compiled and tested on any of them.

use std::env::{self, consts};

use anyhow::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Linux(Arch),
    Windows(Arch),
    /// Godot's macOS builds are universal.
    MacOs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    X86_64,
    Arm64,
}

impl Platform {
    #[cfg(test)]
    pub const ALL: [Self; 5] = [
        Self::Linux(Arch::X86_64),
        Self::Linux(Arch::Arm64),
        Self::Windows(Arch::X86_64),
        Self::Windows(Arch::Arm64),
        Self::MacOs,
    ];

    pub fn host() -> Result<Self> {
        Ok(match (consts::OS, consts::ARCH) {
            ("linux", "x86_64") => Self::Linux(Arch::X86_64),
            ("linux", "aarch64") => Self::Linux(Arch::Arm64),
            ("windows", "x86_64") => Self::Windows(Arch::X86_64),
            ("windows", "aarch64") => Self::Windows(Arch::Arm64),
            ("macos", _) => Self::MacOs,
            (os, arch) => bail!("the addon needs 64-bit Linux, Windows or macOS, not {arch} {os}"),
        })
    }

    /// Whether a window opened now would be seen.
    pub fn has_display(self) -> bool {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        match self {
            Self::Linux(_) => is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"),
            Self::Windows(_) | Self::MacOs => !is_set("SSH_CONNECTION") && !is_ci(),
        }
    }
}

impl Arch {
    pub fn godot_name(self) -> &'static str {
        match self {
            Self::X86_64 => "x86_64",
            Self::Arm64 => "arm64",
        }
    }
}

pub fn is_ci() -> bool {
    env::var("CI").is_ok_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
}
