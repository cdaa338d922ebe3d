//! What the driver does beside running patterns.

/// How [`PatternSet::apply_with`](super::PatternSet::apply_with) goes about it. By default it folds
/// and erases dead code, from the top down, in at most 10 rounds.
#[derive(Clone, Copy, Debug)]
pub struct RewriteOptions {
    pub(super) folds: bool,
    pub(super) erases_dead_ops: bool,
    pub(super) simplifies_regions: bool,
    pub(super) is_top_down: bool,
    pub(super) max_rounds: usize,
    pub(super) max_steps: Option<usize>,
}

impl Default for RewriteOptions {
    fn default() -> Self {
        Self {
            folds: true,
            erases_dead_ops: true,
            simplifies_regions: true,
            is_top_down: true,
            max_rounds: 10,
            max_steps: None,
        }
    }
}

impl RewriteOptions {
    /// Whether to fold ops, and to merge and hoist constants.
    pub fn fold(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Whether to erase dead code of any kind: ops, blocks and block arguments.
    pub fn erase_dead_code(self, erases: bool) -> Self {
        Self { erases_dead_ops: erases, simplifies_regions: erases, ..self }
    }

    /// Whether to erase unreachable blocks, unused block arguments and cycles of dead ops.
    pub fn simplify_regions(self, simplifies_regions: bool) -> Self {
        Self { simplifies_regions, ..self }
    }

    /// Whether a round starts at the first op, or at the last, which favours larger matches.
    pub fn top_down(self, is_top_down: bool) -> Self {
        Self { is_top_down, ..self }
    }

    /// How often all ops are looked at, at most.
    pub fn max_rounds(self, max_rounds: usize) -> Self {
        Self { max_rounds, ..self }
    }

    /// How many changes a round makes, at most. By default that follows the size of the IR.
    pub fn max_steps(self, max_steps: usize) -> Self {
        Self { max_steps: Some(max_steps), ..self }
    }
}
