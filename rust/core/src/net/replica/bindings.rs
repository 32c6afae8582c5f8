//! Pairs the server's ids with this peer's own, whichever of the two comes first.

use std::collections::BTreeSet;
use std::hash::Hash;

use crate::FastMap;
use crate::net::protocol::Name;
use crate::scene::{Directory, PathKey, Paths};

/// One of the server's ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remote<Id>(pub Id);

#[derive(Debug)]
pub struct Bindings<Id> {
    /// What the server has mentioned and this peer has no node for, and the same by path.
    waiting: FastMap<Remote<Id>, Paths>,
    waiting_at: BTreeSet<(PathKey, Remote<Id>)>,
    bound: FastMap<Remote<Id>, (Id, Paths)>,
    remotes: FastMap<Id, Remote<Id>>,
    /// The ids on either side that may have a partner by now.
    loose_locals: Vec<Id>,
    loose_remotes: BTreeSet<Remote<Id>>,
}

impl<Id> Default for Bindings<Id> {
    fn default() -> Self {
        let (waiting, waiting_at, bound, remotes, loose_locals, loose_remotes) = Default::default();
        Self { waiting, waiting_at, bound, remotes, loose_locals, loose_remotes }
    }
}

impl<Id: Copy + Ord + Hash + Default> Bindings<Id> {
    /// Takes note of where the server has a node. A pair that is bound already stays so.
    pub fn learn(
        &mut self,
        remote: Remote<Id>,
        paths: Paths,
        directory: &Directory<Id>,
    ) -> Option<Id> {
        self.stop_waiting(remote);
        let free = |local: &Id| !self.remotes.contains_key(local);
        let Some(local) = self.local(remote).or_else(|| directory.candidates(paths).find(free))
        else {
            self.wait(remote, paths);
            return None;
        };
        self.bound.insert(remote, (local, paths));
        self.remotes.insert(local, remote);
        Some(local)
    }

    fn wait(&mut self, remote: Remote<Id>, paths: Paths) {
        self.waiting.insert(remote, paths);
        self.waiting_at.extend(paths.both().map(|path| (path, remote)));
    }

    fn stop_waiting(&mut self, remote: Remote<Id>) {
        for path in self.waiting.remove(&remote).into_iter().flat_map(Paths::both) {
            self.waiting_at.remove(&(path, remote));
        }
    }

    /// One of this peer's nodes has come or moved.
    pub fn note_local(&mut self, local: Id) {
        self.loose_locals.extend((!self.waiting.is_empty()).then_some(local));
    }

    /// Binds what has been waiting for a node, and returns the ids that have found one.
    pub fn retry(&mut self, directory: &Directory<Id>) -> Vec<Remote<Id>> {
        for path in self
            .loose_locals
            .drain(..)
            .filter_map(|local| directory.paths(local))
            .flat_map(Paths::both)
        {
            let here = self
                .waiting_at
                .range((path, Remote(Id::default()))..)
                .take_while(|(at, _)| *at == path);
            self.loose_remotes.extend(here.map(|&(_, remote)| remote));
        }
        let mut found = Vec::new();
        while let Some(remote) = self.loose_remotes.pop_first() {
            let paths = self.waiting.get(&remote).copied();
            found.extend(
                paths.and_then(|paths| self.learn(remote, paths, directory)).map(|_| remote),
            );
        }
        found
    }

    pub fn forget_remote(&mut self, remote: Remote<Id>) {
        self.stop_waiting(remote);
        if let Some((local, _)) = self.bound.remove(&remote) {
            self.remotes.remove(&local);
            self.note_local(local);
        }
    }

    /// The server's node goes back to waiting, as ours may return.
    pub fn forget_local(&mut self, local: Id) {
        if let Some(remote) = self.remotes.remove(&local)
            && let Some((_, paths)) = self.bound.remove(&remote)
        {
            self.wait(remote, paths);
            self.loose_remotes.insert(remote);
        }
    }

    pub fn local(&self, remote: Remote<Id>) -> Option<Id> {
        self.bound.get(&remote).map(|&(local, _)| local)
    }

    pub fn remote(&self, local: Id) -> Option<Remote<Id>> {
        self.remotes.get(&local).copied()
    }

    /// How to refer to one of our nodes when talking to the server.
    pub fn name(&self, local: Id, directory: &Directory<Id>) -> Option<Name<Id>> {
        match self.remote(local) {
            Some(Remote(id)) => Some(Name::Id(id)),
            None => directory.paths(local).map(Name::Path),
        }
    }
}
