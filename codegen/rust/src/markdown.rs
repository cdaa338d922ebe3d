//! The reference page of a dialect, or of passes.

use std::fmt::Write;

use opsmith_ods::{Argument, Def, Definitions, Dialect, Docs, Op, Pass, PassAnchor};
use opsmith_spec::{
    Arity, AttrSpec, Constant, EnumStyle, Hook, Presence, Storage, Trait, ValueSpec,
};

use crate::description::{Destination, contained};
use crate::emit::docs::{dedent, one_line};

pub(crate) fn page(definitions: &Definitions<'_>) -> String {
    let (mut page, heading) = match &definitions.dialect {
        Some(dialect) => (dialect_page(dialect), "###"),
        None => (Page("# Passes\n".to_owned()), "##"),
    };
    if definitions.dialect.is_some() && !definitions.passes.is_empty() {
        page.paragraph("## Passes");
    }
    definitions.passes.iter().for_each(|pass| page.pass(heading, pass));
    page.0
}

fn dialect_page(dialect: &Dialect<'_>) -> Page {
    let mut page = Page(format!("# The {} dialect\n", code(dialect.name)));
    page.docs(&dialect.docs);
    if !dialect.ops.is_empty() {
        page.paragraph("## Ops");
        let mut ops: Vec<_> = dialect.ops.iter().collect();
        ops.sort_by_key(|op| op.spec.name);
        ops.into_iter().for_each(|op| page.op(op));
    }
    for (heading, sigil, defs) in
        [("## Types", '!', &dialect.types), ("## Attributes", '#', &dialect.attrs)]
    {
        if !defs.is_empty() {
            page.paragraph(heading);
            defs.iter().for_each(|def| page.def(sigil, def));
        }
    }
    for (index, values) in dialect.enums.iter().filter(|values| values.home.is_none()).enumerate() {
        if index == 0 {
            page.paragraph("## Enums");
        }
        page.paragraph(&format!("### {}", code(values.class)));
        page.docs(&values.docs);
        let heading = if values.spec.style == EnumStyle::Choice { "case" } else { "flag" };
        page.table(
            [heading, "value"],
            values.spec.cases.iter().map(|(case, value)| [code(case), value.to_string()]),
        );
    }
    for (index, interface) in dialect.interfaces.iter().filter(|i| i.home.is_none()).enumerate() {
        if index == 0 {
            page.paragraph("## Interfaces");
        }
        page.paragraph(&format!("### {}", code(interface.name)));
        page.docs(&interface.docs);
        let methods =
            interface.methods.iter().map(|m| [code(m.name), code(m.returns), prose(m.description)]);
        page.table(["method", "returns", "description"], methods);
    }
    for (index, family) in dialect.families.iter().filter(|it| it.home.is_none()).enumerate() {
        if index == 0 {
            page.paragraph("## Families");
        }
        page.paragraph(&format!("### {}", code(family.class)));
        page.docs(&family.docs);
        let hooks: Vec<_> = family.hooks.iter().map(|hook| code(hook.name())).collect();
        if !hooks.is_empty() {
            page.paragraph(&format!("Hooks: {}.", hooks.join(", ")));
        }
    }
    page
}

struct Page(String);

impl Page {
    fn paragraph(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.extend(["\n", text, "\n"]);
        }
    }

    fn docs(&mut self, docs: &Docs<'_>) {
        self.paragraph(&prose(docs.summary));
        if let Some(reason) = docs.deprecated {
            self.paragraph(&format!("**Deprecated:** {}", prose(reason)));
        }
        self.paragraph(&contained(&dedent(docs.description), Destination::Page));
    }

    fn table<const N: usize>(
        &mut self,
        headings: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) {
        for (index, row) in rows.enumerate() {
            if index == 0 {
                let _ = write!(self.0, "\n| {} |\n|{}\n", headings.join(" | "), "---|".repeat(N));
            }
            let _ =
                writeln!(self.0, "| {} |", row.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
    }

    fn pass(&mut self, heading: &str, pass: &Pass<'_>) {
        self.paragraph(&format!("{heading} {}", code(&format!("--{}", pass.flag))));
        self.docs(&pass.docs);
        if let PassAnchor::Op(name) | PassAnchor::Interface(name) = pass.anchor {
            self.paragraph(&format!("It runs on each {}.", code(name)));
        }
        if !pass.dialects.is_empty() {
            let dialects: Vec<_> = pass.dialects.iter().map(|name| code(name)).collect();
            self.paragraph(&format!("It makes ops of {}.", dialects.join(", ")));
        }
        let options = pass.options.iter().map(|option| {
            let ty = if option.is_list {
                format!("list of {}", code(option.ty))
            } else {
                code(option.ty)
            };
            [
                code(option.flag),
                ty,
                option.shown_default.map(code).unwrap_or_default(),
                prose(option.description),
            ]
        });
        self.table(["option", "type", "default", "description"], options);
        let statistics = pass.statistics.iter().map(|it| [code(it.name), prose(it.description)]);
        self.table(["statistic", "description"], statistics);
    }

    fn syntax(&mut self, name: &str, format: &str) {
        if !format.trim().is_empty() {
            self.paragraph(&format!("Syntax: {}", code(&format!("{name} {format}"))));
        }
    }

    fn op(&mut self, op: &Op<'_>) {
        let spec = &op.spec;
        self.paragraph(&format!("### {}", code(spec.name)));
        self.docs(&op.docs);
        self.syntax(spec.name, op.format_text);
        let row = |name: &str, kind: String, constraint: &str| {
            let remark =
                op.remarks.iter().find(|(about, remark)| *about == name && !remark.is_empty());
            [
                code(name),
                kind,
                prose(&remark.map_or(constraint.to_owned(), |r| format!("{constraint}: {}", r.1))),
            ]
        };
        let value = |noun, value: &ValueSpec<'_>| {
            let summary = value.constraint.summary;
            row(
                value.name,
                counted(value.arity, noun),
                summary.strip_prefix("variadic of ").unwrap_or(summary),
            )
        };
        let arguments = op.arguments.iter().map(|&argument| match argument {
            Argument::Operand(index) => value("operand", &spec.operands[index]),
            Argument::Attr(index) => {
                let attr = &spec.attrs[index];
                row(
                    attr.name,
                    presence(attr, if attr.plain { "property" } else { "attribute" }),
                    attr.constraint.summary,
                )
            }
        });
        let rows = arguments
            .chain(spec.results.iter().map(|result| value("result", result)))
            .chain(
                spec.regions
                    .iter()
                    .map(|r| row(r.name, counted(r.arity, "region"), r.constraint.summary)),
            )
            .chain(
                spec.successors
                    .iter()
                    .map(|s| row(s.name, counted(s.arity, "successor"), "any block")),
            );
        self.table(["name", "kind", "constraint"], rows);

        let traits: Vec<_> = spec.traits.iter().map(|it| describe_trait(it, spec)).collect();
        let hooks: Vec<_> = spec.hooks.iter().map(|hook: &Hook| code(hook.name())).collect();
        let families: Vec<_> = spec.families.iter().map(|member| code(member.family)).collect();
        for (label, items) in [("Traits", traits), ("Hooks", hooks), ("Families", families)] {
            if !items.is_empty() {
                self.paragraph(&format!("{label}: {}.", items.join(", ")));
            }
        }
    }

    fn def(&mut self, sigil: char, def: &Def<'_>) {
        let name = format!("{sigil}{}", def.spec.name);
        self.paragraph(&format!("### {}", code(&name)));
        self.docs(&def.docs);
        self.syntax(&name, def.format_text);
        let rows = def.spec.params.iter().zip(&def.remarks).map(|(param, remark)| {
            [
                code(param.name),
                presence(param, "parameter"),
                prose(param.constraint.summary),
                prose(remark),
            ]
        });
        self.table(["name", "kind", "type", "description"], rows);
    }
}

fn counted(arity: Arity, noun: &str) -> String {
    match arity {
        Arity::Single => noun.to_owned(),
        Arity::Optional => format!("optional {noun}"),
        Arity::Variadic => format!("{noun}s"),
        Arity::Nested(_) => format!("lists of {noun}s"),
    }
}

fn presence(attr: &AttrSpec<'_>, noun: &str) -> String {
    match attr.presence {
        Presence::Required => noun.to_owned(),
        Presence::Optional => format!("optional {noun}"),
        Presence::Default(value) | Presence::OptionalOr(value) => {
            format!("{noun}, by default {}", code(&constant(value, attr.storage)))
        }
    }
}

fn constant(value: Constant<'_>, storage: Storage<'_>) -> String {
    match (value, storage) {
        (Constant::Int(value), Storage::Bool | Storage::Unit) => (value != 0).to_string(),
        (Constant::Int(value), Storage::Enum(spec) | Storage::EnumAttr(_, spec))
            if let Some((case, _)) =
                spec.cases.iter().find(|case| case.1 == value.cast_unsigned()) =>
        {
            (*case).to_owned()
        }
        (Constant::Int(value), _) => value.to_string(),
        (Constant::Float(bits), _) => format!("{:?}", f64::from_bits(bits)),
        (Constant::String(text), _) => format!("{text:?}"),
        (Constant::Text(text), _) => text.to_owned(),
        (Constant::List(items), _) => {
            let element = if let Storage::Array(&element) = storage { element } else { storage };
            format!(
                "[{}]",
                items.iter().map(|&item| constant(item, element)).collect::<Vec<_>>().join(", ")
            )
        }
    }
}

fn describe_trait(described: &Trait<'_>, spec: &opsmith_spec::OpSpec<'_>) -> String {
    match described {
        Trait::ImplicitTerminator(op) => format!("ends in {}", code(op)),
        Trait::Parent(ops) => {
            format!("inside {}", ops.iter().map(|op| code(op)).collect::<Vec<_>>().join(" or "))
        }
        Trait::DefaultDialect(name) => format!("default dialect {}", code(name)),
        Trait::GraphRegions(indices) => code(&format!("GraphRegions<{indices:?}>")),
        Trait::Effects([]) => code("NoMemoryEffect"),
        Trait::Effects(effects) => code(&format!("MemoryEffects<{effects:?}>")),
        Trait::EffectsOn(groups) => {
            let on = |&(group, effect)| {
                let name = match group {
                    opsmith_spec::Typed::Operand(index) => spec.operands[usize::from(index)].name,
                    opsmith_spec::Typed::Result(index) => spec.results[usize::from(index)].name,
                    _ => "",
                };
                let effect: opsmith_spec::Effect = effect;
                format!("{effect:?} on {}", code(name))
            };
            groups.iter().map(on).collect::<Vec<_>>().join(", ")
        }
        Trait::ResultName(name) => format!("gives {}", code(&format!("%{name}"))),
        Trait::Rule(rule) => prose(rule.summary),
        Trait::Marker(name) => code(name),
        simple => code(&format!("{simple:?}")),
    }
}

/// A line of an author's text, in which only `code` spans have a meaning.
fn prose(text: &str) -> String {
    let text = one_line(text);
    let has_spans = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let mut in_code = false;
    let mut escaped = String::new();
    for (index, c) in text.char_indices() {
        if c == '`' && has_spans {
            in_code = !in_code;
        } else if !in_code && ("\\`*<[~&".contains(c) || (index == 0 && "#>-+".contains(c))) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// A code span, between more backticks than any run inside it.
fn code(text: &str) -> String {
    let text = one_line(text);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (ticks, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    if text.is_empty() { text } else { format!("{ticks}{pad}{text}{pad}{ticks}") }
}
