use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, Engine};

use crate::editor::freshness;
use crate::engine::report;
use crate::engine::setters::{NOT_NEGATIVE, Properties, class};
use crate::explain::setup::{self, Problem};
use crate::gear::pusher::PusherRecord;
use crate::prelude::*;

/// After the game's own nodes have moved the pawn, and before the items are placed.
const PRIORITY: i32 = 900;

class! {
    /// Has its parent, a [CharacterBody3D], shove the loose bodies and the handles with mass that it
    /// walks into.
    ///
    /// Online the server does the pushing, with its own [member push_force], and the player sees the
    /// item give way at once. Give every peer's copy of the pawn one.
    #[derive(GodotClass)]
    #[class(init, tool, base = Node3D)]
    pub struct InteractionPusher: Base<Node3D> {
        /// The most force of a push. At Godot's default friction, 300 N slides up to 30 kg.
        #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "N"))]
        push_force: f64 = 300.0 => set_push_force(NOT_NEGATIVE),
        record: PusherRecord,
        /// Its parent, since it entered the tree.
        body: Option<WeakGd<CharacterBody3D>>,
    }
}

#[godot_api]
impl INode3D for InteractionPusher {
    fn on_notification(&mut self, what: Node3DNotification) {
        freshness::notice::<Self>(what, || WeakGd::from_id(self.base().instance_id()));
        match what {
            Node3DNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                let problem =
                    self.problem().inspect(|problem| report::error(&self.base(), problem));
                self.body = self.pawn().as_ref().map(WeakGd::new);
                self.base_mut().set_physics_process_priority(PRIORITY);
                self.base_mut().set_physics_process_internal(problem.is_none());
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let force = self.push_force as f32;
                match self.body.filter(|_| force > 0.0).and_then(WeakGd::get) {
                    Some(mut pawn) => _ = self.record.tick(&mut pawn, force),
                    None => self.record.leave(),
                }
            }
            Node3DNotification::EXIT_TREE => self.record.leave(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        setup::warnings(&self.base(), self.problem())
    }
}

impl Properties for InteractionPusher {
    fn label(&self) -> String {
        report::label(&self.base())
    }
}

impl InteractionPusher {
    fn pawn(&self) -> Option<Gd<CharacterBody3D>> {
        self.base().get_parent()?.as_a()
    }

    fn problem(&self) -> Option<Problem> {
        self.pawn().is_none().then_some(Problem::NoCharacter)
    }
}
