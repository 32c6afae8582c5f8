//! Makes every target of a match an item on every peer, and calls it as the extension does.

use interaction_core::event::{Event, Grasp, Spot, Throw};
use interaction_core::gear::inventory::Switch;
use interaction_core::glam::Vec3;
use interaction_core::item::{
    Grips, ItemRecord, ItemState, Step, handles, holding, mounting, placing, predicting, update,
};
use interaction_core::math::{Adjustment, Constraint, Pivot, Pose, Velocity};
use interaction_core::net::protocol::{HandPose, Holders, Stamp};
use interaction_core::profile::{GripSelection, Profile, Rotation, Sharing};
use interaction_core::rules::may_grab;
use interaction_core::scene::HandId;
use interaction_core::session::Posture;

use super::rig::{Engine, LIMITS, Match, NEAR, Peer, SERVER, TARGETS, owner, target_path};
use crate::items::model::{Level, MECHANISM, Prop, SCRIPT};

const PROFILES: [Profile; TARGETS] = [
    Profile { constraint: Some(Constraint::Rotary), maximum_hands: 1, ..Profile::DEFAULT },
    Profile {
        allow_scaling: true,
        pivot: Pivot::Midpoint,
        simulate_on_release: false,
        ..Profile::DEFAULT
    },
    Profile {
        physics: true,
        sharing: Sharing::HandOver,
        freeze_after: Some(0.5),
        ..Profile::DEFAULT
    },
    Profile {
        sharing: Sharing::Shared,
        align: true,
        grip_selection: GripSelection::PreferAuthored,
        ..Profile::DEFAULT
    },
];

/// For a match that is played on a cart.
const PHYSICAL_PROFILES: [Profile; TARGETS] = [
    Profile { physics: true, ..PROFILES[HANDLE] },
    Profile { rotation: Rotation::Yaw, sharing: Sharing::Shared, ..Profile::DEFAULT },
    Profile { physics: true, spring: true, rotation: Rotation::Upright, ..Profile::DEFAULT },
    Profile {
        physics: true,
        spring: true,
        sharing: Sharing::Shared,
        maximum_carriers: 3,
        ..Profile::DEFAULT
    },
];

pub struct Items {
    pub profiles: [Profile; TARGETS],
    /// By peer.
    levels: Vec<Level>,
    /// By peer, then by target.
    props: Vec<[Prop; TARGETS]>,
}

fn spawn(peer: &Peer, target: usize, profile: Profile) -> Prop {
    Prop::new(peer.targets[target], profile, Pose::at(Vec3::X * target as f32 / 4.0))
}

impl Engine for Items {
    fn on_event(&mut self, index: usize, peer: &mut Peer, event: &Event) {
        let level = &self.levels[index];
        for prop in &mut self.props[index] {
            let session = &mut peer.session;
            match *event {
                Event::GripStarted { target, hand, grasp, .. } if target == prop.id => {
                    prop.run(session, level, |step| holding::begin_grip(step, hand, grasp));
                }
                Event::GripEnded { target, hand, throw, .. } if target == prop.id => {
                    prop.run(session, level, |step| holding::end_grip(step, hand, throw));
                }
                Event::Placed { target, hand, spot: Spot::At(pose) } if target == prop.id => {
                    prop.run(session, level, |step| placing::put_down(step, hand, pose))
                }
                Event::TargetChanged(target) if target == prop.id => {
                    prop.run(session, level, update::sync)
                }
                Event::Resynced => prop.run(session, level, update::sync),
                _ => {}
            }
        }
    }

    fn update(&mut self, index: usize, peer: &mut Peer) {
        (0..TARGETS).for_each(|target| self.run(index, peer, target, update::check));
        peer.poll_events(index, self);
        for prop in &mut self.props[index] {
            prop.follow(&mut peer.session, &self.levels[index]);
        }
    }
}

impl Items {
    pub fn new(game: &mut Match, is_aboard: bool) -> Self {
        let profiles = if is_aboard { PHYSICAL_PROFILES } else { PROFILES };
        let level = |peer: &Peer| Level {
            is_aboard,
            ..Level::new(peer.hands.iter().map(|&hand| (hand, NEAR.hand.pose)))
        };
        let props = |peer| std::array::from_fn(|target| spawn(peer, target, profiles[target]));
        let mut items = Self {
            profiles,
            levels: game.peers.iter().map(level).collect(),
            props: game.peers.iter().map(props).collect(),
        };
        for (index, peer) in game.peers.iter_mut().enumerate() {
            items.on_event(index, peer, &Event::Resynced);
        }
        items
    }

    pub fn prop(&mut self, index: usize, target: usize) -> &mut Prop {
        &mut self.props[index][target]
    }

    pub fn run<T>(
        &mut self,
        index: usize,
        peer: &mut Peer,
        target: usize,
        call: impl FnOnce(&mut Step) -> T,
    ) -> T {
        self.props[index][target].run(&mut peer.session, &self.levels[index], call)
    }

    pub fn posture(&self, hand: usize) -> Posture {
        Posture { hand: HandPose::at(self.levels[owner(hand)].hands[hand].1), ..NEAR }
    }

    pub fn move_hand(&mut self, game: &mut Match, hand: usize, pose: Pose) {
        self.levels[owner(hand)].hands[hand].1 = pose;
        game.postures[hand] = game.postures[hand].map(|_| self.posture(hand));
    }

    pub fn move_surface(&mut self, surface: usize, pose: Pose) {
        self.levels.iter_mut().for_each(|level| level.surfaces[surface] = Some(pose));
    }

    pub fn rename_hand(&mut self, index: usize, hand: usize, id: HandId) {
        self.levels[index].hands[hand].0 = id;
    }

    /// A mechanism's own state is replicated, so every peer comes to agree on what it guides.
    pub fn guide(&mut self, game: &mut Match, target: usize, guides: bool) {
        for (index, peer) in game.peers.iter_mut().enumerate() {
            self.run(index, peer, target, |step| {
                mounting::set_guide(step, guides.then_some(MECHANISM))
            });
        }
    }

    pub fn respawn(&mut self, game: &mut Match, index: usize, target: usize) {
        let (guide, peer) = (self.props[index][target].item.guide(), &mut game.peers[index]);
        self.props[index][target] = spawn(peer, target, self.profiles[target]);
        self.run(index, peer, target, update::sync);
        self.run(index, peer, target, |step| mounting::set_guide(step, guide));
    }

    /// A client predicts the grab if it looks allowed from there.
    pub fn grab(&mut self, game: &mut Match, hand: usize, target: usize) {
        let (index, posture) = (owner(hand), self.posture(hand));
        let peer = &mut game.peers[index];
        let (hand, id, profile) = (peer.hands[hand], peer.targets[target], self.profiles[target]);
        let seen = self.run(index, peer, target, |step| predicting::seen_at(step));
        let shown =
            |prop: &Prop| prop.item.grips().into_iter().flat_map(Grips::hands).collect::<Holders>();
        let session = &mut peer.session;
        let predicts = !session.is_host()
            && session.is_informed()
            && may_grab(session.standing(hand, id), profile.grip_policy()).is_ok()
            && self.props[index].iter().all(|prop| !shown(prop).contains(&hand))
            && shown(&self.props[index][target]).len() < profile.capacity().hands();
        session.request_grab(hand, posture, Some(id), seen);
        if predicts {
            let palm = posture.hand.pose;
            let grasp = Grasp { point: Vec3::ZERO, ..Grasp::at(palm) };
            self.run(index, peer, target, |step| predicting::predict_grip(step, hand, grasp));
        }
    }

    pub fn release(&mut self, game: &mut Match, hand: usize, linear: Vec3) {
        let (index, posture) = (owner(hand), self.posture(hand));
        let (peer, velocity) = (&mut game.peers[index], Velocity { linear, ..Velocity::ZERO });
        let hand = peer.hands[hand];
        let held = peer.session.requested_by(hand).filter(|_| !peer.session.is_host());
        peer.session.request_release(hand, posture, velocity, None, None);
        if let Some(target) = peer.targets.iter().position(|&target| Some(target) == held) {
            let throw = Throw {
                stamp: Stamp::at(peer.session.now()),
                palm: posture.hand.pose,
                adjustment: Adjustment::NONE,
                velocity,
                limits: LIMITS.speed,
            };
            self.run(index, peer, target, |step| predicting::predict_release(step, hand, throw));
        }
    }

    pub fn place(&mut self, game: &mut Match, hand: usize, pose: Pose) {
        let (index, posture) = (owner(hand), self.posture(hand));
        let peer = &mut game.peers[index];
        let hand = peer.hands[hand];
        let held = peer.session.requested_by(hand).filter(|_| !peer.session.is_host());
        peer.session.request_place(hand, posture, pose);
        let target = peer.targets.iter().position(|&target| Some(target) == held);
        if let Some(target) = target.filter(|&target| target != HANDLE) {
            self.run(index, peer, target, |step| placing::predict(step, pose));
        }
    }

    /// A client predicts what it expects to come of it.
    pub fn switch(&mut self, game: &mut Match, hand: usize, switch: Switch) {
        let (index, posture) = (owner(hand), self.posture(hand));
        let peer = &mut game.peers[index];
        let (inventory, hand) = (peer.inventory_of(hand), peer.hands[hand]);
        let held = peer.session.expected().held_by(hand);
        let plan = inventory.plan(&peer.session.expected(), switch, held, peer.storable(held)).ok();
        let predicts = peer.session.request_switch(hand, posture, switch, plan)
            && !peer.session.is_host()
            && peer.session.is_informed();
        let Some(plan) = plan.filter(|_| predicts) else { return };
        for (target, id) in peer.targets.clone().into_iter().enumerate() {
            if plan.puts_away() == Some(id) {
                self.run(index, peer, target, predicting::predict_stow);
            } else if plan.holds == Some(id) && held != Some(id) {
                self.run(index, peer, target, |step| predicting::predict_given(step, hand));
            }
        }
    }

    /// On every peer that knows the claims, the confirmed grips are those of the holders, in order.
    pub fn check_grips(&self, game: &Match) {
        for (index, (peer, props)) in game.peers.iter().zip(&self.props).enumerate() {
            for prop in props.iter().filter(|_| peer.session.is_informed()) {
                prop.check_body();
                let hands: Holders =
                    prop.item.record().state.grips().into_iter().flat_map(Grips::hands).collect();
                assert_eq!(hands, peer.session.holders(prop.id), "peer {index}: {prop:#?}");
                assert!(!(peer.session.is_host() && prop.item.is_predicted()));
                assert_eq!(
                    prop.item.record().state == ItemState::Stowed,
                    peer.session.is_stowed(prop.id),
                    "peer {index}: {prop:#?}"
                );
            }
        }
    }

    /// Once all is at rest, a client has the server's state and pose, and predicts only a spring hold.
    pub fn check_agreement(&self, client: usize) {
        let record = |index: usize, prop: &Prop| {
            let hands = &self.levels[index].hands;
            let number =
                |hand| hands.iter().position(|&(id, _)| id == hand).map(|n| HandId(n as u32));
            Some(prop.item.record().with_hand_ids(number))
                .filter(|record| !ItemRecord::is_as_authored(record))
        };
        for (own, truth) in self.props[client].iter().zip(&self.props[SERVER]) {
            let leads = own.profile.spring && own.item.grips().is_some();
            // Springs that disagree take their time, and so does the lead of a hand that is held back.
            let is_settling =
                leads && (own.item.is_predicted() || truth.body.velocity.angular.length() > 0.02);
            let agrees = record(client, own) == record(SERVER, truth)
                && (leads || !own.item.is_predicted())
                && (truth.item.is_stowed()
                    || is_settling
                    || own.body.pose.is_near(truth.body.pose, 0.01, 0.01))
                && (own.body.scale / truth.body.scale - 1.0).abs() < 0.01
                && (own.item.travel() - truth.item.travel()).abs() < 0.01;
            assert!(agrees, "client {client} has {own:?}\nand the server {truth:?}");
        }
    }
}

const HANDLE: usize = 0;
const SCALABLE: usize = 1;
const CLIENT: usize = 1;

fn play(game: &mut Match, items: &mut Items) {
    for _ in 0..60 {
        game.tick_with(items);
        items.check_grips(game);
    }
}

fn start(mut game: Match) -> (Match, Items) {
    let mut items = Items::new(&mut game, false);
    (0..4).for_each(|hand| items.move_hand(&mut game, hand, Pose::at(Vec3::X * hand as f32)));
    (game, items)
}

#[test]
fn a_late_joiner_sees_the_scale_of_a_held_item_that_is_driven() {
    let (mut game, mut items) = start(Match::waiting(1));
    (0..2).for_each(|hand| items.grab(&mut game, hand, SCALABLE));
    play(&mut game, &mut items);
    items.move_hand(&mut game, 1, Pose::at(Vec3::X * 2.0));
    play(&mut game, &mut items);
    items.run(SERVER, game.server(), SCALABLE, |step| mounting::set_driver(step, Some(SCRIPT)));
    game.join(CLIENT);
    play(&mut game, &mut items);
    assert!((items.prop(CLIENT, SCALABLE).body.scale - 2.0).abs() < 1e-3);
}

#[test]
fn a_client_has_the_travel_of_a_handle_that_a_mechanism_drives() {
    let (mut game, mut items) = start(Match::new(1));
    items.guide(&mut game, HANDLE, true);
    items.run(SERVER, game.server(), HANDLE, |step| handles::set_value(step, 0.5));
    play(&mut game, &mut items);
    assert_eq!(items.prop(CLIENT, HANDLE).item.travel(), 0.5);
}

#[test]
fn a_held_item_that_the_server_forgets_goes_back_to_its_authored_pose() {
    let (mut game, mut items) = start(Match::new(1));
    items.grab(&mut game, 0, SCALABLE);
    play(&mut game, &mut items);
    // The client's new item is never shown from the stream.
    items.respawn(&mut game, CLIENT, SCALABLE);
    items.move_hand(&mut game, 0, Pose::at(Vec3::Y));
    play(&mut game, &mut items);
    let server = game.server();
    server.session.remove_target(server.targets[SCALABLE]);
    server.targets[SCALABLE] = server.session.add_target(target_path(SCALABLE));
    items.respawn(&mut game, SERVER, SCALABLE);
    play(&mut game, &mut items);
    items.check_agreement(CLIENT);
}

#[test]
fn the_primary_hand_stays_primary_when_the_server_is_lost() {
    for order in [[2, 3], [3, 2]] {
        let (mut game, mut items) = start(Match::new(1));
        order.into_iter().for_each(|hand| items.grab(&mut game, hand, SCALABLE));
        play(&mut game, &mut items);
        game.disconnect(CLIENT);
        play(&mut game, &mut items);
        let peer = &game.peers[CLIENT];
        assert_eq!(
            peer.session.holders(peer.targets[SCALABLE])[..],
            order.map(|hand| peer.hands[hand])
        );
    }
}
