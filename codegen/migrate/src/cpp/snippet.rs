//! Reads the C++ in a field.

use tree_sitter::Node;

use super::syntax::{self, arguments, call_of, parts, walk};
use crate::rules::CodeField;

pub(super) struct Snippet {
    pub forward: Option<Forward>,
    /// The names of the functions that it calls, other than as members.
    pub callees: Vec<String>,
    pub has_multiline_literal: bool,
}

/// Code that is one call, which passes on the op and the method's parameters and nothing else.
pub(super) struct Forward {
    pub name: String,
    /// It names a namespace or a class, as `impl::verifyCastOp` does.
    pub is_qualified: bool,
    pub arity: usize,
    pub op_index: Option<usize>,
    /// It passes `getOperation()` rather than `*this`.
    pub passes_operation: bool,
}

impl Snippet {
    pub fn parse(code: &str, field: &CodeField) -> Option<Snippet> {
        let text = format!("void f() {{\n{code}\n}}");
        let tree = syntax::parse(&text).filter(|tree| !tree.root_node().has_error())?;
        let [function] = parts(tree.root_node())[..] else { return None };
        let body = function.child_by_field_name("body")?;
        let callees =
            walk(body).filter(|node| node.kind() == "identifier" && call_of(*node).is_some());
        let is_multiline_literal = |node: Node<'_>| {
            node.kind().ends_with("string_literal") && text[node.byte_range()].contains('\n')
        };
        Some(Snippet {
            forward: Forward::read(body, &text, field),
            callees: callees.map(|name| text[name.byte_range()].to_owned()).collect(),
            has_multiline_literal: walk(body).any(is_multiline_literal),
        })
    }
}

impl Forward {
    fn read(body: Node<'_>, text: &str, field: &CodeField) -> Option<Forward> {
        let [statement] = parts(body)[..] else { return None };
        let [call] = parts(statement)[..] else { return None };
        let is_whole = statement.kind() == "return_statement"
            || field.returns == "void" && statement.kind() == "expression_statement";
        if !is_whole || call.kind() != "call_expression" {
            return None;
        }
        let compact =
            |node: Node<'_>| text[node.byte_range()].split_whitespace().collect::<String>();
        let callee = compact(call.child_by_field_name("function")?);
        if !callee.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ':')) {
            return None;
        }
        let mut passed: Vec<_> = arguments(call).into_iter().map(compact).collect();
        let arity = passed.len();
        let op_index = passed
            .iter()
            .position(|a| matches!(&**a, "*this" | "getOperation()" | "this->getOperation()"));
        let passes_operation = op_index.is_some_and(|index| passed.remove(index) != "*this");
        let passes_parameters = passed.iter().eq(field.parameters.iter().map(|(_, name)| name));
        if !passes_parameters || op_index.is_none() != field.is_static {
            return None;
        }
        let name = callee.rsplit("::").next()?.to_owned();
        let is_qualified = callee.trim_start_matches("::") != name;
        Some(Forward { name, is_qualified, arity, op_index, passes_operation })
    }
}
