//! A session's data, its clock and its events.

use std::collections::VecDeque;
use std::mem;

use super::traffic::{Link, Traffic};
use crate::event::Event;
use crate::net::host::{Claims, Host, Provisional, WorldFacts, WorldQuery};
use crate::net::replica::Replica;
use crate::net::requests::Requests;
use crate::scene::Scene;

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a session has only one")]
pub(super) enum Role {
    Host(Host),
    Client(Replica),
}

impl Default for Role {
    fn default() -> Self {
        Self::Host(Host::default())
    }
}

impl Role {
    pub fn host(&self) -> Option<&Host> {
        if let Self::Host(host) = self { Some(host) } else { None }
    }

    pub fn host_mut(&mut self) -> Option<&mut Host> {
        if let Self::Host(host) = self { Some(host) } else { None }
    }

    pub fn replica(&self) -> Option<&Replica> {
        if let Self::Client(replica) = self { Some(replica) } else { None }
    }
}

#[derive(Debug, Default)]
pub struct Session {
    pub(super) now: f64,
    last_id: u32,
    pub(super) link: Link,
    pub(super) role: Role,
    pub(super) scene: Scene,
    pub(super) requests: Requests,
    pub(super) traffic: Traffic,
    pub(super) events: VecDeque<Event>,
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
        self.role.replica().is_none_or(|replica| replica.welcomed)
    }

    /// The ledger, which only a host has.
    pub fn ledger(&self) -> Option<&Claims> {
        Some(&self.role.host()?.ledger)
    }

    pub fn next_query(&mut self) -> Option<WorldQuery> {
        self.role.host_mut()?.next_query(&self.scene, self.now)
    }

    /// The result must go to [`confirm`](Self::confirm) before the next query.
    pub fn conclude(&mut self, query: WorldQuery, facts: &WorldFacts) -> Option<Provisional> {
        self.role.host_mut()?.conclude(query, facts, &self.scene, self.now)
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
    pub(super) fn gather_events(&mut self) {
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

    /// Changes the truth. Does nothing on a client.
    pub(super) fn on_host(&mut self, change: impl FnOnce(&mut Host)) {
        if let Some(host) = self.role.host_mut() {
            change(host);
        }
    }

    pub(super) fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}
