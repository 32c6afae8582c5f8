//! Takes a ball, keeps it from a rival, swings it and throws it, with no engine.

use std::error::Error;

use interaction_core::glam::Vec3;
use interaction_core::ledger::{Capacity, Ledger};
use interaction_core::math::{MotionHistory, Pose, SpeedLimits};
use interaction_core::tags::{Filter, Tags};

fn main() -> Result<(), Box<dyn Error>> {
    let items_only = Filter::new(Tags::from_iter(["Item"]), Tags::default());
    items_only.check(&Tags::from_iter(["Item.Ball"]), |_group| false)?;

    // Targets, hands and pawns may be of any ordered `Copy` type.
    let mut ledger = Ledger::default();
    ledger.claim("ball", "pitcher's right", "pitcher", Capacity::OneHand)?;
    if let Err(refusal) = ledger.claim("ball", "rival's left", "rival", Capacity::OneHand) {
        println!("The rival is refused: {refusal}.");
    }

    // A third of a second of a swing at 6 m/s, tracked at 90 Hz.
    let mut history = MotionHistory::default();
    for frame in 0..30_u8 {
        let time = f32::from(frame) / 90.0;
        history.record(time.into(), Pose::at(Vec3::Y + Vec3::NEG_Z * 6.0 * time));
    }

    ledger.release("pitcher's right");
    let palm_to_ball = Vec3::NEG_Z * 0.05;
    let limits = SpeedLimits { linear: 25.0, angular: 60.0 };
    let throw = history.velocity().thrown(palm_to_ball, limits);
    println!("The ball leaves at {:.1} m/s.", throw.linear.length());
    Ok(())
}
