//! Monado, a real OpenXR runtime that needs no headset and no graphics card.
//!
//! Its remote driver, through which a test moves the controllers, listens on every address. So it
//! runs only in a network namespace that has nothing but loopback. xtask starts a copy of itself
//! there, which starts the runtime and then the game.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use serde_json::{Value, json};

use crate::cache::Cache;
use crate::debian::{self, Prefix, SUITE};
use crate::process;

const PACKAGES: [&str; 3] = ["monado-service", "libopenxr1-monado", "mesa-vulkan-drivers"];
const SERVICE: &str = "monado-service";
const RUNTIME: &str = "runtime.json";
const VULKAN_DRIVER: &str = "lavapipe.json";
const PORT: u16 = 4242;
const START_LIMIT: Duration = Duration::from_secs(30);
/// Whatever is left in the namespace ends with it. With a user namespace of its own, a runtime that
/// root starts cannot take real-time priority.
const NAMESPACE: [&str; 4] = ["--net", "--map-root-user", "--pid", "--kill-child"];

/// Wraps a command so that it runs against Monado. The error says why it cannot here.
pub fn around(game: &Command) -> Result<Command> {
    ensure!(debian::is_host(), "Monado is taken from Debian's packages, and this is not Debian");
    ip().context("it needs `ip`; install iproute2")?;
    process::read(Command::new("unshare").args(NAMESPACE).arg("true"))
        .context("it needs `unshare`, and the right to make a user namespace")?;
    let dir = Cache::of_user()?.entry(&format!("monado-debian-{SUITE}"), fetch)?;

    let mut command = Command::new("unshare");
    command.args(NAMESPACE).arg(env::current_exe()?).arg("with-monado").arg(dir).arg("--");
    command.arg(game.get_program()).args(game.get_args());
    Ok(command)
}

fn ip() -> Result<Command> {
    let path = env::var("PATH").unwrap_or_default() + ":/usr/sbin:/sbin";
    Ok(Command::new(which::which_in("ip", Some(path), ".")?))
}

fn fetch(dir: &Path) -> Result<()> {
    println!("Fetching Monado from Debian {SUITE} into {}", dir.display());
    let prefix = Prefix(dir);
    prefix.unpack(&PACKAGES)?;
    let mut patch = prefix.patchelf()?;
    process::run(
        patch.arg("--set-interpreter").arg(prefix.loader()?).arg(prefix.program(SERVICE)),
    )?;
    prefix.remove_search_path("libLLVM.so.")?;

    // These two are loaded into the game, which does not otherwise search this folder.
    let lavapipe = debian::file_in(&dir.join("usr/share/vulkan/icd.d"), "lvp_icd")?;
    for (library, manifest, section, copy) in [
        (
            "libopenxr_monado.so",
            dir.join("usr/share/openxr/1/openxr_monado.json"),
            "runtime",
            RUNTIME,
        ),
        ("libvulkan_lvp.so", lavapipe, "ICD", VULKAN_DRIVER),
    ] {
        let (mut patch, library) = (prefix.patchelf()?, prefix.libraries().join(library));
        process::run(
            patch.args(["--force-rpath", "--set-rpath"]).arg(prefix.libraries()).arg(&library),
        )?;
        let mut manifest: Value = serde_json::from_str(&fs::read_to_string(manifest)?)?;
        manifest[section]["library_path"] = json!(library);
        fs::write(dir.join(copy), manifest.to_string())?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct Args {
    dir: PathBuf,
    #[arg(last = true, required = true)]
    game: Vec<OsString>,
}

/// The part of [`around`] that is inside the namespace.
pub fn run(Args { dir, game }: &Args) -> Result<()> {
    let links = process::read(ip()?.args(["link", "show", "up"]))?;
    ensure!(links.is_empty(), "Monado must have a new network namespace to itself");
    process::run(ip()?.args(["link", "set", "lo", "up"]))?;

    // Not under `target/`: the path of a socket has to be short.
    let state = tempfile::tempdir()?;
    let command = |program: &Path| {
        let mut command = Command::new(program);
        command.env("XDG_RUNTIME_DIR", state.path()).env("XR_RUNTIME_JSON", dir.join(RUNTIME));
        // The two processes share images, so they must use the same driver.
        command.envs(
            ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, dir.join(VULKAN_DRIVER))),
        );
        command
    };
    let prefix = Prefix(dir);
    let mut service = start_service(command(&prefix.program(SERVICE)), &prefix, state.path())?;
    let mut client = command(Path::new(&game[0]));
    let result = process::run(client.args(&game[1..]).env("MONADO_REMOTE_PORT", PORT.to_string()));
    service.kill()?;
    service.wait()?;
    result
}

fn start_service(mut command: Command, prefix: &Prefix, state: &Path) -> Result<Child> {
    let config =
        json!({"active": "remote", "remote": {"version": 0, "port": PORT, "view_count": 2}});
    fs::create_dir(state.join("monado"))?;
    fs::write(state.join("monado/config_v0.json"), config.to_string())?;
    let folders =
        ["", "blas", "lapack", "pulseaudio", ".."].map(|name| prefix.libraries().join(name));
    command.env("LD_LIBRARY_PATH", env::join_paths(folders)?).env("XDG_CONFIG_HOME", state);
    command.env("XRT_COMPOSITOR_NULL", "1").env("XRT_NO_STDIN", "1");
    let log = fs::File::create(state.join("log"))?.into_file();
    let mut service = command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()?;

    let started = Instant::now();
    while !state.join("monado_comp_ipc").exists() {
        ensure!(
            service.try_wait()?.is_none() && started.elapsed() < START_LIMIT,
            "Monado did not start:\n{}",
            fs::read_to_string(state.join("log"))?
        );
        thread::sleep(Duration::from_millis(50));
    }
    Ok(service)
}
