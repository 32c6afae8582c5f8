//! A `Bow`'s record. The server says which arrow is nocked, and every peer draws it.

use std::mem::replace;

use interaction_core::gear::bow::{BowConfig, BowState, Draw, string_pose};
use interaction_core::net::protocol::Value;
use interaction_core::scene::Activity;

use super::record::{GearRecord, can_process, mechanism_methods};
use crate::explain::setup::{self, Need, Problem};
use crate::items::ManipulationRecord;
use crate::prelude::*;
use crate::records::field::Field;
use crate::records::signals::{Argument, Events, emit};
use crate::records::{Component, Moment, Notice, Target, TargetRef};
use crate::world::{Socket, activity, drawn_pose, pose_of};

const ARROW: Field = Field("arrow");

#[derive(Clone, Default)]
pub struct Config {
    pub rules: BowConfig,
    pub arrow_group: StringName,
    pub arrow_nock_point: StringName,
    pub string_rest_point: Option<WeakGd<Node3D>>,
    pub string_rest_local: Vector3,
    pub arrow_guide_local: Vector3,
    pub broadcast_events: bool,
}

impl Config {
    /// The string's rest and the arrow's guide, relative to the `Bow` node.
    fn points(&self, node: &Gd<Node3D>) -> [Vector3; 2] {
        let marker = self.string_rest_point.and_then(WeakGd::in_tree);
        let marker = marker.filter(|_| node.is_inside_tree());
        let rest = marker.map(|marker| node.to_local(marker.get_global_position()));
        [rest.unwrap_or(self.string_rest_local), self.arrow_guide_local]
    }
}

pub type BowRecord = GearRecord<Config, BowState>;

impl BowRecord {
    pub fn problem(&self, node: &Gd<Node3D>) -> Option<Problem> {
        let [rest, guide] = self.config.borrow().points(node).map(ToCore::to_core);
        let no_guide = string_pose(rest, guide).is_none().then_some(Problem::NoGuide);
        setup::unmet(node, &[Need::Manipulation]).or(no_guide)
    }

    pub fn state(&self) -> BowState {
        *self.state.borrow()
    }

    pub fn arrow(&self, cx: TargetRef) -> Option<Rc<Target>> {
        cx.hub.target(self.state().nocked?)
    }

    /// The middle of the string at a draw of `fraction`, relative to the `Bow` node.
    pub fn string_position(&self, node: &Gd<Node3D>, fraction: f32) -> Vector3 {
        let config = self.config.borrow();
        let [rest, guide] = config.points(node);
        // The draw is in the world's metres, whatever the bow's scale.
        let basis = if node.is_inside_tree() { node.get_global_basis() } else { Basis::IDENTITY };
        let length = (basis * (rest - guide)).length().max(1e-6);
        rest + (rest - guide) / length * fraction * config.rules.maximum_draw
    }

    /// With the bow where its hand has it at `moment`, or with none, where it is shown.
    fn draw(&self, cx: TargetRef, arrow: &Target, moment: Option<Moment>) -> Option<Draw> {
        let (node, bow) = (self.node().in_tree()?, cx.target.node.in_tree()?);
        let config = self.config.borrow().clone();
        let within =
            |item: Pose, point: Vector3| Pose::at(point.to_core()).relative_to(item).position;
        let (bow_pose, arrow_pose) = (pose_of(&bow)?, arrow.pose()?);
        let [rest, guide] = config.points(&node).map(|at| within(bow_pose, node.to_global(at)));
        let shown = match moment {
            Some(moment) => ManipulationRecord::of(cx.target)?.pose_at(cx, moment)?,
            None if cx.hub.moment().drawn => drawn_pose(&bow)?,
            None => bow_pose,
        };
        let name = &config.arrow_nock_point;
        let arrow = arrow.node.get().filter(|_| !name.is_empty());
        let marker = arrow.and_then(|arrow| Socket::find(&arrow, name, None)?.transform());
        let tail = marker.map_or(Vec3::ZERO, |marker| within(arrow_pose, marker.origin));
        Some(Draw { config: config.rules, string: shown * string_pose(rest, guide)?, tail })
    }

    /// Whether the archer's other hand has the tail of a fitting arrow at the string.
    fn is_at_string(&self, cx: TargetRef, arrow: &Target) -> Option<bool> {
        let (group, holders) = (self.config.borrow().arrow_group.clone(), cx.holders());
        let (archer, arrow_cx) = (holders.first()?, cx.with(arrow));
        let fits = arrow.id != cx.target.id
            && (group.is_empty() || arrow.node.get()?.is_in_group(&group))
            && arrow_cx.holders().first()?.shares_pawn_with(archer);
        let draw = fits.then(|| self.draw(cx, arrow, Some(Moment::LATEST)))??;
        let in_hand = ManipulationRecord::of(arrow)?.pose_in_hands(arrow_cx, Moment::LATEST)?;
        Some(draw.can_nock(in_hand))
    }

    pub fn try_nock(&self, cx: TargetRef, arrow: &Target) -> bool {
        if self.state().nocked.is_none()
            && can_process(self)
            && self.is_at_string(cx, arrow) == Some(true)
            && ManipulationRecord::of(arrow).is_some_and(|arrow| arrow.can_be_guided())
            && cx.hub.session(|session| session.reserve(arrow.id, cx.target.id).is_ok())
        {
            self.set_arrow(cx, Some(arrow.id));
        }
        self.state().nocked == Some(arrow.id)
    }

    pub fn unnock(&self, cx: TargetRef) {
        self.state.borrow_mut().dismiss_arrow();
        self.set_arrow(cx, None);
    }

    fn set_arrow(&self, cx: TargetRef, arrow: Option<TargetId>) {
        let before = replace(&mut self.state.borrow_mut().nocked, arrow);
        if before == arrow {
            return;
        }
        if let Some(before) = before {
            cx.hub.session(|session| session.unreserve(before, cx.target.id));
        }
        for (id, guide) in [(before, None), (arrow, Some(self.node().cast()))] {
            if let Some(target) = id.and_then(|id| cx.hub.target(id))
                && let Some(record) = ManipulationRecord::of(&target)
            {
                record.set_guide(cx.with(&target), guide);
            }
        }
        ARROW.set(cx, arrow.map(Value::Target));
        self.show_fraction(cx, 0.0);
        let node = self.arrow(cx).map(|arrow| arrow.node);
        emit(cx.hub, self.node(), "nocked_arrow_changed", vec![Argument::Node(node)]);
        cx.hub.wake(cx.target.id);
    }

    fn show_fraction(&self, cx: TargetRef, fraction: f32) {
        if self.state.borrow_mut().set_fraction(fraction) {
            emit(cx.hub, self.node(), "draw_changed", vec![Argument::plain(fraction)]);
        }
    }

    /// Nocks an arrow that has come to the string, or takes off one that can no longer stay.
    fn update_nock(&self, cx: TargetRef) {
        if self.state().nocked.is_some() {
            if self.stays_nocked(cx) != Some(true) {
                self.unnock(cx);
            }
            return;
        }
        let at_string = |&id: &TargetId| {
            cx.hub.target(id).is_some_and(|arrow| self.is_at_string(cx, &arrow) == Some(true))
        };
        let dismissed = self.state().dismissed.filter(at_string);
        self.state.borrow_mut().dismissed = dismissed;
        let Some(archer) = cx.holders().first().cloned() else { return };
        let hands = cx.hub.hands();
        let hands = hands.iter().filter(|hand| hand.shares_pawn_with(&archer));
        let held = hands.filter_map(|hand| cx.hub.session(|session| session.held_by(hand.id)));
        for arrow in held.filter(|&id| Some(id) != dismissed).filter_map(|id| cx.hub.target(id)) {
            self.try_nock(cx, &arrow);
        }
    }

    fn stays_nocked(&self, cx: TargetRef) -> Option<bool> {
        let arrow = self.arrow(cx)?;
        let linked = cx.hub.session(|session| session.ledger()?.linked_parent(arrow.id))
            == Some(cx.target.id)
            && activity(&self.node().get()?) != Activity::Disabled;
        // A bow or an arrow that is being reparented has no pose, and may be back within the frame.
        if linked && (self.node().in_tree().is_none() || arrow.node.in_tree().is_none()) {
            return Some(true);
        }
        let (draw, item) =
            (self.draw(cx, &arrow, Some(Moment::LATEST))?, ManipulationRecord::of(&arrow)?);
        let in_hand = item.pose_in_hands(cx.with(&arrow), Moment::LATEST)?;
        Some(linked && item.is_guided() && draw.stays_nocked(in_hand))
    }

    fn show_draw(&self, cx: TargetRef, moment: Moment) -> Option<()> {
        let arrow = self.arrow(cx)?;
        let (draw, item) = (self.draw(cx, &arrow, None)?, ManipulationRecord::of(&arrow)?);
        let fraction = draw.fraction(item.pose_in_hands(cx.with(&arrow), moment)?);
        item.show_guided(cx.with(&arrow), draw.arrow_pose(fraction), moment);
        self.show_fraction(cx, fraction);
        Some(())
    }

    /// The hand has let go of the arrow. None if that is no shot.
    fn shoot(&self, cx: TargetRef, arrow: &Target) -> Option<()> {
        let archer = cx.holders().first()?.id;
        let item = ManipulationRecord::of(arrow).filter(|item| item.is_guided())?;
        let (released, stamp) = item.released_at()?;
        let time = cx.hub.session(|session| {
            session.is_tracked(archer).then(|| session.time_of_showing(archer, stamp))
        })?;
        let draw = self.draw(cx, arrow, Some(Moment { time, drawn: false }))?;
        let (pose, linear) = draw.shot(released)?;
        let velocity = Velocity { linear, angular: Vec3::ZERO };
        item.launch_guided(cx.with(arrow), pose, velocity)
            .then(|| self.raise(cx, "shot", &[Value::Target(arrow.id), Value::Vector(linear)]))
    }
}

impl Component for BowRecord {
    mechanism_methods!();

    fn arrive(&self, _cx: TargetRef) {
        self.checked.once(self.node(), |node| self.problem(node));
    }

    fn leave(&self, cx: TargetRef) {
        self.set_arrow(cx, None);
    }

    fn sync(&self, cx: TargetRef) {
        if !cx.hub.is_server() {
            let arrow = if let Some(Value::Target(id)) = ARROW.get(cx) { Some(id) } else { None };
            self.set_arrow(cx, arrow.filter(|_| cx.target.is_ready()));
        }
    }

    fn follow_up(&self, cx: TargetRef, moment: Moment) -> bool {
        // The arrow may have come to this client after the bow did.
        self.sync(cx);
        if cx.hub.is_server() && !moment.drawn {
            self.update_nock(cx);
        }
        self.show_draw(cx, moment);
        self.state().nocked.is_some() || !cx.holders().is_empty()
    }

    fn notice(&self, cx: TargetRef, notice: &Notice) {
        match *notice {
            Notice::LinkedGripEnded { item } if self.state().nocked == Some(item.id) => {
                self.shoot(cx, item);
                self.set_arrow(cx, None);
            }
            Notice::GripEnded { last: true, .. } => self.set_arrow(cx, None),
            Notice::Announced { name, arguments } => self.raise(cx, name, arguments),
            _ => {}
        }
    }
}

impl Events for BowRecord {
    const NAMES: &[&str] = &["shot"];

    fn broadcasts(&self) -> bool {
        self.config.borrow().broadcast_events
    }
}
