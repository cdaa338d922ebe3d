//! The functions of one C++ file.

use std::ops::Range;
use std::path::Path;

use opsmith_tablegen::{FileId, Sources};
use tree_sitter::{Node, Tree};

use super::syntax::{self, ancestors, declared_name, parts, walk};
use crate::affinity::{Affinity, Evidence, TypeName, stem};
use crate::definitions::Definitions;

pub(super) struct File<'a> {
    pub id: FileId,
    pub text: &'a str,
    pub is_header: bool,
    pub tree: Tree,
    pub functions: Vec<Function>,
    pub evidence: Evidence,
    pub affinity: Affinity,
}

/// The definition or the declaration of a function outside any class.
pub(super) struct Function {
    pub range: Range<usize>,
    pub name: String,
    /// What qualifies its name: its class, if it is a method.
    pub owner: Option<TypeName>,
    /// The named namespaces around it, each with `::` after it.
    pub namespace: String,
    pub parameters: Vec<Parameter>,
    pub is_definition: bool,
    pub is_template: bool,
    pub is_static: bool,
    /// The end of the unnamed namespace around it, in which no method can be defined.
    pub unnamed_namespace_end: Option<usize>,
    /// Where it ends, with any `template` around it.
    pub end: usize,
}

pub(super) struct Parameter {
    /// Its type as written, without `const`, `*` and `&`.
    pub written: String,
    pub ty: TypeName,
    pub is_pointer: bool,
}

impl<'a> File<'a> {
    pub fn read(id: FileId, definitions: &Definitions, sources: &'a Sources) -> Option<File<'a>> {
        let text = sources.text(id);
        let tree = syntax::parse(text)?;
        let (mut functions, mut evidence) = (Vec::new(), Evidence::default());
        let mut pending = vec![tree.root_node()];
        while let Some(node) = pending.pop() {
            let field =
                |name| node.child_by_field_name(name).map_or("", |child| &text[child.byte_range()]);
            match node.kind() {
                "function_definition" | "declaration" => {
                    functions.extend(Function::read(node, text))
                }
                "preproc_include" => {
                    let path = field("path").trim_matches(['"', '<', '>']);
                    let set = if path.ends_with(".cpp.inc") {
                        &mut evidence.compiles
                    } else {
                        &mut evidence.mentions
                    };
                    set.insert(stem(Path::new(path)).to_owned());
                }
                "using_declaration" => {
                    evidence.mentions.insert(
                        TypeName::parse(
                            text[node.byte_range()]
                                .trim_end_matches(';')
                                .rsplit(' ')
                                .next()
                                .unwrap_or_default(),
                        )
                        .class,
                    );
                }
                "class_specifier" | "struct_specifier" => {}
                kind => {
                    if kind == "namespace_definition" {
                        evidence.mentions.insert(TypeName::parse(field("name")).class);
                    }
                    pending.extend(parts(node).into_iter().rev());
                }
            }
        }
        for function in &functions {
            evidence.types.extend(
                function.owner.iter().chain(function.parameters.iter().map(|p| &p.ty)).cloned(),
            );
        }
        let is_header = [".h", ".hpp"].iter().any(|end| sources.name(id).ends_with(end));
        let affinity = Affinity::new(id, &evidence, definitions, sources);
        Some(File { id, text, is_header, tree, functions, evidence, affinity })
    }

    pub fn node_of(&self, function: &Function) -> Option<Node<'_>> {
        self.tree
            .root_node()
            .named_descendant_for_byte_range(function.range.start, function.range.end)
    }

    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// Each identifier with this spelling.
    pub fn identifiers(&self, name: &str) -> impl Iterator<Item = Node<'_>> {
        self.text.match_indices(name).filter_map(move |(at, _)| {
            let node = self.tree.root_node().descendant_for_byte_range(at, at + name.len())?;
            let is_whole =
                node.byte_range() == (at..at + name.len()) && node.kind() == "identifier";
            // The body of a macro is not parsed.
            (is_whole || node.kind() == "preproc_arg").then_some(node)
        })
    }
}

impl Function {
    fn read(node: Node<'_>, text: &str) -> Option<Function> {
        let declarator =
            node.child_by_field_name("declarator").filter(|d| d.kind() == "function_declarator")?;
        let full_name = &text[declarator.child_by_field_name("declarator")?.byte_range()];
        let (owner, name) = full_name
            .rsplit_once("::")
            .map_or((None, full_name), |(o, n)| (Some(TypeName::parse(o)), n));
        let parameter = |node: Node<'_>| {
            let written = node.child_by_field_name("type").map_or("", |ty| &text[ty.byte_range()]);
            let is_pointer = node
                .child_by_field_name("declarator")
                .is_some_and(|d| d.kind().contains("pointer"));
            Parameter { written: written.to_owned(), ty: TypeName::parse(written), is_pointer }
        };
        let (mut namespace, mut unnamed_namespace_end) = (String::new(), None);
        for outer in ancestors(node).filter(|outer| outer.kind() == "namespace_definition") {
            match outer.child_by_field_name("name") {
                Some(name) => namespace = format!("{}::{namespace}", &text[name.byte_range()]),
                None => unnamed_namespace_end = Some(outer.end_byte()),
            }
        }
        let template = node.parent().filter(|parent| parent.kind() == "template_declaration");
        Some(Function {
            range: node.byte_range(),
            name: name.trim().to_owned(),
            owner,
            namespace,
            parameters: parameter_nodes(node).into_iter().map(parameter).collect(),
            is_definition: node.kind() == "function_definition",
            is_template: template.is_some(),
            is_static: parts(node).iter().any(|part| &text[part.byte_range()] == "static"),
            unnamed_namespace_end,
            end: template.unwrap_or(node).end_byte(),
        })
    }

    /// Whether only its own file can call it.
    pub fn is_local(&self) -> bool {
        self.is_static || self.unnamed_namespace_end.is_some()
    }
}

pub(super) fn parameter_nodes(function: Node<'_>) -> Vec<Node<'_>> {
    let list = function
        .child_by_field_name("declarator")
        .and_then(|d| d.child_by_field_name("parameters"));
    list.map(parts).unwrap_or_default()
}

pub(super) fn parameter_name(parameter: Node<'_>) -> Option<Node<'_>> {
    declared_name(parameter.child_by_field_name("declarator")?)
}

pub(crate) fn syntax_errors(text: &str) -> usize {
    let errors = |tree: Tree| {
        walk(tree.root_node()).filter(|node| node.is_error() || node.is_missing()).count()
    };
    syntax::parse(text).map_or(usize::MAX, errors)
}
