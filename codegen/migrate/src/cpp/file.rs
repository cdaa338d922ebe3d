//! The functions of one C++ file.

use std::ops::Range;
use std::path::Path;

use opsmith_tablegen::{FileId, Sources};
use rustc_hash::FxHashMap;
use tree_sitter::{Node, Tree};

use super::syntax::{self, ancestors, declared_name, parts, walk};
use crate::affinity::{Affinity, Evidence, TypeName, stem};
use crate::definitions::Definitions;
use crate::edit::words;

pub(super) struct CppFile<'a> {
    pub id: FileId,
    pub text: &'a str,
    pub is_header: bool,
    pub tree: Tree,
    /// In the order of the text.
    pub functions: Vec<Function>,
    /// Positions in `functions`, by name and by each class that a function takes or belongs to.
    by_name: FxHashMap<String, Vec<usize>>,
    by_class: FxHashMap<String, Vec<usize>>,
    /// Where each identifier stands, apart from those of function heads. A word in the body of a
    /// macro, which is not parsed, has the place of that body.
    mentions: FxHashMap<&'a str, Vec<Range<usize>>>,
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

impl<'a> CppFile<'a> {
    pub fn read(
        id: FileId,
        definitions: &Definitions,
        sources: &'a Sources,
    ) -> Option<CppFile<'a>> {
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
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        let mut by_class = FxHashMap::<_, Vec<_>>::default();
        for (position, function) in functions.iter().enumerate() {
            by_name.entry(function.name.clone()).or_default().push(position);
            for ty in function.types() {
                evidence.types.insert(ty.clone());
                let positions = by_class.entry(ty.class.clone()).or_default();
                if positions.last() != Some(&position) {
                    positions.push(position);
                }
            }
        }
        let mentions = mentions(&tree, text);
        let is_header = [".h", ".hpp"].iter().any(|end| sources.name(id).ends_with(end));
        let affinity = Affinity::new(id, &evidence, definitions, sources);
        Some(CppFile {
            id,
            text,
            is_header,
            tree,
            functions,
            by_name,
            by_class,
            mentions,
            evidence,
            affinity,
        })
    }

    pub fn node_of(&self, function: &Function) -> Option<Node<'_>> {
        self.tree
            .root_node()
            .named_descendant_for_byte_range(function.range.start, function.range.end)
    }

    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    pub fn named(
        &self,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = &Function> + ExactSizeIterator + use<'_> {
        self.functions_at(self.by_name.get(name))
    }

    /// The functions that take this class, or are its methods.
    pub fn involving(&self, class: &str) -> impl ExactSizeIterator<Item = &Function> + use<'_> {
        self.functions_at(self.by_class.get(class))
    }

    /// The declarations and definitions here of a free function.
    pub fn with_signature_of(&self, function: &Function) -> Vec<&Function> {
        // Every op may have a `verify`, and every parser takes an `OpAsmParser`.
        let by_class = function.parameters.iter().map(|it| self.by_class.get(&it.ty.class));
        let lists = by_class.chain([self.by_name.get(&function.name)]);
        let shortest = lists.min_by_key(|list| list.map_or(0, Vec::len)).flatten();
        let is_same = |other: &&Function| {
            other.name == function.name
                && other.is_free()
                && other.parameter_classes().eq(function.parameter_classes())
        };
        self.functions_at(shortest).filter(is_same).collect()
    }

    fn functions_at<'f>(
        &'f self,
        positions: Option<&'f Vec<usize>>,
    ) -> impl DoubleEndedIterator<Item = &'f Function> + ExactSizeIterator + use<'f> {
        let functions = &self.functions;
        positions.map_or(&[][..], Vec::as_slice).iter().map(|&position| &functions[position])
    }

    /// The function whose node this is.
    pub fn function_at(&self, node: Node<'_>) -> Option<&Function> {
        let position = self.functions.binary_search_by_key(&node.start_byte(), |it| it.range.start);
        Some(&self.functions[position.ok()?])
    }

    /// Each identifier with this spelling that is not in the head of a function, and each body of a
    /// macro that has the word.
    pub fn identifiers(&self, name: &str) -> impl Iterator<Item = Node<'_>> {
        let places = self.mentions.get(name).into_iter().flatten();
        places.filter_map(|at| self.tree.root_node().descendant_for_byte_range(at.start, at.end))
    }
}

fn mentions<'a>(tree: &Tree, text: &'a str) -> FxHashMap<&'a str, Vec<Range<usize>>> {
    let mut mentions = FxHashMap::<_, Vec<_>>::default();
    let mut head_end = 0;
    for node in walk(tree.root_node()) {
        match node.kind() {
            // Only the name is passed over: a default argument may hold a call.
            "function_declarator" => {
                head_end = node.child_by_field_name("declarator").map_or(0, |it| it.end_byte());
            }
            "identifier" | "preproc_arg" if node.start_byte() >= head_end => {
                for word in words(&text[node.byte_range()]) {
                    mentions.entry(word).or_default().push(node.byte_range());
                }
            }
            _ => {}
        }
    }
    mentions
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

    /// Its class, if it has one, and the types of its parameters.
    pub fn types(&self) -> impl Iterator<Item = &TypeName> {
        self.owner.iter().chain(self.parameters.iter().map(|parameter| &parameter.ty))
    }

    fn parameter_classes(&self) -> impl Iterator<Item = &String> {
        self.parameters.iter().map(|parameter| &parameter.ty.class)
    }

    /// A function that is defined as `ns::name` is no method.
    pub fn is_free(&self) -> bool {
        self.owner.as_ref().is_none_or(|owner| !owner.class.starts_with(char::is_uppercase))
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
