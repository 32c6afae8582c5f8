//! What the engine tells a session about targets, and what it can ask.
//!
//! Calls that change the truth do nothing on a client.

use glam::Vec3;

use super::state::{Role, Session};
use crate::event::Event;
use crate::event::Spot;
use crate::item::state::ItemRecord;
use crate::ledger::{Claimant, ReserveError, Standing, count_distinct};
use crate::net::host::Feed;
use crate::net::protocol::{Holders, Name, Recipe, ReleaseReason, Streamed, Tombstone, Value};
use crate::net::replica::Playback;
use crate::scene::{HandId, PathKey, Paths, PawnId, TargetId};
use crate::shared_values::SharedValues;

impl Session {
    pub fn add_target(&mut self, path: PathKey) -> TargetId {
        let id = TargetId(self.next_id());
        self.place_target(id, path);
        id
    }

    /// The target is now at `path`. It keeps its id.
    pub fn place_target(&mut self, id: TargetId, path: PathKey) {
        self.scene.target_paths.place(id, path);
        match &mut self.role {
            Role::Host(host) => host.feed.place_target(id, path),
            Role::Client(replica) => replica.target_ids.note_local(id),
        }
    }

    /// As [`remove_target`](Self::remove_target) for one that may come back. Clients keep what they know of it.
    pub fn set_aside(&mut self, id: TargetId) -> Option<Paths> {
        self.invalidate_target(id);
        self.report_to_inventory(id);
        let paths = self.scene.target_paths.remove(id)?;
        match &mut self.role {
            // A level that takes the place of another is in the tree before that is known to have left.
            Role::Host(host) if self.scene.target_paths.candidates(paths).next().is_some() => {
                host.feed.forget_target(id)
            }
            Role::Host(host) => host.feed.set_aside(id, paths),
            Role::Client(replica) => replica.forget_target(id),
        }
        Some(paths)
    }

    /// A target that was set aside or removed is back, at `paths.current`.
    pub fn bring_back(&mut self, id: TargetId, paths: Paths) {
        self.scene.target_paths.insert(id, paths);
        self.place_target(id, paths.current);
        // Clients may have been told to forget it, as an item or as an inventory.
        let is_inventory = !self.contents(id).is_empty();
        self.on_host(|host| {
            host.publish_slot(id);
            if is_inventory {
                host.feed.mention(id);
            }
        });
        self.report_to_inventory(id);
    }

    /// The target that is at `path`, or else began there.
    pub fn target_at(&self, path: PathKey) -> Option<TargetId> {
        self.scene.target_paths.at(path)
    }

    pub fn has_target_at(&self, path: PathKey) -> bool {
        self.target_at(path).is_some()
    }

    /// Gives an id to a placed target that was freed before it could be added. None if one is known at `path`.
    pub fn name_missing_target(&mut self, path: PathKey) -> Option<TargetId> {
        let is_known = self.has_target_at(path) || self.role.host()?.feed.remembers(path);
        (!is_known).then(|| TargetId(self.next_id()))
    }

    /// A placed target has come. The server withdraws a tombstone at its path. A client gets the one
    /// that came before the target.
    pub fn settle_tombstone(&mut self, id: TargetId) -> Option<Tombstone> {
        let paths = self.scene.target_paths.paths(id)?;
        self.on_host(|host| host.feed.remove_tombstone_at(paths.current));
        self.role.replica()?.tombstone_at(paths)
    }

    /// Whether this is a client that knows the server to have no tombstone at these paths.
    pub fn lacks_tombstone(&self, paths: Paths) -> bool {
        self.role.replica().is_some_and(|it| it.welcomed && it.tombstone_at(paths).is_none())
    }

    /// Ends every claim on a target, as the first step of removing it. A stowed one stays so.
    pub fn invalidate_target(&mut self, id: TargetId) {
        if let Some(host) = self.role.host_mut() {
            host.end_grips_on(id, ReleaseReason::TargetInvalid);
            host.end_uses_of(id);
            host.ledger.forget(id);
        }
    }

    /// Removes a target, and returns the paths that it had.
    pub fn remove_target(&mut self, id: TargetId) -> Option<Paths> {
        self.invalidate_target(id);
        self.report_to_inventory(id);
        match &mut self.role {
            Role::Host(host) => host.feed.forget_target(id),
            Role::Client(replica) => replica.forget_target(id),
        }
        self.scene.target_paths.remove(id)
    }

    fn report_to_inventory(&mut self, item: TargetId) {
        let inventory = self.stowage(item).map(|stowage| stowage.slot.inventory);
        self.on_host(|host| host.events.extend(inventory.map(Event::TargetChanged)));
    }

    /// A target that was set aside or removed will not come back. Ends its slot, and those in it.
    pub fn clear_slots(&mut self, id: TargetId) {
        self.on_host(|host| {
            let contents: Vec<_> = host.ledger.slots().contents(id).map(|(_, item)| item).collect();
            contents.into_iter().chain([id]).for_each(|item| host.take_slot_from(item));
        });
    }

    /// Has clients do away with a removed target too.
    pub fn add_tombstone(&mut self, id: TargetId, tombstone: Tombstone) {
        self.on_host(|host| host.feed.add_tombstone(id, tombstone));
    }

    /// Has the clients that lack a target make it.
    pub fn add_recipe(&mut self, id: TargetId, recipe: Recipe) {
        if let Some(feed) = self.feed_of(id).filter(|_| recipe.is_well_formed()) {
            feed.add_recipe(id, recipe);
        }
    }

    /// On a client, by the server's id.
    pub fn recipe(&self, id: TargetId) -> Option<&Recipe> {
        self.role.replica()?.recipes.get(&id)
    }

    /// On a client, by the server's id.
    pub fn has_tombstone(&self, id: TargetId) -> bool {
        self.role.replica().is_some_and(|replica| replica.has_tombstone(id))
    }

    /// Has clients forget a target that was destroyed or set aside.
    pub fn forget_target(&mut self, id: TargetId) {
        self.on_host(|host| host.feed.forget_target(id));
    }

    pub fn holders(&self, target: TargetId) -> Holders {
        match &self.role {
            Role::Host(host) => host.ledger.hands(target).collect(),
            Role::Client(replica) => replica.holders(target),
        }
    }

    /// The targets that hands hold or use, as the server has them. A client gives none.
    pub fn held_and_used(&self) -> impl Iterator<Item = TargetId> {
        self.ledger().into_iter().flat_map(|ledger| ledger.held_and_used())
    }

    pub fn cancel_grips_on(&mut self, target: TargetId, reason: ReleaseReason) {
        self.on_host(|host| host.end_grips_on(target, reason.forced()));
    }

    /// Takes `target` out of the hands that hold it, and seats it in `dock`.
    pub fn put_in_dock(&mut self, target: TargetId, dock: TargetId) {
        if let Some(&hand) = self.holders(target).first() {
            self.on_host(|host| host.put_down(target, hand, Spot::In(dock)));
        }
    }

    pub fn reserve(&mut self, target: TargetId, parent: TargetId) -> Result<(), ReserveError> {
        self.role.host_mut().ok_or(ReserveError::ParentUnclaimed)?.ledger.reserve(target, parent)
    }

    pub fn unreserve(&mut self, target: TargetId, parent: TargetId) -> bool {
        self.role.host_mut().is_some_and(|host| host.ledger.unreserve(target, parent))
    }

    /// A replicated value. None stands for "as authored".
    pub fn value(&self, target: TargetId, name: &str) -> Option<Value> {
        match &self.role {
            Role::Host(host) => host.feed.record(target)?.value(name).cloned(),
            Role::Client(replica) => replica.value(target, name),
        }
    }

    /// On a client. None stands for "as authored".
    pub fn shared_values(&self, target: TargetId) -> Option<&SharedValues> {
        self.role.replica()?.shared_values(target)
    }

    pub fn set_shared_values(&mut self, target: TargetId, values: &SharedValues) {
        if let Some(feed) = self.feed_of(target) {
            feed.set_shared_values(target, values);
        }
    }

    /// On a client: whether the server has said anything of a target.
    pub fn is_known(&self, target: TargetId) -> bool {
        self.role.replica().is_some_and(|replica| replica.target_ids.remote(target).is_some())
    }

    pub fn set_value(&mut self, target: TargetId, name: &str, value: Option<Value>) {
        if let Some(feed) = self.feed_of(target) {
            feed.set_value(target, name, value);
        }
    }

    /// Tells clients where a target is: in a stream while it moves, and reliably when it stops.
    ///
    /// `place` is its position in the world, for serving the nearest first. Says whether it has moved.
    pub fn stream(&mut self, target: TargetId, value: Streamed, place: Vec3) -> bool {
        let now = self.now;
        let feed = self.feed_of(target).filter(|_| value.is_valid());
        feed.is_some_and(|feed| feed.set_stream(target, value, place, now))
    }

    /// Whether the server has streamed a value for a target, which clients then go by.
    pub fn is_streamed(&self, target: TargetId) -> bool {
        matches!(&self.role, Role::Host(host) if host.feed.is_streamed(target))
    }

    /// On a client: what the server last said of an item. None stands for "as authored".
    pub fn item_record(&self, target: TargetId) -> Option<ItemRecord> {
        self.role.replica()?.item(target)
    }

    /// Tells clients of an item. Offline nothing is kept: going online raises [`Event::Resynced`](crate::event::Event::Resynced).
    pub fn set_item_record(&mut self, target: TargetId, item: &ItemRecord) {
        let is_sendable = self.is_online() && item.is_well_formed();
        if is_sendable && let Some(feed) = self.feed_of(target) {
            feed.set_item(target, item);
        }
    }

    /// The claims that bear on a hand and a target, as far as this peer knows them.
    pub fn standing(&self, hand: HandId, target: TargetId) -> Standing {
        match (&self.role, self.pawn_of(hand)) {
            (Role::Host(host), Some(pawn)) => host.ledger.standing(target, hand, pawn),
            _ => self.standing_among(hand, target, self.holders(target).into_iter()),
        }
    }

    /// As [`standing`](Self::standing) on a client, with `holders` on the target.
    pub(crate) fn standing_among(
        &self,
        hand: HandId,
        target: TargetId,
        holders: impl Iterator<Item = HandId>,
    ) -> Standing {
        let whose = |other| Claimant::of(self.pawn_of(other), self.pawn_of(hand));
        let (holders, held): (Holders, _) = (holders.collect(), self.held_by(hand));
        Standing {
            hand_holds: held.is_some(),
            hand_uses: self.use_of(hand).is_some_and(|(used, _)| self.user(used) == Some(hand)),
            holds_target: held == Some(target),
            holders: holders.len(),
            own_holders: holders.iter().filter(|&&other| whose(other) == Claimant::Own).count(),
            pawns: self.count_pawns(holders.iter().copied()),
            held_by: holders.into_iter().map(whose).max(),
            reserved_by: None,
            used_by: self.user(target).map(whose),
            is_stowed: self.is_stowed(target),
        }
    }

    /// How many pawns these hands belong to.
    pub fn count_pawns(&self, hands: impl Iterator<Item = HandId> + Clone) -> usize {
        count_distinct(hands.map(|hand| self.pawn_of(hand)))
    }

    fn pawn_of(&self, hand: HandId) -> Option<PawnId> {
        Some(self.scene.hands.get(&hand)?.facts.pawn)
    }

    /// Sends a target's whole record reliably with the next flush.
    pub fn resend(&mut self, target: TargetId) {
        if let Some(feed) = self.feed_of(target) {
            feed.edit(target);
        }
    }

    /// Tells the clients that are here now of a one-shot event.
    pub fn announce(&mut self, target: TargetId, name: &str, arguments: Vec<Value>) {
        if let Some(feed) = self.feed_of(target) {
            feed.announce(target, name, arguments);
        }
    }

    /// Whether a grab or a release of the target by this peer has no answer yet.
    pub fn awaits_grip_answer(&self, target: TargetId) -> bool {
        self.requests.awaits_grip_answer(target)
    }

    /// Whether a push on the button by this peer, or a use that it has predicted, has no answer yet.
    pub fn awaits_press_answer(&self, target: TargetId) -> bool {
        self.requests.awaits_press_answer(target) || self.predicted_uses(target).next().is_some()
    }

    /// What a client shows of a target at `time`, by `delay` or else its own. None is "as authored".
    pub fn streamed(&self, target: TargetId, time: f64, delay: Option<f64>) -> Option<Playback> {
        self.role.replica()?.streamed(target, time, delay)
    }

    pub(super) fn target_name(&self, target: TargetId) -> Option<Name<TargetId>> {
        match &self.role {
            Role::Host(_) => Some(Name::Id(target)),
            Role::Client(replica) => replica.target_ids.name(target, &self.scene.target_paths),
        }
    }

    fn feed_of(&mut self, target: TargetId) -> Option<&mut Feed> {
        let exists = self.scene.target_paths.contains(target);
        self.role.host_mut().filter(|_| exists).map(|host| &mut host.feed)
    }
}
