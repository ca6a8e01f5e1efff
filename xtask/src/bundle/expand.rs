//! Expands the crates' own macros, so that the later passes see the items that they make.
//! Only one form is needed: `($($name:ty),*) => {$( items )*}`.

use anyhow::{Context, Result};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::BTreeMap;
use syn::punctuated::Punctuated;
use syn::{File, Item, ItemMacro, Token, Type};

/// A macro must be used in the module that defines it.
pub fn expand(items: Vec<Item>) -> Result<Vec<Item>> {
    let mut bodies = BTreeMap::new();
    let mut expanded = Vec::new();
    for item in items {
        match item {
            Item::Macro(ItemMacro { ident: Some(name), mac, .. }) => {
                let body = repeated_body(mac.tokens).with_context(|| format!("cannot expand the macro `{name}`"))?;
                bodies.insert(name, body);
            }
            Item::Macro(ItemMacro { mac, .. }) => {
                let name = mac.path.require_ident()?;
                let body = bodies.get(name).with_context(|| format!("the macro `{name}` is from another module"))?;
                for argument in mac.parse_body_with(Punctuated::<Type, Token![,]>::parse_terminated)? {
                    expanded.extend(syn::parse2::<File>(substitute(body.clone(), &argument))?.items);
                }
            }
            item => expanded.push(item),
        }
    }
    Ok(expanded)
}

fn repeated_body(rule: TokenStream) -> Option<TokenStream> {
    let [_pattern, transcriber] = groups(rule).try_into().ok()?;
    let [repeated] = groups(transcriber).try_into().ok()?;
    Some(repeated)
}

fn groups(tokens: TokenStream) -> Vec<TokenStream> {
    tokens
        .into_iter()
        .filter_map(|token| if let TokenTree::Group(group) = token { Some(group.stream()) } else { None })
        .collect()
}

/// Puts the argument in place of each `$name`.
fn substitute(body: TokenStream, argument: &Type) -> TokenStream {
    let mut result = TokenStream::new();
    let mut tokens = body.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Punct(mark) if mark.as_char() == '$' => {
                tokens.next();
                argument.to_tokens(&mut result);
            }
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), substitute(group.stream(), argument)).to_tokens(&mut result);
            }
            token => token.to_tokens(&mut result),
        }
    }
    result
}
