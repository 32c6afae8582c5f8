//! What is most likely a mistake in a scene, though the game runs with it.

use godot::classes::MultiplayerSynchronizer;
use godot::classes::scene_replication_config::ReplicationMode;
use interaction_core::tags::is_well_formed;

use crate::engine::convert::{scale_of, strings};
use crate::prelude::*;
use crate::world::{ancestors, subtree};

/// Whether a property of a `Node3D` moves or turns it.
fn is_placement(property: &str) -> bool {
    let local = property.strip_prefix("global_").unwrap_or(property);
    matches!(local, "position" | "rotation" | "rotation_degrees" | "basis" | "transform")
        || property == "quaternion"
}

pub fn about_tags(tags: &PackedStringArray) -> Option<String> {
    let tag = strings(tags).find(|tag| !is_well_formed(tag))?;
    Some(format!(
        "The tag \"{tag}\" is malformed. Give each entry one name, with single dots between its parts, such as Item.Spear."
    ))
}

pub fn about_scale(item: &Gd<Node3D>) -> Option<String> {
    let scale = scale_of(item.is_inside_tree().then(|| item.get_global_transform())?).abs();
    (!scale.abs_diff_eq(Vec3::splat(scale.x), 1e-3 * scale.x)).then(|| {
        "Its parent, or a node above that, has a scale that is not uniform, so it would shear and collide wrongly as it turns. Resize the shape and the mesh instead.".into()
    })
}

/// Warns of a synchronizer that moves the item. Looks under the item,
/// and beside the item and each node above it in the scene.
pub fn about_synchronizers(item: &Gd<Node3D>) -> Option<String> {
    let above = ancestors(item.up()).skip(1).take_while(|node| node.is_part_of_edited_scene());
    let beside = above.flat_map(|node| {
        let found =
            node.find_children_ex("*").type_("MultiplayerSynchronizer").recursive(false).done();
        found.iter_shared().filter_map(|node| node.as_a()).collect::<Vec<_>>()
    });
    let mut all = subtree(item.up()).chain(beside);
    let name = all.find(|synchronizer| moves(synchronizer, item) == Some(true))?.get_name();
    Some(format!(
        "The MultiplayerSynchronizer \"{name}\" also moves its parent, and the two would fight. Remove the parent's position, rotation and transform from it."
    ))
}

fn moves(synchronizer: &Gd<MultiplayerSynchronizer>, item: &Gd<Node3D>) -> Option<bool> {
    let root = synchronizer.get_node_or_null(&synchronizer.get_root_path())?;
    let mut config = synchronizer.get_replication_config()?;
    Some(config.get_properties().iter_shared().any(|path| {
        let places = path.get_subname_count() > 0 && is_placement(&path.get_subname(0).to_string());
        // A pose that is sent only with the spawn does no harm.
        places
            && config.property_get_replication_mode(&path) != ReplicationMode::NEVER
            && root.get_node_or_null(&path) == Some(item.up())
    }))
}
