//! Questions about a C++ syntax tree.

use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

pub(super) fn parse(text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_cpp::LANGUAGE.into()).ok()?;
    parser.parse(text, None)
}

/// A node and all in it, in the order in which they start.
pub(super) fn walk(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let (mut cursor, mut is_done) = (node.walk(), false);
    std::iter::from_fn(move || {
        let current = Some(cursor.node()).filter(|_| !is_done)?;
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() && !is_done {
                is_done = !cursor.goto_parent();
            }
        }
        Some(current)
    })
}

pub(super) fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// The named children of a node, without comments.
pub(super) fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| child.kind() != "comment").collect()
}

pub(super) fn is_field<'t>(parent: Node<'t>, field: &str, child: Node<'t>) -> bool {
    parent.child_by_field_name(field) == Some(child)
}

/// The identifier that a declarator declares, under any `*`, `&` and initializer.
pub(super) fn declared_name(declarator: Node<'_>) -> Option<Node<'_>> {
    let inner = |node: &Node<'_>| node.kind().ends_with("declarator");
    let mut node = declarator;
    while inner(&node) {
        node = node.child_by_field_name("declarator").or_else(|| parts(node).first().copied())?;
    }
    Some(node).filter(|node| node.kind() == "identifier")
}

/// A parameter or a local variable.
pub(super) struct Variable<'t> {
    pub name: Node<'t>,
    /// The node that has its type, and the declarator.
    pub declaration: Node<'t>,
    pub declarator: Node<'t>,
    pub scope: Range<usize>,
}

/// The parameters and locals of a function, with those of its lambdas.
pub(super) fn variables(function: Node<'_>) -> Vec<Variable<'_>> {
    const SCOPES: [&str; 9] = [
        "catch_clause",
        "compound_statement",
        "for_range_loop",
        "for_statement",
        "function_definition",
        "if_statement",
        "lambda_expression",
        "switch_statement",
        "while_statement",
    ];
    let mut variables = Vec::new();
    for declaration in walk(function) {
        let field = match declaration.kind() {
            "declaration"
            | "parameter_declaration"
            | "optional_parameter_declaration"
            | "for_range_loop" => "declarator",
            "lambda_capture_initializer" => "left",
            _ => continue,
        };
        let mut scopes = [declaration].into_iter().chain(ancestors(declaration));
        let Some(scope) = scopes.find(|node| SCOPES.contains(&node.kind())) else { continue };
        for declarator in declaration.children_by_field_name(field, &mut declaration.walk()) {
            let bindings = walk(declarator)
                .take(4)
                .find(|node| node.kind() == "structured_binding_declarator");
            for name in
                bindings.map_or_else(|| declared_name(declarator).into_iter().collect(), parts)
            {
                // A loop's variable and a capture are not in scope in their own initializers.
                let start = match declaration.kind() {
                    "for_range_loop" | "lambda_capture_initializer" => {
                        scope.child_by_field_name("body").unwrap_or(name)
                    }
                    _ => name,
                };
                variables.push(Variable {
                    name,
                    declaration,
                    declarator,
                    scope: start.start_byte()..scope.end_byte(),
                });
            }
        }
    }
    variables
}

/// The innermost variable called `name` that is in scope at `at`.
pub(super) fn lookup<'v, 't>(
    variables: &'v [Variable<'t>],
    name: &str,
    at: usize,
    text: &str,
) -> Option<&'v Variable<'t>> {
    variables
        .iter()
        .rfind(|variable| variable.scope.contains(&at) && &text[variable.name.byte_range()] == name)
}

/// The call whose callee ends in this identifier, and that callee.
pub(super) fn call_of(identifier: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let mut callee = identifier;
    while let Some(parent) = callee.parent().filter(|parent| is_field(*parent, "name", callee)) {
        callee = parent;
    }
    let call = callee
        .parent()
        .filter(|call| call.kind() == "call_expression" && is_field(*call, "function", callee))?;
    Some((call, callee))
}

pub(super) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.child_by_field_name("arguments").map(parts).unwrap_or_default()
}
