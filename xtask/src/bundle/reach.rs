//! Drops what `main` cannot reach, going by names alone. It keeps too much, such as every `new` of a type in use,
//! but what it leaves compiles without the other crates.

use super::names::{self, Class, Name};
use proc_macro2::Ident;
use std::collections::BTreeSet;
use syn::{File, ImplItem, Item, ItemImpl};

/// What holds for the associated types of an `impl` that is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Associated {
    BecomeLive,
    MustBeLive,
}

pub fn drop_unreached(file: &mut File, associated: Associated) {
    let traits = names::traits(file);
    let definitions = file.items.iter_mut().filter(|item| !matches!(item, Item::Use(_)));
    let mut reach = Reach {
        defined: definitions.filter_map(names::of_item).map(|name| name.to_string()).collect(),
        traits,
        associated,
        live: BTreeSet::from([(Class::Plain, "main".into())]),
    };
    loop {
        let mut kept: Vec<Item> = file.items.iter_mut().filter_map(|item| reach.live_part(item)).collect();
        let known = reach.live.len();
        reach.live.extend(kept.iter_mut().flat_map(names::all_in));
        if reach.live.len() == known {
            file.items = kept;
            return;
        }
    }
}

struct Reach {
    defined: BTreeSet<String>,
    traits: BTreeSet<Ident>,
    associated: Associated,
    live: BTreeSet<Name>,
}

impl Reach {
    fn is_live(&self, class: Class, name: Option<&mut Ident>) -> bool {
        name.is_some_and(|name| self.live.contains(&(class, name.to_string())))
    }

    fn live_part(&self, item: &mut Item) -> Option<Item> {
        if let Item::Impl(block) = item {
            return self.live_part_of_impl(block).map(Item::Impl);
        }
        let is_unnamed_import = matches!(item, Item::Use(_)) && names::of_item(item).is_none();
        if !is_unnamed_import && !self.is_live(Class::Plain, names::of_item(item)) {
            return None;
        }
        let mut item = item.clone();
        if let Item::Trait(definition) = &mut item {
            definition.items.retain_mut(|member| self.is_live(Class::Member, names::of_trait_member(member)));
        }
        Some(item)
    }

    /// An `impl` of a standard trait is kept whole.
    fn live_part_of_impl(&self, block: &ItemImpl) -> Option<ItemImpl> {
        if !self.is_header_live(block) {
            return None;
        }
        let mut block = block.clone();
        if !names::is_of_standard_trait(&block, &self.traits) {
            block.items.retain_mut(|member| self.is_live(Class::Member, names::of_impl_member(member)));
        }
        (block.trait_.is_some() || !block.items.is_empty()).then_some(block)
    }

    /// Whether the items that an `impl` is about are live. A trait of a live type may be used and never named.
    fn is_header_live(&self, block: &ItemImpl) -> bool {
        let mut header = block.clone();
        header.items.retain(|member| self.associated == Associated::MustBeLive && matches!(member, ImplItem::Type(_)));
        let mut named = names::all_in(&mut Item::Impl(header));
        named.retain(|(_, name)| self.defined.contains(name));
        let has_type = named.iter().any(|(_, name)| !self.is_trait(name));
        named.iter().all(|name| self.live.contains(name) || (has_type && self.is_trait(&name.1)))
    }

    fn is_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|known| known == name)
    }
}
