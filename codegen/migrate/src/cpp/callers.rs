//! Makes the callers and the declarations of a function follow it, when it becomes a method.

use std::ops::Range;
use std::rc::Rc;

use tree_sitter::Node;

use super::CppCode;
use super::file::{CppFile, Function};
use super::syntax::{self, ancestors, arguments, call_of, lookup, walk};
use crate::affinity::TypeName;
use crate::edit::{self, Edit};

/// What a function becomes.
pub(super) struct Method<'a> {
    pub class: &'a str,
    pub name: &'a str,
    /// Which parameter becomes `this`.
    pub op_index: Option<usize>,
}

/// A call of some function by its name.
pub(super) struct Call {
    range: Range<usize>,
    callee: Range<usize>,
    /// The last namespace or class before the name.
    scope: Option<String>,
    /// The class of each argument, where its syntax shows it.
    classes: Vec<Option<String>>,
}

/// The calls of one name in one file, or `None` if the name is also used in another way.
pub(super) type Calls = Option<Rc<[Call]>>;

impl<'a> CppCode<'a> {
    /// Returns `None` if some use of the function cannot follow it.
    pub(super) fn follow_callers(
        &self,
        home: &CppFile<'a>,
        function: &Function,
        method: &Method<'_>,
    ) -> Option<Vec<Edit>> {
        let mut edits = Vec::new();
        for file in &self.files {
            let is_home = file.id == home.id;
            if !is_home && function.is_local() {
                continue;
            }
            let same = file.with_signature_of(function);
            // A file with a function of its own by that signature means its own.
            if !is_home && same.iter().any(|other| other.is_definition) {
                continue;
            }
            for declaration in same.iter().filter(|other| !other.is_definition) {
                let lines = edit::with_lines(file.text, declaration.range.clone());
                edits.push(Edit::delete(file.id, lines));
            }

            let is_overloaded =
                function.name == method.name || file.named(&function.name).len() > same.len();
            let calls =
                self.calls.get((file.id, function.name.clone()), || calls(file, &function.name))?;
            for call in calls.iter().filter(|call| call.may_be_of(function)) {
                let Some(index) = method.op_index else {
                    if is_overloaded {
                        return None;
                    }
                    let callee = format!("{}::{}", method.class, method.name);
                    edits.push(Edit::replace(file.id, call.callee.clone(), callee));
                    continue;
                };
                let parameter = function.parameters.get(index)?;
                if is_overloaded && *call.classes[index].as_ref()? != parameter.ty.class {
                    continue;
                }
                // A pointer may be to any op, and recursion passes what is about to be `*this`.
                if parameter.is_pointer || is_home && function.range.contains(&call.range.start) {
                    return None;
                }
                edits.extend(as_member_call(file, call, index, method)?);
            }
        }
        Some(edits)
    }
}

impl Call {
    fn may_be_of(&self, function: &Function) -> bool {
        let is_its_scope = |scope: &String| {
            edit::words(&function.namespace).any(|word| word == scope)
                || function.owner.as_ref().is_some_and(|owner| owner.class == *scope)
        };
        self.classes.len() == function.parameters.len()
            && self.scope.as_ref().is_none_or(is_its_scope)
    }
}

fn calls(file: &CppFile<'_>, name: &str) -> Calls {
    let mut calls = Vec::new();
    for identifier in file.identifiers(name) {
        let Some((call, callee)) = call_of(identifier) else {
            let is_parameter =
                ancestors(identifier).take(4).any(|outer| outer.kind() == "function_declarator");
            if is_parameter || is_variable(identifier, file) {
                continue;
            }
            return None;
        };
        calls.push(Call {
            range: call.byte_range(),
            callee: callee.byte_range(),
            scope: TypeName::parse(file.text_of(callee)).qualifier,
            classes: arguments(call).into_iter().map(|it| class_of(it, file)).collect(),
        });
    }
    Some(calls.into())
}

fn enclosing_function(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|outer| outer.kind() == "function_definition")
}

fn is_variable(name: Node<'_>, file: &CppFile<'_>) -> bool {
    let variables = enclosing_function(name).map(syntax::variables).unwrap_or_default();
    lookup(&variables, file.text_of(name), name.start_byte(), file.text).is_some()
}

/// `f(a, op)` becomes `op.method(a)`. The op's own text stays, since it may get edits of its own.
fn as_member_call(
    file: &CppFile<'_>,
    call: &Call,
    index: usize,
    method: &Method<'_>,
) -> Option<[Edit; 2]> {
    let call = file.tree.root_node().descendant_for_byte_range(call.range.start, call.range.end)?;
    let mut others = arguments(call);
    let op = others.remove(index);
    if others.iter().any(|other| other.kind() != "identifier") {
        return None;
    }
    let others: Vec<_> = others.into_iter().map(|other| file.text_of(other)).collect();
    let is_postfix = matches!(
        op.kind(),
        "identifier"
            | "call_expression"
            | "field_expression"
            | "subscript_expression"
            | "parenthesized_expression"
    );
    let (open, close) = if is_postfix { ("", "") } else { ("(", ")") };
    Some([
        Edit::replace(file.id, call.start_byte()..op.start_byte(), open),
        Edit::replace(
            file.id,
            op.end_byte()..call.end_byte(),
            format!("{close}.{}({})", method.name, others.join(", ")),
        ),
    ])
}

/// The class of an expression, where its syntax shows it.
fn class_of(expression: Node<'_>, file: &CppFile<'_>) -> Option<String> {
    let class = |node: Node<'_>| TypeName::parse(file.text_of(node)).class;
    let function = enclosing_function(expression)?;
    match expression.kind() {
        "identifier" => {
            let variables = syntax::variables(function);
            let variable =
                lookup(&variables, file.text_of(expression), expression.start_byte(), file.text)?;
            let ty = class(variable.declaration.child_by_field_name("type")?);
            let is_generic = ancestors(function).any(|outer| {
                let parameters = outer
                    .child_by_field_name("parameters")
                    .filter(|_| outer.kind() == "template_declaration");
                parameters.is_some_and(|parameters| {
                    edit::words(file.text_of(parameters)).any(|word| word == ty)
                })
            });
            if ty != "auto" {
                return if is_generic { None } else { Some(ty) };
            }
            let value = variable
                .declarator
                .child_by_field_name("value")
                .or(variable.declaration.child_by_field_name("value"));
            class_of(value.filter(|value| value.kind() == "call_expression")?, file)
        }
        "call_expression" => {
            let callee = expression.child_by_field_name("function")?;
            match edit::words(file.text_of(callee).split('<').next()?).last()? {
                "getOperation" => Some("Operation".to_owned()),
                "cast" | "dyn_cast" | "dyn_cast_or_null" | "getDefiningOp" | "getParentOfType"
                | "create" => {
                    walk(callee).filter(|node| node.kind() == "type_descriptor").last().map(class)
                }
                _ => None,
            }
        }
        _ if file.text_of(expression) == "*this" => {
            Some(file.function_at(function)?.owner.as_ref()?.class.clone())
        }
        _ => None,
    }
}
