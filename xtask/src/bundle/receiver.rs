//! Gives `self` a name that can be shortened.

use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{ExprPath, File, ImplItemFn, parse_quote};

/// From this many uses on, the name saves more than its `let` takes.
const FEWEST_USES: usize = 4;

pub fn alias(file: &mut File) {
    Methods.visit_file_mut(file);
}

struct Methods;

impl VisitMut for Methods {
    fn visit_impl_item_fn_mut(&mut self, method: &mut ImplItemFn) {
        let is_borrowed = method.sig.receiver().is_some_and(|receiver| receiver.reference.is_some());
        let mut body = method.block.clone();
        let mut uses = Uses { alias: parse_quote!(this__), count: 0 };
        uses.visit_block_mut(&mut body);
        if is_borrowed && uses.count >= FEWEST_USES {
            let alias = uses.alias;
            body.stmts.insert(0, parse_quote!(let #alias = self;));
            method.block = body;
        }
    }
}

struct Uses {
    alias: Ident,
    count: usize,
}

impl VisitMut for Uses {
    fn visit_expr_path_mut(&mut self, path: &mut ExprPath) {
        if path.path.is_ident("self") {
            path.path = self.alias.clone().into();
            self.count += 1;
        }
        visit_mut::visit_expr_path_mut(self, path);
    }
}
