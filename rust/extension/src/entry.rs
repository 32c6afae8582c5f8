//! The library's entry point.
#![expect(unsafe_code, reason = "the `godot` crate makes declaring an extension unsafe")]

use godot::prelude::*;

use crate::engine::{casts, script, settings};
use crate::{editor, hub, records, world};

struct InteractionExtension;

#[gdextension]
unsafe impl ExtensionLibrary for InteractionExtension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Core => editor::help::allow_in_exports(),
            InitStage::Scene => settings::register(),
            InitStage::MainLoop => {
                script::watch_errors();
                hub::monitors::add();
                hub::open_default();
            }
            _ => {}
        }
    }

    fn on_main_loop_frame() {
        hub::maintain_all();
        casts::sweep();
        editor::freshness::check_some();
    }

    fn on_stage_deinit(stage: InitStage) {
        match stage {
            InitStage::MainLoop => {
                hub::monitors::remove();
                world::areas::stop_listening();
                crate::ground::forget_probe();
                script::stop_watching_errors();
            }
            InitStage::Scene => {
                drop(records::with_hubs(std::mem::take));
                casts::forget_all();
                editor::freshness::forget_all();
            }
            _ => {}
        }
    }
}
