//! Reads crates into one syntax tree, without their tests.

use super::expand;
use anyhow::{Context, Result, ensure};
use quote::ToTokens;
use std::fs;
use std::path::Path;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, File, ImplItem, Item, ItemImpl, ItemMod, Stmt, parse_quote};

/// The engine, the puzzles and the embedded code, each crate as an inline module.
pub fn crates(workspace: &Path) -> Result<File> {
    let engine = read_module(&workspace.join("engine/src/lib.rs"))?;
    let puzzles = read_module(&workspace.join("puzzles/src/lib.rs"))?;
    let embedded = read_module(&workspace.join("xtask/src/embedded/mod.rs"))?;
    Ok(parse_quote! {
        mod cpz_engine { #(#engine)* }
        mod cpz_puzzles { #(#puzzles)* }
        #(#embedded)*
    })
}

pub fn read_module(path: &Path) -> Result<Vec<Item>> {
    let context = || format!("cannot read {}", path.display());
    let mut file = syn::parse_file(&fs::read_to_string(path).with_context(context)?).with_context(context)?;
    file.items.retain(|item| !is_for_tests(item));
    file.items = expand::expand(file.items).with_context(context)?;
    let mut strip = Strip { has_other_cfg: false };
    strip.visit_file_mut(&mut file);
    ensure!(!strip.has_other_cfg, "cannot bundle {}: `cfg` may only mark an item for tests", path.display());

    let owns_folder = path.ends_with("lib.rs") || path.ends_with("mod.rs");
    let folder = if owns_folder { path.with_file_name("") } else { path.with_extension("") };
    for item in &mut file.items {
        if let Item::Mod(ItemMod { ident, content: content @ None, .. }) = item {
            let single = folder.join(format!("{ident}.rs"));
            let path = if single.exists() { single } else { folder.join(format!("{ident}/mod.rs")) };
            *content = Some((Default::default(), read_module(&path)?));
        }
    }
    Ok(file.items)
}

fn is_for_tests(item: &Item) -> bool {
    match item {
        Item::Const(item) => has_test_cfg(&item.attrs),
        Item::Fn(item) => has_test_cfg(&item.attrs),
        Item::Impl(item) => has_test_cfg(&item.attrs),
        Item::Mod(item) => has_test_cfg(&item.attrs),
        Item::Use(item) => has_test_cfg(&item.attrs),
        _ => false,
    }
}

fn has_test_cfg(attrs: &[Attribute]) -> bool {
    let is_for_tests = |attr: &Attribute| {
        let text = attr.meta.to_token_stream().to_string().replace(' ', "");
        text == "cfg(test)" || text == r#"cfg(any(test,feature="testing"))"#
    };
    attrs.iter().any(is_for_tests)
}

/// Removes what a release build of one module can do without.
struct Strip {
    has_other_cfg: bool,
}

impl VisitMut for Strip {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        self.has_other_cfg |= attrs.iter().any(|attr| attr.path().is_ident("cfg"));
        attrs.retain(|attr| ["derive", "default", "from"].iter().any(|name| attr.path().is_ident(name)));
    }

    fn visit_item_impl_mut(&mut self, item: &mut ItemImpl) {
        item.items.retain(|member| !matches!(member, ImplItem::Fn(method) if has_test_cfg(&method.attrs)));
        visit_mut::visit_item_impl_mut(self, item);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(|statement| !is_debug_assertion(statement));
        visit_mut::visit_block_mut(self, block);
    }
}

fn is_debug_assertion(statement: &Stmt) -> bool {
    let Stmt::Macro(call) = statement else { return false };
    call.mac.path.get_ident().is_some_and(|name| name.to_string().starts_with("debug_assert"))
}
