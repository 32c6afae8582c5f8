use godot::prelude::*;

use crate::setters::{NOT_NEGATIVE, OneOf, set_checked};

/// How a [ManipulationNode] is held and let go.
///
/// Many items can share one profile. It is not replicated, so give every peer the same one.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct ManipulationProfile {
    /// Where the item sits in the hand: one of the [code]ALIGNMENT_[/code] constants.
    #[export(enum = (KeepOffset, Align))]
    #[var(set)]
    alignment: i64,

    /// How long aligning and corrections take to ease in. 0 snaps.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = Handling::DEFAULT.blend_time)]
    blend_time: f64,

    /// Whether a [RigidBody3D] falls when the last hand lets go. If not, it stays there, frozen.
    #[export_group(name = "Release")]
    #[export]
    #[init(val = Handling::DEFAULT.simulate_on_release)]
    simulate_on_release: bool,

    /// Whether an intended release passes the hand's velocity on.
    #[export]
    #[init(val = Handling::DEFAULT.allow_throw)]
    allow_throw: bool,

    base: Base<Resource>,
}

/// A profile's values, or the defaults where there is none.
#[derive(Clone, Copy)]
pub struct Handling {
    pub align: bool,
    pub blend_time: f64,
    pub simulate_on_release: bool,
    pub allow_throw: bool,
}

impl Handling {
    pub const DEFAULT: Self =
        Self { align: false, blend_time: 0.1, simulate_on_release: true, allow_throw: true };
}

#[godot_api]
impl ManipulationProfile {
    /// The item stays where it was taken, relative to the hand.
    #[constant]
    const ALIGNMENT_KEEP_OFFSET: i64 = 0;
    /// The item moves to the palm plus [member InteractorNode.grab_offset], and faces as it does.
    #[constant]
    const ALIGNMENT_ALIGN: i64 = 1;

    #[func]
    fn set_alignment(&mut self, value: i64) {
        set_checked!(self.alignment = value, OneOf(2, "ALIGNMENT_"));
    }

    #[func]
    fn set_blend_time(&mut self, value: f64) {
        set_checked!(self.blend_time = value, NOT_NEGATIVE);
    }

    pub fn handling(&self) -> Handling {
        Handling {
            align: self.alignment == Self::ALIGNMENT_ALIGN,
            blend_time: self.blend_time,
            simulate_on_release: self.simulate_on_release,
            allow_throw: self.allow_throw,
        }
    }

    fn label(&self) -> String {
        format!("ManipulationProfile \"{}\"", self.base().get_path())
    }
}
