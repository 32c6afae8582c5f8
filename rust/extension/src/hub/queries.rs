//! Answers the host's questions about the world.

use interaction_core::net::host::{Provisional, WorldFacts, WorldQuery};
use interaction_core::net::protocol::{Intent, Rejection};
use interaction_core::scene::Activity;
use interaction_core::session::Posture;

use super::inventory_queries;
use super::pressed::AsPressed;
use super::registry::sweep_departures;
use super::signals::{catch_up, emit_signals};
use crate::gear::button::{self, ButtonRecord};
use crate::gear::dock::DockRecord;
use crate::hands::palms::latest_posture;
use crate::hands::{footing, placing};
use crate::prelude::*;
use crate::records::{Attempt, Hand, Hub, Target, TargetRef};
use crate::search::{HandWorld, Search, search_from, use_context};
use crate::uses::context::{UseContext, check_attempt};
use crate::uses::offers::Tolerance;
use crate::uses::options::{choose, is_tool, serves_full_hand};
use crate::world::Rewound;

/// A player's focus is up to a frame older than the pose of a moving item.
const CATCH_MARGIN: f32 = 0.05;

/// Decides every waiting request and pose. The signals of each are emitted before the next.
pub fn answer_queries(hub: &Hub) {
    while let Some(query) = hub.session(|session| session.next_query()) {
        emit_signals(hub);
        let hand = hub.hand(query.hand());
        let facts =
            hand.as_ref().and_then(|hand| investigate(hub, hand, &query)).unwrap_or_default();
        let is_request = query.intent().is_some();
        if is_request {
            // What the scripts freed while they were asked must not be committed to.
            catch_up(hub);
        }
        let is_use = matches!(query.intent(), Some(Intent::Interact { .. })) && !query.is_review();
        let press = hand.zip(query.sample()).filter(|_| is_use && facts.in_sight);
        let _as_pressed =
            press.map(|(hand, sample)| AsPressed::arrange(hub, &hand, sample, facts.palm));
        if let Some(provisional) = hub.session(|session| session.conclude(query, &facts)) {
            let agreed = target_agrees(hub, &provisional).unwrap_or(false);
            sweep_departures(hub);
            hub.session(|session| session.confirm(provisional, agreed));
        }
        if is_request {
            emit_signals(hub);
        }
    }
}

fn target_agrees(hub: &Hub, provisional: &Provisional) -> Option<bool> {
    let (hand, target) = (hub.hand(provisional.hand)?, hub.target(provisional.target)?);
    target.with_grabbable(|item| {
        if provisional.grasp.is_some() { item.accepts_grip(&hand) } else { item.accepts_use(&hand) }
    })
}

fn investigate(hub: &Hub, hand: &Hand, query: &WorldQuery) -> Option<WorldFacts> {
    let footing = query.sample().and_then(|sample| sample.hand.footing);
    let pawn_aboard = footing.and_then(|footing| footing::believed(hub, hand, footing));
    Some(WorldFacts { pawn_aboard, ..investigate_from(hub, hand, query, pawn_aboard)? })
}

/// `aboard` is where the sample's footing has the pawn, which its node is shown a little behind.
fn investigate_from(
    hub: &Hub,
    hand: &Hand,
    query: &WorldQuery,
    aboard: Option<Pose>,
) -> Option<WorldFacts> {
    let shown = hand.pawn_pose()?;
    let own = aboard.unwrap_or(shown);
    let ahead = own.position - shown.position;
    let search = |pawn: Pose| {
        let sample = query.sample()?;
        search_from(
            hub,
            hand,
            Posture {
                pawn,
                eyes: sample.eyes,
                hand: sample.hand,
                route: sample.route,
                pinch: sample.pinch,
            },
        )
        .map(|search| search.with_body_moved(ahead))
    };
    let in_sight = || search(own).map(|search| sight(&search, None));
    let Some(intent) = query.intent() else { return in_sight() };
    if let Some(facts) = inventory_queries::investigate(hub, hand, intent, in_sight) {
        return Some(facts);
    }
    let held = hub.held_by(hand);
    let option = match intent {
        Intent::Interact { options, .. } => Some(options.option.as_str()),
        _ => None,
    };
    let is_press = matches!(intent, Intent::Press { .. });
    let is_reached_for = |target: &Rc<Target>| {
        held.as_ref().is_none_or(|held| (option.is_some() || is_press) && held.id != target.id)
    };
    let Some(target) = intent.target().and_then(|id| hub.target(id)).filter(is_reached_for) else {
        let available = held.as_ref().is_some_and(|held| held.is_running());
        // The player aims with their whole body, whose copy here may be behind.
        let as_aimed = |frame: Pose| {
            let limits = hand.facts().filter(|_| aboard.is_none())?.limits;
            let (pawn, run_on) = query.claimed_pawn(own, frame, &limits)?;
            Some(search(pawn)?.with_body_moved(run_on))
                .filter(|search| search.is_hand_in_sight(None))
        };
        let aimed =
            option.and_then(|_| as_aimed(hand.pawn_frame())).map(|search| sight(&search, None));
        let mut facts = WorldFacts { available, ..aimed.or_else(in_sight).unwrap_or_default() };
        if let Some(item) = &held
            && matches!(intent, Intent::Place { .. } | Intent::Release { into: Some(_), .. })
        {
            put_down(
                &as_aimed(Pose::IDENTITY).or_else(|| search(own))?,
                item,
                intent,
                aboard,
                &mut facts,
            );
        }
        return Some(match held.filter(|held| intent.target() == Some(held.id)).zip(option) {
            Some((held, option)) => attempt_held_use(
                &UseContext::anywhere(TargetRef { hub, target: &held }, hand),
                option,
                query,
                facts,
            ),
            None => facts,
        });
    };
    if query.is_hold() && (hand.activity() == Activity::Paused || target.is_paused()) {
        return Some(WorldFacts { paused: true, ..WorldFacts::default() });
    }
    let anywhere = || UseContext::anywhere(TargetRef { hub, target: &target }, hand);
    let serves_full_hand =
        held.and(option).is_some_and(|option| serves_full_hand(&anywhere(), option));
    let limits = hand.facts()?.limits;
    // What travels with the pawn cannot lag.
    let may_lag = !hub.travels_with(hand, &target);
    let claimed = |target: Pose| {
        let (pawn, run_on) = query.claimed_pawn(own, target, &limits).filter(|_| may_lag)?;
        search(pawn).map(|search| search.with_body_moved(ahead + run_on))
    };
    let complete = |search: &Search, facts: WorldFacts| WorldFacts {
        own_palm: own * search.palm.relative_to(search.posture.pawn),
        grip_policy: target.grip_policy(),
        serves_full_hand,
        ..facts
    };
    let attempt = |search: Search| match option {
        Some(option) => complete(&search, attempt_use(&search, &target, option, query.is_review())),
        None if is_press => attempt_press(&search, &target),
        None => complete(&search, attempt_grab(&search, &target, None)),
    };
    TargetRef { hub, target: &target }.catch_up_with_carriers();
    let now = target.pose()?;
    let as_seen = || {
        let then = target.with_grabbable(|item| item.pose_from(query.seen?))??;
        let search = claimed(then)?.widened(CATCH_MARGIN);
        Some(complete(&search, attempt_grab(&search, &target, Some([then, now]))))
    };
    let as_claimed =
        || claimed(now).filter(|search| !search.posture.pawn.is_near(own, 1e-3, 1e-3)).map(attempt);
    // In a hold the hand may have turned to stay on its target.
    let as_it_is = || {
        search_from(hub, hand, query.is_review().then(|| latest_posture(hub, hand))??).map(attempt)
    };
    // The player's own view is tried first.
    let views: [&dyn Fn() -> Option<WorldFacts>; 3] = [&as_seen, &as_claimed, &as_it_is];
    let reached = views.into_iter().find_map(|view| view().filter(|facts| facts.contact.is_some()));
    reached.or_else(|| search(own).map(attempt))
}

/// Adds the facts about where the hand wants to leave its item.
fn put_down(
    search: &Search,
    item: &Target,
    intent: &Intent<TargetId>,
    aboard: Option<Pose>,
    facts: &mut WorldFacts,
) {
    let (HandWorld { hub, hand, .. }, tolerance) = (search.world, Tolerance::of_project().distance);
    match *intent {
        Intent::Place { pose, .. } => {
            let frame = match search.posture.hand.footing {
                Some(footing) => aboard.map(|pawn| pawn * footing.pawn.inverse()),
                None => Some(Pose::IDENTITY),
            };
            let pose = frame
                .filter(|_| pose.is_valid())
                .map(|frame| frame * pose)
                .ok_or(Rejection::NotReachable);
            facts.spot =
                pose.and_then(|pose| placing::check(search, item, pose, tolerance).map(|()| pose));
        }
        Intent::Release { into: Some(id), velocity, .. } if placing::is_gentle(velocity) => {
            let takes = |dock: Rc<Target>| {
                dock.component::<DockRecord>()?.takes_by_aim(
                    TargetRef { hub, target: &dock },
                    item,
                    hand,
                    search.pose,
                    tolerance,
                )
            };
            facts.aimed_dock = hub.target(id).and_then(takes).map(|_| id);
        }
        _ => {}
    }
}

/// With a `rewind` the hand reaches for the target at the first pose, and takes it so at the second.
fn attempt_grab(search: &Search, target: &Target, rewind: Option<[Pose; 2]>) -> WorldFacts {
    let rewound = rewind.and_then(|[then, _]| Rewound::to(target.node.cast().in_tree()?, then));
    let rewind_made = rewind.filter(|_| rewound.is_some());
    let carry = rewind_made.map_or(Pose::IDENTITY, |[then, now]| now * then.inverse());
    let facts = sight(search, Some(target.id));
    let found = search.reach_to_grab(target.id).filter(|_| facts.in_sight);
    drop(rewound);
    let Some(point) = found.map(|found| carry * found.point) else { return facts };
    let attempt = Attempt::Grab { at: point };
    if rewind.is_none() && !search.is_in_view(target.id, attempt, Tolerance::of_project().angle) {
        return facts;
    }
    let available = check_attempt(target, search.world.hand, attempt).is_ok();
    WorldFacts {
        palm: carry * facts.palm,
        contact: Some(point),
        is_distant: found.is_some_and(|found| found.distant),
        available,
        ..facts
    }
}

fn attempt_press(search: &Search, target: &Target) -> WorldFacts {
    let (HandWorld { hub, hand, .. }, tolerance) = (search.world, Tolerance::of_project().distance);
    let reached = target.component::<ButtonRecord>().and_then(|it| {
        it.contact(TargetRef { hub, target }, hand, search.palm.position, tolerance)
    });
    let contact = reached.filter(|&point| search.sees(point, target.id));
    WorldFacts {
        contact,
        available: contact.is_some() && button::allows(TargetRef { hub, target }, hand),
        ..sight(search, Some(target.id))
    }
}

/// A `review` has only an old sample to go by, and leaves aim and side to the end of the hold.
fn attempt_use(search: &Search, target: &Target, option: &str, review: bool) -> WorldFacts {
    let (facts, tolerance) = (sight(search, Some(target.id)), Tolerance::of_project());
    let glimpsed = || review.then(|| search.glimpse(target.id, tolerance.distance))?;
    let found = search.reach_to_use(target.id, tolerance.distance).or_else(glimpsed);
    let Some(found) = found.filter(|_| facts.in_sight) else { return facts };
    let mut context = use_context(search, target, &found, tolerance.angle);
    context.hand.state(|state| state.bearing = (context.distance, context.angle));
    if review {
        (context.in_view, context.footing) = (true, None);
    }
    let offer = choose(&context, option).map(|(_, offer)| offer);
    WorldFacts { contact: Some(found.point), available: true, offer, ..facts }
}

fn attempt_held_use(
    context: &UseContext,
    option: &str,
    query: &WorldQuery,
    facts: WorldFacts,
) -> WorldFacts {
    if !is_tool(context) {
        return facts;
    }
    let paused = query.is_hold()
        && (context.hand.activity() == Activity::Paused || context.cx.target.is_paused());
    let offer = choose(context, option).map(|(_, offer)| offer);
    WorldFacts { is_tool: true, contact: Some(facts.palm.position), offer, paused, ..facts }
}

fn sight(search: &Search, subject: Option<TargetId>) -> WorldFacts {
    let in_sight = search.is_hand_in_sight(subject);
    WorldFacts { palm: search.palm, in_sight, ..WorldFacts::default() }
}
