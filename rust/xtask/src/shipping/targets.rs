//! The libraries of the full zip, and what each may ask of a player's system.

use crate::platform::Arch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Linux(Arch),
    Windows,
    MacOs,
    Android,
}

/// A version of glibc, Windows or macOS.
pub type Version = (u32, u32);

/// The code for one processor. A library has one such slice, or two if it is universal.
#[derive(Clone, Copy)]
pub struct Slice {
    pub arch: Arch,
    /// What Rust calls the target.
    pub triple: &'static str,
    /// The newest system that it may insist on. Android's libraries do not say.
    pub oldest: Option<Version>,
}

pub const GLIBC: Version = (2, 28);

impl Target {
    pub const ALL: [Self; 5] = [
        Self::Linux(Arch::X86_64),
        Self::Linux(Arch::Arm64),
        Self::Windows,
        Self::MacOs,
        Self::Android,
    ];

    /// Its place in the addon's `bin/`.
    pub fn file(self) -> &'static str {
        match self {
            Self::Linux(Arch::X86_64) => "linux-x86_64/libinteraction_godot.so",
            Self::Linux(Arch::Arm64) => "linux-arm64/libinteraction_godot.so",
            Self::Windows => "windows-x86_64/interaction_godot.dll",
            Self::MacOs => "macos/libinteraction_godot.dylib",
            Self::Android => "android-arm64/libinteraction_godot.so",
        }
    }

    pub fn name(self) -> &'static str {
        self.file().split('/').next().unwrap_or_default()
    }

    pub fn slices(self) -> Vec<Slice> {
        use Arch::{Arm64, X86_64};
        let slice = |arch, triple, oldest| Slice { arch, triple, oldest };
        match self {
            Self::Linux(X86_64) => vec![slice(X86_64, "x86_64-unknown-linux-gnu", Some(GLIBC))],
            Self::Linux(Arm64) => vec![slice(Arm64, "aarch64-unknown-linux-gnu", Some(GLIBC))],
            Self::Windows => vec![slice(X86_64, "x86_64-pc-windows-gnu", Some((10, 0)))],
            Self::MacOs => vec![
                slice(X86_64, "x86_64-apple-darwin", Some((10, 13))),
                slice(Arm64, "aarch64-apple-darwin", Some((11, 0))),
            ],
            Self::Android => vec![slice(Arm64, "aarch64-linux-android", None)],
        }
    }

    /// How the names begin of the libraries that every such system has.
    pub fn system_libraries(self) -> &'static [&'static str] {
        match self {
            Self::Linux(_) => {
                &["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "ld-linux-"]
            }
            Self::Windows => &[
                "api-ms-win-",
                "bcryptprimitives.dll",
                "kernel32.dll",
                "msvcrt.dll",
                "ntdll.dll",
                "userenv.dll",
                "ws2_32.dll",
            ],
            Self::MacOs => &["/usr/lib/libsystem.b.dylib"],
            Self::Android => &["libc.so", "libm.so", "libdl.so"],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn godot_looks_for_each_library_where_we_put_it() {
        let places = crate::addon::library_places().unwrap();
        for target in Target::ALL {
            assert!(places.contains(&format!("bin/{}", target.file())), "{target:?}");
        }
    }
}
