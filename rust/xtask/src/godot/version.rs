//! What `godot --version` prints.

use std::fmt;

#[derive(Debug)]
pub struct Version {
    major: u32,
    minor: u32,
    /// Such as `4.6.3.stable`, which is also the name of the folder with its export templates.
    name: String,
}

impl Version {
    pub const OLDEST: &str = "4.6";

    /// Reads a line such as `4.6.3.stable.official.35e80b3a8` or `4.7.beta2.mono.custom_build`.
    pub fn parse(line: &str) -> Option<Self> {
        let parts: Vec<_> = line.trim().split('.').collect();
        let (major, minor) = (parts.first()?.parse().ok()?, parts.get(1)?.parse().ok()?);
        let status = parts.iter().position(|part| part.parse::<u32>().is_err())?;
        let last = if parts.get(status + 1) == Some(&"mono") { status + 1 } else { status };
        Some(Self { major, minor, name: parts[..=last].join(".") })
    }

    pub fn is_supported(&self) -> bool {
        (self.major, self.minor) >= (4, 6)
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_named_and_compared_by_number() {
        for (line, name, is_supported) in [
            ("4.6.3.stable.debian4.6.3+ds-2\n", "4.6.3.stable", true),
            ("4.6.stable.mono.official.89cea1439\r\n", "4.6.stable.mono", true),
            ("4.10.beta2.custom_build", "4.10.beta2", true),
            ("4.5.1.stable.official.f62fdbde1", "4.5.1.stable", false),
            ("3.6.stable.official", "3.6.stable", false),
        ] {
            let version = Version::parse(line).unwrap();
            assert_eq!((version.name(), version.is_supported()), (name, is_supported));
        }
    }

    #[test]
    fn other_output_is_no_version() {
        for line in ["", "4", "4.6", "Python 3.11.7"] {
            assert!(Version::parse(line).is_none(), "{line}");
        }
    }
}
