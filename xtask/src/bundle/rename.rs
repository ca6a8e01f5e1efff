//! Shortens the names that the bundle declares. The more often a name is used, the shorter it gets.

use super::names::{self, Class, Name};
use super::{print, rustc};
use anyhow::Result;
use proc_macro2::Ident;
use quote::format_ident;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::Visit;
use syn::{Field, File, Item, PatIdent, Variant};

const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const DIGITS: &str = "0123456789";

const PRELUDE: [&str; 12] = [
    "iter::IntoIterator",
    "iter::Iterator",
    "option::Option",
    "option::Option::None",
    "option::Option::Some",
    "primitive::bool",
    "primitive::i64",
    "primitive::u32",
    "primitive::usize",
    "result::Result",
    "string::String",
    "vec::Vec",
];

/// Marks a name in a trial, so that an error about it can be told from any other.
const ON_TRIAL: &str = "__own";

pub fn shorten(file: &mut File) -> Result<()> {
    alias_prelude(file)?;
    let items: BTreeSet<Name> = declared_items(file);
    let members = renameable(file, declared_members(file))?;
    let mut short = BTreeMap::new();
    // Locals start with a small letter, and items with a capital, so neither can hide the other.
    short.extend(assign(&mut file.items, Class::Plain, &items, UPPER));
    for class in [Class::Member, Class::Field] {
        short.extend(assign(&mut file.items, class, &members, &[LOWER, UPPER].concat()));
    }
    for item in &mut file.items {
        shorten_locals(item, &items);
        apply(item, &short);
    }
    Ok(())
}

/// Imports the commonest standard names, so that they are shortened as the bundle's own are.
fn alias_prelude(file: &mut File) -> Result<()> {
    for path in PRELUDE {
        let name = path.rsplit("::").next().unwrap_or(path);
        file.items.push(syn::parse_str(&format!("use std::{path} as {name};"))?);
    }
    Ok(())
}

fn declared_items(file: &mut File) -> BTreeSet<Name> {
    let names = file.items.iter_mut().filter_map(names::of_item).filter(|name| *name != "main");
    names.map(|name| (Class::Plain, name.to_string())).collect()
}

/// The fields, variants and methods, less the methods that some standard trait asks for.
fn declared_members(file: &File) -> BTreeSet<Name> {
    let traits = names::traits(file);
    let mut declared = Declared::default();
    declared.visit_file(file);
    let mut required = BTreeSet::new();
    for mut item in file.items.clone() {
        let as_member = |name: &mut Ident| (Class::Member, name.to_string());
        match &mut item {
            Item::Impl(block) if names::is_of_standard_trait(block, &traits) => {
                required.extend(block.items.iter_mut().filter_map(names::of_impl_member).map(as_member));
            }
            Item::Impl(block) => {
                declared.members.extend(block.items.iter_mut().filter_map(names::of_impl_member).map(as_member))
            }
            Item::Trait(block) => {
                declared.members.extend(block.items.iter_mut().filter_map(names::of_trait_member).map(as_member))
            }
            _ => {}
        }
    }
    &declared.members - &required
}

/// Leaves out the names that are also used of standard types, such as `len`. Only the compiler knows which they are.
fn renameable(file: &File, mut members: BTreeSet<Name>) -> Result<BTreeSet<Name>> {
    loop {
        let marked = |(class, name): &Name| format_ident!("{name}{ON_TRIAL}{}", *class as u8);
        let marks: BTreeMap<Name, Ident> = members.iter().map(|name| (name.clone(), marked(name))).collect();
        let mut trial = file.clone();
        trial.items.iter_mut().for_each(|item| apply(item, &marks));
        let source = print::print(&trial);
        let diagnostics = rustc::diagnostics(&source)?;
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let blamed: BTreeSet<&str> =
            errors.flat_map(|error| error.places()).filter_map(|place| source.get(place)).collect();

        let count = members.len();
        members.retain(|name| !blamed.contains(marked(name).to_string().as_str()));
        if members.len() == count {
            return Ok(members);
        }
    }
}

/// Each function names its locals afresh.
fn shorten_locals(item: &mut Item, items: &BTreeSet<Name>) {
    if let Item::Impl(block) = item {
        for member in &mut block.items {
            let syn::ImplItem::Fn(method) = member else { continue };
            let mut alone: Item = syn::parse_quote!(impl T { #method });
            rename_locals(&mut alone, items);
            if let Item::Impl(mut alone) = alone {
                *member = alone.items.remove(0);
            }
        }
    } else {
        rename_locals(item, items);
    }
}

fn rename_locals(item: &mut Item, items: &BTreeSet<Name>) {
    let mut declared = Declared::default();
    declared.visit_item(item);
    let locals = &declared.locals - items;
    let short = assign(std::slice::from_mut(item), Class::Plain, &locals, LOWER);
    apply(item, &short);
}

/// Short names for the `chosen` names of one class, none of which another name of the class has.
fn assign(items: &mut [Item], class: Class, chosen: &BTreeSet<Name>, initials: &str) -> BTreeMap<Name, Ident> {
    let mut uses: BTreeMap<Name, usize> = BTreeMap::new();
    for name in items.iter_mut().flat_map(names::all_in).filter(|name| name.0 == class) {
        *uses.entry(name).or_default() += 1;
    }
    let (mut renamed, kept): (Vec<_>, Vec<_>) = uses.into_iter().partition(|(name, _)| chosen.contains(name));
    renamed.sort_by_key(|&(_, uses)| Reverse(uses));
    let is_free = |short: &Ident| !kept.iter().any(|((_, name), _)| short == name);
    renamed.into_iter().map(|(name, _)| name).zip(short_names(initials).filter(is_free)).collect()
}

/// The names of one character and then of two, without the keywords.
fn short_names(initials: &str) -> impl Iterator<Item = Ident> {
    let seconds = || LOWER.chars().chain(UPPER.chars()).chain(DIGITS.chars());
    let pairs = initials.chars().flat_map(move |first| seconds().map(move |second| format!("{first}{second}")));
    initials.chars().map(String::from).chain(pairs).filter_map(|name| syn::parse_str(&name).ok())
}

fn apply(item: &mut Item, new_names: &BTreeMap<Name, Ident>) {
    names::for_each(item, |class, name| {
        if let Some(new) = new_names.get(&(class, name.to_string())) {
            *name = new.clone();
        }
    });
}

#[derive(Default)]
struct Declared {
    members: BTreeSet<Name>,
    locals: BTreeSet<Name>,
}

impl Visit<'_> for Declared {
    fn visit_field(&mut self, field: &Field) {
        self.members.extend(field.ident.iter().map(|name| (Class::Field, name.to_string())));
    }

    fn visit_variant(&mut self, variant: &Variant) {
        self.members.insert((Class::Member, variant.ident.to_string()));
        syn::visit::visit_variant(self, variant);
    }

    fn visit_pat_ident(&mut self, pattern: &PatIdent) {
        // A pattern with a capital, such as `None`, binds nothing.
        let name = pattern.ident.to_string();
        if !name.starts_with(char::is_uppercase) {
            self.locals.insert((Class::Plain, name));
        }
        syn::visit::visit_pat_ident(self, pattern);
    }
}
