//! Rewrites the uses of the two crates that no module of `embedded` can stand in for: `smallvec` and `thiserror`.

use super::macros;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Expr, File, GenericArgument, Item, ItemEnum, ItemMod, Path, PathArguments, Token, Type, parse_quote,
};

/// `SmallVec` becomes `Vec`. An error type keeps its `From` and loses its message, as does `expect`.
pub fn replace(file: &mut File) {
    StandIns { conversions: Vec::new() }.visit_file_mut(file);
}

struct StandIns {
    /// The `From` implementations that the current module has yet to get.
    conversions: Vec<Item>,
}

impl VisitMut for StandIns {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        let outer = std::mem::take(&mut self.conversions);
        visit_mut::visit_item_mod_mut(self, module);
        let inner = std::mem::replace(&mut self.conversions, outer);
        if let Some((_, items)) = &mut module.content {
            items.extend(inner);
        }
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        if path.is_ident(&macros::function("smallvec")) {
            *path = macros::function("vec").into();
        }
        path.segments = path.segments.iter().skip_while(|segment| segment.ident == "smallvec").cloned().collect();
        let Some(first) = path.segments.first_mut().filter(|first| first.ident == "SmallVec") else { return };
        first.ident = parse_quote!(Vec);
        if let PathArguments::AngleBracketed(arguments) = &mut first.arguments
            && let Some(GenericArgument::Type(storage)) = arguments.args.first_mut()
            && let Type::Array(array) = storage
        {
            *storage = (*array.elem).clone();
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // Like an error's message, that of a broken invariant is not worth its characters.
        if let Expr::MethodCall(call) = expr
            && call.method == "expect"
        {
            call.method = parse_quote!(unwrap);
            call.args.clear();
        }
        if let Expr::Call(call) = expr
            && let Expr::Path(function) = &*call.func
            && function.path.segments.iter().map(|segment| &segment.ident).eq(["SmallVec", "from_elem"].iter())
        {
            let (vec, value, count) = (macros::function("vec"), &call.args[0], &call.args[1]);
            *expr = parse_quote!(#vec([#value; #count]));
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        if let Ok(traits) = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) {
            let standard = traits.iter().filter(|name| name.segments[0].ident != "thiserror");
            *attribute = parse_quote!(#[derive(#(#standard),*)]);
        }
    }

    fn visit_item_enum_mut(&mut self, item: &mut ItemEnum) {
        let error = &item.ident;
        for variant in &mut item.variants {
            let name = &variant.ident;
            for field in variant.fields.iter_mut().filter(|field| field.attrs.iter().any(is_from)) {
                field.attrs.clear();
                let source = &field.ty;
                self.conversions.push(parse_quote! {
                    impl From<#source> for #error {
                        fn from(source: #source) -> Self {
                            Self::#name(source)
                        }
                    }
                });
            }
        }
        visit_mut::visit_item_enum_mut(self, item);
    }
}

fn is_from(attribute: &Attribute) -> bool {
    attribute.path().is_ident("from")
}
