//! The table that translates C++ functions into expressions.

use rustc_hash::FxHashMap;

use super::syntax::{Node, Path, parse};
use crate::index::last_segment;

/// Rows of the form `CALL => EXPRESSION`, where `$0`, `$1`, ... stand for the arguments.
pub(crate) struct Table {
    /// By the last segment of the function's name.
    rows: FxHashMap<String, Vec<Row>>,
}

struct Row {
    callee: Path,
    method: bool,
    arity: usize,
    meaning: Node,
}

impl Table {
    pub(crate) fn builtin() -> Self {
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for (call, meaning) in include_str!("cpp.txt").lines().filter_map(|l| l.split_once("=>")) {
            let (callee, method, arity) = match parse(call) {
                Ok(Node::Call { callee, method, arguments }) => (callee, method, arguments.len()),
                Ok(Node::Name(callee)) => (callee, false, 0),
                _ => unreachable!("the built-in row `{call}` is a call"),
            };
            let meaning = parse(meaning).expect("a built-in row parses");
            let key = last_segment(&callee.name).to_owned();
            rows.entry(key).or_default().push(Row { callee, method, arity, meaning });
        }
        Self { rows }
    }

    /// What a call means. A row with no template arguments serves for any.
    pub(super) fn meaning(&self, callee: &Path, method: bool, arity: usize) -> Option<&Node> {
        let fits = |row: &&Row| {
            (row.method, row.arity) == (method, arity)
                && (row.callee.name == callee.name || last_segment(&row.callee.name) == callee.name)
                && (row.callee.templates.is_empty() || row.callee.templates == callee.templates)
        };
        Some(&self.rows.get(last_segment(&callee.name))?.iter().find(fits)?.meaning)
    }
}
