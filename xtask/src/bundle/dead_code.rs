//! Drops the functions, constants and imports that the compiler reports as unused.

use super::names;
use super::reach::Associated;
use super::{macros, print, reach, rustc};
use anyhow::Result;
use proc_macro2::Ident;
use std::collections::BTreeSet;
use syn::spanned::Spanned;
use syn::{File, Item};

pub fn drop_unused(file: &mut File) -> Result<()> {
    reach::drop_unreached(file, Associated::BecomeLive);
    let mut source = print::print(file);
    loop {
        let warnings = rustc::check(&source)?;
        let unused = warnings.iter().filter(|warning| warning.is("dead_code") || warning.is("unused_imports"));
        let ends = unused.flat_map(|warning| warning.places()).map(|place| place.end).collect();

        // Parsed again, so that the tree's spans are places in this text.
        *file = syn::parse_file(&source)?;
        drop_ending_at(file, &ends);
        macros::to_calls(file)?;
        reach::drop_unreached(file, Associated::BecomeLive);
        let smaller = print::print(file);
        if smaller == source {
            return Ok(());
        }
        source = smaller;
    }
}

/// An `impl` of a standard trait is never reported as unused, and keeps alive the types that it gives, as `a + b` does
/// an expression. So this drops those whose associated types nothing else names, if the rest then compiles.
pub fn drop_unused_operators(file: &mut File) -> Result<()> {
    let mut lean = file.clone();
    reach::drop_unreached(&mut lean, Associated::MustBeLive);
    if !rustc::diagnostics(&print::print(&lean))?.iter().any(|diagnostic| diagnostic.is_error()) {
        *file = lean;
    }
    Ok(())
}

/// A type that is never constructed may still be named, so types are left to `reach`.
fn drop_ending_at(file: &mut File, ends: &BTreeSet<usize>) {
    let is_used = |name: Option<&mut Ident>| !name.is_some_and(|name| ends.contains(&name.span().byte_range().end));
    let mut unused_methods = BTreeSet::new();
    file.items.retain_mut(|item| match item {
        Item::Use(import) => !ends.contains(&import.tree.span().byte_range().end),
        Item::Trait(definition) => {
            definition.items.retain_mut(|member| {
                let name = names::of_trait_member(member).cloned();
                let is_kept = is_used(names::of_trait_member(member));
                if !is_kept {
                    unused_methods.insert((definition.ident.clone(), name));
                }
                is_kept
            });
            true
        }
        Item::Impl(block) => {
            block.items.retain_mut(|member| is_used(names::of_impl_member(member)));
            true
        }
        Item::Const(_) | Item::Fn(_) => is_used(names::of_item(item)),
        _ => true,
    });

    // The warning for a trait's method does not point to its implementations.
    for item in &mut file.items {
        if let Item::Impl(block) = item
            && let Some((_, path, _)) = &block.trait_
        {
            let owner = &path.segments[0].ident;
            block.items.retain_mut(|member| {
                !unused_methods.contains(&(owner.clone(), names::of_impl_member(member).cloned()))
            });
        }
    }
}
