//! The names in a flat file, by the namespace that they are in.

use proc_macro2::Ident;
use std::collections::BTreeSet;
use syn::visit_mut::{self, VisitMut};
use syn::{ExprMethodCall, Field, File, ImplItem, Item, ItemImpl, Member, PatIdent, Path, TraitItem, UseTree, Variant};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// An item, a local variable or a type parameter: the first segment of a path.
    Plain,
    /// A method, a variant, or an associated constant or type.
    Member,
    Field,
}

pub type Name = (Class, String);

/// Calls `visit` on each name in an item, where it is declared and where it is used.
pub fn for_each(item: &mut Item, visit: impl FnMut(Class, &mut Ident)) {
    Occurrences(visit).visit_item_mut(item);
}

pub fn all_in(item: &mut Item) -> Vec<Name> {
    let mut names = Vec::new();
    for_each(item, |class, name| names.push((class, name.to_string())));
    names
}

/// The traits that the file declares.
pub fn traits(file: &File) -> BTreeSet<Ident> {
    file.items
        .iter()
        .filter_map(|item| if let Item::Trait(item) = item { Some(item.ident.clone()) } else { None })
        .collect()
}

pub fn is_of_standard_trait(block: &ItemImpl, own_traits: &BTreeSet<Ident>) -> bool {
    block.trait_.as_ref().is_some_and(|(_, path, _)| !own_traits.contains(&path.segments[0].ident))
}

/// The name that an item declares, if any.
pub fn of_item(item: &mut Item) -> Option<&mut Ident> {
    match item {
        Item::Const(item) => Some(&mut item.ident),
        Item::Enum(item) => Some(&mut item.ident),
        Item::Fn(item) => Some(&mut item.sig.ident),
        Item::Static(item) => Some(&mut item.ident),
        Item::Struct(item) => Some(&mut item.ident),
        Item::Trait(item) => Some(&mut item.ident),
        Item::Type(item) => Some(&mut item.ident),
        Item::Use(item) => alias(&mut item.tree),
        _ => None,
    }
}

fn alias(tree: &mut UseTree) -> Option<&mut Ident> {
    match tree {
        UseTree::Path(path) => alias(&mut path.tree),
        UseTree::Rename(leaf) if leaf.rename != "_" => Some(&mut leaf.rename),
        _ => None,
    }
}

pub fn of_impl_member(member: &mut ImplItem) -> Option<&mut Ident> {
    match member {
        ImplItem::Const(member) => Some(&mut member.ident),
        ImplItem::Fn(member) => Some(&mut member.sig.ident),
        ImplItem::Type(member) => Some(&mut member.ident),
        _ => None,
    }
}

pub fn of_trait_member(member: &mut TraitItem) -> Option<&mut Ident> {
    match member {
        TraitItem::Const(member) => Some(&mut member.ident),
        TraitItem::Fn(member) => Some(&mut member.sig.ident),
        TraitItem::Type(member) => Some(&mut member.ident),
        _ => None,
    }
}

struct Occurrences<F>(F);

impl<F: FnMut(Class, &mut Ident)> Occurrences<F> {
    fn note(&mut self, class: Class, name: Option<&mut Ident>) {
        if let Some(name) = name {
            self.0(class, name);
        }
    }

    /// The path of an import, which is `Enum::Variant` or starts with `std`.
    fn note_import(&mut self, tree: &mut UseTree) {
        if let UseTree::Path(path) = tree
            && let UseTree::Rename(leaf) = &mut *path.tree
            && path.ident != "std"
        {
            self.0(Class::Plain, &mut path.ident);
            self.0(Class::Member, &mut leaf.ident);
        }
    }
}

impl<F: FnMut(Class, &mut Ident)> VisitMut for Occurrences<F> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        self.note(Class::Plain, of_item(item));
        if let Item::Use(import) = item {
            self.note_import(&mut import.tree);
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_impl_item_mut(&mut self, member: &mut ImplItem) {
        self.note(Class::Member, of_impl_member(member));
        visit_mut::visit_impl_item_mut(self, member);
    }

    fn visit_trait_item_mut(&mut self, member: &mut TraitItem) {
        self.note(Class::Member, of_trait_member(member));
        visit_mut::visit_trait_item_mut(self, member);
    }

    fn visit_variant_mut(&mut self, variant: &mut Variant) {
        self.0(Class::Member, &mut variant.ident);
        visit_mut::visit_variant_mut(self, variant);
    }

    fn visit_field_mut(&mut self, field: &mut Field) {
        self.note(Class::Field, field.ident.as_mut());
        visit_mut::visit_field_mut(self, field);
    }

    fn visit_member_mut(&mut self, member: &mut Member) {
        if let Member::Named(name) = member {
            self.0(Class::Field, name);
        }
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        self.0(Class::Member, &mut call.method);
        visit_mut::visit_expr_method_call_mut(self, call);
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.0(Class::Plain, &mut pattern.ident);
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        // In `<T>::new`, the path is `::new`.
        let starts_plain = path.leading_colon.is_none();
        for (at, segment) in path.segments.iter_mut().enumerate() {
            self.0(if at == 0 && starts_plain { Class::Plain } else { Class::Member }, &mut segment.ident);
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_type_param_mut(&mut self, parameter: &mut syn::TypeParam) {
        self.0(Class::Plain, &mut parameter.ident);
        visit_mut::visit_type_param_mut(self, parameter);
    }

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}
