//! `#[derive(Param)]`: a game's own type, with the values of a choice or of the type that it wraps.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Result};

const SHAPES: &str = "`Param` is for an enum without fields, or a struct with one field";

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let (bt, ident) = (crate::bt_path(), &input.ident);
    let (inner_type, conversions) = match &input.data {
        Data::Enum(data) => choice(data, &bt)?,
        Data::Struct(data) if data.fields.len() == 1 => wrapper(&data.fields, &bt),
        _ => return Err(Error::new_spanned(ident, SHAPES)),
    };
    let name = crate::kebab_name(ident);
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        #[diagnostic::do_not_recommend]
        impl #impl_generics #bt::Param for #ident #type_generics #where_clause {
            fn param_type() -> #bt::ParamType {
                #bt::ParamType::Named(::core::convert::Into::into(#name), #bt::__private::Box::new(#inner_type))
            }

            fn is(ty: &#bt::ParamType) -> bool {
                ::core::matches!(ty, #bt::ParamType::Named(name, _) if name == #name)
            }

            #conversions
        }
    })
}

fn choice(data: &DataEnum, bt: &TokenStream) -> Result<(TokenStream, TokenStream)> {
    if let Some(variant) = data.variants.iter().find(|variant| !variant.fields.is_empty()) {
        return Err(Error::new_spanned(&variant.fields, SHAPES));
    }
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let names: Vec<_> = variants.iter().map(|variant| crate::kebab_name(variant)).collect();
    let name = quote!(match *self { #(Self::#variants {} => #names),* });
    let ty = quote!(#bt::ParamType::Choice(#bt::__private::Vec::from([#(::core::convert::Into::into(#names)),*])));
    let conversions = quote! {
        fn to_value(&self) -> #bt::Value {
            #bt::Value::Text(<str as #bt::__private::ToOwned>::to_owned(#name))
        }

        fn from_value(value: &#bt::Value) -> ::core::option::Option<Self> {
            match value.as_text()? {
                #(#names => ::core::option::Option::Some(Self::#variants {}),)*
                _ => ::core::option::Option::None,
            }
        }

        fn store(&self, variable: &mut #bt::Value) {
            variable.set_text(#name);
        }
    };
    Ok((ty, conversions))
}

fn wrapper(fields: &Fields, bt: &TokenStream) -> (TokenStream, TokenStream) {
    let (member, ty) = (fields.members().next(), fields.iter().next().map(|field| &field.ty));
    let conversions = quote! {
        fn to_value(&self) -> #bt::Value {
            #bt::Param::to_value(&self.#member)
        }

        fn from_value(value: &#bt::Value) -> ::core::option::Option<Self> {
            ::core::option::Option::Some(Self { #member: #bt::Param::from_value(value)? })
        }

        fn store(&self, variable: &mut #bt::Value) {
            #bt::Param::store(&self.#member, variable);
        }

        fn assign(&mut self, variable: &#bt::Value) {
            #bt::Param::assign(&mut self.#member, variable);
        }
    };
    (quote!(<#ty as #bt::Param>::param_type()), conversions)
}
