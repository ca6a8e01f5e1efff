//! Rewrites edition 2024 as edition 2021.

use syn::visit_mut::{self, VisitMut};
use syn::{
    BinOp, Block, Expr, File, ImplItemFn, ItemFn, Lifetime, Receiver, ReturnType, Signature, Stmt, TypeImplTrait,
    TypeParamBound, TypeReference, parse_quote,
};

pub fn lower(file: &mut File) {
    Lower.visit_file_mut(file);
    file.items.push(parse_quote!(
        trait Captures<'a> {}
    ));
    file.items.push(parse_quote!(
        impl<T> Captures<'_> for T {}
    ));
}

struct Lower;

impl VisitMut for Lower {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::If(branch) if is_let_chain(&branch.cond) => {
                *expr = match &branch.else_branch {
                    Some((_, otherwise)) => nest_with_else(&branch.cond, &branch.then_branch, otherwise),
                    None => nest(&branch.cond, &branch.then_branch, None),
                };
            }
            Expr::While(repeat) if is_let_chain(&repeat.cond) => {
                let label = &repeat.label;
                let body = nest(&repeat.cond, &repeat.body, Some(parse_quote!({ break })));
                *expr = parse_quote!(#label loop { #body });
            }
            _ => {}
        }
    }

    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        visit_mut::visit_item_fn_mut(self, function);
        return_tail(&function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut ImplItemFn) {
        visit_mut::visit_impl_item_fn_mut(self, method);
        return_tail(&method.sig, &mut method.block);
    }

    /// In edition 2021 a returned `impl Trait` may borrow only for the lifetimes that its bounds name.
    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        let mut lowered = signature.clone();
        let mut elided = NameElided { was_found: false };
        lowered.inputs.iter_mut().for_each(|input| elided.visit_fn_arg_mut(input));
        if elided.was_found {
            lowered.generics.params.insert(0, parse_quote!('z));
        }
        let lifetimes = lowered.generics.lifetimes().map(|parameter| parameter.lifetime.clone()).collect();
        let mut capture = Capture { lifetimes, was_needed: false };
        capture.visit_return_type_mut(&mut lowered.output);
        if capture.was_needed {
            *signature = lowered;
        }
    }
}

fn is_let_chain(condition: &Expr) -> bool {
    let links = links(condition);
    links.len() > 1 && links.iter().any(|link| matches!(link, Expr::Let(_)))
}

fn links(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => [links(&both.left), links(&both.right)].concat(),
        link => vec![link],
    }
}

/// One `if` for each link of the chain. Each has `otherwise` as its `else`, so that must name no variable.
fn nest(condition: &Expr, then: &Block, otherwise: Option<Block>) -> Expr {
    let otherwise = otherwise.map(|otherwise| quote::quote!(else #otherwise));
    let mut inner = then.clone();
    let links = links(condition);
    for link in links[1..].iter().rev() {
        inner = parse_quote!({ if #link #inner #otherwise });
    }
    let first = links[0];
    parse_quote!(if #first #inner #otherwise)
}

/// The `else` stays outside the chain, whose variables could hide those that it names.
fn nest_with_else(condition: &Expr, then: &Block, otherwise: &Expr) -> Expr {
    let chain = nest(condition, &parse_quote!({ Some(#then) }), Some(parse_quote!({ None })));
    parse_quote!(match (#chain) { Some(value) => value, None => #otherwise })
}

/// In edition 2021 the temporaries of a tail expression outlive the local variables, but those of a `return` do not.
fn return_tail(signature: &Signature, body: &mut Block) {
    let has_locals = body.stmts.iter().any(|statement| matches!(statement, Stmt::Local(_)));
    if let Some(Stmt::Expr(tail, semicolon @ None)) = body.stmts.last_mut()
        && has_locals
        && matches!(signature.output, ReturnType::Type(..))
        && !matches!(tail, Expr::Path(_) | Expr::Lit(_))
    {
        *tail = parse_quote!(return #tail);
        *semicolon = Some(Default::default());
    }
}

/// Gives every elided lifetime the name `'z`.
struct NameElided {
    was_found: bool,
}

impl VisitMut for NameElided {
    fn visit_receiver_mut(&mut self, receiver: &mut Receiver) {
        if let Some((_, lifetime)) = &mut receiver.reference {
            self.visit_lifetime_mut(lifetime.get_or_insert(parse_quote!('_)));
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference.lifetime.get_or_insert(parse_quote!('_));
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = parse_quote!('z);
            self.was_found = true;
        }
    }

    // In `Fn(&T)` the lifetime belongs to the closure.
    fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut syn::ParenthesizedGenericArguments) {}
}

/// Names the lifetimes in the bounds of each `impl Trait` that does not say what it captures.
struct Capture {
    lifetimes: Vec<Lifetime>,
    was_needed: bool,
}

impl VisitMut for Capture {
    fn visit_type_impl_trait_mut(&mut self, opaque: &mut TypeImplTrait) {
        visit_mut::visit_type_impl_trait_mut(self, opaque);
        if opaque.bounds.iter().any(|bound| matches!(bound, TypeParamBound::PreciseCapture(_))) {
            return;
        }
        for lifetime in &self.lifetimes {
            opaque.bounds.push(parse_quote!(Captures<#lifetime>));
            self.was_needed = true;
        }
    }
}
