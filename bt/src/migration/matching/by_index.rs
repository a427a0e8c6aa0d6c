//! Pairs siblings by index if they are unchanged, or if the whole tree's structure is, however many
//! parameters have changed.

use super::{Both, Matcher, NEW, OLD};
use crate::model::hash::Hash;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

/// Two nodes at the same index, and their different texts.
type Edit = (Both<usize>, Both<Hash>);

/// Returns false, and pairs nothing, if that does not apply, or if ids or labels contradict it.
pub fn pair_siblings(matcher: &mut Matcher, siblings: &Both<Vec<usize>>) -> bool {
    let pairs = siblings[OLD].iter().zip(&siblings[NEW]).map(|(&old, &new)| [old, new]);
    let is_compatible = |pair: Both<usize>| {
        let [old, new] = matcher.get_signatures(pair).map(|node| node.subtree);
        ((matcher.is_same_structure && old.shape == new.shape)
            || old.text == new.text
            || old.content == new.content)
            && matcher.name_keys[OLD][pair[OLD]] == matcher.name_keys[NEW][pair[NEW]]
            && (matcher.can_pair(pair) || matcher.get_partner(OLD, pair[OLD]) == Some(pair[NEW]))
    };
    if siblings[OLD].len() != siblings[NEW].len() || !pairs.clone().all(is_compatible) {
        return false;
    }
    let mut edits_by_shape: BTreeMap<Hash, Vec<Edit>> = BTreeMap::new();
    for pair in pairs.clone().filter(|pair| matcher.name_keys[OLD][pair[OLD]].is_none()) {
        let [old, new] = matcher.get_signatures(pair).map(|node| node.subtree);
        if old.text != new.text {
            edits_by_shape.entry(old.shape).or_default().push((pair, [old.text, new.text]));
        }
    }
    edits_by_shape.values().for_each(|edits| mark_exchanges(matcher, edits));
    pairs.for_each(|pair| matcher.pair(pair));
    true
}

/// Marks the siblings that have exactly exchanged their text, since they may have been reordered.
fn mark_exchanges(matcher: &mut Matcher, edits: &[Edit]) {
    let texts: BTreeSet<Both<Hash>> = edits.iter().map(|&(_, texts)| texts).collect();
    let [old_texts, new_texts] = [OLD, NEW].map(|side| {
        let mut texts: Vec<Hash> = edits.iter().map(|(_, texts)| texts[side]).collect();
        texts.sort_unstable();
        texts
    });
    let is_permutation: bool = old_texts == new_texts;
    for &(pair, [old, new]) in edits {
        if is_permutation || texts.contains(&[new, old]) {
            matcher.mark_ambiguous(pair);
        }
    }
}
