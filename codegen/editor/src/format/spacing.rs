//! Decides which neighbours on a line have a space between them.

use opsmith_tablegen::syntax::{Kind, Node, Tree};

/// For each token, whether a space comes before it.
pub(super) fn spaces(tokens: &[&str], tree: &Tree<'_>) -> Vec<bool> {
    let pairs = tokens.windows(2).map(|pair| is_spaced(pair[0], pair[1]));
    let mut spaces: Vec<_> = [false].into_iter().chain(pairs).collect();
    for node in tree.statements().flat_map(Node::descendants) {
        close_up(node, tokens, &mut spaces);
    }
    spaces
}

fn is_spaced(before: &str, after: &str) -> bool {
    match (before, after) {
        // Together they would open a code block.
        ("[", "{") => true,
        ("(" | "[" | "<" | "." | "...", _) | ("{", "}") => false,
        (_, "," | ";" | ")" | "]" | "<" | ">" | "." | "...") => false,
        _ => true,
    }
}

/// Takes out the spaces that only the syntax shows to be unwanted.
fn close_up(node: Node<'_>, tokens: &[&str], spaces: &mut [bool]) {
    let range = node.tokens();
    match node.kind() {
        Kind::Bits | Kind::Ranges => {
            spaces[range.start + 1] = false;
            spaces[range.end - 1] = false;
            if node.kind() == Kind::Ranges && tokens[range.start - 1] != "=" {
                spaces[range.start] = false;
            }
        }
        Kind::Slice => spaces[range.start] = false,
        Kind::Operator => {
            let head = node.children().take_while(|child| child.kind() != Kind::Value);
            let head_end = head.last().map_or(range.start, |child| child.tokens().end);
            let paren = if tokens[head_end] == ">" { head_end + 1 } else { head_end };
            spaces[paren] = false;
        }
        Kind::DagArg if range.len() > 1 && node.child(Kind::DagName).is_some() => {
            spaces[range.end - 2..range.end].fill(false);
        }
        // Elsewhere a dash that touched a number would become its sign.
        Kind::Range
            if range.len() == 3
                && tokens[range.start + 1] == "-"
                && node.children().all(|end| end.child(Kind::Int).is_some()) =>
        {
            spaces[range.start + 1..range.end].fill(false);
        }
        _ => {}
    }
}
