//! Downloads from a server on loopback.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use sha2::{Digest, Sha512};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::files;

const PROGRAM: &str = "Godot.app/Contents/MacOS/Godot";

struct Fixture {
    releases: Releases,
    /// The path of each request that the server got.
    requests: Receiver<String>,
    cache: Cache,
    dir: TempDir,
}

impl Fixture {
    /// A server that answers one request with each response, and then stops.
    fn serving(responses: Vec<Vec<u8>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = mpsc::channel();
        thread::spawn(move || {
            for response in responses {
                let (mut stream, _) = listener.accept().unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                sender.send(head[0].split(' ').nth(1).unwrap().to_owned()).unwrap();
                stream.write_all(&response).unwrap();
            }
        });
        let limit = Some(Duration::from_secs(30));
        let agent = Agent::config_builder().proxy(None).timeout_global(limit).build().into();
        let dir = tempfile::tempdir().unwrap();
        Self { releases: Releases { agent, url }, requests, cache: Cache::at(dir.path()), dir }
    }

    fn unpack(&self, sha512: &str) -> Result<PathBuf> {
        self.releases.unpack_all(&Asset { suffix: "test.zip", sha512 }, &self.cache)
    }

    fn kept_nothing(&self) -> bool {
        let kept = files::list(self.dir.path(), &[]).unwrap();
        kept.iter().all(|file| file.extension() == Some("lock".as_ref()))
    }
}

/// An archive of programs that contain their own names, and its checksum.
fn archive(names: &[&str]) -> (Vec<u8>, String) {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(*name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(name.as_bytes()).unwrap();
    }
    let bytes = zip.finish().unwrap().into_inner();
    let sha512 = download::hex(&Sha512::digest(&bytes));
    (bytes, sha512)
}

fn response(status_and_headers: &str, body: &[u8]) -> Vec<u8> {
    let head = format!(
        "HTTP/1.1 {status_and_headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), body].concat()
}

#[test]
fn a_release_is_followed_through_a_redirect_and_fetched_once() {
    let (zip, sha512) = archive(&[PROGRAM]);
    let redirect = response("302 Found\r\nLocation: /storage", b"");
    let fixture = Fixture::serving(vec![redirect, response("200 OK", &zip)]);

    let dir = fixture.unpack(&sha512).unwrap();

    assert_eq!(fs::read_to_string(dir.join(PROGRAM)).unwrap(), PROGRAM);
    assert_eq!(fixture.unpack(&sha512).unwrap(), dir);
    let requests: Vec<_> = fixture.requests.try_iter().collect();
    assert_eq!(requests, [&format!("/{TAG}/Godot_v{TAG}_test.zip"), "/storage"]);
}

#[test]
#[cfg(unix)]
fn an_unpacked_program_may_be_run() {
    use std::os::unix::fs::PermissionsExt;

    let (zip, sha512) = archive(&[PROGRAM]);
    let fixture = Fixture::serving(vec![response("200 OK", &zip)]);
    let program = fixture.unpack(&sha512).unwrap().join(PROGRAM);
    assert_eq!(fs::metadata(program).unwrap().permissions().mode() & 0o100, 0o100);
}

#[test]
fn an_editor_with_the_wrong_checksum_is_not_unpacked() {
    for platform in Platform::ALL {
        let fixture = Fixture::serving(vec![response("200 OK", &archive(&[PROGRAM]).0)]);
        let error = fixture.releases.editor(platform, &fixture.cache).unwrap_err();
        assert!(error.to_string().contains("wrong checksum"), "{error:?}");
        assert!(fixture.kept_nothing());
    }
}

#[test]
fn a_download_that_is_cut_short_leaves_nothing_and_is_tried_again() {
    let (zip, sha512) = archive(&[PROGRAM]);
    let whole = response("200 OK", &zip);
    let fixture = Fixture::serving(vec![whole[..whole.len() - 20].to_vec(), whole]);

    let error = fixture.unpack(&sha512).unwrap_err();

    assert!(error.to_string().contains("cut short"), "{error:?}");
    assert!(fixture.kept_nothing());
    assert!(fixture.unpack(&sha512).unwrap().join(PROGRAM).exists());
}

#[test]
fn a_missing_release_is_reported_with_its_address() {
    let fixture = Fixture::serving(vec![response("404 Not Found", b"")]);
    let message = format!("{:#}", fixture.unpack("").unwrap_err());
    assert!(
        message.contains(&fixture.releases.url) && message.contains("status: 404"),
        "{message}"
    );
}

#[test]
fn only_the_wanted_template_is_kept() {
    let (zip, sha512) = archive(&["templates/android.apk", "templates/macos.zip"]);
    let fixture = Fixture::serving(vec![response("200 OK", &zip)]);
    let asset = Asset { suffix: "test.tpz", sha512: &sha512 };

    let template = fixture.releases.unpack_template(&asset, "macos.zip", &fixture.cache).unwrap();

    assert_eq!(fs::read_to_string(&template).unwrap(), "templates/macos.zip");
    let kept = files::list(template.parent().unwrap(), &[".complete"]).unwrap();
    assert_eq!(kept, [Path::new("macos.zip")]);
}
