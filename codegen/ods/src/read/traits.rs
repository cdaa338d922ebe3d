//! Reads the traits of an op.

use opsmith_spec::{Arity, Effect, Expr, Hook, Member, Scalar, Storage, Trait};
use opsmith_tablegen::{Diagnostic, Record, Span};
use rustc_hash::FxHashSet;

use super::constraints::Constraints;
use super::interfaces::Interfaces;
use super::signature::Signature;
use super::type_rules::TypeRules;
use super::{cpp_methods, families, region_kinds};
use crate::context::StageContext;
use crate::fields::Fields;
use crate::index::{op_name, without_usual_namespaces};
use crate::infer::TypeRule;
use crate::versions;

#[derive(Default)]
pub(super) struct Traits<'a, 'r> {
    pub(super) traits: Vec<Trait<'a>>,
    pub(super) hooks: Vec<Hook>,
    pub(super) families: Vec<Member<'a>>,
    /// The traits and interfaces whose checks exist only in C++.
    pub(super) cpp_traits: Vec<Record<'r>>,
    /// Whether the first release asked for a verifier on account of such a one.
    pub(super) had_verifier: bool,
    /// The ways in which the traits settle types.
    pub(super) rules: Vec<TypeRule<'a>>,
}

/// Each trait once, with lists flattened, beside the place where the definition lists it.
pub(super) fn flat_traits<'r>(
    cx: StageContext<'_, 'r>,
    owner: Record<'r>,
) -> Vec<(Record<'r>, Span)> {
    let listed = owner.items("traits").into_iter().rev();
    let mut pending: Vec<_> = listed.filter_map(|v| Some((v.as_record()?, v.span()))).collect();
    let mut seen = FxHashSet::default();
    let mut flat = Vec::new();
    while let Some((record, span)) = pending.pop() {
        if !seen.insert(record) {
            continue;
        }
        cx.report.note_use(record, span);
        let members = if versions::is_trait_list(record) {
            record.records("traits")
        } else {
            warn_if_misplaced(cx, owner, record, span);
            flat.push((record, span));
            record.records("baseInterfaces")
        };
        pending.extend(members.into_iter().rev().map(|member| (member, span)));
    }
    flat
}

/// Warns of a trait that is for another kind of definition, and so checks nothing here.
fn warn_if_misplaced(cx: StageContext<'_, '_>, owner: Record<'_>, listed: Record<'_>, span: Span) {
    const KINDS: [(&str, &str, &[&str]); 3] = [
        ("Op", "an op", &["NativeOpTrait", "OpInterface", "DeclareOpInterfaceMethods", "OpFamily"]),
        ("TypeDef", "a type", &["NativeTypeTrait", "TypeInterface", "DeclareTypeInterfaceMethods"]),
        (
            "AttrDef",
            "an attribute",
            &["NativeAttrTrait", "AttrInterface", "DeclareAttrInterfaceMethods"],
        ),
    ];
    let meant_for = match listed.get("effects") {
        Some(_) => KINDS.first(),
        None => KINDS.iter().find(|(.., classes)| classes.iter().any(|it| listed.is_a(it))),
    };
    if let Some((class, noun, _)) = meant_for
        && !owner.is_a(class)
    {
        let span = cx.report.authors_place([span]);
        let warning =
            Diagnostic::warning(span, format!("this trait is for {noun}, and checks nothing here"));
        cx.report.warn(warning.help(format!("move it to the traits of {noun}, or remove it")));
    }
}

pub(super) fn read<'a, 'r>(
    cx: StageContext<'a, 'r>,
    op: Record<'r>,
    signature: &Signature<'a, 'r>,
    constraints: &mut Constraints<'a, 'r>,
    interfaces: &mut Interfaces<'a, 'r>,
) -> Traits<'a, 'r> {
    let names = signature.names();
    let mut rules = TypeRules::new(cx, constraints, &names);
    let mut found = Traits::default();
    let mut effects = (!signature.effects.is_empty()).then(Vec::new);
    let mut region_kinds = None;
    for (record, span) in flat_traits(cx, op) {
        if region_kinds::is_interface(cx, record) {
            region_kinds = Some(span);
        }
        let read = if record.is_a("PredTrait") || record.is_a("PredOpTrait") {
            rules.condition(record).map(Trait::Rule)
        } else if record.get("effects").is_some() {
            let listed = record.records("effects").into_iter().map(versions::effect);
            effects.get_or_insert_default().extend(listed);
            None
        } else if families::is_family(cx, record) {
            found.families.push(families::member(cx, op, record, span));
            None
        } else {
            native_trait(cx, record, span, &mut found.hooks, interfaces)
        };
        if let Some(Trait::Marker(name)) = read
            && versions::cpp_check(record).is_some()
            && (cx.catalog.upstream || is_authors_cpp(cx, record))
        {
            found.had_verifier |= cx.catalog.upstream;
            match rules.condition_by_row(name) {
                Some(rule) if rule.test == Expr::Bool(true) => {}
                Some(rule) => found.traits.push(Trait::Rule(rule)),
                None => found.cpp_traits.push(record),
            }
        }
        if read == Some(Trait::HasOffsetsSizesAndStrides) {
            check_slice_arguments(cx, signature, span);
        }
        found.traits.extend(read.filter(|read| !found.traits.contains(read)));
    }
    if let Some(effects) = effects {
        found.traits.extend(effect_traits(cx, signature, effects));
        found.hooks.retain(|hook| *hook != Hook::MemoryEffects);
    }
    // MLIR 14's trait stands alone.
    if found.traits.iter().any(|known| matches!(known, Trait::ImplicitTerminator(_)))
        && !found.traits.contains(&Trait::SingleBlock)
    {
        found.traits.insert(0, Trait::SingleBlock);
    }
    if cx.catalog.upstream && found.traits.contains(&Trait::SameOperandsAndResultType) {
        found.hooks.retain(|hook| *hook != Hook::InferTypes);
    }
    found.rules = rules.finish(signature, &found.traits);
    if cx.is_cpp(op) {
        found.traits.extend(cpp_methods::traits(cx, op, &found.traits));
    }
    // Where there is a verifier, that is the place to check the body.
    if found.traits.contains(&Trait::FunctionChecksOwnBody) && !op.flag("hasVerifier") {
        found.traits.push(constraints.unchecked("verifyBody"));
    }
    if let Some(span) = region_kinds {
        region_kinds::read(cx, op, span, signature, &mut found.traits, constraints);
    }
    if found.traits.contains(&Trait::Symbol) && !signature.results.is_empty() {
        symbol_with_results(cx, signature, &mut found.traits);
    }
    found
}

/// The traits for the effects of an op's arguments and results, and for those that it may have on
/// `any_memory`.
fn effect_traits<'a>(
    cx: StageContext<'a, '_>,
    signature: &Signature<'a, '_>,
    mut any_memory: Vec<Effect>,
) -> Vec<Trait<'a>> {
    let mut on_groups = Vec::new();
    for &(group, effect) in &signature.effects {
        match group {
            Some(group) => on_groups.push((group, effect)),
            None => any_memory.push(effect),
        }
    }
    on_groups.retain(|(_, effect)| !any_memory.contains(effect));
    let mut all = any_memory;
    all.extend(on_groups.iter().map(|&(_, effect)| effect));
    all.sort_by_key(|&effect| effect as u8);
    all.dedup();
    let mut traits = vec![Trait::Effects(cx.arena.alloc_slice_copy(&all))];
    if !on_groups.is_empty() {
        traits.push(Trait::EffectsOn(cx.arena.alloc_slice_copy(&on_groups)));
    }
    traits
}

fn check_slice_arguments(cx: StageContext<'_, '_>, signature: &Signature<'_, '_>, span: Span) {
    let has_list = |name: &str| {
        let mut operands = signature.operands.iter().map(|group| group.spec);
        operands.any(|it| it.name == name && it.arity == Arity::Variadic)
            && signature.attrs.iter().any(|attr| {
                attr.name.strip_prefix("static_") == Some(name)
                    && matches!(attr.storage, Storage::DenseArray(Scalar::Int(64, _)))
            })
    };
    if let Some(name) = ["offsets", "sizes", "strides"].into_iter().find(|name| !has_list(name)) {
        let message = format!(
            "this needs the arguments `Variadic<Index>:${name}` and `DenseI64ArrayAttr:$static_{name}`"
        );
        let error = Diagnostic::error(cx.report.authors_place([span]), message);
        cx.report.error(error.help("write `let arguments = !con((ins ...), SliceArguments);`"));
    }
}

/// Whether a native trait names a C++ class. In an `.ops` file it is only a marker.
fn is_authors_cpp(cx: StageContext<'_, '_>, native: Record<'_>) -> bool {
    let file = native.place("trait").file;
    cx.catalog.sources.builtin_name(file).is_none()
        && cx.catalog.sources.name(file).ends_with(".td")
}

/// A symbol has no results, unless its prelude is older than that rule or its traits say so.
fn symbol_with_results<'a>(
    cx: StageContext<'a, '_>,
    signature: &Signature<'a, '_>,
    traits: &mut Vec<Trait<'a>>,
) {
    if traits.contains(&Trait::SymbolMayHaveResults) {
        return;
    }
    if versions::symbols_may_have_results(cx.catalog.records) {
        return traits.push(Trait::SymbolMayHaveResults);
    }
    let required = signature.results.iter().find(|result| result.spec.arity == Arity::Single);
    if let Some(result) = required.filter(|_| !traits.contains(&Trait::OptionalSymbol)) {
        let span = cx.report.authors_place([result.span]);
        let warning =
            Diagnostic::warning(span, "a symbol has no results, so no use of this op is valid");
        cx.report.warn(
            warning.help("remove this, or add the trait `NativeOpTrait<\"SymbolMayHaveResults\">`"),
        );
    }
}

fn native_trait<'a, 'r>(
    cx: StageContext<'a, 'r>,
    record: Record<'r>,
    span: Span,
    hooks: &mut Vec<Hook>,
    interfaces: &mut Interfaces<'a, 'r>,
) -> Option<Trait<'a>> {
    let (name, parameters) = versions::trait_name(record);
    if let Some(hook) = versions::interface_hook(name) {
        // In C++ this interface also serves what needs no hook here.
        let names_values = || {
            let methods = record.items("alwaysOverriddenMethods");
            methods.iter().any(|method| method.as_str().is_some_and(|m| m.starts_with("getAsm")))
        };
        if hook != Hook::ValueNames || !cx.catalog.upstream || names_values() {
            hooks.push(hook);
        }
        return None;
    }
    let named: Vec<_> = match record.value("names") {
        Some(_) => {
            record.items("names").iter().filter_map(|v| Some((v.as_str()?, v.span()))).collect()
        }
        None => parameters.split(',').map(|name| (name.trim(), span)).collect(),
    };
    Some(match (name, &named[..]) {
        ("", _) => return None,
        ("HasParent", _) => {
            let parents: Vec<_> = named.iter().map(|&(op, span)| named_op(cx, op, span)).collect();
            Trait::Parent(cx.arena.alloc_slice_copy(&parents))
        }
        ("SingleBlockImplicitTerminator", &[(op, span)]) => {
            Trait::ImplicitTerminator(named_op(cx, op, span))
        }
        ("NamedResult", &[(name, _)]) if !name.is_empty() => Trait::ResultName(cx.keep(name)),
        ("DefaultDialect", &[(dialect, span)]) => {
            let known = cx.catalog.dialects.iter().map(|known| known.text("name"));
            let known: Vec<_> = known.chain(["builtin"]).collect();
            if !dialect.is_empty() && !known.contains(&dialect) {
                let error = Diagnostic::error(span, format!("no dialect `{dialect}` is included"));
                cx.report.error(error.did_you_mean(dialect, known));
            }
            Trait::DefaultDialect(cx.keep(dialect))
        }
        _ => versions::simple_trait(name).unwrap_or_else(|| {
            interfaces.note_declared(record);
            Trait::Marker(cx.keep(name))
        }),
    })
}

/// The full name of the op that a trait names. For a C++ class out of sight, its path, which has
/// no namespace if that is the dialect's own.
fn named_op<'a>(cx: StageContext<'a, '_>, name: &str, span: Span) -> &'a str {
    if let Some(op) = cx.catalog.ops.find(name) {
        return cx.keep(&op_name(op));
    }
    if matches!(without_usual_namespaces(name), "ModuleOp" | "builtin::ModuleOp" | "builtin.module")
    {
        return "builtin.module";
    }
    if name.contains('.') && cx.catalog.op_names.contains(name) {
        return cx.keep(name);
    }
    let foreign_class =
        cx.catalog.upstream || (cx.is_cpp(cx.report.current()) && name.contains("::"));
    if !foreign_class {
        let full_names = &cx.catalog.op_names;
        let known =
            cx.catalog.ops.classes().into_iter().chain(full_names.iter().map(String::as_str));
        let error =
            Diagnostic::error(cx.report.authors_place([span]), format!("there is no op `{name}`"));
        cx.report
            .error(error.did_you_mean(name, known).note("another dialect's file must be included"));
    }
    let (namespace, class) = name.rsplit_once("::").unwrap_or(("", name));
    let own = without_usual_namespaces(cx.catalog.dialect.text("cppNamespace"));
    cx.keep(if without_usual_namespaces(namespace) == own {
        class
    } else {
        without_usual_namespaces(name)
    })
}
