//! Prints a file with one item on each line, and no space that it can do without.

use super::macros;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{File, Lit};

/// Pairs of marks that would be read as one token, or as the start of a comment.
const JOINING: [&str; 15] = ["::", "->", "=>", "==", "<=", ">=", "!=", "&&", "..", ".=", "<-", "/*", "//", "<<", "*="];

pub fn print(file: &File) -> String {
    let mut text = String::new();
    for item in &file.items {
        write_tokens(&mut text, item.to_token_stream());
        text.push('\n');
    }
    text
}

fn write_tokens(text: &mut String, tokens: TokenStream) {
    let mut tokens = tokens.into_iter();
    let mut previous = None;
    while let Some(mut token) = tokens.next() {
        if previous.is_some_and(|previous| needs_space(&previous, &token)) {
            text.push(' ');
        }
        match &token {
            TokenTree::Group(group) => write_group(text, group),
            TokenTree::Ident(name) => match (macros::name_of(&name.to_string()), tokens.clone().next()) {
                (Some(name), Some(TokenTree::Group(call))) => {
                    *text += &format!("{name}!");
                    write_tokens(text, call.stream());
                    tokens.next();
                    token = call.into();
                }
                _ => *text += &name.to_string(),
            },
            TokenTree::Literal(literal) => match Lit::new(literal.clone()) {
                // Without the line breaks and indents of the source.
                Lit::Str(string) => *text += &format!("{:?}", string.value()),
                _ => *text += &literal.to_string(),
            },
            TokenTree::Punct(mark) => text.push(mark.as_char()),
        }
        previous = Some(token);
    }
}

fn needs_space(left: &TokenTree, right: &TokenTree) -> bool {
    use TokenTree::{Ident, Literal, Punct};
    match (left, right) {
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        (Ident(_), Punct(mark)) => mark.as_char() == '\'',
        (Punct(left), Punct(right)) => {
            left.spacing() == Spacing::Alone && JOINING.contains(&&*format!("{left}{right}"))
        }
        _ => false,
    }
}

fn write_group(text: &mut String, group: &Group) {
    let (open, close) = match group.delimiter() {
        Delimiter::Brace => ("{", "}"),
        Delimiter::Bracket => ("[", "]"),
        Delimiter::Parenthesis => ("(", ")"),
        Delimiter::None => ("", ""),
    };
    text.push_str(open);
    write_tokens(text, group.stream());
    let commas = group.stream().into_iter().filter(|token| token.to_string() == ",").count();
    let may_be_tuple_of_one = open == "(" && commas == 1;
    if text.ends_with(',') && !may_be_tuple_of_one {
        text.pop();
    }
    text.push_str(close);
}
