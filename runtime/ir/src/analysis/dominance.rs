//! Which definitions reach which uses.

use opsmith_spec::Trait;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Block, BlockId, Op, Region, RegionId, Value, ValueDef};

/// The dominator trees of regions, each built when it is first needed.
///
/// It stays right while ops come and go, but not once blocks or branches change.
#[derive(Debug, Default)]
pub struct Dominance {
    known: FxHashSet<RegionId>,
    /// For each reachable block, the positions in the tree's preorder that its subtree covers.
    subtrees: FxHashMap<BlockId, (u32, u32)>,
}

impl Dominance {
    /// Nothing is computed yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `user` may use `value`.
    pub fn dominates(&mut self, value: Value<'_>, user: Op<'_>) -> bool {
        let Some(home) = value.block() else { return false };
        let mut user = user;
        let block = loop {
            let Some(block) = user.block() else { return false };
            if block == home || home.region().is_some_and(|it| block.region() == Some(it)) {
                break block;
            }
            let Some(parent) = block.parent_op() else { return false };
            user = parent;
        };
        match value.def() {
            _ if block != home => self.block_dominates(home, block),
            ValueDef::Argument(..) => !value.is_erased(),
            ValueDef::Result(op, _) => op.is_before(user) || !home.is_ordered(),
        }
    }

    /// Whether every path from the entry of their region to `other` goes through `block`.
    pub fn block_dominates(&mut self, block: Block<'_>, other: Block<'_>) -> bool {
        if block.region() != other.region() {
            return false;
        }
        if block.is_entry() {
            return true;
        }
        match (self.subtree(block), self.subtree(other)) {
            (_, None) => true,
            (None, _) => false,
            (Some((start, end)), Some((position, _))) => (start..end).contains(&position),
        }
    }

    /// Whether some path leads to a block from the entry of its region.
    pub fn is_reachable(&mut self, block: Block<'_>) -> bool {
        block.is_entry() || self.subtree(block).is_some()
    }

    /// The reachable blocks of a region, each before those that it dominates.
    pub(crate) fn preorder(&mut self, region: Region<'_>) -> Vec<BlockId> {
        let numbered = region.blocks().filter_map(|it| Some((self.subtree(it)?.0, it.id())));
        let mut numbered: Vec<_> = numbered.collect();
        numbered.sort_unstable();
        numbered.into_iter().map(|(_, block)| block).collect()
    }

    fn subtree(&mut self, block: Block<'_>) -> Option<(u32, u32)> {
        if let Some(&known) = self.subtrees.get(&block.id()) {
            return Some(known);
        }
        let region = block.region()?;
        if self.known.insert(region.id()) {
            self.add_tree(region.entry()?);
        }
        self.subtrees.get(&block.id()).copied()
    }

    fn add_tree(&mut self, entry: Block<'_>) {
        let search = Search::from(entry);
        let dominators = search.immediate_dominators();
        // A block's dominator comes before it in the search, so one sweep each way is enough.
        let mut sizes = vec![1; dominators.len()];
        for node in (1..dominators.len()).rev() {
            sizes[dominators[node]] += sizes[node];
        }
        self.subtrees.reserve(dominators.len());
        let mut next_free = vec![0; dominators.len()];
        for (node, block) in search.blocks.iter().enumerate() {
            let start = next_free[dominators[node]];
            next_free[dominators[node]] += sizes[node];
            next_free[node] = start + 1;
            self.subtrees.insert(block.id(), (start, start + sizes[node]));
        }
    }
}

impl Block<'_> {
    /// Whether a definition in it must come before its uses. An unknown op may hold a graph.
    pub fn is_ordered(self) -> bool {
        let Some(op) = self.parent_op() else { return true };
        if !self.is_entry() || self.next().is_some() {
            return true;
        }
        if op.has_trait(Trait::HasSomeGraphRegions) {
            let index = op.regions().position(|region| Some(region) == self.region());
            return index.and_then(|index| op.is_graph_region(index)) == Some(false);
        }
        !op.may_have_trait(Trait::HasOnlyGraphRegion)
    }
}

impl Op<'_> {
    /// Whether it declares a region to be a graph. There is no answer if only C++ has that.
    pub(crate) fn is_graph_region(self, index: usize) -> Option<bool> {
        if !self.has_trait(Trait::HasSomeGraphRegions) {
            return Some(self.has_trait(Trait::HasOnlyGraphRegion));
        }
        self.spec()?.traits.iter().find_map(|declared| match declared {
            Trait::GraphRegions(graphs) => Some(graphs.iter().any(|&it| usize::from(it) == index)),
            _ => None,
        })
    }
}

/// The reachable blocks of a region, numbered in the order of a depth-first search.
struct Search<'a> {
    blocks: Vec<Block<'a>>,
    parents: Vec<usize>,
    numbers: FxHashMap<BlockId, usize>,
}

impl<'a> From<Block<'a>> for Search<'a> {
    fn from(entry: Block<'a>) -> Self {
        let mut search = Self { blocks: vec![], parents: vec![], numbers: FxHashMap::default() };
        let mut stack = vec![(entry, 0)];
        while let Some((block, parent)) = stack.pop() {
            if block.region() == entry.region() && !search.numbers.contains_key(&block.id()) {
                let number = search.blocks.len();
                search.numbers.insert(block.id(), number);
                search.blocks.push(block);
                search.parents.push(parent);
                stack.extend(block.successors().map(|successor| (successor, number)));
            }
        }
        search
    }
}

impl Search<'_> {
    /// Georgiadis's Semi-NCA, which stays near linear where many branches meet.
    fn immediate_dominators(&self) -> Vec<usize> {
        let count = self.blocks.len();
        let mut semis: Vec<usize> = (0..count).collect();
        // The least semidominator on the path from each node up to its `ancestors` entry.
        let mut least = semis.clone();
        let mut ancestors = self.parents.clone();
        let mut path = Vec::new();
        for node in (1..count).rev() {
            let predecessors = self.blocks[node].predecessors();
            for &predecessor in predecessors.filter_map(|it| self.numbers.get(&it.id())) {
                let mut top = predecessor;
                while top > node && ancestors[top] > node {
                    path.push(top);
                    top = ancestors[top];
                }
                while let Some(below) = path.pop() {
                    least[below] = least[below].min(least[top]);
                    ancestors[below] = ancestors[top];
                    top = below;
                }
                semis[node] = semis[node].min(least[predecessor]);
            }
            least[node] = semis[node];
        }
        let mut dominators = self.parents.clone();
        for node in 1..count {
            while dominators[node] > semis[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}
