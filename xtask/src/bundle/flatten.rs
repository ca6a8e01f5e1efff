//! Puts every item in one module, so that the bundle needs no `pub` and almost no `use`.

use super::names;
use super::scopes::{Meaning, ModuleId, Namespace, Scopes};
use proc_macro2::Ident;
use quote::format_ident;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit_mut::{self, VisitMut};
use syn::{FieldPat, FieldValue, File, Item, PatIdent, Path, Stmt, Visibility, parse_quote};

/// A local variable or item that hides a module's item is renamed with it, and so still hides it.
pub fn flatten(file: &mut File) {
    let (scopes, items) = Scopes::of_crates(std::mem::take(&mut file.items));
    let mut rewriter = Rewriter { scopes: &scopes, module: 0, aliases: BTreeMap::new(), named: BTreeSet::new() };
    for (module, mut item) in items {
        rewriter.module = module;
        rewriter.visit_item_mut(&mut item);
        file.items.push(item);
    }

    // An import that its module never names is a trait, imported for its methods.
    let is_named = |module, path: &Vec<Ident>| rewriter.named.contains(&(module, path.clone()));
    let traits: BTreeSet<_> =
        scopes.std_imports().filter(|&(module, path)| !is_named(module, path)).map(|(_, path)| path).collect();
    file.items.extend(traits.iter().map(|path| -> Item { parse_quote!(use #(#path)::* as _;) }));
    file.items
        .extend(rewriter.aliases.iter().map(|(path, alias)| -> Item { parse_quote!(use #(#path)::* as #alias;) }));
}

struct Rewriter<'a> {
    scopes: &'a Scopes,
    module: ModuleId,
    /// A flat name for each imported variant, and for each import from the standard library.
    aliases: BTreeMap<Vec<Ident>, Ident>,
    named: BTreeSet<(ModuleId, Vec<Ident>)>,
}

impl Rewriter<'_> {
    /// The flat name for the start of a path, and how many segments it replaces.
    fn flat_name(&mut self, path: &[Ident]) -> Option<(Ident, usize)> {
        let (Meaning::Path(target), used) = self.scopes.resolve(self.module, path, Namespace::Items)? else {
            return None;
        };
        if let [flat] = &target[..] {
            return Some((flat.clone(), used));
        }
        self.named.insert((self.module, target.clone()));
        let fresh = format_ident!("{}_as{}", target.last()?, self.aliases.len());
        Some((self.aliases.entry(target).or_insert(fresh).clone(), used))
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        let names: Vec<Ident> = path.segments.iter().map(|segment| segment.ident.clone()).collect();
        if let Some((flat, used)) = self.flat_name(&names) {
            path.segments = path.segments.iter().skip(used - 1).cloned().collect();
            path.segments[0].ident = flat;
        }
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        visit_mut::visit_pat_ident_mut(self, pattern);
        if let Some((flat, _)) = self.flat_name(std::slice::from_ref(&pattern.ident)) {
            pattern.ident = flat;
        }
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        visit_mut::visit_stmt_mut(self, statement);
        if let Stmt::Item(item) = statement
            && let Some(name) = names::of_item(item)
            && let Some((flat, _)) = self.flat_name(std::slice::from_ref(name))
        {
            *name = flat;
        }
    }

    // The field keeps its name while the variable may not, so `Pos { x }` becomes `Pos { x: x }`.
    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        *visibility = Visibility::Inherited;
    }
}
