use std::fmt::Write;

use interaction_core::gear::inventory::{Slot, Switch};
use interaction_core::glam::{Affine3, Vec3};
use interaction_core::hand::Fingers;
use interaction_core::item::{
    Attachment, Contact, Driver, Grip, Grips, GroundName, ItemRecord, ItemState,
};
use interaction_core::math::{Adjustment, Pose, Velocity};
use interaction_core::net::protocol::Push;
use interaction_core::net::protocol::*;
use interaction_core::scene::{HandId, MAX_PATH_BYTES, PathKey, Paths, TargetId};
use interaction_core::shared_values::SharedValue;
use interaction_core::slots::Stowage;
use proptest::prelude::*;

use crate::generate::{pose, seeded, vector};
use crate::matches::rig::encode;

const STAMP: Stamp = Stamp(1000);
const POSE: Pose = Pose::at(Vec3::X);

const HAND_POSE: HandPose = HandPose {
    pose: POSE,
    adjustment: Some(Adjustment::NONE),
    teleports: 1,
    let_go: true,
    amount: 200,
    fingers: None,
    footing: None,
};

fn aboard() -> HandPose {
    HandPose {
        fingers: Some(Fingers { curls: [0.5; 5], spreads: [-0.25; 5] }.into()),
        footing: Some(Footing { ground: GroundKey::of("Ship"), pawn: POSE }),
        ..HAND_POSE
    }
}

fn paths() -> Paths {
    Paths { current: PathKey::of("Level/Crate"), first: PathKey::of("Crate") }
}

const SAMPLE: Sample = Sample {
    stamp: STAMP,
    eyes: Vec3::Y,
    hand: HAND_POSE,
    route: None,
    pinch: None,
    tracked: true,
};

fn interact(option: &str) -> Intent<Name<TargetId>> {
    Intent::Interact {
        target: None,
        options: UseRequest {
            option: option.into(),
            hold: Holding::Begun,
            latched: false,
            is_predicted: true,
            waits: false,
        },
    }
}

fn request(intent: Intent<Name<TargetId>>) -> ToServer {
    ToServer::Request {
        id: RequestId(7),
        hand: Name::Id(HandId(2)),
        sample: SAMPLE,
        pawn: POSE,
        intent,
    }
}

fn poses(count: usize) -> ToServer {
    ToServer::Poses {
        stamp: STAMP,
        eyes: Vec3::Y,
        hands: vec![
            SentHand {
                name: Name::Id(HandId(2)),
                pose: HandPose::at(POSE),
                route: None,
                tracked: true
            };
            count
        ]
        .into(),
    }
}

fn to_server() -> Vec<ToServer> {
    vec![
        ToServer::Hello,
        poses(1),
        request(Intent::Grab { target: Some(Name::Path(paths())), seen: Some(STAMP) }),
        request(interact("use")),
        request(Intent::Release {
            grip: RequestId(6),
            velocity: Velocity::ZERO,
            into: Some(Name::Id(TargetId(4))),
        }),
        request(Intent::Switch {
            held: Some(Name::Id(TargetId(3))),
            switch: Switch::Stow(Some(1)),
        }),
        request(Intent::Switch { held: None, switch: Switch::Equip(255) }),
        ToServer::Cancel {
            hand: Name::Id(HandId(2)),
            grip: RequestId(6),
            reason: ReleaseReason::Recentered,
        },
        ToServer::UseUpdate {
            hand: Name::Id(HandId(2)),
            update: UseUpdate::Held { sample: SAMPLE, pawn: POSE },
        },
        ToServer::Sample { hand: Name::Id(HandId(2)), sample: SAMPLE },
        ToServer::UseUpdate { hand: Name::Id(HandId(2)), update: UseUpdate::Cancelled },
        ToServer::Debug { id: 1, command: DebugCommand::ResetAll },
        ToServer::Received { bytes: 8000 },
        ToServer::Sample {
            hand: Name::Id(HandId(2)),
            sample: Sample { route: crate::arm::some_route(), pinch: Some(Vec3::X), ..SAMPLE },
        },
        ToServer::Sample { hand: Name::Id(HandId(2)), sample: Sample { hand: aboard(), ..SAMPLE } },
        ToServer::Ground { hand: Name::Id(HandId(2)), path: "Ship".into() },
        request(Intent::Place { grip: RequestId(6), pose: POSE }),
        request(Intent::Press { target: Some(Name::Id(TargetId(3))), push: Some(Push::Item) }),
    ]
}

fn item_message<'a>(item: ItemRecord) -> ToClient<'a> {
    let record = Record { item: Some(Box::new(item)), ..Record::default() };
    ToClient::Target {
        id: TargetId(3),
        paths: paths(),
        stamp: STAMP,
        epoch: Epoch::default(),
        record,
    }
}

fn grips(offset: Pose) -> Grips {
    let contact = Some(Contact { point: Vec3::Z, bone: 3, ..Contact::default() });
    Grips::one(Grip { hand: HandId(2), offset, point: Some(1), seat: Some(POSE), contact }, 2.0)
}

fn attached(surface: &str) -> ItemState {
    ItemState::Attached(Attachment {
        surface: surface.into(),
        socket: "Hook".into(),
        seat: POSE,
        ease: 0.5,
    })
}

/// Each state, and each other field.
fn item_records() -> impl Iterator<Item = ItemRecord> {
    let states = [
        ItemState::Held(grips(POSE)),
        attached("Level/Wall"),
        ItemState::Driven { by: Driver::Script, grips: Grips::default() },
        ItemState::Driven { by: Driver::Mechanism, grips: grips(POSE) },
        ItemState::Handle(grips(POSE)),
        ItemState::Stowed,
    ];
    let free = ItemRecord {
        state: ItemState::Free,
        scale: Some(2.0),
        frozen: Some(true),
        lag: Some(0.5),
        jointed: true,
        resists: true,
        travel: Some(0.25),
        rest: Some(POSE),
        start: Some(Pose::IDENTITY),
        ground: Some(Box::new(GroundName { path: "Ship".into(), pose: POSE })),
        is_limp: true,
    };
    states.map(|state| ItemRecord { state, ..ItemRecord::default() }).into_iter().chain([free])
}

fn to_client(packed: &mut Vec<u8>) -> Vec<ToClient<'_>> {
    let (hand, id) = (HandId(2), TargetId(3));
    let values = vec![("state".into(), Value::Text("open".into()))];
    let record = Record {
        holders: [hand].into_iter().collect(),
        user: Some((hand, Phase::Acting)),
        stowage: Some(Stowage { slot: Slot { inventory: TargetId(4), index: 1 }, order: 2 }),
        values,
        streamed: Some(Streamed::Pose(POSE)),
        item: None,
    };
    let moves = [
        Move::between(id, Epoch::default(), Streamed::Number(0.0), Streamed::Number(1.0)),
        Move::between(
            TargetId(9),
            Epoch::default(),
            Streamed::Pose(Pose::IDENTITY),
            Streamed::Pose(POSE),
        ),
    ];
    let arguments = vec![
        Value::Nothing,
        Value::Bool(true),
        Value::Int(-1),
        Value::Float(1.0),
        Value::Vector(Vec3::X),
        Value::Pose(POSE),
        Value::Hand(hand),
        Value::Target(id),
        Value::Numbers(vec![1, 300]),
        Value::Path("Level/Wall".into()),
    ];
    let messages = [
        ToClient::Welcome { stamp: STAMP },
        ToClient::Values {
            id,
            changes: vec![("old".into(), None), ("ammo".into(), Some(SharedValue::Int(12)))],
        },
        ToClient::Made {
            id,
            recipe: Recipe::Spawned {
                scene: "res://a.tscn".into(),
                path: "A".into(),
                transform: Affine3::IDENTITY.to_cols_array(),
            },
        },
        ToClient::Made {
            id,
            recipe: Recipe::Placed {
                level: "Level".into(),
                first: "A".into(),
                path: "Level/B".into(),
            },
        },
        ToClient::Reply {
            request: RequestId(7),
            reply: Reply::Refused(Refusal::worded(Rejection::Claimed, "No".into())),
        },
        ToClient::Reply {
            request: RequestId(7),
            reply: Reply::UseStarted { option: "use".into() },
        },
        ToClient::Reply { request: RequestId(7), reply: Reply::UseEnded { interrupted: true } },
        ToClient::Reply {
            request: RequestId(7),
            reply: Reply::HoldFor { option: "use".into(), seconds: 1.0 },
        },
        ToClient::Hand { id: hand, paths: paths() },
        ToClient::HandGone { id: hand },
        ToClient::HandPose { id: hand, stamp: STAMP, pose: HAND_POSE.into(), tracked: true },
        ToClient::Target { id, paths: paths(), stamp: STAMP, epoch: Epoch::default(), record },
        ToClient::TargetGone { id },
        ToClient::Snapshot {
            stamp: STAMP,
            continues: true,
            moves: Moves::pack(&moves.map(Option::unwrap), packed),
        },
        ToClient::Destroyed {
            id,
            tombstone: Tombstone { paths: paths(), scenes: 1, is_freed: true },
        },
        ToClient::Announce { target: id, name: "used".into(), arguments },
        ToClient::DebugLine { id: 1, text: "No".into(), verdict: Some(false) },
        ToClient::Checkpoint { sent: 8000, is_behind: true },
        ToClient::HandPose { id: hand, stamp: STAMP, pose: aboard().into(), tracked: true },
        ToClient::HandNews { id: hand, news: HandNews::Ground("Ship".into()) },
        ToClient::HandNews { id: hand, news: HandNews::Load(200) },
    ];
    messages.into_iter().chain(item_records().map(item_message)).collect()
}

fn decode<'a, M: Message + serde::Deserialize<'a>>(
    packet: &'a [u8],
) -> Result<Vec<M>, DecodeError> {
    interaction_core::net::protocol::decode(packet).map(Iterator::collect)
}

fn one_packet_each<M: Message>(messages: &[M]) -> Vec<Vec<u8>> {
    messages.iter().flat_map(|message| encode([message])).collect()
}

pub fn honest_packets() -> Vec<Vec<u8>> {
    [one_packet_each(&to_server()), one_packet_each(&to_client(&mut Vec::new()))].concat()
}

/// Random bytes, and honest packets with a few bytes changed or cut off.
pub fn hostile_packet() -> impl Strategy<Value = Vec<u8>> {
    let noise = prop::collection::vec(any::<u8>(), 0..200)
        .prop_map(|bytes| [vec![VERSION], bytes].concat());
    let edits = prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4);
    let damaged = (prop::sample::select(honest_packets()), edits, 0..400usize).prop_map(
        |(mut packet, edits, length)| {
            for (index, byte) in edits {
                *index.get_mut(&mut packet) = byte;
            }
            packet.truncate(length);
            packet
        },
    );
    prop_oneof![noise, damaged]
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_bytes_panic_the_decoder(packet in hostile_packet()) {
        prop_assert!(decode::<ToServer>(&packet).iter().flatten().all(Message::is_well_formed));
        prop_assert!(decode::<ToClient>(&packet).iter().flatten().all(Message::is_well_formed));
    }

    #[test]
    fn a_snapshot_keeps_poses_to_2_mm_and_a_third_of_a_degree(
        items in prop::collection::btree_map(1..u32::MAX, (pose(100.0), pose(1.0), vector(1.0), -2..4), 1..6),
    ) {
        let poses = |&(base, turned, offset, magnitude): &(Pose, Pose, Vec3, i32)| [base, Pose::new(base.position + offset * 10f32.powi(magnitude), turned.rotation)];
        let moves = items.iter().filter_map(|(&id, item)| {
            let [base, value] = poses(item).map(Streamed::Pose);
            Move::between(TargetId(id), Epoch::default().next(), base, value)
        });
        let sent: Vec<Move> = moves.collect();
        prop_assert_eq!(&Moves::pack(&sent, &mut Vec::new()).iter().collect::<Vec<_>>(), &sent);
        for (change, [base, value]) in sent.iter().zip(items.values().map(poses)) {
            let Some(Streamed::Pose(shown)) = change.applied_to(Streamed::Pose(base)) else { panic!("a pose") };
            prop_assert!(shown.is_near(value, 0.002, 0.33f32.to_radians()));
        }
    }

    #[test]
    fn a_relayed_hand_keeps_an_item_at_3_m_within_a_millimetre(pose in pose(5.0)) {
        let shown = HandPose::from(CompactHandPose::from(HandPose::at(pose))).pose;
        prop_assert!((shown * (Vec3::NEG_Z * 3.0)).distance(pose * (Vec3::NEG_Z * 3.0)) < 0.001);
    }
}

/// If this changes, so must `VERSION`.
#[test]
fn the_bytes_on_the_wire_are_those_of_this_version() {
    let mut hex = String::new();
    for packet in honest_packets() {
        packet.iter().for_each(|byte| write!(hex, "{byte:02x}").unwrap());
        hex.push('\n');
    }
    insta::assert_snapshot!("wire", hex);
}

#[test]
fn a_long_batch_is_split_and_comes_back_in_order() {
    let mut packed = Vec::new();
    let messages: Vec<ToClient> = to_client(&mut packed).into_iter().cycle().take(500).collect();
    let packets = encode(&messages);
    assert!(packets.len() > 1 && packets.iter().all(|packet| packet.len() <= MAX_PACKET_BYTES));
    assert_eq!(
        packets.iter().flat_map(|packet| decode::<ToClient>(packet).unwrap()).collect::<Vec<_>>(),
        messages
    );
    let packets = encode(&to_server());
    let decoded = packets.iter().flat_map(|packet| decode::<ToServer>(packet).unwrap());
    assert_eq!(decoded.collect::<Vec<_>>(), to_server());
}

#[test]
fn another_version_is_refused_by_number() {
    let error = decode::<ToServer>(&[VERSION + 1, 0]).unwrap_err();
    assert!(
        error
            .to_string()
            .contains(&format!("version {}, and this game speaks version {VERSION}", VERSION + 1))
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    let long = request(interact(&"x".repeat(MAX_TEXT_BYTES + 1)));
    for packet in one_packet_each(&[long, poses(MAX_HANDS_PER_MESSAGE + 1)]) {
        assert_eq!(decode::<ToServer>(&packet), Err(DecodeError::Malformed));
    }
    let flood = vec![VERSION; MAX_PACKET_BYTES + 1];
    assert_eq!(
        decode::<ToServer>(&flood),
        Err(DecodeError::TooLong(flood.len(), MAX_PACKET_BYTES))
    );
}

#[test]
fn a_server_cannot_send_a_pose_that_is_not_finite() {
    let packets = encode(&[ToClient::Target {
        id: TargetId(1),
        paths: paths(),
        stamp: STAMP,
        epoch: Epoch::default(),
        record: Record { streamed: Some(Streamed::Pose(Pose::at(Vec3::NAN))), ..Record::default() },
    }]);
    assert_eq!(decode::<ToClient>(&packets[0]), Err(DecodeError::Malformed));
}

#[test]
fn a_server_cannot_send_an_item_in_an_impossible_state() {
    let states = [
        ItemState::Held(Grips::default()),
        ItemState::Held(grips(Pose::at(Vec3::NAN))),
        attached(&"x".repeat(MAX_PATH_BYTES + 1)),
    ];
    let messages = states.map(|state| item_message(ItemRecord { state, ..ItemRecord::default() }));
    for packet in one_packet_each(&messages) {
        assert_eq!(decode::<ToClient>(&packet), Err(DecodeError::Malformed));
    }
}
