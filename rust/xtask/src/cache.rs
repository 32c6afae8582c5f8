//! The per-user folder that keeps fetched tools, shared by every checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn of_user() -> Result<Self> {
        let base = dirs::cache_dir().context("found no cache folder; set HOME")?;
        Ok(Self::at(base.join("interaction-system")))
    }

    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The folder called `name`, which `fill` fills unless an earlier call did so to the end.
    ///
    /// It is filled in place and marked afterwards, instead of renamed into place, because Python
    /// environments and patched programs remember their own paths.
    pub fn entry(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        fs::create_dir_all(&self.root)?;
        let lock = fs::File::create(self.root.join(format!("{name}.lock")))?;
        if lock.file().try_lock().is_err() {
            println!("Waiting for another run to fetch {name}");
            lock.file().lock()?;
        }

        let dir = self.root.join(name);
        let marker = dir.join(".complete");
        if !marker.exists() {
            if dir.exists() {
                fs::remove_dir_all(&dir)?;
            }
            fs::create_dir(&dir)?;
            fill(&dir)?;
            fs::write(marker, "")?;
        }
        Ok(dir)
    }
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn an_interrupted_entry_starts_over_and_a_finished_one_is_kept() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path());
        let interrupted = cache.entry("tool", |dir| {
            fs::write(dir.join("half"), "")?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err());

        cache.entry("tool", |dir| Ok(fs::write(dir.join("whole"), "")?)).unwrap();
        let dir = cache.entry("tool", |_| bail!("filled twice")).unwrap();

        assert!(dir.join("whole").exists());
        assert!(!dir.join("half").exists());
    }
}
