//! Rewrites a function that takes an op into a method of that op.

use tree_sitter::Node;

use super::callers::Method;
use super::file::{CppFile, parameter_name, parameter_nodes};
use super::macros::Macros;
use super::syntax::{self, Variable, ancestors, call_of, is_field, lookup, parts, walk};
use crate::comments::without_comments;
use crate::edit::{self, Edit};

/// Methods of `Operation` that the class of an op has too.
const FORWARDED: [&str; 10] = [
    "dump",
    "emitError",
    "emitOpError",
    "emitRemark",
    "emitWarning",
    "erase",
    "getContext",
    "getLoc",
    "getNumOperands",
    "walk",
];

/// Other members of every op's class, which hide free functions of their names.
const MEMBERS: [&str; 7] = ["build", "clone", "fold", "getOperation", "parse", "print", "verify"];

pub(super) fn into_method(
    file: &CppFile<'_>,
    function: Node<'_>,
    method: &Method<'_>,
    macros: &Macros<'_>,
) -> Option<Vec<Edit>> {
    let declarator = function.child_by_field_name("declarator").filter(|node| !node.has_error())?;
    let body = function.child_by_field_name("body")?;
    let name = declarator.child_by_field_name("declarator")?;
    let mut edits = vec![Edit::replace(
        file.id,
        name.byte_range(),
        format!("{}::{}", method.class, method.name),
    )];
    for specifier in
        parts(function).into_iter().filter(|part| part.kind() == "storage_class_specifier")
    {
        edits.push(Edit::delete(
            file.id,
            specifier.start_byte()..specifier.next_sibling()?.start_byte(),
        ));
    }

    let parameters = parameter_nodes(function);
    let variables = syntax::variables(function);
    let mut rewriter = BodyRewriter {
        file,
        macros,
        variables: &variables,
        is_pointer: false,
        members: Vec::new(),
        edits: Vec::new(),
    };
    if let Some(index) = method.op_index {
        let parameter = *parameters.get(index)?;
        let with_comma = match (index.checked_sub(1), parameters.get(index + 1)) {
            (_, Some(next)) => parameter.start_byte()..next.start_byte(),
            (Some(previous), None) => parameters[previous].end_byte()..parameter.end_byte(),
            (None, None) => parameter.prev_sibling()?.end_byte()..parameter.end_byte(),
        };
        edits.push(Edit::delete(file.id, with_comma));
        rewriter.is_pointer = parameter
            .child_by_field_name("declarator")
            .is_some_and(|d| d.kind().contains("pointer"));
        if let Some(op) = parameter_name(parameter)
            && rewriter.replace_uses(op, body).is_none()
        {
            // The body stays as it is, with a local in the place of the parameter.
            let value = if rewriter.is_pointer { "getOperation()" } else { "*this" };
            let local = format!("\n  {} = {value};", without_comments(file.text_of(parameter)));
            rewriter.edits = vec![Edit::insert(file.id, body.start_byte() + 1, local)];
        }
    }
    rewriter.qualify_hidden_calls(body);
    edits.extend(rewriter.edits);
    Some(edits)
}

struct BodyRewriter<'r, 't> {
    file: &'r CppFile<'r>,
    macros: &'r Macros<'r>,
    variables: &'r [Variable<'t>],
    /// The op is an `Operation *`.
    is_pointer: bool,
    /// The members that the body uses, and that the class therefore has.
    members: Vec<&'r str>,
    edits: Vec<Edit>,
}

impl<'t> BodyRewriter<'_, 't> {
    fn replace(&mut self, range: std::ops::Range<usize>, text: &str) {
        self.edits.push(Edit::replace(self.file.id, range, text));
    }

    fn variable(&self, name: &str, at: Node<'_>) -> Option<&Variable<'t>> {
        lookup(self.variables, name, at.start_byte(), self.file.text)
    }

    /// Returns `None` if `this` cannot stand for the parameter everywhere.
    fn replace_uses(&mut self, parameter: Node<'t>, body: Node<'t>) -> Option<()> {
        let name = self.file.text_of(parameter);
        if body.has_error() {
            return None;
        }
        for node in walk(body) {
            let text = self.file.text_of(node);
            let is_parameter =
                || self.variable(name, node).is_some_and(|variable| variable.name == parameter);
            match node.kind() {
                "identifier" | "type_identifier"
                    if self.macros.relies_on(node, name, self.file) =>
                {
                    return None;
                }
                "preproc_include" => return None,
                "identifier"
                    if text == name
                        && is_parameter()
                        && !self.variables.iter().any(|v| v.name == node) =>
                {
                    self.replace_use(node)?
                }
                // `Type local(op);` reads as the declaration of a function.
                "type_identifier" if text == name && is_parameter() => {
                    self.replace(node.byte_range(), self.whole())
                }
                "preproc_arg" if edit::words(text).any(|word| word == name) => return None,
                _ => {}
            }
        }
        Some(())
    }

    fn whole(&self) -> &'static str {
        if self.is_pointer { "getOperation()" } else { "*this" }
    }

    fn replace_use(&mut self, node: Node<'t>) -> Option<()> {
        // A class inside the function has a `this` of its own.
        if ancestors(node).any(|outer| outer.kind() == "field_declaration_list") {
            return None;
        }
        let parent = node.parent()?;
        let operator = parent.child_by_field_name("operator");
        match (parent.kind(), operator.map(|operator| operator.kind())) {
            ("qualified_identifier", _) => {}
            ("field_expression", Some(access)) => {
                let field = parent.child_by_field_name("field")?;
                let member = edit::words(self.file.text_of(field)).next()?;
                let is_own = access == "." || FORWARDED.contains(&member);
                let is_hidden = member == "template" || self.variable(member, node).is_some();
                match (is_own, is_hidden) {
                    (true, false) => self.replace(node.start_byte()..field.start_byte(), ""),
                    (true, true) => self.replace(node.start_byte()..field.start_byte(), "this->"),
                    (false, _) => self.replace(node.byte_range(), "(*this)"),
                }
                if is_own {
                    self.members.push(member);
                }
            }
            ("lambda_capture_specifier", _) => self.replace_capture(node, parent)?,
            ("assignment_expression", _) if is_field(parent, "left", node) => return None,
            ("decltype", _) => return None,
            ("pointer_expression", Some("&")) if self.is_pointer => return None,
            ("pointer_expression", Some("&")) => self.replace(parent.byte_range(), "this"),
            ("subscript_expression" | "call_expression", _) if !self.is_pointer => {
                self.replace(node.byte_range(), "(*this)")
            }
            _ => self.replace(node.byte_range(), self.whole()),
        }
        Some(())
    }

    fn replace_capture(&mut self, node: Node<'t>, captures: Node<'t>) -> Option<()> {
        let ampersand = node.prev_sibling().filter(|previous| previous.kind() == "&");
        let first = ampersand.unwrap_or(node);
        let others = parts(captures);
        let has_default = others.iter().any(|other| other.kind() == "lambda_default_capture");
        if has_default {
            self.replace(first.prev_sibling()?.start_byte()..node.end_byte(), "");
        } else if ampersand.is_some() && others.len() == 1 {
            self.replace(node.byte_range(), "");
        } else {
            self.replace(first.start_byte()..node.end_byte(), "this");
        }
        Some(())
    }

    /// In a method, a member hides every free function of its name.
    fn qualify_hidden_calls(&mut self, body: Node<'t>) {
        for node in walk(body).filter(|node| node.kind() == "identifier") {
            let name = self.file.text_of(node);
            let is_member = MEMBERS.contains(&name)
                || FORWARDED.contains(&name)
                || self.members.contains(&name);
            let is_bare_call =
                call_of(node).is_some_and(|(_, callee)| callee.start_byte() == node.start_byte());
            if is_member && is_bare_call && self.variable(name, node).is_none() {
                let function = self.file.named(name).find(|function| function.owner.is_none());
                // One that the file does not declare, such as `emitError(loc)`, is MLIR's.
                let namespace = function.map_or("mlir::", |function| &function.namespace);
                self.edits.push(
                    Edit::insert(self.file.id, node.start_byte(), format!("::{namespace}"))
                        .yielding(),
                );
            }
        }
    }
}
