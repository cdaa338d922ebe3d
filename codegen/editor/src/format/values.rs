//! Where the lines of values, arguments and parameters end.
//!
//! What fits on its line stays there. Each choice looks no further than the end of a line, so the
//! time is in proportion to the size of the file.

use std::ops::Range;

use opsmith_tablegen::syntax::{Kind, Node};

use super::writer::Writer;
use super::{BLOCK, CONTINUATION};

/// What stands between two commas, or between two `#`s.
struct Item<'t> {
    /// Never empty.
    nodes: Vec<Node<'t>>,
}

impl<'t> Item<'t> {
    fn tokens(&self) -> Range<usize> {
        self.nodes[0].tokens().start..self.last().tokens().end
    }

    fn last(&self) -> Node<'t> {
        self.nodes[self.nodes.len() - 1]
    }

    fn write(&self, w: &mut Writer<'_>) {
        self.nodes.iter().for_each(|&part| node(w, part));
    }

    /// Whether it fits on the current line, or is a code block that can start there.
    fn can_follow(&self, w: &Writer<'_>) -> bool {
        let tokens = self.tokens();
        let first = w.token(tokens.start);
        let is_code = tokens.len() == 1 && first.is_multiline();
        first.remarks.is_empty()
            && if is_code { w.head_fits(tokens.end) } else { w.fits(tokens.end) }
    }
}

/// Groups nodes into items. An item starts at each node for which `starts` holds.
fn items<'t>(
    nodes: impl Iterator<Item = Node<'t>>,
    starts: impl Fn(Node<'t>) -> bool,
) -> Vec<Item<'t>> {
    let mut items: Vec<Item<'t>> = Vec::new();
    for node in nodes {
        match items.last_mut() {
            Some(item) if !starts(node) => item.nodes.push(node),
            _ => items.push(Item { nodes: vec![node] }),
        }
    }
    items
}

/// Writes a node and the tokens before it.
pub(super) fn node(w: &mut Writer<'_>, this: Node<'_>) {
    let tokens = this.tokens();
    w.write_to(tokens.start);
    if !w.fits(tokens.end) {
        match this.kind() {
            Kind::Value | Kind::RecordName => value(w, this),
            Kind::List | Kind::Bits => list(w, this),
            Kind::Dag => dag(w, this),
            Kind::Arguments | Kind::Parameters | Kind::Operator => call(w, this),
            _ => this.children().for_each(|child| node(w, child)),
        }
    }
    w.write_to(tokens.end);
}

/// The token after which a value goes on as a block: the `[` of a list that ends it, or the like.
pub(super) fn block_opener(w: &Writer<'_>, mut node: Node<'_>) -> Option<usize> {
    loop {
        let start = node.tokens().start;
        match node.kind() {
            Kind::List if node.child(Kind::Value).is_some() => return Some(start),
            Kind::Code if w.token(start).is_multiline() => return Some(start),
            Kind::Dag => return None,
            // `[a, b] # more`
            Kind::Value if w.token(start).bare == "[" => node = node.children().next()?,
            _ => node = node.children().last()?,
        }
    }
}

/// Operands with `#` between them, or strings in a row.
fn value(w: &mut Writer<'_>, this: Node<'_>) {
    let operands = items(this.children(), |part| {
        part.kind() == Kind::String || w.token(part.tokens().start - 1).bare == "#"
    });
    let Some((first, rest)) = operands.split_first() else { return };
    let (start, end) = (w.next(), this.tokens().end);
    let is_assigned = w.token(start - 1).bare == "=";
    if is_assigned {
        let below = w.indent() + CONTINUATION;
        let is_block = matches!(first.last().kind(), Kind::List | Kind::Dag) && rest.is_empty();
        let is_text =
            !rest.is_empty() && block_opener(w, this).is_none() && w.fits_at(first.tokens(), below);
        if !is_block && (is_text || w.fits_at(start..end, below))
            || !w.token(start).remarks.is_empty()
        {
            w.line(below);
        }
    }
    // Among arguments, the rest of one must not pass for the next.
    let lines_up = is_assigned && w.starts_line();
    let indent = w.indent() + if lines_up { 0 } else { CONTINUATION };
    first.write(w);
    for operand in rest {
        let tokens = operand.tokens();
        let is_pasted = w.token(tokens.start - 1).bare == "#";
        let opens_block = block_opener(w, operand.last()).is_some_and(|it| w.head_fits(it + 1));
        if !is_pasted || !(operand.can_follow(w) || opens_block) {
            w.line(indent);
        }
        operand.write(w);
    }
}

/// The elements go on lines of their own. Names, numbers and short strings share those.
fn list(w: &mut Writer<'_>, this: Node<'_>) {
    const LONGEST_WORD: usize = 32;
    let elements = items(this.children_of(Kind::Value), |_| true);
    let is_word = |item: &Item<'_>| {
        let token = w.token(item.tokens().start);
        item.tokens().len() == 1
            && token.width() <= LONGEST_WORD
            && token.remarks.is_empty()
            && !token.is_multiline()
    };
    let fill = elements.iter().all(is_word);
    block(w, this.tokens().start + 1, &elements, fill);
}

/// The operator stays with the `(`, and each argument gets a line.
fn dag(w: &mut Writer<'_>, this: Node<'_>) {
    let parts = items(this.children(), |_| true);
    let Some((operator, arguments)) = parts.split_first() else { return };
    operator.write(w);
    block(w, operator.tokens().end, arguments, false);
}

/// Writes the tokens before `start`, then the indented items, and starts the closing bracket's line.
fn block(w: &mut Writer<'_>, start: usize, items: &[Item<'_>], fill: bool) {
    w.write_to(start);
    let (outer, inner) = (w.indent(), w.indent() + BLOCK);
    for (index, item) in items.iter().enumerate() {
        w.write_to(item.tokens().start);
        if index == 0 || fill && !item.can_follow(w) {
            w.line(inner);
        } else if !fill {
            w.paragraph(inner);
        }
        item.write(w);
    }
    if w.token(w.next()).bare == "," {
        w.write_to(w.next() + 1);
    }
    if !items.is_empty() || !w.token(w.next()).remarks.is_empty() {
        w.closing_line(outer, inner);
    }
}

/// The arguments of a class or an operator, or parameters. The closing bracket follows the last.
fn call(w: &mut Writer<'_>, this: Node<'_>) {
    let parts = this.children().filter(|it| !matches!(it.kind(), Kind::OperatorName | Kind::Type));
    let arguments = items(parts, |part| part.kind() != Kind::Arm);
    let (Some(first), Some(last)) = (arguments.first(), arguments.last()) else { return };
    w.write_to(first.tokens().start);

    // `Op<"name", [`, with the rest below.
    let opener = block_opener(w, last.last()).filter(|_| this.kind() != Kind::Parameters);
    let has_remarks = !w.token(first.tokens().start).remarks.is_empty();
    if !has_remarks && opener.is_some_and(|opener| w.head_fits(opener + 1)) {
        return arguments.iter().for_each(|argument| argument.write(w));
    }

    // The arguments line up after the bracket if each fits there, and otherwise start below.
    let column = w.column();
    let is_aligned = !has_remarks && arguments.iter().all(|it| w.fits_at(it.tokens(), column));
    let indent = if is_aligned { column } else { w.indent() + CONTINUATION };
    let starts_block = !has_remarks && starts_block(w, &arguments, indent);
    let has_arms = this.child(Kind::Arm).is_some();

    let mut may_follow = true;
    for (index, argument) in arguments.iter().enumerate() {
        w.write_to(argument.tokens().start);
        // What has a label or a condition is easier to find at the start of a line.
        let fill = !has_arms && !w.token(w.next()).has_inline_comment();
        let stays = match index {
            0 => is_aligned || starts_block,
            _ => fill && may_follow && argument.can_follow(w),
        };
        if !stays {
            w.line(indent);
        }
        may_follow = fill && (argument.can_follow(w) || index == 0 && starts_block);
        argument.write(w);
    }
}

/// Whether the arguments read best from the bracket on, though they take several lines: they reach
/// a code block on this line, or start with a dag such as `(ins ...)` that only code follows.
fn starts_block(w: &Writer<'_>, arguments: &[Item<'_>], below: usize) -> bool {
    let kind = |item: &Item<'_>| item.last().children().last().map(Node::kind);
    let code = arguments.iter().find(|it| w.token(it.tokens().start).is_multiline());
    if code.is_some_and(|code| w.head_fits(code.tokens().start + 1)) {
        return true;
    }
    match arguments {
        [only] => kind(only) == Some(Kind::Dag),
        [first, second, ..] => {
            (kind(first), kind(second)) == (Some(Kind::Dag), Some(Kind::Code))
                && !w.fits_at(first.tokens(), below)
        }
        [] => false,
    }
}
