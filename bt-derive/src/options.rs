//! The options in `#[action(...)]` and its like.

use syn::meta::ParseNestedMeta;
use syn::{Attribute, Expr, ExprArray, ExprRange, LitBool, LitInt, LitStr, Result, Type};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Action,
    Condition,
    Decorator,
    Composite,
}

impl Kind {
    pub fn ident(self) -> syn::Ident {
        quote::format_ident!("{}", format!("{self:?}"))
    }

    pub fn attribute(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn options(self) -> Vec<&'static str> {
        const STATEFUL: [&str; 6] =
            ["run", "live", "keeps_run", "preempts", "deadline", "never_finishes"];
        const POLICY: [&str; 4] = ["resumes", "transition", "timeout", "never_fails_at_start"];
        let specific: &[&[&str]] = match self {
            Self::Action => &[&STATEFUL, &["idempotent"]],
            Self::Condition => &[],
            Self::Decorator => &[&STATEFUL, &POLICY, &["gate", "periodic"]],
            Self::Composite => &[
                &STATEFUL,
                &POLICY,
                &[
                    "concurrent",
                    "records_results",
                    "children",
                    "scored_child",
                    "ordered",
                    "indexed",
                ],
            ],
        };
        [vec!["memory", "save", "name", "aliases"], specific.concat()].concat()
    }
}

/// Pairs of options that exclude each other.
const CONFLICTS: [(&str, &str); 15] = [
    ("timeout", "concurrent"),
    ("resumes", "periodic"),
    ("deadline", "timeout"),
    ("transition", "concurrent"),
    ("transition", "records_results"),
    ("transition", "periodic"),
    ("transition", "deadline"),
    ("transition", "live"),
    ("transition", "run"),
    ("transition", "memory"),
    ("gate", "transition"),
    ("gate", "periodic"),
    ("gate", "deadline"),
    ("gate", "live"),
    ("gate", "run"),
];

#[derive(Default)]
pub struct Options {
    pub name: Option<LitStr>,
    pub run: Option<Type>,
    pub memory: Option<Type>,
    pub preempts: Option<LitBool>,
    pub children: Option<ExprRange>,
    pub aliases: Option<ExprArray>,
    pub deadline: Option<Expr>,
    pub transition: Option<Expr>,
    pub scored_child: Option<LitInt>,
    /// The name of every option that is given.
    names: Vec<&'static str>,
}

impl Options {
    /// Whether the option `name` is given.
    pub fn has(&self, name: &str) -> bool {
        self.names.contains(&name)
    }

    pub fn read(&mut self, kind: Kind, attrs: &[Attribute]) -> Result<()> {
        for_each_option(attrs, &kind.attribute(), &kind.options(), |option, meta| {
            match option {
                "name" => self.name = Some(meta.value()?.parse()?),
                "run" => self.run = Some(meta.value()?.parse()?),
                "memory" => self.memory = Some(meta.value()?.parse()?),
                "preempts" => self.preempts = Some(meta.value()?.parse()?),
                "children" => self.children = Some(meta.value()?.parse()?),
                "aliases" => self.aliases = Some(meta.value()?.parse()?),
                "deadline" | "timeout" => self.deadline = Some(meta.value()?.parse()?),
                "transition" => self.transition = Some(meta.value()?.parse()?),
                "scored_child" => self.scored_child = Some(meta.value()?.parse()?),
                _ => {}
            }
            self.names.push(option);
            match CONFLICTS.iter().find(|(first, second)| self.has(first) && self.has(second)) {
                Some((first, second)) => {
                    Err(meta.error(format!("a node cannot be both `{first}` and `{second}`")))
                }
                None => Ok(()),
            }
        })?;
        let records_without_resuming: bool =
            self.has("records_results") && !self.has("resumes") && !self.has("concurrent");
        match attrs.iter().find(|attr| attr.path().is_ident(&kind.attribute())) {
            Some(attr) if records_without_resuming => {
                Err(syn::Error::new_spanned(attr, "`records_results` requires `resumes`"))
            }
            Some(attr) if self.deadline.is_some() && !self.has("run") => {
                Err(syn::Error::new_spanned(
                    attr,
                    "`deadline` and `timeout` require a `run` that holds the timer",
                ))
            }
            _ => Ok(()),
        }
    }
}

/// Calls `read` for each option in `#[attribute(...)]`, refusing unknown and repeated ones.
pub fn for_each_option(
    attrs: &[Attribute],
    attribute: &str,
    known: &[&'static str],
    mut read: impl FnMut(&'static str, &ParseNestedMeta) -> Result<()>,
) -> Result<()> {
    let mut seen = Vec::new();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident(attribute)) {
        attr.parse_nested_meta(|meta| {
            let Some(option) = known.iter().find(|option| meta.path.is_ident(option)) else {
                let known = known.join("`, `");
                return Err(meta.error(format!("unknown option: `#[{attribute}]` takes `{known}`")));
            };
            if seen.contains(option) {
                return Err(meta.error(format!("`{option}` is given twice")));
            }
            seen.push(option);
            read(option, &meta)
        })?;
    }
    Ok(())
}
