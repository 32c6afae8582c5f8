//! Reads what a library's headers say: ELF, PE or Mach-O.

use anyhow::{Context, Result, bail};
use goblin::Object;
use goblin::elf::{self, Elf};
use goblin::mach::load_command::CommandVariant;
use goblin::mach::{Mach, MachO, SingleArch, cputype};
use goblin::pe::{self, PE};

use super::targets::Version;
use crate::platform::Arch;

/// The facts of one slice of a library.
#[derive(Clone, Debug)]
pub struct Headers {
    pub arch: Arch,
    pub exports: Vec<String>,
    /// The libraries that it loads.
    pub imports: Vec<String>,
    /// The oldest glibc, Windows or macOS that will load it.
    pub oldest: Option<Version>,
    /// For Mach-O, whether it has a signature.
    pub is_signed: bool,
    /// For ELF, the largest memory page that it can be loaded into.
    pub page_size: u64,
}

pub fn read(library: &[u8]) -> Result<Vec<Headers>> {
    match Object::parse(library)? {
        Object::Elf(elf) => Ok(vec![of_elf(&elf)?]),
        Object::PE(pe) => Ok(vec![of_pe(&pe)?]),
        Object::Mach(Mach::Binary(slice)) => Ok(vec![of_mach(&slice)?]),
        Object::Mach(Mach::Fat(slices)) => (0..slices.narches)
            .map(|index| match slices.get(index)? {
                SingleArch::MachO(slice) => of_mach(&slice),
                SingleArch::Archive(_) => bail!("it holds an archive"),
            })
            .collect(),
        _ => bail!("it is not a library"),
    }
}

fn of_elf(elf: &Elf) -> Result<Headers> {
    let name = |offset| elf.dynstrtab.get_at(offset).unwrap_or_default();
    let is_export =
        |symbol: &elf::Sym| symbol.st_shndx != 0 && symbol.st_bind() != elf::sym::STB_LOCAL;
    let needs = elf.verneed.iter().flat_map(|section| section.iter());
    let versions =
        needs.flat_map(|need| need.iter().map(|it| name(it.vna_name)).collect::<Vec<_>>());
    let segments =
        elf.program_headers.iter().filter(|it| it.p_type == elf::program_header::PT_LOAD);
    Ok(Headers {
        arch: arch_of(elf.header.e_machine, elf::header::EM_X86_64, elf::header::EM_AARCH64)?,
        exports: elf
            .dynsyms
            .iter()
            .filter(is_export)
            .map(|it| name(it.st_name).to_owned())
            .collect(),
        imports: owned(&elf.libraries),
        oldest: versions.filter_map(glibc_version).max(),
        is_signed: false,
        page_size: segments.map(|segment| segment.p_align).min().unwrap_or(0),
    })
}

fn glibc_version(name: &str) -> Option<Version> {
    let mut numbers = name.strip_prefix("GLIBC_")?.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn of_pe(pe: &PE) -> Result<Headers> {
    use pe::header::{COFF_MACHINE_ARM64, COFF_MACHINE_X86_64};
    let fields = pe.header.optional_header.context("it has no Windows header")?.windows_fields;
    Ok(Headers {
        arch: arch_of(pe.header.coff_header.machine, COFF_MACHINE_X86_64, COFF_MACHINE_ARM64)?,
        exports: pe.exports.iter().map(|it| it.name.unwrap_or_default().to_owned()).collect(),
        imports: owned(&pe.libraries),
        oldest: Some((
            fields.major_subsystem_version.into(),
            fields.minor_subsystem_version.into(),
        )),
        is_signed: false,
        page_size: 0,
    })
}

fn of_mach(mach: &MachO) -> Result<Headers> {
    let commands = || mach.load_commands.iter().map(|load| &load.command);
    let oldest = commands().find_map(|command| match command {
        CommandVariant::BuildVersion(build) => Some(build.minos),
        CommandVariant::VersionMinMacosx(minimum) => Some(minimum.version),
        _ => None,
    });
    let exports = mach.exports()?.into_iter();
    Ok(Headers {
        arch: arch_of(mach.header.cputype, cputype::CPU_TYPE_X86_64, cputype::CPU_TYPE_ARM64)?,
        exports: exports.map(|it| it.name.replacen('_', "", 1)).collect(),
        // The first is the library itself.
        imports: owned(&mach.libs[1..]),
        oldest: oldest.map(|packed| (packed >> 16, packed >> 8 & 0xff)),
        is_signed: commands().any(|command| matches!(command, CommandVariant::CodeSignature(_))),
        page_size: 0,
    })
}

fn arch_of<T: PartialEq>(machine: T, x86_64: T, arm64: T) -> Result<Arch> {
    let known = [(x86_64, Arch::X86_64), (arm64, Arch::Arm64)];
    known.into_iter().find(|it| it.0 == machine).map(|it| it.1).context("its processor is unknown")
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn this_very_program_needs_a_glibc() {
        let program = fs_err::read(std::env::current_exe().unwrap()).unwrap();
        let [headers] = read(&program).unwrap().try_into().unwrap();
        assert!(headers.imports.contains(&"libc.so.6".to_owned()));
        assert!(headers.oldest >= Some((2, 17)) && headers.page_size >= 4096);
    }

    #[test]
    fn versions_compare_by_number() {
        let names = ["GLIBC_2.3.4", "GLIBC_2.28", "GLIBC_2.9", "GCC_3.0", "GLIBC_PRIVATE"];
        assert_eq!(names.into_iter().filter_map(glibc_version).max(), Some((2, 28)));
    }
}
