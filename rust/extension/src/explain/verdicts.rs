//! Why a hand can or cannot take or use a target, worded for the game's developer.
//!
//! The verdicts come from the checks that focus and requests go through. Only the words are here.

use interaction_core::rules::is_rested;
use interaction_core::scene::Activity;
use interaction_core::usage::{Offer, Terms};

use super::aimless::{explain_emptiness, suspect};
use super::misses::{explain_hiding, explain_miss};
use super::names::{describe_claims, name_of};
use super::options::{explain_held_use, explain_refusal};
use crate::engine::clock::tick_length;
use crate::hands::aim::aim;
use crate::hands::focus::subject;
use crate::hands::inventories::may_draw;
use crate::hands::uses::is_using;
use crate::prelude::*;
use crate::records::{Attempt, Blocker, Hand, Hub, Target, TargetRef};
use crate::search::{Search, search_from, use_context};
use crate::uses::context::{UseContext, check_attempt, offers};
use crate::uses::offers::{Tolerance, is_free_to_grab, is_free_to_use};
use crate::uses::options::{Choice, choices};
use crate::uses::record::interactable;
use crate::world::subtree;

/// The docks within this distance of a held item say whether they would take it.
const SENSOR_RANGE: f32 = 0.5;

/// A `Result` whose error is the cause and its fix.
type Verdict<T = ()> = Result<T, String>;

fn require(condition: bool, otherwise: &str) -> Verdict {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}

/// With no `node`, it is about what the hand aims at.
pub fn explain(hub: &Hub, hand: &Hand, node: Option<Gd<Node>>) -> String {
    try_explain(hub, hand, node).unwrap_or_else(|cause| cause)
}

fn try_explain(hub: &Hub, hand: &Hand, node: Option<Gd<Node>>) -> Verdict<String> {
    let search = ready_search(hub, hand)?;
    let held = hub.read(|session| session.held_by(hand.id)).and_then(|id| hub.target(id));
    let sensor = node.as_ref().and_then(|node| hub.target_at(node.instance_id()));
    if let Some(sensor) = sensor.filter(|sensor| sensor.is_sensor()) {
        let held =
            held.ok_or("The hand holds nothing that could be put there. Take an item first.")?;
        return Ok(explain_sensor(hub, &sensor, &held).unwrap_or_default());
    }
    let holding = held.as_ref().map(|held| explain_holding(hub, hand, held));
    // What is only suspected of being meant would not be asked for.
    let is_asked_for = node.is_some() || subject(hub, hand).is_some();
    let target = match (node, &holding) {
        (Some(node), _) => named_target(hub, node)?,
        (None, Some(holding)) => subject(hub, hand).and_then(|id| hub.target(id)).ok_or(holding)?,
        (None, None) => aimed_target(hub, &search, hand)?,
    };
    if let Some(holding) = holding.filter(|_| held.is_some_and(|held| held.id == target.id)) {
        return Ok(holding);
    }
    if !search.is_hand_in_sight(Some(target.id)) {
        return Err(explain_hiding(&search));
    }
    let strict = list_verdicts(hub, &search, hand, &target, Tolerance::default());
    let is_refused = is_asked_for && strict.iter().any(|(_, cause)| cause.is_some());
    let lenient =
        is_refused.then(|| list_verdicts(hub, &search, hand, &target, Tolerance::of_project()));
    Ok(word_verdicts(strict, lenient.unwrap_or_default()))
}

fn explain_holding(hub: &Hub, hand: &Hand, held: &Target) -> String {
    let is_near = |sensor: &&Rc<Target>| {
        let poses = sensor.pose().zip(held.pose());
        poses.is_some_and(|(a, b)| a.position.distance(b.position) < SENSOR_RANGE)
    };
    let targets = hub.targets();
    let sensors = targets.iter().filter(|target| target.is_sensor()).filter(is_near);
    let name = name_of(hub, held.node);
    let first = format!(
        "The hand holds {name}. {}",
        explain_held_use(&UseContext::anywhere(TargetRef { hub, target: held }, hand))
    );
    let verdicts = sensors.filter_map(|sensor| explain_sensor(hub, sensor, held));
    verdicts.fold(first, |all, one| format!("{all}\n{one}"))
}

fn explain_sensor(hub: &Hub, sensor: &Target, item: &Target) -> Option<String> {
    let cx = TargetRef { hub, target: sensor };
    let verdict = sensor.components().iter().find_map(|dock| dock.explain_sensing(cx, item))?;
    Some(format!("{} {verdict}", name_of(hub, sensor.node)))
}

/// What can or cannot be done, and for the second, why.
type Line = (String, Option<String>);

/// A request gets the `lenient` verdicts, and focus goes by the `strict` ones.
fn word_verdicts(strict: Vec<Line>, lenient: Vec<Line>) -> String {
    let is_granted = |line: &&Line| line.1.is_none() && !strict.contains(line);
    let near_miss = strict
        .iter()
        .find_map(|(_, cause)| cause.as_ref())
        .filter(|_| lenient.iter().any(|line| is_granted(&line)));
    let note = near_miss.map(|cause| {
        format!("That is within the project's tolerances only, so no prompt offers it. {cause}")
    });
    let lines = if note.is_some() { lenient } else { strict };
    let word = |(verdict, cause): Line| {
        cause.into_iter().fold(verdict, |verdict, cause| format!("{verdict} {cause}"))
    };
    lines.into_iter().map(word).chain(note).collect::<Vec<_>>().join("\n")
}

/// A line for the grab and one for each option. What the target is not made for comes last.
fn list_verdicts(
    hub: &Hub,
    search: &Search,
    hand: &Hand,
    target: &Target,
    tolerance: Tolerance,
) -> Vec<Line> {
    let name = name_of(hub, target.node);
    let (grabbable, usable) =
        (offers(target, Attempt::Grab { at: Vec3::ZERO }), offers(target, Attempt::Use));
    let line = |deed: &str, verdict: Verdict| {
        (
            format!("{name} {} be {deed}.", if verdict.is_ok() { "can" } else { "cannot" }),
            verdict.err(),
        )
    };
    let mut lines = Vec::from_iter(
        grabbable.then(|| line("taken", judge_grab(hub, search, hand, target, tolerance))),
    );
    let word_option =
        |(Offer { option, terms: Terms { use_time, .. } }, verdict): (Offer, Verdict)| {
            let hold = (use_time > 0.0 && verdict.is_ok())
                .then(|| format!(", after a hold of {use_time:.2} s"));
            line(&format!("used with the option \"{option}\"{}", hold.unwrap_or_default()), verdict)
        };
    match usable.then(|| judge_use(hub, search, hand, target, tolerance)) {
        Some(Ok(options)) => lines.extend(options.into_iter().map(word_option)),
        Some(Err(cause)) => lines.push(line("used", Err(cause))),
        None => {
            lines.push(("It has no InteractableNode, so it has no use of its own.".into(), None))
        }
    }
    if !grabbable {
        lines.push(("It has no ManipulationNode, so it cannot be taken.".into(), None));
    }
    lines
}

fn aimed_target(hub: &Hub, search: &Search, hand: &Hand) -> Verdict<Rc<Target>> {
    let subject = subject(hub, hand).and_then(|id| hub.target(id));
    match subject.or_else(|| hub.target(suspect(search)?)) {
        Some(target) => Ok(target),
        None if search.is_hand_in_sight(None) => Err(explain_emptiness(search)),
        None => Err(explain_hiding(search)),
    }
}

fn named_target(hub: &Hub, node: Gd<Node>) -> Verdict<Rc<Target>> {
    let name = node.get_name();
    require(node.is_inside_tree(), &format!("\"{name}\" is not in the tree. Add it."))?;
    if let Some(target) = hub.target_of(node.clone()) {
        return Ok(hub.target_for_hand(target));
    }
    let below = subtree::<Node>(node).find_map(|below| hub.target_of(below));
    Err(match below.map(|below| name_of(hub, below.node)) {
        Some(below) => format!("\"{name}\" is no target, but {below} under it is. Name that one."),
        None => format!(
            "\"{name}\" belongs to no target. Add a ManipulationNode or an InteractableNode under it."
        ),
    })
}

/// The hand's search, unless something is wrong with the hand itself.
fn ready_search<'a>(hub: &'a Hub, hand: &'a Hand) -> Verdict<Search<'a>> {
    let (local, tracked, informed) = hub.read(|session| {
        (session.is_local(hand.id), session.is_tracked(hand.id), session.is_informed())
    });
    if let Some(peer) = hand.controller().filter(|_| !local) {
        return Err(format!(
            "The hand is controlled by peer {}, not by this one. Check its controller_peer and multiplayer authority.",
            peer.0
        ));
    }
    require(
        informed,
        "The server has not greeted this peer. Wait, or check that it runs the same version of the addon.",
    )?;
    let (is_on, runs) =
        (hand.activity() != Activity::Disabled, hand.activity() != Activity::Paused);
    require(is_on, "The hand is off. Check its active and process_mode.")?;
    require(runs, "The hand is paused. Unpause the tree, or change its process_mode.")?;
    require(tracked, "The hand has lost tracking. See set_tracking_valid().")?;
    aim(hub, hand);
    let posture = hand.posture().ok_or("The hand, its eyes or its pawn has a transform that is flat or not finite. Check their scale.")?;
    if !hand.is_in_range(posture) {
        let pawn = hand.interactor.pawn().map(|pawn| name_of(hub, WeakGd::new(&pawn)));
        let (span, pawn) = (posture.span(), pawn.unwrap_or_default());
        return Err(format!(
            "The hand or its eyes is {span:.2} m from its pawn, {pawn}, which is more than max_origin_distance. Check the hand's pawn, or raise the limit."
        ));
    }
    Ok(search_from(hub, hand, posture)
        .ok_or("Physics is busy on its own thread, or the pawn is on fast ground. Call explain() from _physics_process().")?)
}

fn judge_claims(hub: &Hub, hand: &Hand, target: &Target, grab: bool) -> Verdict {
    require(target.is_running() && target.is_present(), &Blocker::NotRunning.to_string())?;
    let (held, used) = hub.read(|session| (session.held_by(hand.id), session.use_of(hand.id)));
    if let Some(used) = used.and_then(|(id, _)| hub.target(id)) {
        let used = name_of(hub, used.node);
        return Err(format!("The hand is busy using {used}. Wait, or call cancel_use()."));
    }
    if let Some(held) = held.filter(|_| grab).and_then(|id| hub.target(id)) {
        return Err(format!("The hand holds {}. Let go first.", name_of(hub, held.node)));
    }
    let is_free = if grab { is_free_to_grab } else { is_free_to_use };
    let claims = describe_claims(hub, target.id).unwrap_or_default();
    let advice = match grab {
        _ if hub.read(|session| session.is_stowed(target.id)) => {
            "Equip it, or call eject() or give_item() on the server"
        }
        true => "Wait until it is free, or check its profile's sharing and maximum_hands",
        false => "Wait until it is free",
    };
    require(is_free(hub, hand, target), &format!("It is {claims}. {advice}."))
}

fn judge_grab(
    hub: &Hub,
    search: &Search,
    hand: &Hand,
    target: &Target,
    tolerance: Tolerance,
) -> Verdict {
    if may_draw(hub, hand, target.id, search.palm.position, tolerance.distance)
        && !is_using(hub, hand)
    {
        return judge_pace(hub, hand);
    }
    judge_claims(hub, hand, target, true)?;
    let anywhere = Attempt::Grab { at: Vec3::ZERO };
    let found = search.reach_to_grab(target.id).filter(|found| {
        search.is_in_range(found, anywhere, 0.0)
            && search.is_in_view(target.id, anywhere, tolerance.angle)
    });
    let at = found.ok_or_else(|| explain_miss(search, target, anywhere))?.point;
    check_attempt(target, hand, Attempt::Grab { at }).map_err(|blocker| blocker.to_string())?;
    judge_pace(hub, hand)
}

fn judge_pace(hub: &Hub, hand: &Hand) -> Verdict {
    let interval = hand.facts().map_or(0.0, |facts| facts.limits.min_action_interval);
    // A request would be decided in the next tick.
    let then = hub.read(|session| session.now()) + tick_length();
    let last = hand.state(|state| state.last_action);
    let cause = format!("The hand last acted within its min_action_interval of {interval:.2} s.");
    require(is_rested(last, then, interval), &format!("{cause} Wait."))
}

/// The verdict on each option.
fn judge_use(
    hub: &Hub,
    search: &Search,
    hand: &Hand,
    target: &Target,
    tolerance: Tolerance,
) -> Verdict<Vec<(Offer, Verdict)>> {
    judge_claims(hub, hand, target, false)?;
    let found = search
        .reach_to_use(target.id, tolerance.distance)
        .ok_or_else(|| explain_miss(search, target, Attempt::Use))?;
    check_attempt(target, hand, Attempt::Use).map_err(|blocker| blocker.to_string())?;
    let context = use_context(search, target, &found, tolerance.angle);
    let judge = |Choice { option, offer, refusal }: Choice| {
        let cause =
            refusal.and_then(|refusal| explain_refusal(&context, &option, refusal.rejection));
        let in_time = || if offer.terms.is_self_paced { Ok(()) } else { judge_pace(hub, hand) };
        let verdict = cause.map_or_else(in_time, Err);
        (offer, verdict)
    };
    let verdicts: Vec<_> = choices(&context).into_iter().map(judge).collect();
    let is_tool = interactable(target).is_some_and(|record| record.has_holder_options());
    require(!(verdicts.is_empty() && is_tool), "Its options are for_holder. Take it first.")?;
    require(!verdicts.is_empty(), "It has no options, and its _gather_options() gave none.")?;
    Ok(verdicts)
}
