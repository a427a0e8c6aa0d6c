use crate::{Change, History, Kind, NodeId, NodeInfo, Outline};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::{self, Write};

/// A picture of a tree, with what each node is doing. It displays as text.
///
/// ```
/// use bt::{History, prelude::*};
///
/// let tree = selector().child(fail()).child(wait(2.0).label("rest")).build::<()>();
/// let (mut brain, mut history) = (tree.spawn(0), History::default());
/// brain.observed(&mut history).tick(&mut (), 0.5);
///
/// assert_eq!(brain.diagram().with(&history).to_string(), "\
/// selector  [running]
/// ├─ fail  [failed at 0.50 s]
/// └─ wait \"rest\" seconds=2  [running]
/// ");
/// ```
#[derive(Clone, Debug)]
pub struct Diagram<'d> {
    outline: &'d Outline,
    running: Vec<NodeId>,
    history: Option<&'d History>,
}

/// A node's state, in words and as a fill colour.
struct Mark(String, &'static str);

impl<'d> Diagram<'d> {
    pub(crate) fn new(outline: &'d Outline, running: Vec<NodeId>) -> Self {
        Self { outline, running, history: None }
    }

    /// Also shows how and when the nodes that are not running last ended.
    #[must_use]
    pub fn with(self, history: &'d History) -> Self {
        Self { history: Some(history), ..self }
    }

    /// The source of a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        // Any other punctuation may be read as Mermaid, Markdown or HTML.
        let escape = |c: char| match c {
            _ if c.is_alphanumeric() || " -=.,".contains(c) => c.to_string(),
            _ => format!("#{};", u32::from(c)),
        };
        self.graph("flowchart TD\n", "", |out, node, mark| {
            let (id, label) = (node.id.0, label(node, mark, escape, "<br>"));
            match node.description.kind {
                Kind::Action => writeln!(out, "    n{id}(\"{label}\")"),
                Kind::Condition => writeln!(out, "    n{id}([\"{label}\"])"),
                Kind::Decorator => writeln!(out, "    n{id}{{{{\"{label}\"}}}}"),
                Kind::Composite => writeln!(out, "    n{id}[\"{label}\"]"),
            }?;
            if let Some(Mark(_, fill)) = mark {
                writeln!(out, "    style n{id} fill:{fill},color:#000")?;
            }
            node.parent.map_or(Ok(()), |parent| writeln!(out, "    n{} --> n{id}", parent.0))
        })
    }

    /// The source of a Graphviz graph.
    #[doc(alias = "dot")]
    pub fn graphviz(&self) -> String {
        let escape = |c: char| match c {
            '"' | '\\' => format!("\\{c}"),
            '&' => "&amp;".into(),
            _ => c.to_string(),
        };
        let head = "digraph {\n    ordering=out\n    node [fontname=\"sans-serif\"]\n";
        self.graph(head, "}\n", |out, node, mark| {
            let (id, label) = (node.id.0, label(node, mark, escape, "\\n"));
            let look = match node.description.kind {
                Kind::Action => "shape=box style=\"filled,rounded\"",
                Kind::Condition => "shape=ellipse style=filled",
                Kind::Decorator => "shape=hexagon style=filled",
                Kind::Composite => "shape=box style=filled",
            };
            let fill = mark.map_or("white", |Mark(_, fill)| fill);
            writeln!(out, "    n{id} [label=\"{label}\" {look} fillcolor=\"{fill}\"]")?;
            node.parent.map_or(Ok(()), |parent| writeln!(out, "    n{} -> n{id}", parent.0))
        })
    }

    fn graph(
        &self,
        head: &str,
        foot: &str,
        draw: impl Fn(&mut String, &NodeInfo, Option<&Mark>) -> fmt::Result,
    ) -> String {
        let mut out = String::from(head);
        for node in self.outline.nodes() {
            draw(&mut out, node, self.mark(node.id).as_ref()).expect("a string takes any text");
        }
        out + foot
    }

    fn mark(&self, node: NodeId) -> Option<Mark> {
        if self.running.binary_search(&node).is_ok() {
            return Some(Mark("running".into(), "#ffe08a"));
        }
        let event = self.history?.latest(node)?;
        let fill = match event.change {
            Change::Started => return None,
            Change::Succeeded => "#b7e4b0",
            Change::Failed | Change::Declined => "#f4b6b0",
            Change::Interrupted(_) => "#d5d5e0",
        };
        Some(Mark(format!("{} at {:.2} s", event.change.describe(self.outline), event.time), fill))
    }

    fn write_text(&self, f: &mut fmt::Formatter, node: NodeId, indent: &str) -> fmt::Result {
        let info = &self.outline[node];
        match self.mark(node) {
            Some(Mark(words, _)) => writeln!(f, "{info}  [{words}]"),
            None => writeln!(f, "{info}"),
        }?;
        for &child in &info.children {
            let (twig, trunk) = if info.children.last() == Some(&child) {
                ("└─ ", "   ")
            } else {
                ("├─ ", "│  ")
            };
            write!(f, "{indent}{twig}")?;
            self.write_text(f, child, &format!("{indent}{trunk}"))?;
        }
        Ok(())
    }
}

fn label(
    node: &NodeInfo,
    mark: Option<&Mark>,
    escape: impl Fn(char) -> String,
    line_break: &str,
) -> String {
    let title = node.to_string();
    let lines = [Some(&title), mark.map(|Mark(words, _)| words)].into_iter().flatten();
    let lines: Vec<String> = lines.map(|line| line.chars().map(&escape).collect()).collect();
    lines.join(line_break)
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_text(f, NodeId::ROOT, "")
    }
}
