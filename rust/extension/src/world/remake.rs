//! Makes nodes that a level lacks: new instances, and branches that it has lost.

use godot::classes::object::ConnectFlags;
use godot::register::info::PropertyUsageFlags;
use interaction_core::FastMap;

use super::tree::{is_doomed, subtree};
use crate::prelude::*;

/// The node at `path` under `base`. One that is about to be freed is taken out of the way instead.
pub fn living_at(base: &Gd<Node>, path: &str) -> Option<Gd<Node>> {
    let node = base.get_node_or_null(path)?;
    if node.is_queued_for_deletion() {
        node.get_parent()?.remove_child(&node);
        return None;
    }
    Some(node)
}

/// A path's last name, and what comes before that.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or((".", path))
}

pub fn join(base: &str, below: &str) -> String {
    match (base, below) {
        (".", path) | (path, ".") => path.into(),
        _ => format!("{base}/{below}"),
    }
}

/// Gives a node this parent and this name. None if another node has that place, or it is in the node itself.
pub fn move_to(mut node: Gd<Node>, mut parent: Gd<Node>, name: &str) -> Option<()> {
    if let Some(present) = living_at(&parent, name) {
        return (present == node).then_some(());
    }
    (parent != node && !node.is_ancestor_of(&parent)).then_some(())?;
    let weak = WeakGd::new(&node);
    match node.get_parent() {
        Some(before) if before == parent => {}
        Some(_) => node.reparent(&parent),
        None => parent.add_child(&node),
    }
    weak.get().map(|mut node| node.set_name(name))
}

pub fn spawn(
    scene: &Gd<PackedScene>,
    mut parent: Gd<Node>,
    name: &str,
    transform: Option<Transform3D>,
) -> Option<WeakGd<Node>> {
    (!is_doomed(parent.clone())).then_some(())?;
    let mut node = scene.instantiate()?;
    node.set_name(name);
    node.as_a::<Node3D>()
        .zip(transform)
        .into_iter()
        .for_each(|(mut node, transform)| node.set_transform(transform));
    let made = WeakGd::new(&node);
    parent.add_child_ex(&node).force_readable_name(true).done();
    Some(made)
}

/// A new instance of a level's file, from which branches are moved into the level itself.
struct Donor {
    level: Gd<Node>,
    /// Each node's path in the instance, and whether it is to be moved.
    nodes: FastMap<InstanceId, (NodePath, bool)>,
}

/// Gives `level` back what its file has at these paths, with the connections and the node references of the file.
/// What that lacks comes from the files of the scenes that the game has added to it.
pub fn revive(level: &Gd<Node>, paths: &[&str]) {
    let weak = WeakGd::new(level);
    revive_from_own_file(level, paths);
    let mut inner = FastMap::<_, Vec<_>>::default();
    for path in paths.iter().filter(|&&path| weak.get().is_some_and(|level| !level.has_node(path)))
    {
        let scene_at = |end| {
            weak.get()?
                .get_node_or_null(&path[..end])
                .filter(|it| !it.get_scene_file_path().is_empty())
        };
        if let Some((scene, end)) =
            path.match_indices('/').find_map(|(end, _)| Some((scene_at(end)?, end)))
        {
            inner.entry(scene.instance_id()).or_default().push(&path[end + 1..]);
        }
    }
    for (scene, paths) in inner {
        WeakGd::from_id(scene).get().inspect(|scene| revive(scene, &paths));
    }
}

fn revive_from_own_file(level: &Gd<Node>, paths: &[&str]) -> Option<()> {
    let mut lost: Vec<_> = paths.iter().filter_map(|path| topmost_lost(level, path)).collect();
    lost.sort_unstable();
    lost.dedup();
    let file =
        Some(level.get_scene_file_path()).filter(|file| !file.is_empty() && !lost.is_empty())?;
    let instance = try_load::<PackedScene>(&file).ok()?.instantiate()?;
    let branches: Vec<_> = lost
        .iter()
        .filter_map(|&path| Some((split(path).0, instance.get_node_or_null(path)?)))
        .collect();
    let all: Vec<_> = subtree::<Node>(instance.clone()).collect();
    let nodes = all.iter().map(|node| (node.instance_id(), (instance.get_path_to(node), false)));
    let mut donor = Donor { level: level.clone(), nodes: nodes.collect() };
    let moved: Vec<_> =
        branches.iter().flat_map(|(_, branch)| subtree::<Node>(branch.clone())).collect();
    moved
        .iter()
        .for_each(|node| _ = donor.nodes.entry(node.instance_id()).and_modify(|it| it.1 = true));
    all.iter().for_each(|node| _ = donor.rewire(node));

    let owners = moved
        .iter()
        .filter_map(|node| Some([node, &donor.twin(&node.get_owner()?)?].map(WeakGd::new)));
    let owners: Vec<_> = owners.collect();
    moved
        .iter()
        .filter(|node| node.get_owner().is_some_and(|owner| !donor.is_moved(&owner)))
        .for_each(|node| node.clone().set_owner(Gd::null_arg()));
    let places: Vec<_> = branches.iter().map(|(_, branch)| branch.get_index()).collect();
    branches.iter().for_each(|(_, branch)| {
        _ = branch.get_parent().map(|mut parent| parent.remove_child(branch))
    });
    instance.free();
    // From here on the branches' scripts run, and may free anything.
    let level = WeakGd::new(level);
    for ((parent, branch), place) in branches.into_iter().zip(places) {
        let Some(mut parent) = level.get().and_then(|level| level.get_node_or_null(parent)) else {
            branch.free();
            continue;
        };
        let [weak_parent, weak_branch] = [&parent, &branch].map(WeakGd::new);
        parent.add_child(&branch);
        if let Some((mut parent, branch)) = weak_parent
            .get()
            .zip(weak_branch.get())
            .filter(|(parent, it)| it.get_parent().as_ref() == Some(parent))
        {
            let last = parent.get_child_count() - 1;
            parent.move_child(&branch, place.min(last));
        }
    }
    for (mut node, owner) in owners.iter().filter_map(|[node, owner]| node.get().zip(owner.get())) {
        if owner.is_ancestor_of(&node) {
            node.set_owner(&owner);
        }
    }
    Some(())
}

/// The shortest start of `path` that leads to no node.
fn topmost_lost<'a>(level: &Gd<Node>, path: &'a str) -> Option<&'a str> {
    let mut starts = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
    starts.find(|start| living_at(level, start).is_none())
}

impl Donor {
    fn is_moved(&self, node: &Gd<Node>) -> bool {
        self.nodes.get(&node.instance_id()).is_some_and(|&(_, is_moved)| is_moved)
    }

    /// What a node of the instance will be in the level.
    fn twin(&self, node: &Gd<Node>) -> Option<Gd<Node>> {
        let (path, is_moved) = self.nodes.get(&node.instance_id())?;
        if *is_moved { Some(node.clone()) } else { self.level.get_node_or_null(path) }
    }

    /// The twin of `other`, if just one of it and `node` is moved.
    fn across(&self, node: &Gd<Node>, other: &Gd<Node>) -> Option<Gd<Node>> {
        self.twin(other).filter(|_| self.is_moved(node) != self.is_moved(other))
    }

    /// Gives the twin of `node` the connections and the references that cross into or out of what is moved.
    fn rewire(&self, node: &Gd<Node>) -> Option<()> {
        let mut twin = self.twin(node)?;
        node.get_incoming_connections()
            .iter_shared()
            .for_each(|connection| _ = self.reconnect(node, &twin, &connection));
        let is_stored = |property: &VarDictionary| {
            let usage = property.get("usage").and_then(|usage| usage.try_to::<i64>().ok());
            usage.is_some_and(|usage| usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0)
        };
        for name in
            node.get_property_list().iter_shared().filter(is_stored).filter_map(|it| it.get("name"))
        {
            let (name, leads_across) =
                (name.to_string(), |value: &Variant| self.across(node, &value.try_to().ok()?));
            let value = node.get(&name);
            if let Some(other) = leads_across(&value) {
                twin.set(&name, &other.to_variant());
            } else if value
                .try_to::<AnyArray>()
                .is_ok_and(|list| list.iter_shared().any(|it| leads_across(&it).is_some()))
            {
                let twin_of =
                    |it: &Variant| it.try_to().ok().and_then(|it| self.twin(&it)).to_variant();
                value.to::<AnyArray>().iter_shared().enumerate().for_each(|(index, it)| {
                    _ = value.call("set", vslice![index as i64, twin_of(&it)])
                });
                twin.set(&name, &value);
            }
        }
        Some(())
    }

    fn reconnect(
        &self,
        receiver: &Gd<Node>,
        twin: &Gd<Node>,
        connection: &VarDictionary,
    ) -> Option<()> {
        let (signal, callable) = (
            connection.get("signal")?.try_to::<Signal>().ok()?,
            connection.get("callable")?.try_to::<Callable>().ok()?,
        );
        let flags =
            ConnectFlags::try_from_ord(connection.get("flags")?.try_to::<i64>().ok()? as u64)?;
        let mut source = self
            .across(receiver, &signal.object()?.as_a()?)
            .filter(|_| flags.is_set(ConnectFlags::PERSIST))?;
        let method = twin.callable(&callable.method_name()?);
        let bound = method.bindv(&callable.get_bound_arguments());
        let unbinds =
            callable.to_variant().call("get_unbound_arguments_count", &[]).try_to::<u32>().ok()?
                as usize;
        source.connect_flags(
            &signal.name(),
            &if unbinds > 0 { bound.unbind(unbinds) } else { bound },
            flags,
        );
        Some(())
    }
}
