//! A node's field and its `#[param(...)]`.

use crate::node::doc_comment;
use crate::options::for_each_option;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Expr, Lit, Member, Result, Type, UnOp};

pub struct Field {
    pub member: Member,
    pub ty: Type,
    pub doc: String,
    pub default: Option<Expr>,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    /// An expression of type `bt::Constraint`.
    pub constraint: Option<TokenStream>,
    /// The parameter's name, or `None` if the field is skipped.
    pub name: Option<String>,
}

impl Field {
    pub fn parse(field: &syn::Field, member: Member) -> Result<Self> {
        let (mut default, mut min, mut max, mut skip) = (None, None, None, false);
        let (bt, mut constraint) = (crate::bt_path(), None);
        let known = ["default", "min", "max", "skip", "at_most_child_count", "zero_or_at_least"];
        for_each_option(&field.attrs, "param", &known, |option, meta| {
            match option {
                "default" => default = Some(meta.value()?.parse()?),
                "min" => min = Some(meta.value()?.parse()?),
                "max" => max = Some(meta.value()?.parse()?),
                "at_most_child_count" => {
                    constraint = Some(quote!(#bt::Constraint::AtMostChildCount))
                }
                "zero_or_at_least" => {
                    let other: syn::Ident = meta.value()?.parse()?;
                    let name: String = crate::kebab_name(&other);
                    // The closure makes a misspelt field a compile error.
                    constraint = Some(quote!({
                        let _ = |node: &Self| _ = &node.#other;
                        #bt::Constraint::ZeroOrAtLeast(::core::convert::Into::into(#name))
                    }));
                }
                _ => skip = true,
            }
            Ok(())
        })?;
        if !skip && field.ident.is_none() {
            let message = "a parameter needs a name: use named fields, or `#[param(skip)]`";
            return Err(Error::new_spanned(field, message));
        }
        let parsed = Self {
            member,
            ty: field.ty.clone(),
            doc: doc_comment(&field.attrs),
            default,
            min,
            max,
            constraint,
            name: field.ident.as_ref().filter(|_| !skip).map(crate::kebab_name),
        };
        parsed.validate()?;
        Ok(parsed)
    }

    fn validate(&self) -> Result<()> {
        if let (None, Some(bound)) = (&self.name, self.min.as_ref().or(self.max.as_ref())) {
            return Err(Error::new_spanned(bound, "a skipped field has no range"));
        }
        let rules = [
            (&self.min, &self.max, "`max` is less than `min`"),
            (&self.min, &self.default, "the default is less than `min`"),
            (&self.default, &self.max, "`max` is less than the default"),
        ];
        for (low, high, message) in rules {
            let number = |expr: &Option<Expr>| expr.as_ref().and_then(literal_number);
            if number(low).zip(number(high)).is_some_and(|(low, high)| high < low) {
                return Err(Error::new_spanned(high, message));
            }
        }
        Ok(())
    }
}

pub fn literal_number(expr: &Expr) -> Option<f64> {
    match expr {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(number) => number.base10_parse().ok(),
            Lit::Float(number) => number.base10_parse().ok(),
            _ => None,
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            literal_number(&unary.expr).map(|number| -number)
        }
        _ => None,
    }
}
