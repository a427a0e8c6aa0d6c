//! `#[derive(Context)]`: the `'static` form of a type stands for all its borrowed forms.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{DeriveInput, Error, GenericParam, Generics, Lifetime, Result, parse_quote};

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let bt = crate::bt_path();
    let lent = lent_lifetimes(input)?;
    let [a, w, s] = &lent;
    let ident = &input.ident;

    let mut lend = input.generics.clone();
    for lifetime in &lent {
        if lend.lifetimes().all(|own| own.lifetime != *lifetime) {
            lend.params.insert(0, parse_quote!(#lifetime));
        }
    }
    for param in lend.type_params_mut() {
        param.bounds.push(parse_quote!('static));
    }
    let family = without_lifetimes(&lend);
    let family_arguments = input.generics.params.iter().map(|param| match param {
        GenericParam::Lifetime(_) => quote!('static),
        GenericParam::Type(param) => param.ident.to_token_stream(),
        GenericParam::Const(param) => param.ident.to_token_stream(),
    });
    let family_type = quote!(#ident<#(#family_arguments),*>);

    let (_, own_arguments, _) = input.generics.split_for_impl();
    let (borrow_generics, _, borrow_where) = lend.split_for_impl();
    let (family_generics, _, family_where) = family.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #borrow_generics #bt::BorrowContext<#a, #w, #s> for #family_type #borrow_where {
            type BorrowedContext = #ident #own_arguments;
        }

        #[automatically_derived]
        impl #family_generics #bt::Context for #family_type #family_where {}
    })
}

/// The type's lifetimes, padded to three. That of its own references, the shortest, comes first.
fn lent_lifetimes(input: &DeriveInput) -> Result<[Lifetime; 3]> {
    let declared = input.generics.lifetimes();
    let mut own: Vec<Lifetime> = declared.map(|param| param.lifetime.clone()).collect();
    if let Some(extra) = own.get(3) {
        let message = "a context has at most three lifetimes: let its references share one";
        return Err(Error::new_spanned(extra, message));
    }
    let mut references = ReferenceLifetimes(Vec::new());
    references.visit_data_mut(&mut input.data.clone());
    own.sort_by_key(|lifetime| !references.0.contains(lifetime));
    let spare: [Lifetime; 3] = [parse_quote!('__a), parse_quote!('__w), parse_quote!('__s)];
    Ok(std::array::from_fn(|i| own.get(i).unwrap_or(&spare[i]).clone()))
}

struct ReferenceLifetimes(Vec<Lifetime>);

impl VisitMut for ReferenceLifetimes {
    // Does not descend: what lies behind a reference outlives it.
    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        self.0.extend(reference.lifetime.clone());
    }
}

fn without_lifetimes(generics: &Generics) -> Generics {
    struct MakeStatic(Vec<Lifetime>);

    impl VisitMut for MakeStatic {
        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            if self.0.contains(lifetime) {
                *lifetime = parse_quote!('static);
            }
        }
    }

    let mut rest = generics.clone();
    let params = generics.params.iter().cloned();
    rest.params = params.filter(|param| !matches!(param, GenericParam::Lifetime(_))).collect();
    let lifetimes = generics.lifetimes().map(|param| param.lifetime.clone());
    MakeStatic(lifetimes.collect()).visit_generics_mut(&mut rest);
    rest
}
