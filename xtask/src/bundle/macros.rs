//! A syntax tree holds a macro's arguments as bare tokens, which no pass would look into.
//! So while the passes run, `vec![a, b]` is the call `vec__macro([a, b])`.

use super::format_strings;
use anyhow::{Context, Result};
use proc_macro2::Ident;
use quote::{ToTokens, format_ident};
use syn::parse::ParseStream;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, File, Macro, Pat, Stmt, Token, parse_quote};

const SUFFIX: &str = "__macro";

/// Turns the macros in expressions and statements into calls.
pub fn to_calls(file: &mut File) -> Result<()> {
    let mut visitor = ToCalls { outcome: Ok(()) };
    visitor.visit_file_mut(file);
    visitor.outcome
}

/// The function that stands for a macro.
pub fn function(name: &str) -> Ident {
    format_ident!("{name}{SUFFIX}")
}

/// The macro that a function stands for, if any.
pub fn name_of(function: &str) -> Option<&str> {
    function.strip_suffix(SUFFIX)
}

struct ToCalls {
    outcome: Result<()>,
}

impl VisitMut for ToCalls {
    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        if let Stmt::Macro(call) = statement {
            let mac = &call.mac;
            *statement = Stmt::Expr(parse_quote!(#mac), call.semi_token);
        }
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // The arguments of `json!` are no expressions. It has no stand-in, so it can only be in code that is dropped.
        if let Expr::Macro(call) = expr
            && !call.mac.path.is_ident("json")
        {
            match as_call(&call.mac).with_context(|| format!("cannot bundle `{}`", call.to_token_stream())) {
                Ok(call) => *expr = call,
                Err(error) => self.outcome = Err(error),
            }
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}

fn as_call(mac: &Macro) -> Result<Expr> {
    let name = mac.path.segments.last().context("a macro has no name")?.ident.to_string();
    if name == "matches" {
        return Ok(mac.parse_body_with(parse_matches)?);
    }
    let tokens = &mac.tokens;
    let mut arguments: Expr = syn::parse2(quote::quote!([#tokens]))?;
    if let (Expr::Array(array), Some(at)) = (&mut arguments, format_strings::position_in(&name)) {
        let mut list: Vec<Expr> = array.elems.iter().cloned().collect();
        format_strings::make_positional(&mut list, at);
        array.elems = list.into_iter().collect();
    }
    let function = function(&name);
    Ok(parse_quote!(#function(#arguments)))
}

/// `matches!` holds a pattern, so it becomes the `match` that it stands for.
fn parse_matches(input: ParseStream) -> syn::Result<Expr> {
    let value: Expr = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard: proc_macro2::TokenStream = input.parse()?;
    Ok(parse_quote!((match #value { #pattern #guard => true, _ => false })))
}
