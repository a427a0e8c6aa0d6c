//! Finds cycles of calls, and trees that would be too large, without expanding any.

use super::copies::{Copies, count_copies};
use super::{Origin, Report, Role, Step, Template};
use crate::ParamType;
use crate::file::names::{cycle, fold};
use crate::file::syntax::{Entry, Part};
use crate::file::{Argument, DiagnosticMessage, Document, ElementKey, FileSet, limits};
use alloc::{format, vec, vec::Vec};
use std::collections::HashSet;

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    depth: usize,
    variables: usize,
    bytes: usize,
}

struct Call {
    key: ElementKey,
    callee: usize,
    depth: usize,
    /// How many of the callee's variables are the caller's.
    aliases: usize,
}

#[derive(Clone, Copy)]
enum State {
    Unvisited,
    /// It has this index in the chain of calls being followed.
    Open(usize),
    Measured(Size),
    /// It, or a tree that it calls, has been reported.
    Refused,
}

pub fn check(files: &FileSet, templates: &[Template], report: &mut Report) {
    let own: Vec<(Size, Vec<Call>)> = templates.iter().map(|tree| own_size(files, tree)).collect();
    let variables = templates.iter().flat_map(|tree| &tree.signature.variables);
    let signals = variables.filter(|variable| variable.ty == ParamType::Signal);
    let signals = signals.map(|signal| fold(&signal.name)).collect::<HashSet<_>>().len();
    let mut states = vec![State::Unvisited; templates.len()];
    let mut copies: Vec<Option<Copies>> = templates.iter().map(|_| None).collect();

    // A chain of calls may be as long as the file, so this does not recurse.
    for first in 0..templates.len() {
        let mut chain = Vec::new();
        let mut next = Some(first);
        loop {
            if let Some(tree) = next.filter(|&tree| matches!(states[tree], State::Unvisited)) {
                states[tree] = State::Open(chain.len());
                chain.push((tree, own[tree].1.iter()));
            }
            let Some((tree, calls)) = chain.last_mut() else { break };
            let (tree, call) = (*tree, calls.next());
            let origin = templates[tree].signature.origin;
            next = call.map(|call| call.callee);
            match call.map(|call| (call.key, states[call.callee])) {
                Some((key, State::Open(start))) => {
                    let names =
                        chain[start..].iter().map(|(tree, _)| templates[*tree].signature.name);
                    let fault =
                        DiagnosticMessage::new(format!("a tree calls itself: {}", cycle(names)));
                    report.add(Origin { key, ..origin }, Part::Name, fault);
                }
                Some(_) => {}
                None => {
                    let size = expanded_size(&own[tree], &states);
                    copies[tree] = size.and_then(|_| count_copies(&templates[tree], &copies));
                    let copied_bytes: usize = copies[tree].as_ref().map_or(0, |it| it.byte_count);
                    let excess = size.and_then(|size| excess(size, signals, copied_bytes));
                    states[tree] = match (size, excess) {
                        (_, Some(fault)) => {
                            report.add(origin, Part::Name, fault);
                            State::Refused
                        }
                        (Some(size), None) => State::Measured(size),
                        (None, None) => State::Refused,
                    };
                    chain.pop();
                }
            }
        }
    }
}

fn own_size(files: &FileSet, template: &Template) -> (Size, Vec<Call>) {
    let Origin { file, key } = template.signature.origin;
    let document = files.file(file).1;
    let variables = document.variables(key).filter(|variable| !variable.is_signal());
    let mut size = Size {
        variables: variables.count(),
        bytes: document.variables(key).map(|variable| bytes(document, variable.key)).sum(),
        ..Size::default()
    };
    let (mut calls, mut waiting) = (Vec::new(), vec![(&template.root, 1)]);
    while let Some((Step { key, role, arguments, children, .. }, depth)) = waiting.pop() {
        size.nodes += 1;
        size.depth = size.depth.max(depth);
        size.bytes += bytes(document, *key);
        if let Role::Call(callee) = *role {
            let aliases =
                arguments.iter().filter(|(_, given)| matches!(given, Argument::Variable(_)));
            calls.push(Call { key: *key, callee, depth, aliases: aliases.count() });
        }
        waiting.extend(children.iter().rev().map(|child| (child, depth + 1)));
    }
    (size, calls)
}

fn bytes(document: &Document, key: ElementKey) -> usize {
    document.syntax[key].entries.iter().map(Entry::size).sum()
}

fn expanded_size((own, calls): &(Size, Vec<Call>), states: &[State]) -> Option<Size> {
    calls.iter().try_fold(*own, |size, call| {
        let State::Measured(callee) = states[call.callee] else { return None };
        Some(Size {
            nodes: size.nodes.saturating_add(callee.nodes),
            depth: size.depth.max(call.depth + callee.depth),
            variables: size.variables.saturating_add(callee.variables.saturating_sub(call.aliases)),
            bytes: size.bytes.saturating_add(callee.bytes),
        })
    })
}

fn excess(size: Size, signals: usize, copied_bytes: usize) -> Option<DiagnosticMessage> {
    let measures = [
        ("levels", size.depth, limits::DEPTH),
        ("nodes", size.nodes, limits::NODES),
        ("variables", size.variables.saturating_add(signals), limits::VARIABLES),
        ("bytes of values", size.bytes, limits::EXPANDED_BYTES),
    ];
    let describe = |things: &str, limit: usize| {
        DiagnosticMessage::too_many(&format!("{things} in this tree and all that it calls"), limit)
    };
    match measures.into_iter().find(|(_, amount, limit)| amount > limit) {
        Some((things, _, limit)) => Some(describe(things, limit)),
        None => (size.bytes.saturating_add(copied_bytes) > limits::EXPANDED_BYTES).then(|| {
            describe("bytes of values", limits::EXPANDED_BYTES).help(format!(
                "bound parameters copy {copied_bytes} bytes of their variables' names and initial \
                 values; shorten those, or bind fewer parameters to them"
            ))
        }),
    }
}
