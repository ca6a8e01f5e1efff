//! What each name means in each module. Every item gets a flat name that no other has.

use super::names;
use proc_macro2::Ident;
use quote::format_ident;
use std::collections::BTreeMap;
use syn::{Item, UseTree};

/// A module's place in [`Scopes`].
pub type ModuleId = usize;

/// The module whose children are the crates.
const ROOT: ModuleId = 0;

#[derive(Clone, PartialEq)]
pub enum Meaning {
    Module(ModuleId),
    /// A path that holds in the flat file: an item, a variant of one, or something in another crate.
    Path(Vec<Ident>),
}

/// Modules and other items are in separate namespaces, as in `climb::climb`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace {
    Modules,
    Items,
}

#[derive(Default)]
struct Module {
    parent: ModuleId,
    names: BTreeMap<(Namespace, Ident), Meaning>,
    /// The path of each `use`, and the name that it gives; a glob gives none.
    imports: Vec<(Vec<Ident>, Option<Ident>)>,
}

#[derive(Default)]
pub struct Scopes {
    modules: Vec<Module>,
    variants: BTreeMap<Ident, Vec<Ident>>,
}

impl Scopes {
    /// Takes the modules apart. Each item comes back under its flat name, with the module that it was in.
    pub fn of_crates(crates: Vec<Item>) -> (Scopes, Vec<(ModuleId, Item)>) {
        let mut scopes = Scopes::default();
        let mut items = Vec::new();
        scopes.add_module(ROOT, crates, &mut items);
        while scopes.follow_imports() {}
        (scopes, items)
    }

    fn add_module(&mut self, parent: ModuleId, content: Vec<Item>, items: &mut Vec<(ModuleId, Item)>) -> ModuleId {
        let id = self.modules.len();
        self.modules.push(Module { parent, ..Module::default() });
        for mut item in content {
            match item {
                Item::Mod(child) => {
                    let child_id = self.add_module(id, child.content.unwrap_or_default().1, items);
                    self.modules[id].names.insert((Namespace::Modules, child.ident), Meaning::Module(child_id));
                }
                Item::Use(import) => list_imports(&import.tree, Vec::new(), &mut self.modules[id].imports),
                _ => {
                    self.define(id, &mut item);
                    items.push((id, item));
                }
            }
        }
        id
    }

    fn define(&mut self, module: ModuleId, item: &mut Item) {
        let Some(name) = names::of_item(item).filter(|name| *name != "main") else { return };
        let flat = format_ident!("{name}_{module}");
        self.modules[module].names.insert((Namespace::Items, name.clone()), Meaning::Path(vec![flat.clone()]));
        *name = flat;
        if let Item::Enum(item) = item {
            self.variants.insert(item.ident.clone(), item.variants.iter().map(|it| it.ident.clone()).collect());
        }
    }

    /// One round; true if it found a new name. Globs go last, since any other name hides theirs.
    fn follow_imports(&mut self) -> bool {
        let mut is_changed = false;
        for id in 0..self.modules.len() {
            let mut found = Vec::new();
            for (path, name) in &self.modules[id].imports {
                let Some(name) = name else { continue };
                for namespace in [Namespace::Modules, Namespace::Items] {
                    found.extend(self.import(id, path, namespace).map(|meaning| ((namespace, name.clone()), meaning)));
                }
            }
            found.extend(self.globbed(id));
            for (key, meaning) in found {
                self.modules[id].names.entry(key).or_insert_with(|| {
                    is_changed = true;
                    meaning
                });
            }
        }
        is_changed
    }

    /// The names that a module's globs bring, less those that it imports by name.
    fn globbed(&self, id: ModuleId) -> Vec<((Namespace, Ident), Meaning)> {
        let imports = &self.modules[id].imports;
        let mut found = Vec::new();
        for (path, _) in imports.iter().filter(|(_, name)| name.is_none()) {
            if let Some(Meaning::Module(source)) = self.import(id, path, Namespace::Modules) {
                found.extend(self.modules[source].names.clone());
            } else if let Some(Meaning::Path(path)) = self.import(id, path, Namespace::Items) {
                for variant in self.variants.get(&path[0]).into_iter().flatten() {
                    let meaning = Meaning::Path(vec![path[0].clone(), variant.clone()]);
                    found.push(((Namespace::Items, variant.clone()), meaning));
                }
            }
        }
        found.retain(|((_, name), _)| !imports.iter().any(|(_, imported)| imported.as_ref() == Some(name)));
        found
    }

    fn import(&self, module: ModuleId, path: &[Ident], namespace: Namespace) -> Option<Meaning> {
        if path[0] == "std" {
            return (namespace == Namespace::Items).then(|| Meaning::Path(path.to_vec()));
        }
        match self.resolve(module, path, namespace)? {
            (Meaning::Path(start), used) => Some(Meaning::Path([&start, &path[used..]].concat())),
            (module, _) => Some(module),
        }
    }

    /// What the start of a path means, and how many of its segments that is: its modules, and then one item.
    pub fn resolve(&self, mut module: ModuleId, path: &[Ident], last: Namespace) -> Option<(Meaning, usize)> {
        for (at, name) in path.iter().enumerate() {
            let may_be_module = at + 1 < path.len() || last == Namespace::Modules;
            match self.module_named(module, name, at == 0).filter(|_| may_be_module) {
                Some(inner) => module = inner,
                None if last == Namespace::Modules => return None,
                None => return Some((self.get(module, Namespace::Items, name)?.clone(), at + 1)),
            }
        }
        Some((Meaning::Module(module), path.len()))
    }

    fn module_named(&self, module: ModuleId, name: &Ident, may_be_crate: bool) -> Option<ModuleId> {
        let parent = self.modules[module].parent;
        match name.to_string().as_str() {
            "self" => Some(module),
            "super" => Some(parent),
            "crate" if parent == ROOT => Some(module),
            "crate" => self.module_named(parent, name, may_be_crate),
            _ => match self.get(module, Namespace::Modules, name) {
                Some(&Meaning::Module(inner)) => Some(inner),
                _ if may_be_crate => self.module_named(ROOT, name, false),
                _ => None,
            },
        }
    }

    fn get(&self, module: ModuleId, namespace: Namespace, name: &Ident) -> Option<&Meaning> {
        self.modules[module].names.get(&(namespace, name.clone()))
    }

    /// Each import from the standard library, with its module.
    pub fn std_imports(&self) -> impl Iterator<Item = (ModuleId, &Vec<Ident>)> {
        let imports =
            self.modules.iter().enumerate().flat_map(|(id, it)| it.imports.iter().map(move |(path, _)| (id, path)));
        imports.filter(|(_, path)| path[0] == "std")
    }
}

fn list_imports(tree: &UseTree, mut path: Vec<Ident>, imports: &mut Vec<(Vec<Ident>, Option<Ident>)>) {
    match tree {
        UseTree::Path(tree) => {
            path.push(tree.ident.clone());
            list_imports(&tree.tree, path, imports);
        }
        UseTree::Group(group) => group.items.iter().for_each(|tree| list_imports(tree, path.clone(), imports)),
        UseTree::Glob(_) => imports.push((path, None)),
        UseTree::Name(leaf) => {
            if leaf.ident != "self" {
                path.push(leaf.ident.clone());
            }
            let name = path.last().cloned();
            imports.push((path, name));
        }
        UseTree::Rename(leaf) => {
            path.push(leaf.ident.clone());
            imports.push((path, Some(leaf.rename.clone())));
        }
    }
}
