//! Gives the bundle its `main`.

use anyhow::{Context, Result, bail};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, ExprCall, File, Item, ItemMod, parse_quote};

/// Adds a `main` that plays with the reader and the writer of the kind's `codingame` format.
pub fn add_main(file: &mut File, kind: &str) -> Result<()> {
    let puzzles = module(&mut file.items, "cpz_puzzles").context("no puzzles")?;
    let kinds = module(puzzles, "kinds").context("the puzzles have no module `kinds`")?;
    let playable: Vec<(String, FormatCall)> = kinds.iter().filter_map(name_and_format).collect();
    let Some((_, FormatCall { modules, read, write })) = playable.iter().find(|(name, _)| name == kind) else {
        let names: Vec<&str> = playable.iter().map(|(name, _)| name.as_str()).collect();
        bail!("expected a kind with a `codingame` format ({}), found `{kind}`", names.join(", "));
    };
    // `main` goes beside the format, where the reader's names mean the same.
    let mut items = kinds;
    for name in modules {
        items = module(items, name).context("the format is in a module inside a function")?;
    }
    items.push(parse_quote! {
        fn main() {
            player::run(#read, #write)
        }
    });
    Ok(())
}

fn module<'a>(items: &'a mut [Item], name: &str) -> Option<&'a mut Vec<Item>> {
    items.iter_mut().find_map(|item| match item {
        Item::Mod(module) if module.ident == name => module.content.as_mut().map(|(_, items)| items),
        _ => None,
    })
}

/// A call of `Format::new("codingame", begins, read, write)`.
struct FormatCall {
    /// The modules around it, from the kind's own inwards.
    modules: Vec<String>,
    read: Expr,
    write: Expr,
}

fn name_and_format(item: &Item) -> Option<(String, FormatCall)> {
    let Item::Mod(module) = item else { return None };
    let mut finder = FindFormat::default();
    finder.visit_item_mod(module);
    Some((module.ident.to_string(), finder.found?))
}

#[derive(Default)]
struct FindFormat {
    modules: Vec<String>,
    found: Option<FormatCall>,
}

impl Visit<'_> for FindFormat {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        self.modules.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
        self.modules.pop();
    }

    fn visit_expr_call(&mut self, call: &ExprCall) {
        let is_format = call.func.to_token_stream().to_string().ends_with("Format :: new");
        if is_format && call.args.first().to_token_stream().to_string() == r#""codingame""# {
            self.found = match &call.args.iter().cloned().collect::<Vec<_>>()[..] {
                [_, _, read, write] => {
                    Some(FormatCall { modules: self.modules.clone(), read: read.clone(), write: write.clone() })
                }
                _ => None,
            };
        }
        visit::visit_expr_call(self, call);
    }
}
