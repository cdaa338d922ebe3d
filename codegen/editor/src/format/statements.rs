//! Where the lines of statements end.

use opsmith_tablegen::syntax::{Kind, Node};

use super::tokens::Gap;
use super::writer::Writer;
use super::{BLOCK, CONTINUATION, values};

/// Statements or the items of a body, each on a line of its own.
pub(super) fn sequence<'t>(
    w: &mut Writer<'_>,
    nodes: impl Iterator<Item = Node<'t>>,
    indent: usize,
) {
    for (index, node) in nodes.enumerate() {
        match index == 0 && w.next() > 0 {
            true => w.line(indent),
            false => w.paragraph(indent),
        }
        statement(w, node, indent);
    }
}

fn statement(w: &mut Writer<'_>, node: Node<'_>, indent: usize) {
    match node.kind() {
        Kind::Class | Kind::Def | Kind::Defm | Kind::Multiclass => record(w, node, indent),
        Kind::Let => let_in(w, node, indent),
        Kind::If => if_then(w, node, indent),
        Kind::Assert => assert(w, node, indent),
        _ => {
            for child in node.children() {
                match child.kind() {
                    Kind::Block => block(w, child, indent, indent + BLOCK),
                    _ => values::node(w, child),
                }
            }
        }
    }
    w.write_to(node.tokens().end);
}

fn record(w: &mut Writer<'_>, node: Node<'_>, indent: usize) {
    let mut is_wrapped = false;
    for head in node
        .children()
        .filter(|it| matches!(it.kind(), Kind::Name | Kind::RecordName | Kind::Parameters))
    {
        is_wrapped |= !w.fits(head.tokens().end);
        values::node(w, head);
    }
    let parents: Vec<_> = node.children_of(Kind::Parent).collect();
    if let (Some(&first), Some(last)) = (parents.first(), parents.last()) {
        let (colon, end) = (first.tokens().start - 1, last.tokens().end);
        w.write_to(colon);
        let below = indent + CONTINUATION;
        let opens_block = parents.len() == 1
            && !w.fits_at(colon..end, below)
            && values::block_opener(w, first).is_some_and(|opener| w.head_fits(opener + 1));
        let is_anonymous = colon == node.tokens().start + 1;
        if is_wrapped || !(w.fits(end) || opens_block || is_anonymous && parents.len() == 1) {
            w.line(below);
        }
        let one_line = w.fits(end);
        for (index, &parent) in parents.iter().enumerate() {
            w.write_to(parent.tokens().start);
            if parents.len() > 1 && !one_line {
                match index {
                    0 => w.indent_here(),
                    _ => w.line(below + ": ".len()),
                }
            }
            values::node(w, parent);
        }
    }
    if let Some(body) = node.child(Kind::Body).or(node.child(Kind::Block)) {
        braces(w, body, indent);
    }
}

/// A `Body`, or a `Block` in braces.
fn braces(w: &mut Writer<'_>, node: Node<'_>, indent: usize) {
    let tokens = node.tokens();
    let was_one_line = (tokens.start + 1..tokens.end).all(|it| w.token(it).gap <= Gap::Space);
    let is_short = match node.children().count() {
        0 => w.token(tokens.end - 1).remarks.is_empty(),
        1 => node.kind() == Kind::Body && was_one_line && w.head_fits(tokens.end),
        _ => false,
    };
    if !is_short {
        if !w.token(tokens.start).remarks.is_empty() {
            w.line(indent);
        }
        w.write_to(tokens.start + 1);
        sequence(w, node.children(), indent + BLOCK);
        w.closing_line(indent, indent + BLOCK);
    }
    w.write_to(tokens.end);
}

fn has_braces(w: &Writer<'_>, block: Node<'_>) -> bool {
    w.token(block.tokens().start).bare == "{"
}

/// Statements in braces, or a single one, which is indented by `single`.
fn block(w: &mut Writer<'_>, node: Node<'_>, indent: usize, single: usize) {
    w.write_to(node.tokens().start);
    if has_braces(w, node) {
        braces(w, node, indent);
    } else {
        sequence(w, node.children(), single);
    }
}

fn let_in(w: &mut Writer<'_>, node: Node<'_>, indent: usize) {
    for (index, binding) in node.children_of(Kind::Binding).enumerate() {
        w.write_to(binding.tokens().start);
        if index > 0 && !w.fits(binding.tokens().end) {
            w.line(indent + CONTINUATION);
        }
        values::node(w, binding);
    }
    if let Some(statements) = node.child(Kind::Block) {
        block(w, statements, indent, indent);
    }
}

fn if_then(w: &mut Writer<'_>, node: Node<'_>, indent: usize) {
    let mut parts = node.children();
    let (Some(condition), Some(then)) = (parts.next(), parts.next()) else { return };
    values::node(w, condition);
    block(w, then, indent, indent + BLOCK);
    let Some(otherwise) = parts.next() else { return };
    if !has_braces(w, then) || !w.token(w.next()).remarks.is_empty() {
        w.line(indent);
    }
    match otherwise.child(Kind::If) {
        Some(chained) if !has_braces(w, otherwise) => statement(w, chained, indent),
        _ => block(w, otherwise, indent, indent + BLOCK),
    }
}

fn assert(w: &mut Writer<'_>, node: Node<'_>, indent: usize) {
    let one_line = w.fits(node.tokens().end);
    for (index, value) in node.children().enumerate() {
        w.write_to(value.tokens().start);
        if index > 0 && !one_line {
            w.line(indent + CONTINUATION);
        }
        values::node(w, value);
    }
}
