//! A syntax tree holds a macro's arguments as bare tokens, which no pass would look into.
//! So while the passes run, `vec![a, b]` is the call `vec__macro([a, b])`.

use anyhow::{Context, Result};
use proc_macro2::Ident;
use quote::{ToTokens, format_ident};
use syn::parse::ParseStream;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprLit, File, Lit, Macro, Pat, Stmt, Token, parse_quote};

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
        if let Expr::Macro(call) = expr {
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
    if let (Expr::Array(array), Some(at)) = (&mut arguments, format_string_position(&name)) {
        let mut list: Vec<Expr> = array.elems.iter().cloned().collect();
        make_positional(&mut list, at);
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

fn format_string_position(name: &str) -> Option<usize> {
    match name {
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "panic" | "unreachable" => Some(0),
        "write" | "writeln" | "assert" => Some(1),
        "assert_eq" | "assert_ne" => Some(2),
        _ => None,
    }
}

/// Rewrites `"{a} {}", b` as `"{1} {}", b, a`, so that `a` can be renamed.
fn make_positional(arguments: &mut Vec<Expr>, at: usize) {
    let Some(Expr::Lit(ExprLit { lit: Lit::Str(literal), .. })) = arguments.get(at) else { return };
    let text = literal.value();
    let mut values = FormatValues::new(arguments.split_off(at + 1));
    let mut format = String::new();
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once('{') {
        format += before;
        format.push('{');
        if let Some(after) = after.strip_prefix('{') {
            format.push('{');
            rest = after;
            continue;
        }
        let (placeholder, after) = after.split_at(after.find('}').unwrap_or(0));
        format += &values.number_names_in(placeholder);
        rest = after;
    }
    format += rest;
    arguments[at] = parse_quote!(#format);
    arguments.extend(values.0.into_iter().map(|(_, value)| value));
}

/// The values that a format string refers to, each with its name if it has one.
struct FormatValues(Vec<(Option<String>, Expr)>);

impl FormatValues {
    fn new(arguments: Vec<Expr>) -> FormatValues {
        let split = |argument| match argument {
            Expr::Assign(named) => (Some(named.left.to_token_stream().to_string()), *named.right),
            value => (None, value),
        };
        FormatValues(arguments.into_iter().map(split).collect())
    }

    /// Names stand at the start of a placeholder, and before each `$`: `word:>width$`.
    fn number_names_in(&mut self, placeholder: &str) -> String {
        let (name, spec) = placeholder.split_at(placeholder.find(':').unwrap_or(placeholder.len()));
        let mut numbered = self.number(name);
        for piece in spec.split_inclusive('$') {
            let Some(piece) = piece.strip_suffix('$') else { return numbered + piece };
            let word_start = piece.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
            // A leading zero is a flag, as in `0width$`.
            let name = piece[word_start..].trim_start_matches(|c: char| c.is_ascii_digit());
            numbered += &format!("{}{}$", &piece[..piece.len() - name.len()], self.number(name));
        }
        numbered
    }

    /// The position of the value with this name. What is not a name stays as it is.
    fn number(&mut self, name: &str) -> String {
        let Ok(variable @ Expr::Path(_)) = syn::parse_str(name) else { return name.to_string() };
        let known = self.0.iter().position(|(known, _)| known.as_deref() == Some(name));
        let position = known.unwrap_or_else(|| {
            self.0.push((Some(name.to_string()), variable));
            self.0.len() - 1
        });
        position.to_string()
    }
}
