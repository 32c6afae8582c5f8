//! A `Bow`'s part in the hub. The server says which arrow is nocked, and every peer draws it.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use interaction_core::math::{Bowstring, Draw, Pose, Velocity};
use interaction_core::net::protocol::Value;
use interaction_core::scene::{Activity, TargetId};

use super::Bow;
use crate::engine::convert::ToCore;
use crate::engine::weak::WeakGd;
use crate::hub::{Component, Moment, Notice, Seat, Site, Target};
use crate::nodes::field::Field;
use crate::nodes::manipulation::Manipulable;
use crate::nodes::setup::{self, Checked, Need, Problem};
use crate::nodes::signals::{Argument, Events, emit};
use crate::world::{Socket, activity, drawn_pose, pose_of};

const ARROW: Field = Field("arrow");
/// A smaller change of the draw is rounding, and is not signalled.
const NOTICEABLE: f32 = 1e-4;

pub struct Archery {
    pub fraction: Cell<f32>,
    node: WeakGd<Node3D>,
    seat: Seat<TargetId>,
    nocked: Cell<Option<TargetId>>,
    /// Taken off the string, and still at it.
    dismissed: Cell<Option<TargetId>>,
    checked: Checked,
}

pub fn problem(node: &Gd<Node3D>) -> Option<Problem> {
    let string = WeakGd::new(node)
        .read(|bow: &Bow| Bowstring::new(bow.rest().to_core(), bow.arrow_guide_local.to_core()))?;
    setup::unmet(node, &[Need::Manipulation]).or(string.is_none().then_some(Problem::NoGuide))
}

/// An arrow at a bow.
struct Nocking<'a> {
    site: Site<'a>,
    arrow: Rc<Manipulable>,
    /// In the arrow.
    tail: Vec3,
    string: Bowstring,
    draw: Draw,
}

impl Nocking<'_> {
    fn tail_in_hand(&self, moment: Moment) -> Option<Vec3> {
        Some(self.arrow.pose_in_hands(self.site, moment)? * self.tail)
    }

    fn arrow_pose(&self, fraction: f32) -> Pose {
        self.draw.nock(self.string, fraction) * Pose::at(-self.tail)
    }
}

impl Archery {
    pub fn new(node: WeakGd<Node3D>) -> Self {
        Self {
            fraction: Cell::default(),
            node,
            seat: Seat::default(),
            nocked: Cell::default(),
            dismissed: Cell::default(),
            checked: Checked::default(),
        }
    }

    pub fn arrow(&self, site: Site) -> Option<Rc<Target>> {
        site.hub.target(self.nocked.get()?)
    }

    /// With the bow where its hand has it at `moment`, or with none, where it is shown.
    fn nocking<'a>(
        &self,
        site: Site<'a>,
        arrow: &'a Target,
        moment: Option<Moment>,
    ) -> Option<Nocking<'a>> {
        let (node, bow) = (self.node.in_tree()?, site.target.node.in_tree()?);
        let (points, nock_point, draw) = self.node.read(|bow: &Bow| {
            ([bow.rest(), bow.arrow_guide_local], bow.arrow_nock_point.clone(), bow.draw())
        })?;
        let within =
            |item: Pose, point: Vector3| Pose::at(point.to_core()).relative_to(item).position;
        let (bow_pose, arrow_pose) = (pose_of(&bow)?, arrow.pose()?);
        let [rest, guide] = points.map(|point| within(bow_pose, node.to_global(point)));
        let shown = match moment {
            Some(moment) => Manipulable::of(site.target)?.pose_at(site, moment)?,
            None if site.hub.moment().drawn => drawn_pose(&bow)?,
            None => bow_pose,
        };
        let marker = arrow
            .node
            .get()
            .filter(|_| !nock_point.is_empty())
            .and_then(|arrow| Socket::find(&arrow, &nock_point, None)?.transform());
        Some(Nocking {
            site: Site { target: arrow, ..site },
            arrow: Manipulable::of(arrow)?,
            tail: marker.map_or(Vec3::ZERO, |marker| within(arrow_pose, marker.origin)),
            string: Bowstring(shown * Bowstring::new(rest, guide)?.0),
            draw,
        })
    }

    /// Whether the archer's other hand has the tail of a fitting arrow at the string.
    fn is_at_string(&self, site: Site, arrow: &Target) -> Option<bool> {
        let (group, archer) =
            (self.node.read(|bow: &Bow| bow.arrow_group.clone())?, site.holders().first()?.clone());
        let fits = arrow.id != site.target.id
            && (group.is_empty() || arrow.node.get()?.is_in_group(&group))
            && Site { target: arrow, ..site }.holders().first()?.shares_pawn_with(&archer);
        let nocking = fits.then(|| self.nocking(site, arrow, Some(Moment::LATEST)))??;
        Some(nocking.draw.can_nock(nocking.string, nocking.tail_in_hand(Moment::LATEST)?))
    }

    pub fn try_nock(&self, site: Site, arrow: &Target) -> bool {
        if self.nocked.get().is_none()
            && self.node.in_tree().is_some_and(|node| node.can_process())
            && self.is_at_string(site, arrow) == Some(true)
            && Manipulable::of(arrow).is_some_and(|arrow| arrow.can_be_guided())
            && site.hub.session(|session| session.reserve(arrow.id, site.target.id).is_ok())
        {
            self.set_arrow(site, Some(arrow.id));
        }
        self.nocked.get() == Some(arrow.id)
    }

    pub fn unnock(&self, site: Site) {
        self.dismissed.set(self.nocked.get().or(self.dismissed.get()));
        self.set_arrow(site, None);
    }

    fn set_arrow(&self, site: Site, arrow: Option<TargetId>) {
        let before = self.nocked.replace(arrow);
        if before == arrow {
            return;
        }
        if let Some(before) = before {
            site.hub.session(|session| session.unreserve(before, site.target.id));
        }
        for (id, guide) in [(before, None), (arrow, Some(self.node.cast()))] {
            if let Some(target) = id.and_then(|id| site.hub.target(id))
                && let Some(part) = Manipulable::of(&target)
            {
                part.set_guide(Site { target: &target, ..site }, guide);
            }
        }
        ARROW.set(site, arrow.map(Value::Target));
        self.show_fraction(site, 0.0);
        emit(
            site.hub,
            self.node,
            "nocked_arrow_changed",
            vec![Argument::Node(self.arrow(site).map(|arrow| arrow.node))],
        );
        site.hub.wake(site.target.id);
    }

    fn show_fraction(&self, site: Site, fraction: f32) {
        let change = (fraction - self.fraction.get()).abs();
        if change > NOTICEABLE || (change > 0.0 && fraction.fract() == 0.0) {
            self.fraction.set(fraction);
            emit(site.hub, self.node, "draw_changed", vec![Argument::plain(fraction)]);
        }
    }

    /// Nocks an arrow that has come to the string, or takes off one that can no longer stay.
    fn decide(&self, site: Site) {
        if self.nocked.get().is_some() {
            if self.stays_nocked(site) != Some(true) {
                self.unnock(site);
            }
            return;
        }
        let at_string = |&id: &TargetId| {
            site.hub.target(id).is_some_and(|arrow| self.is_at_string(site, &arrow) == Some(true))
        };
        self.dismissed.set(self.dismissed.get().filter(at_string));
        let Some(archer) = site.holders().first().cloned() else { return };
        let hands = site.hub.hands();
        let hands = hands.iter().filter(|hand| hand.shares_pawn_with(&archer));
        let held = hands.filter_map(|hand| site.hub.session(|session| session.held_by(hand.id)));
        for arrow in
            held.filter(|&id| Some(id) != self.dismissed.get()).filter_map(|id| site.hub.target(id))
        {
            self.try_nock(site, &arrow);
        }
    }

    fn stays_nocked(&self, site: Site) -> Option<bool> {
        let arrow = self.arrow(site)?;
        let linked = site.hub.session(|session| session.ledger()?.linked_parent(arrow.id))
            == Some(site.target.id)
            && activity(self.node.get()?.upcast()) != Activity::Disabled;
        // Between two parents there is nothing to measure, and it may be back within the frame.
        if linked && (self.node.in_tree().is_none() || arrow.node.in_tree().is_none()) {
            return Some(true);
        }
        let nocking = self.nocking(site, &arrow, Some(Moment::LATEST))?;
        Some(
            linked
                && nocking.arrow.is_guided()
                && nocking.draw.stays_nocked(nocking.string, nocking.tail_in_hand(Moment::LATEST)?),
        )
    }

    fn show(&self, site: Site, moment: Moment) -> Option<()> {
        let arrow = self.arrow(site)?;
        let nocking = self.nocking(site, &arrow, None)?;
        let fraction = nocking.draw.fraction(nocking.string, nocking.tail_in_hand(moment)?);
        nocking.arrow.show_guided(nocking.arrow_pose(fraction), moment);
        self.show_fraction(site, fraction);
        Some(())
    }

    /// The hand has let go of the arrow. None if that is no shot.
    fn loose(&self, site: Site, arrow: &Target) -> Option<()> {
        let archer = site.holders().first()?.id;
        let (released, stamp) = Manipulable::of(arrow)?.released_at()?;
        let time = site.hub.session(|session| {
            session.is_tracked(archer).then(|| session.time_of_showing(archer, stamp))
        })?;
        let nocking = self
            .nocking(site, arrow, Some(Moment { time, drawn: false }))
            .filter(|nocking| nocking.arrow.is_guided())?;
        let Nocking { draw, string, .. } = nocking;
        let tail = Some(released * nocking.tail).filter(|&tail| draw.stays_nocked(string, tail))?;
        let fraction = draw.fraction(string, tail);
        let velocity = Velocity { linear: draw.shot(string, fraction)?, angular: Vec3::ZERO };
        nocking.arrow.launch_guided(nocking.site, nocking.arrow_pose(fraction), velocity).then(
            || {
                self.raise(
                    site,
                    "shot",
                    &[Value::Target(arrow.id), Value::Vector(velocity.linear)],
                );
            },
        )
    }
}

impl Component for Archery {
    fn node(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn seat(&self) -> &Seat<TargetId> {
        &self.seat
    }

    fn is_tangible(&self) -> bool {
        false
    }

    fn arrive(&self, _site: Site) {
        self.checked.once(self.node, problem);
    }

    fn leave(&self, site: Site) {
        self.set_arrow(site, None);
    }

    fn sync(&self, site: Site) {
        if !site.hub.is_server() {
            let arrow = if let Some(Value::Target(id)) = ARROW.get(site) { Some(id) } else { None };
            self.set_arrow(site, arrow.filter(|_| site.target.is_greeted()));
        }
    }

    fn follow_up(&self, site: Site, moment: Moment) -> bool {
        // The arrow may have come to this client after the bow did.
        self.sync(site);
        if site.hub.is_server() && !moment.drawn {
            self.decide(site);
        }
        self.show(site, moment);
        self.nocked.get().is_some() || !site.holders().is_empty()
    }

    fn notice(&self, site: Site, notice: &Notice) {
        match *notice {
            Notice::LinkedGripEnded { item } if self.nocked.get() == Some(item.id) => {
                self.loose(site, item);
                self.set_arrow(site, None);
            }
            Notice::GripEnded { last: true, .. } => self.set_arrow(site, None),
            Notice::Announced { name, arguments } => self.raise(site, name, arguments),
            _ => {}
        }
    }
}

impl Events for Archery {
    const NAMES: &[&str] = &["shot"];

    fn emitter(&self) -> WeakGd<Node3D> {
        self.node
    }

    fn broadcasts(&self) -> bool {
        self.node.read(|node: &Bow| node.broadcast_events).unwrap_or(false)
    }
}
