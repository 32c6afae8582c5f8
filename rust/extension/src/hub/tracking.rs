//! The targets that a hand keeps track of, for markers and views.

use std::rc::Rc;

use interaction_core::net::protocol::Phase;
use interaction_core::scene::TargetId;

use super::search::Search;
use super::{Hand, HandNotice, Hub, Site, Target, UseContext};

pub struct Tracked {
    pub target: Rc<Target>,
    /// It is to have a marker.
    pub nearby: bool,
    /// It is nearby, focused or in use.
    pub shown: bool,
}

impl Hub {
    pub(super) fn track(&self, search: &Search, hand: &Hand) {
        let Some(settings) = hand.interactor.settings() else { return };
        let tracks = settings.tracks();
        // Anything can be asked for, also through a wall.
        let used = self.session(|session| {
            let counts =
                |&(_, phase): &_| phase != Phase::Pending || session.hold_progress(hand.id) > 0.0;
            session.use_of(hand.id).filter(counts).map(|(target, _)| target)
        });
        let mut tracked = Vec::new();
        for (target, found) in search.surroundings(settings.nearby_radius) {
            let is_marked = |found| self.deserves_marker(&search.encounter(&found, 0.0));
            let nearby = Some(target.id) == used || found.is_some_and(is_marked);
            tracked.push(Tracked {
                shown: nearby || Some(target.id) == hand.focus(),
                nearby,
                target,
            });
        }
        let mut include = |id: Option<TargetId>, nearby| {
            let missing = id.filter(|&id| tracked.iter().all(|known| known.target.id != id));
            tracked.extend(missing.and_then(|id| self.target(id)).map(|target| Tracked {
                target,
                nearby,
                shown: true,
            }));
        };
        include(used, tracks);
        include(hand.focus(), false);
        tracked.retain(|tracked| tracked.target.is_present());
        tracked.sort_by_key(|tracked| tracked.target.id);
        hand.interactor.notice(self, HandNotice::Tracking(tracked));
    }

    fn deserves_marker(&self, encounter: &UseContext) -> bool {
        let &UseContext { site: Site { target, .. }, hand, .. } = encounter;
        self.session(|session| {
            session.holders(target.id).is_empty() && session.user(target.id).is_none()
        }) && target.is_running()
            && target.outlook().is_none_or(|outlook| outlook.enabled)
            && target
                .with_grabbable(|item| item.is_enabled())
                .is_none_or(|enabled| enabled || target.is_usable())
            && target.check_filter(hand).is_ok()
            && target.with_usable(|usable| usable.is_visible(encounter)).unwrap_or(true)
    }
}
