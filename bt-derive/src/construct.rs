//! The ways to make a declared node: from its defaults, and from a tree file's arguments.

use crate::describe::bounded_generics;
use crate::field::{Field, literal_number};
use crate::node::Node;
use crate::options::Kind;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Generics, Lit, parse_quote};

/// A node with no `default` at all gets no impl, which leaves users free to derive their own.
pub fn default_impl(node: &Node) -> TokenStream {
    let wanted = node.fields.iter().any(|field| field.default.is_some());
    if !wanted || node.params().any(|param| param.default.is_none() && !is_output(param)) {
        return TokenStream::new();
    }
    let mut generics = node.input.generics.clone();
    let made = struct_literal(node, &mut generics, |_| None);
    let ident = &node.input.ident;
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #impl_generics ::core::default::Default for #ident #type_generics #where_clause {
            fn default() -> Self {
                #made
            }
        }
    }
}

pub fn from_arguments_impl(node: &Node) -> TokenStream {
    let (bt, ident) = (crate::bt_path(), &node.input.ident);
    let mut generics = bounded_generics(node);
    // As in `struct_literal`: a field that is no `Param` is reported once, by `Describe`.
    for Field { ty, .. } in node.params() {
        generics.make_where_clause().predicates.push(parse_quote!(for<'__bt> #ty: #bt::Param));
    }
    let taken = struct_literal(node, &mut generics, |_| Some(quote!(arguments.take()?)));
    let copied = struct_literal(node, &mut generics, |Field { member, .. }| {
        Some(quote!(::core::clone::Clone::clone(&self.#member)))
    });
    let (indices, members): (Vec<_>, Vec<_>) =
        node.params().map(|param| &param.member).enumerate().unzip();
    let is_branch = matches!(node.kind, Kind::Decorator | Kind::Composite);
    let misplaced = node.params().filter(|param| is_branch && is_output(param));
    let errors = misplaced.map(|param| {
        syn::Error::new_spanned(&param.ty, "only a leaf can have an output").into_compile_error()
    });
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    quote! {
        #(#errors)*

        #[automatically_derived]
        #[diagnostic::do_not_recommend]
        #[allow(unused_variables)]
        impl #impl_generics #bt::__private::FromArguments for #ident #type_generics #where_clause {
            fn from_arguments(arguments: &mut #bt::__private::Arguments) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(#taken)
            }

            fn duplicate(&self) -> Self {
                #copied
            }

            #[inline]
            fn assign(&mut self, param: usize, value: &#bt::Value) {
                #(if param == #indices { #bt::Param::assign(&mut self.#members, value); })*
            }

            fn link(&mut self, param: usize, variable: usize) {
                #(if param == #indices { #bt::Param::link(&mut self.#members, variable); })*
            }
        }
    }
}

fn is_output(field: &Field) -> bool {
    matches!(&field.ty, syn::Type::Path(ty) if ty.path.segments.last().is_some_and(|last| last.ident == "Output" && !last.arguments.is_none()))
}

/// `Self { .. }`, with each parameter as `given` says and everything else at its default.
fn struct_literal(
    node: &Node,
    generics: &mut Generics,
    given: impl Fn(&Field) -> Option<TokenStream>,
) -> TokenStream {
    let fields = node.fields.iter().map(|field| {
        let Field { member, ty, name, .. } = field;
        let value = name.as_ref().and_then(|_| given(field)).or_else(|| default_value(field));
        let value = value.unwrap_or_else(|| {
            // `for<..>` makes an unmet bound drop the impl instead of failing the build.
            generics
                .make_where_clause()
                .predicates
                .push(parse_quote!(for<'__bt> #ty: ::core::default::Default));
            quote!(::core::default::Default::default())
        });
        quote!(#member: #value)
    });
    quote!(Self { #(#fields),* })
}

/// It is the same code wherever it is used, so that the compiler reports a wrong type once.
pub fn default_value(Field { ty, default, .. }: &Field) -> Option<TokenStream> {
    let expr = default.as_ref()?;
    let is_float =
        matches!(ty, syn::Type::Path(ty) if ty.path.is_ident("f32") || ty.path.is_ident("f64"));
    let value = match (expr, literal_number(expr)) {
        (Expr::Lit(text), _) if matches!(text.lit, Lit::Str(_)) => {
            quote_spanned!(expr.span()=> ::core::convert::Into::into(#expr))
        }
        // As in a tree file, `1` will do for `1.0`.
        (_, Some(number)) if is_float && number.fract() == 0.0 => {
            Literal::f64_unsuffixed(number).into_token_stream()
        }
        _ => expr.to_token_stream(),
    };
    Some(quote!({ let value: #ty = #value; value }))
}
