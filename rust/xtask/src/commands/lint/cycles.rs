//! Finds the Rust files that import each other, directly or in a longer circle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::{Context, Result, ensure};
use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

use crate::{files, workspace};

const CRATES: [&str; 2] = ["rust/core/src", "rust/extension/src"];

/// The segments of a Rust path. A module's own path starts below `crate`.
type Path = Vec<String>;

pub fn run() -> Result<()> {
    let mut count = 0;
    for folder in CRATES {
        let (root, mut sources) = (workspace::path(folder), Crate::default());
        for file in files::list(&root, &[])? {
            sources.add(&files::with_slashes(&file), || {
                Ok(fs_err::read_to_string(root.join(&file))?)
            })?;
        }
        for circle in sources.circles() {
            eprintln!("{folder}: {} -> {}", circle.join(" -> "), circle[0]);
            count += 1;
        }
    }
    ensure!(
        count == 0,
        "{count} circles of imports; move what the files share into a file of its own"
    );
    Ok(())
}

#[derive(Default)]
struct Module {
    file: String,
    defined: BTreeSet<String>,
    /// The names that `use` brings in, re-exported or not.
    aliases: BTreeMap<String, Path>,
    globs: Vec<Path>,
    /// The paths in code, and in each `use` that is not a re-export.
    mentioned: BTreeSet<Path>,
}

enum Definition<'a> {
    Module(Path),
    InFile(&'a str),
}

#[derive(Default)]
struct Crate {
    modules: BTreeMap<Path, Module>,
    /// The module that is being parsed.
    current: Path,
}

impl Crate {
    fn add(&mut self, file: &str, read: impl FnOnce() -> Result<String>) -> Result<()> {
        let Some(stem) = file.strip_suffix(".rs") else { return Ok(()) };
        let segments = stem.split('/').filter(|&segment| segment != "mod" && stem != "lib");
        self.current = segments.map(str::to_owned).collect();
        self.module().file = file.to_owned();
        self.visit_file(
            &syn::parse_file(&read()?).with_context(|| format!("could not parse {file}"))?,
        );
        Ok(())
    }

    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn add_use(&mut self, tree: &UseTree, mut path: Path, is_reexport: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.add_use(tree, path.clone(), is_reexport));
            }
            UseTree::Glob(_) => return self.module().globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        let module = self.module();
        module.mentioned.extend((!is_reexport).then(|| path.clone()));
        module.aliases.extend(alias.or(path.last().cloned()).map(|alias| (alias, path)));
    }

    /// What `path` names when written in `from`. None for another crate's item, or a local name.
    fn resolve(
        &self,
        from: &Path,
        path: &[String],
        seen: &mut BTreeSet<(Path, String)>,
    ) -> Option<Definition<'_>> {
        let mut module = from.clone();
        for name in path {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ => match self.look_up(&module, name, seen)? {
                    Definition::Module(inner) => module = inner,
                    item => return Some(item),
                },
            }
        }
        Some(Definition::Module(module))
    }

    /// `seen` has the look-ups under way, as globs and aliases can lead back to themselves.
    fn look_up(
        &self,
        at: &Path,
        name: &str,
        seen: &mut BTreeSet<(Path, String)>,
    ) -> Option<Definition<'_>> {
        let (module, child) = (self.modules.get(at)?, [at, &[name.to_owned()][..]].concat());
        if self.modules.contains_key(&child) {
            return Some(Definition::Module(child));
        }
        if module.defined.contains(name) {
            return Some(Definition::InFile(&module.file));
        }
        let key = (at.clone(), name.to_owned());
        seen.insert(key.clone()).then_some(())?;
        let found = match module.aliases.get(name) {
            Some(path) => self.resolve(at, path, seen),
            None => module.globs.iter().find_map(|glob| match self.resolve(at, glob, seen)? {
                Definition::Module(source) => self.look_up(&source, name, seen),
                Definition::InFile(_) => None,
            }),
        };
        seen.remove(&key);
        found
    }

    /// The shortest circle through each file that is in one, starting at its first file by name.
    fn circles(&self) -> BTreeSet<Vec<&str>> {
        let mut imports = BTreeMap::<&str, BTreeSet<&str>>::new();
        for (at, module) in &self.modules {
            for path in &module.mentioned {
                if let Some(Definition::InFile(file)) = self.resolve(at, path, &mut BTreeSet::new())
                    && file != module.file
                {
                    imports.entry(&module.file).or_default().insert(file);
                }
            }
        }
        let shortest_circle = |start| {
            let (mut routes, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
            while let Some(mut route) = routes.pop_front() {
                for &next in imports.get(route.last()?).into_iter().flatten() {
                    if next == start {
                        let first = (0..route.len()).min_by_key(|&index| route[index])?;
                        route.rotate_left(first);
                        return Some(route);
                    }
                    routes.extend(reached.insert(next).then(|| [&route[..], &[next]].concat()));
                }
            }
            None
        };
        imports.keys().copied().filter_map(shortest_circle).collect()
    }
}

impl Visit<'_> for Crate {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Use(item) => {
                return self.add_use(
                    &item.tree,
                    Path::new(),
                    !matches!(item.vis, Visibility::Inherited),
                );
            }
            Item::Mod(inline) if inline.content.is_some() => {
                let file = self.module().file.clone();
                self.current.push(inline.ident.to_string());
                self.module().file = file;
                visit::visit_item(self, item);
                self.current.pop();
                return;
            }
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Macro(item) => item.ident.as_ref(),
            Item::Static(item) => Some(&item.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.module().defined.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.module().mentioned.insert(segments);
        visit::visit_path(self, path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn circles(files: &[(&str, &str)]) -> Vec<String> {
        let mut sources = Crate::default();
        for &(file, text) in files {
            sources.add(file, || Ok(text.to_owned())).unwrap();
        }
        sources.circles().iter().map(|circle| circle.join(" ")).collect()
    }

    #[test]
    fn a_circle_is_found_through_reexports_globs_and_paths_in_code() {
        let files = [
            ("lib.rs", "mod a; mod b; mod c; pub use b::*; pub use c::C as Renamed;"),
            ("a.rs", "use crate::B; pub fn make() {}"),
            ("b.rs", "pub struct B(super::Renamed);"),
            ("c/mod.rs", "use crate::a::{self}; pub struct C; fn run() { a::make() }"),
        ];
        assert_eq!(circles(&files), ["a.rs b.rs c/mod.rs"]);
    }

    #[test]
    fn a_reexport_counts_only_if_its_own_file_uses_the_name() {
        let child = ("a.rs", "use super::Shared; pub struct A;");
        let parent = "mod a; pub use glam; pub use a::A; pub struct Shared";
        assert!(circles(&[("lib.rs", &format!("{parent}(glam::Vec3);")), child]).is_empty());
        assert_eq!(circles(&[("lib.rs", &format!("{parent}(A);")), child]), ["a.rs lib.rs"]);
    }
}
