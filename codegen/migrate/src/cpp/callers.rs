//! Makes the callers and the declarations of a function follow it, when it becomes a method.

use tree_sitter::Node;

use super::Cpp;
use super::file::{File, Function};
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

impl<'a> Cpp<'a> {
    /// Returns `None` if some use of the function cannot follow it.
    pub(super) fn follow_callers(
        &self,
        home: &File<'a>,
        function: &Function,
        method: &Method<'_>,
    ) -> Option<Vec<Edit>> {
        let op_parameter = method.op_index.and_then(|index| function.parameters.get(index));
        let is_same = |other: &Function| {
            other.name == function.name
                && other
                    .owner
                    .as_ref()
                    .is_none_or(|owner| !owner.class.starts_with(char::is_uppercase))
                && other
                    .parameters
                    .iter()
                    .map(|p| &p.ty.class)
                    .eq(function.parameters.iter().map(|p| &p.ty.class))
        };
        // A file with a function of its own by that signature means its own.
        let can_see = |file: &&File<'a>| {
            file.id == home.id
                || !function.is_local()
                    && !file.functions.iter().any(|f| f.is_definition && is_same(f))
        };
        let mut edits = Vec::new();
        for file in self.files.iter().filter(can_see) {
            for declaration in
                file.functions.iter().filter(|other| !other.is_definition && is_same(other))
            {
                edits.push(Edit::delete(
                    file.id,
                    edit::with_lines(file.text, declaration.range.clone()),
                ));
            }
            let namesakes = file
                .functions
                .iter()
                .filter(|other| other.name == function.name && !is_same(other));
            let is_overloaded = function.name == method.name || namesakes.count() > 0;
            for name in file.identifiers(&function.name) {
                let is_declared_here =
                    ancestors(name).take(4).any(|outer| outer.kind() == "function_declarator");
                let call = call_of(name);
                if call.is_none() && (is_declared_here || is_variable(name, file)) {
                    continue;
                }
                let (call, callee) = call?;
                let passed = arguments(call);
                let scope = TypeName::parse(file.text_of(callee)).qualifier;
                let is_elsewhere = scope.is_some_and(|scope| {
                    !edit::words(&function.namespace).any(|word| word == scope)
                        && function.owner.as_ref().is_none_or(|o| o.class != scope)
                });
                if passed.len() != function.parameters.len() || is_elsewhere {
                    continue;
                }
                let (Some(index), Some(parameter)) = (method.op_index, op_parameter) else {
                    if is_overloaded {
                        return None;
                    }
                    edits.push(Edit::replace(
                        file.id,
                        callee.byte_range(),
                        format!("{}::{}", method.class, method.name),
                    ));
                    continue;
                };
                if is_overloaded && class_of(passed[index], file)? != parameter.ty.class {
                    continue;
                }
                // A pointer may be to any op, and recursion passes what is about to be `*this`.
                if parameter.is_pointer
                    || file.id == home.id && function.range.contains(&call.start_byte())
                {
                    return None;
                }
                edits.extend(as_member_call(file, call, &passed, index, method)?);
            }
        }
        Some(edits)
    }
}

fn enclosing_function(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|outer| outer.kind() == "function_definition")
}

fn is_variable(name: Node<'_>, file: &File<'_>) -> bool {
    let variables = enclosing_function(name).map(syntax::variables).unwrap_or_default();
    lookup(&variables, file.text_of(name), name.start_byte(), file.text).is_some()
}

/// `f(a, op)` becomes `op.method(a)`. The op's own text stays, since it may get edits of its own.
fn as_member_call(
    file: &File<'_>,
    call: Node<'_>,
    passed: &[Node<'_>],
    index: usize,
    method: &Method<'_>,
) -> Option<[Edit; 2]> {
    let op = passed[index];
    let others = passed.iter().filter(|other| **other != op);
    let others: Vec<_> = others
        .map(|other| (other.kind() == "identifier").then(|| file.text_of(*other)))
        .collect::<Option<_>>()?;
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
fn class_of(expression: Node<'_>, file: &File<'_>) -> Option<String> {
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
                return (!is_generic).then_some(ty);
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
            let method =
                file.functions.iter().find(|method| method.range == function.byte_range())?;
            Some(method.owner.as_ref()?.class.clone())
        }
        _ => None,
    }
}
