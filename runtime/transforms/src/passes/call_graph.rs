//! Who calls whom.

use opsmith_ir::{Op, OpId, Region, SymbolTables};
use rustc_hash::FxHashMap;

use crate::calls;

pub(super) struct Function {
    pub(super) op: OpId,
    /// Whether it may call itself, directly or through others.
    pub(super) is_recursive: bool,
    /// How many calls name it.
    pub(super) calls: usize,
}

/// The calls in the body of a function, without those of any function inside it.
pub(super) fn calls_in<'a>(ops: impl Iterator<Item = Op<'a>>) -> Vec<Op<'a>> {
    let (mut calls, mut pending) = (Vec::new(), ops.collect::<Vec<_>>());
    pending.reverse();
    while let Some(op) = pending.pop() {
        if calls::callee_name(op).is_some() {
            calls.push(op);
        } else if calls::body(op).is_none() {
            let start = pending.len();
            pending.extend(op.regions().flat_map(Region::ops));
            pending[start..].reverse();
        }
    }
    calls
}

/// The functions with a body inside `root`, each after those that it calls as far as that can be.
pub(super) fn callees_first(root: Op<'_>, symbols: &mut SymbolTables) -> Vec<Function> {
    let ops: Vec<_> = root.walk().skip(1).filter(|&op| calls::body(op).is_some()).collect();
    let numbers: FxHashMap<_, _> = ops.iter().map(|op| op.id()).zip(0..).collect();
    let callees = |op: &Op<'_>| -> Vec<usize> {
        let calls = calls_in(op.regions().flat_map(Region::ops)).into_iter();
        calls.filter_map(|call| numbers.get(&calls::callee(call, symbols)?.id()).copied()).collect()
    };
    let edges: Vec<_> = ops.iter().map(callees).collect();
    let mut counts = vec![0; ops.len()];
    edges.iter().flatten().for_each(|&callee| counts[callee] += 1);

    let mut functions = Vec::new();
    for cycle in components(&edges) {
        let is_recursive = cycle.len() > 1 || edges[cycle[0]].contains(&cycle[0]);
        let function =
            |node: usize| Function { op: ops[node].id(), is_recursive, calls: counts[node] };
        functions.extend(cycle.into_iter().map(function));
    }
    functions
}

/// The strongly connected components, each after those that it leads to (Kosaraju and Sharir).
fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    let mut seen = vec![false; edges.len()];
    let order: Vec<_> =
        (0..edges.len()).flat_map(|node| post_order(node, &reversed, &mut seen)).collect();
    seen.fill(false);
    let components = order.into_iter().rev().map(|node| post_order(node, edges, &mut seen));
    components.filter(|component| !component.is_empty()).collect()
}

/// The nodes not yet seen that `start` leads to, each after those that it leads to.
fn post_order(start: usize, edges: &[Vec<usize>], seen: &mut [bool]) -> Vec<usize> {
    let (mut order, mut path) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut seen[start], true) {
        path.push((start, edges[start].iter()));
    }
    while let Some((node, targets)) = path.last_mut() {
        match targets.find(|&&next| !std::mem::replace(&mut seen[next], true)) {
            Some(&next) => path.push((next, edges[next].iter())),
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}
