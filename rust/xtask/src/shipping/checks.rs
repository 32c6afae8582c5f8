//! Whether a library will load on every system that we promise.

use anyhow::{Result, ensure};

use super::headers::Headers;
use super::targets::Target;

const ENTRY: &str = "gdext_rust_init";
/// Google Play refuses a game whose libraries cannot be loaded into pages of this size.
const ANDROID_PAGE: u64 = 16_384;

pub fn check(target: Target, slices: &[Headers]) -> Result<()> {
    let wanted = target.slices();
    let found: Vec<_> = slices.iter().map(|slice| slice.arch).collect();
    ensure!(found.iter().eq(wanted.iter().map(|slice| &slice.arch)), "it is for {found:?}");

    for (slice, wanted) in slices.iter().zip(wanted) {
        // Any other export could be mixed up with that of a second extension in the game.
        ensure!(slice.exports == [ENTRY], "it exports {:?}, and not just {ENTRY}", slice.exports);
        for import in &slice.imports {
            let is_there = |start: &&str| import.to_lowercase().starts_with(start);
            ensure!(
                target.system_libraries().iter().any(is_there),
                "it needs {import}, which players may lack"
            );
        }
        if let Some((major, minor)) = slice.oldest {
            ensure!(slice.oldest <= wanted.oldest, "it needs a system of version {major}.{minor}");
        }
        ensure!(target != Target::MacOs || slice.is_signed, "it is not signed");
        ensure!(
            target != Target::Android || slice.page_size >= ANDROID_PAGE,
            "it needs small pages"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Arch;

    fn sound(target: Target) -> Vec<Headers> {
        let slices = target.slices().into_iter().map(|slice| Headers {
            arch: slice.arch,
            exports: vec![ENTRY.to_owned()],
            imports: vec![target.system_libraries()[0].to_uppercase()],
            oldest: slice.oldest,
            is_signed: true,
            page_size: ANDROID_PAGE,
        });
        slices.collect()
    }

    fn complaint(target: Target, spoil: fn(&mut Vec<Headers>)) -> String {
        let mut slices = sound(target);
        check(target, &slices).unwrap();
        spoil(&mut slices);
        check(target, &slices).unwrap_err().to_string()
    }

    #[test]
    fn each_flaw_is_named() {
        let linux = Target::Linux(Arch::X86_64);
        for (complaint, cause) in [
            (complaint(linux, |it| it[0].oldest = Some((2, 35))), "2.35"),
            (complaint(linux, |it| it[0].arch = Arch::Arm64), "Arm64"),
            (complaint(linux, |it| it[0].exports.push("atexit".into())), "atexit"),
            (
                complaint(Target::Windows, |it| it[0].imports.push("libgcc_s.dll".into())),
                "libgcc_s",
            ),
            (complaint(Target::MacOs, |it| it.truncate(1)), "[X86_64]"),
            (complaint(Target::MacOs, |it| it[1].is_signed = false), "not signed"),
            (complaint(Target::Android, |it| it[0].page_size = 4096), "pages"),
        ] {
            assert!(complaint.contains(cause), "{complaint}");
        }
    }
}
