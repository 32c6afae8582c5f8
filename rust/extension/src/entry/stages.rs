//! What the addon does as the engine starts, runs a frame and stops.

use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;

use crate::engine::{casts, script, settings};
use crate::{editor, hub, records, world};

static STARTED: AtomicBool = AtomicBool::new(false);

/// Whether the bindings have loaded and our classes are registered. Nothing may run before that.
pub fn has_started() -> bool {
    STARTED.load(Ordering::Relaxed)
}

pub struct InteractionExtension;

// SAFETY: the trait asks that the game uses the engine soundly, which no extension can ensure.
unsafe impl ExtensionLibrary for InteractionExtension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Core => editor::help::allow_in_exports(),
            InitStage::Scene => {
                STARTED.store(true, Ordering::Relaxed);
                settings::register();
            }
            InitStage::MainLoop if has_started() => {
                script::watch_errors();
                hub::monitors::add();
                hub::open_default();
            }
            _ => {}
        }
    }

    fn on_main_loop_frame() {
        if has_started() {
            hub::maintain_all();
            casts::sweep();
            editor::freshness::check_some();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        match stage {
            InitStage::MainLoop if has_started() => {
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
