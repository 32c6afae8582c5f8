//! The order of work in a physics tick and in a drawn frame.

use std::{iter, mem};

use godot::classes::Engine;
use interaction_core::FastMap;
use interaction_core::scene::Limits;
use interaction_core::session::Link;

use super::absence;
use super::debug::run_debug_commands;
use super::queries::answer_queries;
use super::registry::{introduce_arrivals, register_all_again, release_doomed};
use super::signals::{catch_up, catch_up_with_nodes, emit_signals};
use super::transport::{receive_packets, refresh_api, send_packets, tune_link};
use crate::engine::clock;
use crate::engine::clock::{note_tick, tick_length};
use crate::engine::settings;
use crate::gear::button;
use crate::gear::dock::DockRecord;
use crate::hands::aim::aim;
use crate::hands::{arms, focus, footing, palms, placing, poses, uses};
use crate::items::{catch_up_with_grounds, restore_conveyed};
use crate::prelude::*;
use crate::records::{Hand, Hub, Moment, Next, Schedule, Target, TargetRef};
use crate::requests;
use crate::world::{areas, note_interpolation};

const API_CHECK_TICKS: u64 = 4;

/// Before the game's nodes have their tick. Physics learns of what they move only after that.
pub fn before_tick(hub: &Hub) {
    if hub.is_between_frames() {
        hub.busy_hands().iter().for_each(|hand| palms::anticipate(hand));
    }
    begin_frame(hub);
    catch_up_with_nodes(hub);
    restore_conveyed(hub);
    follow_grounds(hub);
    search(hub, false);
}

/// Searches for the hands that are on fast ground, or for the others.
fn search(hub: &Hub, on_fast_ground: bool) {
    let has_fast = hub.grounds.borrow().has_fast_hands;
    let is_meant = |hand: &Hand| !has_fast || hand.is_on_fast_ground() == on_fast_ground;
    hub.hands()
        .iter()
        .filter(|hand| is_meant(hand))
        .for_each(|hand| _ = arms::extend_trail(hub, hand));
    focus::update_all(hub, hub.moment().time, is_meant);
    emit_signals(hub);
}

/// Before the game's nodes have their frame, and after the network has been polled.
pub fn before_frame(hub: &Hub) {
    begin_frame(hub);
    follow_grounds(hub);
}

fn follow_grounds(hub: &Hub) {
    if !hub.grounds.borrow().pawns.is_empty() {
        poses::move_remote_pawns(hub, Moment { drawn: true, ..hub.moment() });
    }
    catch_up_with_grounds(hub);
}

fn begin_frame(hub: &Hub) {
    hub.schedule.borrow_mut().begun = Some(Engine::singleton().get_process_frames());
}

pub fn tick(hub: &Hub) {
    hub.session(|session| session.advance(tick_length()));
    hub.schedule.borrow_mut().ticked = Some(note_tick());
    let moment = Moment::tick(hub.read(|session| session.now()));
    sync(hub);
    poses::move_remote_pawns(hub, moment);
    decide(hub, moment.time);
    wake(hub, |schedule| &mut schedule.wake_next_tick);
    if !hub.schedule.borrow().is_drawn {
        wake(hub, |schedule| &mut schedule.wake_next_frame);
    }
    let placed = place_everything(hub, moment, |_| false);
    if hub.registry.borrow().has_had_sensors {
        placed.iter().for_each(|target| sense(TargetRef { hub, target }));
    }
    if !hub.registry.borrow().buttons.is_empty() {
        button::watch_surroundings(hub, &placed);
    }
    emit_signals(hub);
    areas::refresh();
    send_packets(hub);
}

fn wake(hub: &Hub, list: fn(&mut Schedule) -> &mut Vec<Rc<Target>>) {
    let due = mem::take(list(&mut hub.schedule.borrow_mut()));
    due.iter().for_each(|target| hub.keep_awake(target));
}

/// Takes in the connection, the settings, nodes that came and went, and packets.
fn sync(hub: &Hub) {
    let settings = settings::refresh();
    catch_up(hub);
    absence::update(hub);
    describe_hands(hub, &settings.limits);
    if hub.schedule.borrow().ticked.is_some_and(|tick| tick % API_CHECK_TICKS == 0) {
        check_api(hub);
    }
    if hub.is_online() {
        let warnings = hub.registry.borrow_mut().paths.take_warnings();
        warnings.iter().for_each(|warning| godot_warn!("{warning}"));
    }
    tune_link(hub, &settings);
    receive_packets(hub);
    introduce_arrivals(hub);
    emit_signals(hub);
}

fn describe_hands(hub: &Hub, limits: &Limits) {
    let (hands, serves) =
        (hub.hands(), hub.read(|session| matches!(session.link(), Link::Server { .. })));
    for hand in hands.iter() {
        poses::describe(hub, hand, limits);
        if let Some(pawn) = serves.then(|| hand.pawn_pose()).flatten() {
            hub.session(|session| session.locate(hand.id, pawn.position));
        }
    }
}

/// Godot does not announce that a branch has been given its own `MultiplayerAPI`. The hands take
/// turns to look.
fn check_api(hub: &Hub) {
    refresh_api(hub);
    let round = hub.schedule.borrow().ticked.unwrap_or_default() / API_CHECK_TICKS;
    let hands = hub.hands();
    let node = (round as usize).checked_rem(hands.len()).and_then(|at| hands[at].node.in_tree());
    if node.is_some_and(|node| node.get_multiplayer() != hub.connection.borrow().api) {
        register_all_again(hub);
    }
}

/// Sends this peer's requests, decides all of them on the server, and ends what cannot go on.
fn decide(hub: &Hub, now: f64) {
    hub.grounds.borrow_mut().has_fast_hands = false;
    let tick = clock::tick();
    for hand in hub.hands().iter() {
        footing::follow(hub, hand, tick);
        aim(hub, hand);
    }
    if hub.grounds.borrow().has_fast_hands {
        search(hub, true);
    }
    for hand in hub.busy_hands().iter() {
        uses::advance(hub, hand);
        requests::repeat(hub, hand);
    }
    hub.session(|session| session.send_requests());
    poses::send_poses(hub, now);
    answer_queries(hub);
    run_debug_commands(hub);
    hub.session(|session| session.expire());
    hub.busy_hands().iter().for_each(|hand| uses::watch(hub, hand, now));
    release_doomed(hub);
    emit_signals(hub);
    drop_idle_hands(hub);
}

fn drop_idle_hands(hub: &Hub) {
    let is_busy = |hand: &Rc<Hand>| hub.read(|session| session.is_busy(hand.id));
    if !hub.busy_hands().iter().all(is_busy) {
        let (busy, idle): (Vec<_>, _) = hub.busy_hands().iter().cloned().partition(is_busy);
        idle.iter().for_each(|hand| hand.state(|state| state.motion.forget_history()));
        hub.registry.borrow_mut().busy_hands = busy.into();
    }
}

/// Offers an awake item to the sensors around it, nearest first, until one takes an interest.
fn sense(cx: TargetRef) {
    cx.target.with_grabbable(|item| {
        let near = {
            let sensors = &cx.hub.registry.borrow().sensors;
            let pose = (!sensors.is_empty()).then(|| cx.target.pose()).flatten();
            pose.map(|pose| sensors.containing(pose.position)).unwrap_or_default()
        };
        let senses = |sensor: Rc<Target>| {
            sensor.components().iter().any(|part| part.sense(cx.with(&sensor), cx.target))
        };
        item.note_sensing(
            cx,
            sense_by_aim(cx).is_some()
                || near.into_iter().filter_map(|id| cx.hub.target(id)).any(senses),
        );
    });
}

/// Offers an item that one hand holds to the dock which that aims at.
fn sense_by_aim(cx: TargetRef) -> Option<()> {
    let holders = (!cx.hub.registry.borrow().aim_docks.is_empty()).then(|| cx.holders())?;
    let [hand] = &holders[..] else { return None };
    let dock = placing::aimed_dock(cx.hub, hand, cx.target)?;
    dock.component::<DockRecord>()?.hover_by_aim(cx.with(&dock), cx.target, hand).then_some(())
}

pub fn frame(hub: &Hub) {
    catch_up(hub);
    // Godot polls the network just before `_process`, so this saves a tick of latency.
    receive_packets(hub);
    let has_arrivals = !hub.registry.borrow().arrivals.is_empty();
    introduce_arrivals(hub);
    hub.hands().iter().for_each(|hand| aim(hub, hand));
    emit_signals(hub);
    wake(hub, |schedule| &mut schedule.wake_next_frame);
    place_everything(hub, hub.moment(), |_| false);
    emit_signals(hub);
    if has_arrivals {
        // A spawned item's pose must reach the clients together with the spawn.
        send_packets(hub);
    }
    if !hub.schedule.borrow().awake.is_empty() || may_tweens_move_watchers(hub) {
        hub.draw_again();
    } else {
        release_doomed(hub);
        emit_signals(hub);
    }
}

fn may_tweens_move_watchers(hub: &Hub) -> bool {
    let root = (!hub.schedule.borrow().watchers.is_empty()).then(|| hub.root.in_tree()).flatten();
    root.is_some_and(|root| {
        root.get_tree().get_processed_tweens().iter_shared().any(|tween| tween.is_running())
    })
}

/// The second pass of a frame. See [`Hub::draw_again`].
pub fn draw_last(hub: &Hub) {
    if may_tweens_move_watchers(hub) {
        // The watchers would hear of a tween's move only when it is too late for this frame.
        let watchers = hub.schedule.borrow().watchers.clone();
        for mut watcher in watchers.into_iter().filter_map(WeakGd::in_tree) {
            watcher.force_update_transform();
        }
    }
    release_doomed(hub);
    emit_signals(hub);
    let is_placed = |target: &Target| {
        target.with_grabbable(|item| item.is_placed_for_frame(TargetRef { hub, target }))
            == Some(true)
    };
    if !hub.schedule.borrow().awake.iter().all(|target| is_placed(target)) {
        // A mechanism or a rider may depend on something else that has moved.
        let is_alone =
            |target: &Target| target.state(|state| !state.has_gear && state.riders.is_empty());
        place_everything(hub, hub.moment(), |target| is_alone(target) && is_placed(target));
        emit_signals(hub);
    }
}

/// Hands first, then items, then what rides on those, then mechanisms. Returns the targets that it placed.
fn place_everything(hub: &Hub, moment: Moment, skips: impl Fn(&Target) -> bool) -> Vec<Rc<Target>> {
    let mut awake = mem::take(&mut hub.schedule.borrow_mut().awake);
    let skipped = awake.extract_if(.., |target| skips(target)).collect();
    hub.schedule.borrow_mut().awake = skipped;
    if !awake.is_empty() || hub.is_online() {
        hub.root.in_tree().iter().for_each(|root| note_interpolation(&root.get_tree()));
    }
    let hands = hub.busy_hands();
    if moment.drawn {
        poses::move_remote_pawns(hub, moment);
    }
    poses::move_remote_hands(hub, moment);
    palms::sample_all(hub, &hands, moment);
    // A rider's own notification would come a frame too late for each link of a chain.
    hub.add_riders(&mut awake, Target::mark_awake);
    let take = |target: &Rc<Target>| {
        target.state(|state| state.is_awake = false);
        follows_another(target)
    };
    if awake.iter().fold(false, |any, target| take(target) | any) {
        let mut known = FastMap::default();
        awake.sort_by_cached_key(|target| (depth(hub, target, &mut known), target.id));
    } else {
        awake.sort_by_key(|target| target.id);
    }
    hub.schedule.borrow_mut().known_parent = Some(None);
    for target in &awake {
        let cx = TargetRef { hub, target };
        target.for_each(|part| hub.schedule(target, part.update(cx, moment)));
    }
    hub.schedule.borrow_mut().known_parent = None;
    for target in awake.iter().filter(|target| target.state(|state| state.has_gear)) {
        let cx = TargetRef { hub, target };
        let mut is_busy = false;
        target.for_each(|part| is_busy |= part.follow_up(cx, moment));
        hub.schedule(target, if is_busy { Next::Always } else { Next::Never });
    }
    palms::end_pass(&hands);
    hub.schedule.borrow_mut().is_drawn = moment.drawn;
    awake
}

fn follows_another(target: &Target) -> bool {
    target.state(|state| state.ride.is_some() || state.has_ground || !state.is_tangible)
}

/// More for a target than for anything that moves it. Items that ride on nothing have 0.
fn depth(hub: &Hub, target: &Target, known: &mut FastMap<InstanceId, usize>) -> usize {
    let node = follows_another(target).then(|| target.node.cast().get()).flatten();
    let (mut chain, mut depth) = (Vec::new(), 0);
    let under = |node: &Gd<Node>| {
        let target =
            hub.target_at(node.instance_id_unchecked()).filter(|target| target.carrier().is_none());
        let ground =
            target.and_then(|target| hub.grounds.borrow().of_items.get(&target.id)?.cast().get());
        ground
            .filter(|ground: &Gd<Node>| !ground.is_ancestor_of(node))
            .or_else(|| hub.carriers(node.clone()).nth(1))
    };
    for id in iter::successors(node, under).map(|node| node.instance_id_unchecked()) {
        // Marking each node on the way also ends a loop.
        if let Some(&above) = known.get(&id) {
            depth = above;
            break;
        }
        known.insert(id, 0);
        chain.push(id);
    }
    known.extend(chain.iter().rev().copied().zip(depth + 1..));
    depth + chain.len()
}
