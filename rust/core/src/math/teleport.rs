use super::Pose;

/// A palm that moves or turns this much in one tick has jumped.
const JUMP_DISTANCE: f32 = 0.5;
const JUMP_ANGLE: f32 = 0.5;
/// A fast arm also makes a step of this size, so it is a jump only if one is announced.
const STEP_DISTANCE: f32 = 0.2;
const STEP_ANGLE: f32 = 0.1;
/// No arm moves this far in a tick, so the news is worth waiting for.
const LEAP_DISTANCE: f32 = 2.0;
/// A remote pawn's jump and the news of it travel apart, and may arrive this far apart.
const PATIENCE: f64 = 0.5;
/// The same when no packet is lost.
const SHORT_PATIENCE: f64 = 0.08;

/// Takes a physics item along when its hand is teleported, instead of dragging it there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Teleports {
    /// The hand's count of teleports, its palm, and the item in that palm, a tick ago.
    last: Option<(u8, Pose, Pose)>,
    /// The item in the palm before a jump that has not been announced yet, and when that was.
    unexplained: Option<(Pose, f64)>,
    /// The same for a mere step, which nothing waits for.
    stepped: Option<(Pose, f64)>,
    expect_jump_until: f64,
    hesitate_until: f64,
}

impl Teleports {
    /// Whether the item should stay where it is, as a teleport may be about to be announced.
    ///
    /// A lesser jump is given a moment too if the hand `is_remote`, as its player does not see that.
    pub fn hesitates(&self, now: f64, is_remote: bool) -> bool {
        now < self.hesitate_until
            || (is_remote && self.unexplained.is_some_and(|(_, time)| now - time < SHORT_PATIENCE))
    }

    /// Where the item must be put, if the hand has been teleported.
    pub fn follow(&mut self, count: u8, palm: Pose, item: Pose, now: f64) -> Option<Pose> {
        let (last_count, last_palm, in_palm) =
            self.last.replace((count, palm, item.relative_to(palm)))?;
        let jumped = !palm.is_near(last_palm, JUMP_DISTANCE, JUMP_ANGLE);
        let stepped = !palm.is_near(last_palm, STEP_DISTANCE, STEP_ANGLE);
        for earlier in [&mut self.unexplained, &mut self.stepped] {
            earlier.take_if(|&mut (_, time)| now - time >= PATIENCE);
        }

        let in_palm = if count != last_count {
            self.expect_jump_until = if jumped { now } else { now + PATIENCE };
            self.unexplained.take().or(self.stepped.take()).map_or(in_palm, |(before, _)| before)
        } else if stepped && now < self.expect_jump_until {
            in_palm
        } else {
            if palm.position.distance(last_palm.position) > LEAP_DISTANCE {
                self.hesitate_until = now + PATIENCE;
            }
            self.unexplained = self.unexplained.or(jumped.then_some((in_palm, now)));
            self.stepped = self.stepped.or(stepped.then_some((in_palm, now)));
            return None;
        };
        self.hesitate_until = now;
        self.last = Some((count, palm, in_palm));
        Some(palm * in_palm)
    }
}
