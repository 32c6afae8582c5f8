//! One peer's whole part in a match, as a state machine.
//!
//! Time, packets and facts about the scene go in; events and packets come out. A tick is:
//!
//! 1. [`advance`](Session::advance) the clock, and [`receive`](Session::receive) what has come.
//! 2. [`describe_hand`](Session::describe_hand) for every hand, then
//!    [`send_requests`](Session::send_requests) and [`send_poses`](Session::send_poses).
//! 3. Answer each [`next_query`](Session::next_query) with [`conclude`](Session::conclude).
//! 4. [`expire`](Session::expire), and [`tick_use`](Session::tick_use) for every running use.
//! 5. [`flush`](Session::flush), and send the packets.
//!
//! Events can be polled after any call.

mod debug;
mod hands;
mod link;
mod targets;
mod uses;

use std::collections::VecDeque;
use std::mem;

pub use self::hands::Posture;
pub use self::link::Link;
use self::link::Traffic;
pub use self::uses::Press;
use crate::event::Event;
use crate::net::host::{Claims, Host, Provisional, WorldFacts, WorldQuery};
pub use crate::net::replica::Playback;
use crate::net::replica::Replica;
use crate::net::requests::Requests;
use crate::scene::Scene;

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a session has only one")]
enum Role {
    Host(Host),
    Client(Replica),
}

impl Default for Role {
    fn default() -> Self {
        Self::Host(Host::default())
    }
}

#[derive(Debug, Default)]
pub struct Session {
    now: f64,
    last_id: u32,
    link: Link,
    role: Role,
    scene: Scene,
    requests: Requests,
    traffic: Traffic,
    events: VecDeque<Event>,
}

impl Session {
    pub fn now(&self) -> f64 {
        self.now
    }

    pub fn advance(&mut self, seconds: f64) {
        self.now += seconds;
        self.requests.tick();
        self.traffic.tick();
    }

    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    /// Whether the true state is known: always on a host, and on a client once it is welcomed.
    pub fn is_informed(&self) -> bool {
        !matches!(&self.role, Role::Client(replica) if !replica.welcomed)
    }

    /// The ledger, which only a host has.
    pub fn ledger(&self) -> Option<&Claims> {
        match &self.role {
            Role::Host(host) => Some(&host.ledger),
            Role::Client(_) => None,
        }
    }

    pub fn next_query(&mut self) -> Option<WorldQuery> {
        match &mut self.role {
            Role::Host(host) => host.next_query(&self.scene, self.now),
            Role::Client(_) => None,
        }
    }

    /// What this returns must go to [`confirm`](Self::confirm) before the next inquiry.
    pub fn conclude(&mut self, inquiry: WorldQuery, findings: &WorldFacts) -> Option<Provisional> {
        match &mut self.role {
            Role::Host(host) => host.conclude(inquiry, findings, &self.scene, self.now),
            Role::Client(_) => None,
        }
    }

    pub fn confirm(&mut self, provisional: Provisional, agreed: bool) {
        if let Role::Host(host) = &mut self.role {
            host.confirm(provisional, agreed, self.now);
        }
    }

    /// Ends the grips and uses that have outlasted their hand's silence or its loss of tracking.
    pub fn expire(&mut self) {
        self.expire_tracking();
        if let Role::Host(host) = &mut self.role {
            host.expire(&self.scene, self.now);
        }
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        if self.events.is_empty() {
            self.gather_events();
        }
        self.events.pop_front()
    }

    /// Answers come after the changes that they report.
    fn gather_events(&mut self) {
        let (events, replies) = match &mut self.role {
            Role::Host(host) => (&mut host.events, &mut host.own_replies),
            Role::Client(replica) => {
                replica.bind(&self.scene);
                (&mut replica.events, &mut replica.replies)
            }
        };
        self.events.append(events);
        for (request, reply) in mem::take(replies) {
            self.requests.receive(request, reply, self.now);
        }
        self.events.append(&mut self.requests.events);
    }

    fn host(&mut self) -> Option<&mut Host> {
        match &mut self.role {
            Role::Host(host) => Some(host),
            Role::Client(_) => None,
        }
    }

    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}
