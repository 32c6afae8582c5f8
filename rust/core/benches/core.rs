//! The core's hot paths, with no engine. `cargo xtask bench core` runs them.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use interaction_core::glam::{Quat, Vec3};
use interaction_core::ledger::{Capacity, Ledger};
use interaction_core::math::{PairGrip, Pivot, Placement, Pose, Steering};
use interaction_core::net::protocol::{
    Epoch, Move, Moves, Packer, Stamp, Streamed, ToClient, decode,
};
use interaction_core::scene::TargetId;
use interaction_core::search::Grid;

const SIZES: [u32; 2] = [100, 10_000];

fn solver(criterion: &mut Criterion) {
    let item = Placement { pose: Pose::IDENTITY, scale: 1.0 };
    let mut grip = PairGrip::capture([Pose::IDENTITY, Pose::at(Vec3::NEG_Z * 0.4)], item);
    let palms =
        [Pose::new(Vec3::Y * 0.1, Quat::from_rotation_z(0.3)), Pose::at(Vec3::new(0.2, 0.1, -0.4))];
    let steering = Steering { pivot: Pivot::Midpoint, scale_limits: Some((0.25, 4.0)) };
    criterion.bench_function("solver/two hands", |bench| {
        bench.iter(|| grip.solve(black_box(palms), steering))
    });
}

fn ledger(criterion: &mut Criterion) {
    for claims in SIZES {
        let mut ledger = Ledger::default();
        assert!((0..claims).all(|n| ledger.claim(n, n, n, Capacity::OneHand).is_ok()));
        criterion.bench_function(&format!("ledger/release and claim among {claims}"), |bench| {
            bench.iter(|| (ledger.release(black_box(7)), ledger.claim(7, 7, 7, Capacity::OneHand)))
        });
    }
}

fn search(criterion: &mut Criterion) {
    for docks in SIZES {
        let mut grid = Grid::default();
        for n in 0..docks {
            grid.set(n, Some((Vec3::new((n % 100) as f32, 0.0, (n / 100) as f32) * 0.5, 0.3)));
        }
        let point = Vec3::new(10.1, 0.0, 0.0);
        assert!(!grid.containing(point).is_empty());
        criterion.bench_function(&format!("search/docks at a point among {docks}"), |bench| {
            bench.iter(|| grid.containing(black_box(point)))
        });
    }
}

fn codec(criterion: &mut Criterion) {
    let tumbled = |n: u32| {
        let pose = Pose::new(Vec3::splat(n as f32 * 0.02), Quat::from_rotation_x(n as f32));
        Move::between(
            TargetId(n),
            Epoch::default(),
            Streamed::Pose(Pose::IDENTITY),
            Streamed::Pose(pose),
        )
    };
    let moves: Vec<Move> = (1..=100).filter_map(tumbled).collect();
    let (mut packer, mut packed, mut packet) = (Packer::default(), Vec::new(), Vec::new());
    let mut write = |packet: &mut Vec<u8>| {
        let moves = Moves::pack(black_box(&moves), &mut packed);
        let snapshot = ToClient::Snapshot { stamp: Stamp(1), continues: true, moves };
        packer.pack([&snapshot], |bytes| bytes.clone_into(packet));
    };
    let read = |packet: &[u8]| match decode(packet).ok().and_then(|mut messages| messages.next()) {
        Some(ToClient::Snapshot { moves, .. }) => moves.iter().map(black_box).count(),
        _ => 0,
    };
    write(&mut packet);
    assert_eq!(read(&packet), 100);
    criterion.bench_function("codec/write 100 moves", |bench| bench.iter(|| write(&mut packet)));
    criterion
        .bench_function("codec/read 100 moves", |bench| bench.iter(|| read(black_box(&packet))));
}

criterion_group!(benches, solver, ledger, search, codec);
criterion_main!(benches);
