//! Writes `Describe`, and with it `Node`, for a declared node.

use crate::construct::{default_impl, default_value, from_arguments_impl};
use crate::field::Field;
use crate::node::{Node, doc_comment};
use crate::options::Kind;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Error, Generics, LitStr, parse_quote};

pub fn derive(kind: Kind, input: &DeriveInput) -> TokenStream {
    let (node, errors) = Node::parse(kind, input);
    let describe = describe_impl(&node);
    let constructors = errors.is_empty().then(|| [default_impl(&node), from_arguments_impl(&node)]);
    let constructors = constructors.into_iter().flatten();
    let errors = errors.into_iter().map(Error::into_compile_error);
    quote!(#(#errors)* #describe #(#constructors)*)
}

fn describe_impl(node: &Node) -> TokenStream {
    let bt = crate::bt_path();
    let (ident, options) = (&node.input.ident, &node.options);
    let [run, memory] = node.states();
    let generics = bounded_generics(node);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();

    let kind = node.kind.ident();
    let role = format_ident!("{kind}Role");
    let declaration: TokenStream = generate_declaration(node);
    let deadline = options.deadline.iter();
    let control_flow: [bool; 4] = [
        options.has("never_finishes"),
        options.has("ordered"),
        options.has("indexed"),
        node.kind == Kind::Decorator && options.has("transition"),
    ];
    let composite_impl = (node.kind == Kind::Composite && options.has("transition"))
        .then(|| generate_static_composite_impl(node, generics.clone()));
    let aliases = options.aliases.as_ref().map_or_else(|| quote!([]), ToTokens::to_token_stream);
    let as_node = matches!(node.kind, Kind::Action | Kind::Condition)
        .then(|| node_impl(node, generics.clone(), &quote!(#bt::__private::#role)));
    let codecs = options.has("save").then(|| quote!(#bt::__codecs!(#run, #memory);));

    let name = (options.name.as_ref()).map_or_else(|| crate::kebab_name(ident), LitStr::value);
    let doc = doc_comment(&node.input.attrs);
    let children = match (node.kind, &options.children) {
        (Kind::Action | Kind::Condition, _) => quote!(0..=0),
        (Kind::Decorator, _) => quote!(1..=1),
        (Kind::Composite, Some(range)) => quote!(#range),
        (Kind::Composite, None) => quote!(..),
    };
    let params = node.params().map(|field| param_info(field, &bt));
    let arguments = node.params().map(|Field { member, ty, .. }| {
        quote_spanned!(ty.span()=> <#ty as #bt::Param>::to_value(&self.#member))
    });

    quote! {
        #as_node
        #composite_impl

        #[automatically_derived]
        #[diagnostic::do_not_recommend]
        impl #impl_generics #bt::Describe for #ident #type_generics #where_clause {
            type Role = #bt::__private::#role;
            type Run = #run;
            type Memory = #memory;
            const DECLARATION: #bt::__private::Declaration = #declaration;
            #(const DEADLINE: ::core::option::Option<fn(&Self, &#run) -> #bt::Deadline> = ::core::option::Option::Some(#deadline);)*
            #codecs

            #[allow(clippy::unnecessary_cast)]
            fn description() -> #bt::Description {
                #bt::__private::description(#name, &#aliases, #bt::Kind::#kind, #doc, #children, [#(#params),*], [#(#control_flow),*])
            }

            fn arguments(&self) -> #bt::__private::Vec<#bt::Value> {
                #bt::__private::Vec::from([#(#arguments),*])
            }
        }
    }
}

fn generate_declaration(Node { kind, options, .. }: &Node) -> TokenStream {
    let bt = crate::bt_path();
    let preempts: bool = options.preempts.as_ref().is_none_or(|flag| flag.value);
    let flags = ["idempotent", "live", "concurrent", "periodic", "gate", "never_fails_at_start"]
        .map(|name| {
            let (field, is_set) = (format_ident!("{name}"), options.has(name));
            quote!(#field: #is_set)
        });
    let records_results: bool = options.has("records_results") || options.has("concurrent");
    let resumes: bool = options.has("resumes") || options.has("gate");
    let times_out: bool = options.has("timeout");
    let keeps_run: bool = options.has("keeps_run") || options.has("live");
    let gate_transition = options.has("gate").then(|| quote!(#bt::Transition::pass_through));
    let transition =
        optional(options.transition.as_ref().map(|it| quote!(#it)).or(gate_transition));
    let only_child = (*kind == Kind::Decorator).then(|| quote!(0));
    let scored_child = optional(options.scored_child.as_ref().map(|it| quote!(#it)).or(only_child));
    quote!(#bt::__private::Declaration {
        preempts: #preempts,
        resumes: #resumes,
        times_out: #times_out,
        keeps_run: #keeps_run,
        records_results: #records_results,
        transition: #transition,
        scored_child: #scored_child,
        #(#flags),*
    })
}

/// A composite with a `transition` has no hooks, so its author implements no trait.
fn generate_static_composite_impl(node: &Node, mut generics: Generics) -> TokenStream {
    let (bt, ident) = (crate::bt_path(), &node.input.ident);
    let (_, type_generics, _) = node.input.generics.split_for_impl();
    generics.params.push(parse_quote!(__Ctx));
    let (impl_generics, _, where_clause) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #impl_generics #bt::Composite<__Ctx> for #ident #type_generics #where_clause {
            fn tick(&self, _: &mut __Ctx, _: &mut #bt::Tick<Self>, _: &mut impl #bt::Children<__Ctx>) -> #bt::Status {
                ::core::unreachable!("the driver follows `transition` instead of calling `tick`")
            }
        }
    }
}

fn node_impl(node: &Node, mut generics: Generics, role: &TokenStream) -> TokenStream {
    let (bt, ident) = (crate::bt_path(), &node.input.ident);
    let (_, type_generics, _) = node.input.generics.split_for_impl();
    generics.params.push(parse_quote!(__Ctx: #bt::__private::CompileNode<Self, #role>));
    let (impl_generics, _, where_clause) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #impl_generics #bt::Node<__Ctx> for #ident #type_generics #where_clause {
            fn lower(self, tree: &mut #bt::__private::TreeSpec<__Ctx>) -> ::core::result::Result<(), #bt::BuildError> {
                tree.add_leaf::<Self, #role>(self)
            }
        }
    }
}

/// The node's generics with what `Describe` needs of them, so that users need not spell it out.
pub fn bounded_generics(node: &Node) -> Generics {
    let bt = crate::bt_path();
    let mut generics = node.input.generics.clone();
    if generics.params.is_empty() {
        return generics;
    }
    let bounds = &mut generics.make_where_clause().predicates;
    bounds.push(parse_quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static));
    for Field { ty, .. } in node.params() {
        bounds.push(parse_quote!(#ty: #bt::Param));
    }
    for state in node.states() {
        bounds.push(parse_quote!(#state: #bt::State));
        if node.options.has("save") {
            bounds.push(parse_quote!(#state: #bt::__private::Savable));
        }
    }
    generics
}

fn param_info(field: &Field, bt: &TokenStream) -> TokenStream {
    let Field { name, doc, ty, .. } = field;
    let default = optional(default_value(field));
    let [min, max] = [&field.min, &field.max].map(|bound| {
        optional(bound.as_ref().map(
            |bound| quote_spanned!(bound.span()=> #bt::__private::bound::<#ty>((#bound) as f64)),
        ))
    });
    let constraint = optional(field.constraint.clone());
    quote!(#bt::__private::param::<#ty>(#name, #doc, #default, #min, #max, #constraint))
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
