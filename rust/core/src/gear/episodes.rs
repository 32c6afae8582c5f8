//! Makes a contact that lasts for several ticks count once.

use glam::Vec3;

/// A touch that follows another this soon is the same one.
const LONGEST_GAP: f64 = 0.1;
/// The longest that one swing takes through one target.
const LONGEST_SWING: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
struct Episode<Id> {
    with: Id,
    touched: f64,
    /// The direction and the time of the blow that began it.
    blow: Option<(Vec3, f64)>,
}

/// The things that one thing is in contact with.
#[derive(Clone, Debug)]
pub struct Episodes<Id>(Vec<Episode<Id>>);

impl<Id> Default for Episodes<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy + PartialEq> Episodes<Id> {
    pub fn has(&self, id: Id) -> bool {
        self.0.iter().any(|episode| episode.with == id)
    }

    /// Says whether this begins an episode.
    pub fn touch(&mut self, id: Id, now: f64) -> bool {
        let known = self.0.iter_mut().find(|episode| episode.with == id);
        let is_new = known.map(|episode| episode.touched = now).is_none();
        self.0.extend(is_new.then_some(Episode { with: id, touched: now, blow: None }));
        is_new
    }

    /// Has the episode last for the rest of the swing, across the gaps between a target's shapes.
    pub fn follow_through(&mut self, id: Id, direction: Vec3, now: f64) {
        let struck = self.0.iter_mut().filter(|episode| episode.with == id);
        struck.for_each(|episode| episode.blow = Some((direction, now)));
    }

    /// Ends the episodes that are over, for a thing that now moves along `motion`.
    pub fn expire(&mut self, now: f64, motion: Vec3) {
        for episode in &mut self.0 {
            episode.blow.take_if(|&mut (direction, time)| {
                direction.dot(motion) <= 0.0 || now - time > LONGEST_SWING
            });
        }
        self.0.retain(|episode| now - episode.touched <= LONGEST_GAP || episode.blow.is_some());
    }
}
