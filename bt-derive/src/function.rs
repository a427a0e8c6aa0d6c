//! `#[bt::action]` and `#[bt::condition]`: a derived node that calls a plain function.

use crate::options::{Kind, for_each_option};
use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, FnArg, ItemFn, Pat, Result, Signature, Type, parse_quote};

pub fn expand(kind: Kind, options: &TokenStream, mut function: ItemFn) -> TokenStream {
    let node = node_for(kind, options, &function).unwrap_or_else(Error::into_compile_error);
    for argument in &mut function.sig.inputs {
        if let FnArg::Typed(argument) = argument {
            argument.attrs.retain(|attr| !describes_param(attr));
        }
    }
    quote!(#function #node)
}

fn describes_param(attr: &Attribute) -> bool {
    attr.path().is_ident("param") || attr.path().is_ident("doc")
}

fn node_for(kind: Kind, options: &TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let bt = crate::bt_path();
    let ItemFn { vis, sig, .. } = function;
    if let Some(keyword) = sig.asyncness {
        let message = "a node cannot be async: return `Status::Running` to go on next tick";
        return Err(Error::new_spanned(keyword, message));
    }
    let attribute = format_ident!("{}", kind.attribute());
    let options: [Attribute; 1] = [parse_quote!(#[#attribute(#options)])];
    for_each_option(&options, &kind.attribute(), &["name", "aliases"], |_, meta| {
        meta.value()?.parse::<syn::Expr>().map(drop)
    })?;
    let context = context_type(sig)?;
    let params = sig.inputs.iter().skip(1).map(|param| field(param, vis, &bt));
    let (fields, arguments): (Vec<_>, Vec<_>) = params.collect::<Result<_>>()?;

    let name = &sig.ident;
    let camel = name.unraw().to_string().to_upper_camel_case();
    if name.unraw() == camel || syn::parse_str::<syn::Ident>(&camel).is_err() {
        let message = "the node is named after the function in CamelCase, which this name lacks";
        return Err(Error::new_spanned(name, message));
    }
    let node = format_ident!("{camel}", span = name.span());
    let body = match fields.is_empty() {
        true => quote!(;),
        false => quote!({ #(#fields),* }),
    };
    let doc = Some(crate::node::doc_comment(&function.attrs)).filter(|doc| !doc.is_empty());
    let doc = doc.iter();
    let derive = kind.ident();
    let call = quote!(#name(__context, #(#arguments),*));
    let trait_impl = generate_trait_impl(kind, sig, context, &node, &call);
    Ok(quote! {
        #(#[doc = #doc])*
        #[derive(#bt::#derive, ::core::clone::Clone)]
        #(#options)*
        #[allow(missing_docs)]
        #vis struct #node #body

        #trait_impl
    })
}

fn context_type(sig: &Signature) -> Result<&Type> {
    if let Some(FnArg::Typed(first)) = sig.inputs.first()
        && let Type::Reference(reference) = &*first.ty
    {
        return Ok(&reference.elem);
    }
    let place = sig.inputs.first().map_or(sig.ident.span(), Spanned::span);
    let message = "the first argument must borrow the context, as in `guard: &Guard`";
    Err(Error::new(place, message))
}

/// The node's field for one of the function's arguments, and the expression that passes it.
fn field(
    argument: &FnArg,
    vis: &syn::Visibility,
    bt: &TokenStream,
) -> Result<(TokenStream, TokenStream)> {
    if let FnArg::Typed(argument) = argument
        && let Pat::Ident(pattern) = &*argument.pat
    {
        let name = &pattern.ident;
        let (ty, passed) = match &*argument.ty {
            Type::Reference(syn::TypeReference { elem, .. }) => {
                (quote!(<#elem as #bt::__private::ToOwned>::Owned), quote!(&__node.#name))
            }
            ty => (quote!(#ty), quote!(::core::clone::Clone::clone(&__node.#name))),
        };
        let attrs = argument.attrs.iter().filter(|attr| describes_param(attr));
        return Ok((quote!(#(#attrs)* #vis #name: #ty), passed));
    }
    Err(Error::new_spanned(argument, "a parameter needs a plain name"))
}

fn generate_trait_impl(
    kind: Kind,
    sig: &Signature,
    context: &Type,
    node: &syn::Ident,
    call: &TokenStream,
) -> TokenStream {
    let bt = crate::bt_path();
    let returned = match &sig.output {
        syn::ReturnType::Type(_, ty) => ty.span(),
        syn::ReturnType::Default => sig.ident.span(),
    };
    let (hook, result, convert) = match kind {
        Kind::Action => (quote!(tick), quote!(#bt::Status), quote!(#bt::IntoStatus::into_status)),
        _ => (quote!(check), quote!(bool), quote!(#bt::__private::Answer::answer)),
    };
    let call = quote_spanned!(returned=> #convert(#call));
    let mut generics = sig.generics.clone();
    let (context, body) = match context {
        Type::ImplTrait(syn::TypeImplTrait { bounds, .. }) => {
            generics.params.push(parse_quote!(__Ctx: #bounds));
            (quote!(__Ctx), call)
        }
        _ if !generics.params.is_empty() => (quote!(#context), call),
        // `Guard` may hide lifetimes, which a function pointer can leave out and an impl cannot.
        _ => {
            let pointer = quote!(fn(&mut #context, &#node) -> #result);
            generics.params.push(parse_quote!(__Ctx));
            let bound = parse_quote!(#pointer: #bt::__private::Takes<__Ctx, #node, #result>);
            generics.make_where_clause().predicates.push(bound);
            let body = quote! {
                let call: #pointer = |__context, __node| #call;
                #bt::__private::Takes::call(call, __context, __node)
            };
            (quote!(__Ctx), body)
        }
    };
    let (impl_generics, _, where_clause) = generics.split_for_impl();
    let can_fail: bool = match &sig.output {
        syn::ReturnType::Default => false,
        syn::ReturnType::Type(_, ty) => !matches!(&**ty, Type::Tuple(it) if it.elems.is_empty()),
    };
    let completion = (kind == Kind::Action).then(|| {
        let ty = quote!(#bt::__private::Completion);
        quote!(const COMPLETION: #ty = #ty::of_function(#can_fail);)
    });
    let logic = kind.ident();
    quote! {
        #[automatically_derived]
        impl #impl_generics #bt::#logic<#context> for #node #where_clause {
            #completion

            #[inline]
            fn #hook(&self, __context: &mut #context, _: &mut #bt::Tick<Self>) -> #result {
                let __node = self;
                #body
            }
        }
    }
}
