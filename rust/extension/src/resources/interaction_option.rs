use godot::prelude::*;

/// One thing that a player can do with an [InteractableNode].
///
/// [signal InteractableNode.interacted] passes the option that was chosen.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct InteractionOption {
    /// Names the option in code and on the network.
    #[export]
    id: StringName,

    /// What a prompt calls it.
    #[export]
    text: GString,
}

impl InteractionOption {
    pub const PLAIN_USE: &str = "use";

    pub fn plain_use() -> Gd<Self> {
        Gd::from_object(Self { id: Self::PLAIN_USE.into(), text: "Use".into() })
    }
}
