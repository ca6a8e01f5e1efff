//! Empties the functions that can never be called, because they take a struct of which no value is ever made.
//! The compiler cannot tell: to it, the code for integer variables is in use even if nothing can make one.
//!
//! This is rapid type analysis, with parameters treated like receivers.

use proc_macro2::Ident;
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{Block, ExprPath, ExprStruct, File, FnArg, ImplItem, Item, Path, ReturnType, Signature, Type, parse_quote};

struct Function<'a> {
    signature: &'a Signature,
    body: &'a mut Block,
    /// The type that `Self` stands for.
    owner: Option<Ident>,
}

/// Drop dead code before this, since it may make values, and after, since the old bodies had callees.
pub fn empty_uncallable(file: &mut File) {
    let mut unmade: BTreeSet<Ident> = file.items.iter().filter_map(struct_without_default).collect();
    for name in file.items.iter().flat_map(made_outside_functions) {
        unmade.remove(&name);
    }

    // A function is callable once all that it takes can be made, and then so can all that it constructs.
    let mut uncallable = functions(file);
    while let Some(index) = uncallable.iter().position(|function| !function.takes_any_of(&unmade)) {
        for name in uncallable.swap_remove(index).constructs() {
            unmade.remove(&name);
        }
    }
    // An `impl Trait` gets its type from the body.
    for function in uncallable.into_iter().filter(|function| !function.returns_impl_trait()) {
        *function.body = parse_quote!({ unreachable!() });
    }
}

fn struct_without_default(item: &Item) -> Option<Ident> {
    let Item::Struct(item) = item else { return None };
    let derives_default = item.attrs.iter().any(|attr| attr.to_token_stream().to_string().contains("Default"));
    (!derives_default).then(|| item.ident.clone())
}

/// What a constant constructs, on its own or in an `impl`.
fn made_outside_functions(item: &Item) -> Vec<Ident> {
    let mut found = Constructors::default();
    match item {
        Item::Fn(_) => Vec::new(),
        Item::Impl(block) => {
            let constants = block.items.iter().filter(|member| matches!(member, ImplItem::Const(_)));
            constants.for_each(|constant| found.visit_impl_item(constant));
            found.names(name_of(&block.self_ty).cloned()).collect()
        }
        _ => {
            found.visit_item(item);
            found.names(None).collect()
        }
    }
}

fn functions(file: &mut File) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    for item in &mut file.items {
        match item {
            Item::Fn(item) => functions.push(Function { signature: &item.sig, body: &mut item.block, owner: None }),
            Item::Impl(block) => {
                for member in &mut block.items {
                    if let ImplItem::Fn(method) = member {
                        let owner = name_of(&block.self_ty).cloned();
                        functions.push(Function { signature: &method.sig, body: &mut method.block, owner });
                    }
                }
            }
            _ => {}
        }
    }
    functions
}

/// The name of a type, or of the one that it refers to.
fn name_of(of_type: &Type) -> Option<&Ident> {
    match of_type {
        Type::Reference(reference) => name_of(&reference.elem),
        Type::Path(named) => single_name(&named.path),
        _ => None,
    }
}

fn single_name(path: &Path) -> Option<&Ident> {
    (path.segments.len() == 1).then(|| &path.segments[0].ident)
}

impl Function<'_> {
    fn takes_any_of(&self, types: &BTreeSet<Ident>) -> bool {
        let mut taken = self.signature.inputs.iter().filter_map(|input| match input {
            FnArg::Receiver(_) => self.owner.as_ref(),
            FnArg::Typed(parameter) => name_of(&parameter.ty),
        });
        taken.any(|name| types.contains(name))
    }

    fn constructs(self) -> impl Iterator<Item = Ident> {
        let mut found = Constructors::default();
        found.visit_block(self.body);
        found.names(self.owner)
    }

    fn returns_impl_trait(&self) -> bool {
        matches!(&self.signature.output, ReturnType::Type(_, output) if output.to_token_stream().to_string().contains("impl "))
    }
}

/// The names that stand alone in expressions, among which is every struct that they construct.
#[derive(Default)]
struct Constructors(BTreeSet<Ident>);

impl Constructors {
    /// The names, with `owner` in place of `Self`.
    fn names(self, owner: Option<Ident>) -> impl Iterator<Item = Ident> {
        self.0.into_iter().filter_map(move |name| if name == "Self" { owner.clone() } else { Some(name) })
    }
}

impl Visit<'_> for Constructors {
    fn visit_expr_struct(&mut self, literal: &ExprStruct) {
        self.0.extend(single_name(&literal.path).cloned());
        visit::visit_expr_struct(self, literal);
    }

    fn visit_expr_path(&mut self, path: &ExprPath) {
        self.0.extend(single_name(&path.path).cloned());
    }
}
