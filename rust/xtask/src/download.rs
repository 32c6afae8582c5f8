//! Fetching one file whose checksum is known.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha512};
use ureq::Agent;
use ureq::tls::TlsConfig;

pub fn agent() -> Agent {
    #[allow(deprecated, reason = "post-quantum secrecy does nothing for public, pinned files")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_recv_body(Some(Duration::from_secs(3600)))
        .build()
        .into()
}

/// Downloads `url` into a nameless file in `dir`, so that nothing is left if we are interrupted.
pub fn fetch(agent: &Agent, url: &str, sha512: &str, dir: &Path) -> Result<File> {
    println!("Downloading {url}");
    let response = agent.get(url).call().with_context(|| format!("could not download {url}"))?;
    let mut progress = Progress::new(response.body().content_length());
    let mut body = response.into_body().into_reader();

    let mut file = tempfile::tempfile_in(dir)?;
    let mut hasher = Sha512::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        let count = body.read(&mut buffer).context("the download was cut short")?;
        if count == 0 {
            break;
        }
        hasher.update(&buffer[..count]);
        file.write_all(&buffer[..count])?;
        progress.advance(count as u64);
    }

    let actual = hex(&hasher.finalize());
    ensure!(actual == sha512, "{url} has the wrong checksum: SHA-512 {actual}, not {sha512}");
    file.rewind()?;
    Ok(file)
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One line that a terminal rewrites in place, or a line for every ten megabytes in a log.
struct Progress {
    total: Option<u64>,
    done: u64,
    in_place: bool,
}

impl Progress {
    const MB: u64 = 1_000_000;

    fn new(total: Option<u64>) -> Self {
        Self { total, done: 0, in_place: io::stderr().is_terminal() }
    }

    fn advance(&mut self, bytes: u64) {
        let (step, end) = if self.in_place { (Self::MB, '\r') } else { (10 * Self::MB, '\n') };
        let before = self.done;
        self.done += bytes;
        if self.done / step > before / step {
            let total = self.total.map(|total| format!(" of {}", total / Self::MB));
            eprint!("  {}{} MB{end}", self.done / Self::MB, total.unwrap_or_default());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.in_place {
            eprintln!();
        }
    }
}
