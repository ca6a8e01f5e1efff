//! Takes the names of variables out of format strings, where renaming could not reach them.

use quote::ToTokens;
use syn::{Expr, ExprLit, Lit, parse_quote};

/// Which of a macro's arguments is its format string, if it has one.
pub fn position_in(macro_name: &str) -> Option<usize> {
    match macro_name {
        "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "panic" | "unreachable" => Some(0),
        "write" | "writeln" | "assert" => Some(1),
        "assert_eq" | "assert_ne" => Some(2),
        _ => None,
    }
}

/// Rewrites `"{a} {}", b` as `"{1} {}", b, a`. The format string is the argument `at`.
pub fn make_positional(arguments: &mut Vec<Expr>, at: usize) {
    let Some(Expr::Lit(ExprLit { lit: Lit::Str(literal), .. })) = arguments.get(at) else { return };
    let text = literal.value();
    let mut values: Vec<Value> = arguments.drain(at + 1..).map(Value::of_argument).collect();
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
        format += &number_names_in(placeholder, &mut values);
        rest = after;
    }
    format += rest;
    arguments[at] = parse_quote!(#format);
    arguments.extend(values.into_iter().map(|value| value.expr));
}

/// What a format string can refer to.
struct Value {
    name: Option<String>,
    expr: Expr,
}

impl Value {
    fn of_argument(argument: Expr) -> Value {
        match argument {
            Expr::Assign(named) => Value { name: Some(named.left.to_token_stream().to_string()), expr: *named.right },
            expr => Value { name: None, expr },
        }
    }
}

/// Names stand at the start of a placeholder, and before each `$`: `word:>width$`.
fn number_names_in(placeholder: &str, values: &mut Vec<Value>) -> String {
    let (name, mut spec) = placeholder.split_at(placeholder.find(':').unwrap_or(placeholder.len()));
    let mut numbered = number(name, values);
    while let Some((before, after)) = spec.split_once('$') {
        let (flags, name) = split_off_name(before);
        numbered += flags;
        numbered += &number(name, values);
        numbered.push('$');
        spec = after;
    }
    numbered + spec
}

/// Splits `:>0width` into `:>0` and `width`. A digit before the name is a flag.
fn split_off_name(text: &str) -> (&str, &str) {
    let word_start = text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let name = text[word_start..].trim_start_matches(|c: char| c.is_ascii_digit());
    text.split_at(text.len() - name.len())
}

/// The position of the value with this name, which is added if need be. What is not a name stays as it is.
fn number(name: &str, values: &mut Vec<Value>) -> String {
    let Ok(variable @ Expr::Path(_)) = syn::parse_str(name) else { return name.to_string() };
    if let Some(position) = values.iter().position(|value| value.name.as_deref() == Some(name)) {
        return position.to_string();
    }
    values.push(Value { name: Some(name.to_string()), expr: variable });
    (values.len() - 1).to_string()
}
