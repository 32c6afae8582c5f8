//! No packet panics the decoder, or a client that takes in what it yields.
#![no_main]

use interaction_core::net::protocol::{ToClient, ToServer, VERSION, decode};
use interaction_core::scene::{PathKey, PeerId};
use interaction_core::session::{Link, Session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let packet = [&[VERSION], bytes].concat();
    let _ = decode::<ToServer>(&packet).map(Iterator::count);
    if decode::<ToClient>(&packet).is_ok() {
        let mut client = Session::default();
        let target = client.add_target(PathKey::of(""));
        client.set_link(Link::Client { connection: 0, id: PeerId(2) });
        client.set_peers(&[PeerId::SERVER]);
        client.receive(PeerId::SERVER, &packet);
        while client.poll_event().is_some() {}
        let shown = [0.0, 0.3, 1e6].map(|time| client.streamed(target, time, None));
        assert!(shown.iter().flatten().all(|shown| shown.value.is_valid()));
    }
});
