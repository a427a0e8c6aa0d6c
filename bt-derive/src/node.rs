//! A node's declaration, parsed and validated.

use crate::field::Field;
use crate::options::{Kind, Options};
use syn::{Attribute, Data, DeriveInput, Error, Expr, Lit, Meta};

pub struct Node<'a> {
    pub input: &'a DeriveInput,
    pub kind: Kind,
    pub options: Options,
    pub fields: Vec<Field>,
}

impl<'a> Node<'a> {
    /// Keeps what parses beside the errors, so that the user's `impl` does not fail as well.
    pub fn parse(kind: Kind, input: &'a DeriveInput) -> (Self, Vec<Error>) {
        let mut options = Options::default();
        let mut errors = Vec::from_iter(options.read(kind, &input.attrs).err());
        let mut fields = Vec::new();
        if let Data::Struct(data) = &input.data {
            for (field, member) in data.fields.iter().zip(data.fields.members()) {
                match Field::parse(field, member) {
                    Ok(field) => fields.push(field),
                    Err(error) => errors.push(error),
                }
            }
        } else {
            let message = "a node is a struct, whose fields are its parameters";
            errors.push(Error::new_spanned(&input.ident, message));
        }
        if let Some(lifetime) = input.generics.lifetimes().next() {
            let message = "a node is shared and cannot borrow: put references in the context";
            errors.push(Error::new_spanned(lifetime, message));
        }
        let node = Self { input, kind, options, fields };
        (node, errors)
    }

    /// The types of its run and its memory.
    pub fn states(&self) -> [syn::Type; 2] {
        [&self.options.run, &self.options.memory]
            .map(|state| state.clone().unwrap_or_else(|| syn::parse_quote!(())))
    }

    pub fn params(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.name.is_some())
    }
}

/// The prose of a doc comment, up to its first example or heading.
pub fn doc_comment(attrs: &[Attribute]) -> String {
    let texts = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    });
    let text = texts.collect::<Vec<_>>().join("\n");
    let prose = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("```") && !line.starts_with("# "));
    prose.collect::<Vec<_>>().join("\n").trim().to_owned()
}
