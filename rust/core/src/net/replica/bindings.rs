//! Pairs the server's ids with this peer's own, whichever of the two comes first.

use std::collections::BTreeMap;
use std::hash::Hash;

use crate::FastMap;
use crate::net::protocol::Name;
use crate::scene::{Directory, Paths};

/// One of the server's ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Remote<Id>(pub Id);

#[derive(Debug)]
pub struct Bindings<Id> {
    /// What the server has mentioned and this peer has no node for.
    waiting: BTreeMap<Remote<Id>, Paths>,
    bound: FastMap<Remote<Id>, (Id, Paths)>,
    remotes: FastMap<Id, Remote<Id>>,
}

impl<Id> Default for Bindings<Id> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), bound: FastMap::default(), remotes: FastMap::default() }
    }
}

impl<Id: Copy + Ord + Hash> Bindings<Id> {
    /// Takes note of where the server has a node. A pair that is bound already stays so.
    pub fn learn(
        &mut self,
        remote: Remote<Id>,
        paths: Paths,
        directory: &Directory<Id>,
    ) -> Option<Id> {
        let free = |local: &Id| !self.remotes.contains_key(local);
        let Some(local) = self.local(remote).or_else(|| directory.candidates(paths).find(free))
        else {
            self.waiting.insert(remote, paths);
            return None;
        };
        self.waiting.remove(&remote);
        self.bound.insert(remote, (local, paths));
        self.remotes.insert(local, remote);
        Some(local)
    }

    /// Binds what has been waiting for a node, and returns the ids that have found one.
    pub fn retry(&mut self, directory: &Directory<Id>) -> Vec<Remote<Id>> {
        let mut waiting = self.waiting.clone();
        waiting.retain(|&remote, &mut paths| self.learn(remote, paths, directory).is_some());
        waiting.into_keys().collect()
    }

    pub fn forget_remote(&mut self, remote: Remote<Id>) -> Option<Id> {
        self.waiting.remove(&remote);
        let (local, _) = self.bound.remove(&remote)?;
        self.remotes.remove(&local);
        Some(local)
    }

    /// The server's node goes back to waiting, as ours may return.
    pub fn forget_local(&mut self, local: Id) {
        if let Some(remote) = self.remotes.remove(&local)
            && let Some((_, paths)) = self.bound.remove(&remote)
        {
            self.waiting.insert(remote, paths);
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
