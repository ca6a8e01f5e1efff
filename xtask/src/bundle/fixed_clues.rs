//! Drops the parts of a model that only hints need. A bundle solves, so its clues are always fixed.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, File, UnOp, parse_quote};

/// The builder methods that only give a rule its words for hints.
const WORDING: [&str; 2] = ["forcing", "known_as"];

/// Puts the branch that is taken in place of each `if` on `clues_are_fixed()`, or on `wants(grade)`, and drops the
/// wording of rules.
pub fn fold(file: &mut File) {
    Fold.visit_file_mut(file);
}

struct Fold;

impl VisitMut for Fold {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        drop_wording(expr);
        let Expr::If(branch) = expr else { return };
        let then = &branch.then_branch;
        *expr = match (value(&branch.cond), &branch.else_branch) {
            (None, _) => return,
            (Some(true), _) => parse_quote!(#then),
            (Some(false), Some((_, otherwise))) => (**otherwise).clone(),
            (Some(false), None) => parse_quote!({}),
        };
    }
}

/// A rule keeps no statement, and no further words.
fn drop_wording(expr: &mut Expr) {
    match expr {
        Expr::MethodCall(call) if WORDING.iter().any(|&method| call.method == method) => {
            *expr = (*call.receiver).clone()
        }
        Expr::MethodCall(call) if call.method == "law" => call.args[0] = parse_quote!(""),
        Expr::Call(call) if call.func.to_token_stream().to_string() == "Rule :: new" => call.args[0] = parse_quote!(""),
        _ => {}
    }
}

fn value(condition: &Expr) -> Option<bool> {
    match condition {
        Expr::MethodCall(call) if call.method == "clues_are_fixed" => Some(true),
        Expr::MethodCall(call) if call.method == "wants" => Some(false),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => Some(!value(&unary.expr)?),
        _ => None,
    }
}
