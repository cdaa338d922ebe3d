//! Makes a family of the ops that have some C++ in common, so that its hook is written once.
//!
//! The first release asked each of these ops for a hook of its own. Such a one still counts, so it
//! moves to the op's optional hooks.

use heck::ToUpperCamelCase;
use opsmith_spec::{Constant, Hook, Member, Trait};
use opsmith_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cpp_methods;
use crate::context::StageContext;
use crate::declared::DeclaredOp;
use crate::fields::Fields;
use crate::index::op_class;
use crate::model::{Bond, Docs, Family, FamilyField, FieldType, Op, PlainType};
use crate::versions;

/// For each hook, the methods of C++ that it stands in for, and the fields that held them in MLIR 14.
const METHODS: &[(Hook, &[&str], &[&str])] = &[
    (Hook::Verify, &["verify"], &["verifier"]),
    (Hook::VerifyRegions, &["verifyRegions"], &[]),
    (Hook::VerifySymbolUses, &["verifySymbolUses"], &[]),
    (Hook::InferTypes, &["inferReturnTypes"], &[]),
    (Hook::Fold, &["fold"], &[]),
    (Hook::Canonicalize, &["canonicalize"], &[]),
    (Hook::CustomSyntax, &["parse", "print"], &["parser", "printer"]),
    (Hook::ValueNames, &["getAsmResultNames"], &[]),
    (Hook::MemoryEffects, &["getEffects"], &[]),
    (Hook::CastTypes, &["areCastCompatible"], &[]),
];

/// The families of the traits that exist only in C++, and then those of equal methods.
pub(super) fn form<'a, 'r>(
    cx: StageContext<'a, 'r>,
    ops: &mut [DeclaredOp<'a, 'r>],
) -> Vec<Family<'a>> {
    let mut families = Families { cx, list: Vec::new(), classes: FxHashSet::default() };
    families.of_traits(ops);
    for &(hook, methods, fields) in METHODS {
        families.of_methods(ops, hook, methods, fields);
    }
    families.list
}

struct Families<'a, 'r> {
    cx: StageContext<'a, 'r>,
    list: Vec<Family<'a>>,
    classes: FxHashSet<String>,
}

impl<'a, 'r> Families<'a, 'r> {
    fn of_traits(&mut self, ops: &mut [DeclaredOp<'a, 'r>]) {
        let cx = self.cx;
        let mut by_name = FxHashMap::default();
        for declared in ops {
            for &record in &declared.cpp_traits {
                let (name, arguments) = versions::trait_name(record);
                let index = *by_name.entry(name).or_insert_with(|| self.of_trait(record));
                let given = [Constant::String(cx.keep(arguments))];
                let family = &self.list[index];
                join(cx, &mut declared.op, family, &given[..family.fields.len()]);
            }
        }
    }

    fn of_trait(&mut self, record: Record<'r>) -> usize {
        let (name, arguments) = versions::trait_name(record);
        let is_late = record.flag("verifyWithRegions");
        let mut cpp = vec![versions::cpp_check(record).unwrap_or_default()];
        cpp.push(format!(
            "// If it checks nothing, say so with the row `OpTrait::{name} => true`."
        ));
        let is_named_so = name.ends_with("Trait") || name.ends_with("Interface");
        let index = self.add(
            &format!("{name}{}", if is_named_so { "Check" } else { "Trait" }),
            &format!("The check of `{name}`, which exists only in C++"),
            if is_late { Hook::VerifyRegions } else { Hook::Verify },
            &cpp,
        );
        let family = &mut self.list[index];
        family.bond =
            if self.cx.catalog.upstream { Bond::InPlaceOf(Hook::Verify) } else { Bond::Optional };
        if !arguments.is_empty() {
            family
                .fields
                .push(FamilyField { name: "arguments", ty: FieldType::One(PlainType::String) });
        }
        index
    }

    fn of_methods(
        &mut self,
        ops: &mut [DeclaredOp<'a, 'r>],
        hook: Hook,
        methods: &[&str],
        fields: &[&str],
    ) {
        let cx = self.cx;
        // In the order of their first members, so that names do not depend on a hash.
        let (mut groups, mut places) = (Vec::<Vec<(usize, Code)>>::new(), FxHashMap::default());
        for (index, declared) in ops.iter().enumerate() {
            let spec = &declared.op.spec;
            let has_stand_in =
                hook == Hook::CustomSyntax && spec.traits.contains(&Trait::ReadsFunctionSyntax);
            if !spec.hooks.contains(&hook) || has_stand_in || !cx.is_cpp(declared.record) {
                continue;
            }
            let Some(code) = Code::of(declared.record, hook, methods, fields) else { continue };
            let place = *places.entry(code.pattern.clone()).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push((index, code));
        }
        for group in groups.iter().filter(|group| group.len() > 1) {
            let (first, code) = &group[0];
            let like = format!("{}Like{}", hook.name(), ops[*first].op.class);
            let summary = format!("Its C++ for `{}` is that of the others", hook.name());
            let index = self.add(code.name.as_ref().unwrap_or(&like), &summary, hook, &code.bodies);
            let family = &mut self.list[index];
            if group.iter().any(|(_, other)| other.numbers != code.numbers) {
                family
                    .fields
                    .push(FamilyField { name: "numbers", ty: FieldType::List(PlainType::Int) });
                family
                    .cpp
                    .push("// The numbers differ from op to op: `numbers` has them, in order.");
            }
            for (member, code) in group {
                let numbers = code.numbers.iter().map(|&number| Constant::Int(number));
                let numbers = [Constant::List(cx.arena.alloc_slice_fill_iter(numbers))];
                let op = &mut ops[*member].op;
                join(cx, op, family, &numbers[..family.fields.len()]);
                op.make_optional(cx, hook);
            }
        }
    }

    /// Adds a family with one hook and no fields, and returns its index.
    fn add(&mut self, wanted: &str, summary: &str, hook: Hook, cpp: &[String]) -> usize {
        let cx = self.cx;
        let (mut class, mut number) = (wanted.to_owned(), 1);
        while !self.classes.insert(class.clone()) {
            number += 1;
            class = format!("{wanted}{number}");
        }
        self.list.push(Family {
            name: cx.keep(&format!("{}.{class}", cx.catalog.dialect.text("name"))),
            class: cx.keep(&class),
            docs: Docs { summary: cx.keep(summary), ..Docs::default() },
            hooks: cx.arena.alloc([hook]),
            fields: Vec::new(),
            interfaces: Vec::new(),
            bond: Bond::InPlaceOf(hook),
            cpp: cpp.iter().map(|text| cx.keep(text)).collect(),
            home: None,
        });
        self.list.len() - 1
    }
}

fn join<'a>(
    cx: StageContext<'a, '_>,
    op: &mut Op<'a>,
    family: &Family<'a>,
    fields: &[Constant<'a>],
) {
    if op.spec.families.iter().all(|member| member.family != family.name) {
        let member = Member::new(family.name, family.hooks, cx.arena.alloc_slice_copy(fields));
        op.spec.families = cx.arena.alloc_slice_copy(&[op.spec.families, &[member]].concat());
    }
}

impl<'a> Op<'a> {
    /// Takes a hook out of those that its table promises, and lets its view have it all the same.
    pub(super) fn make_optional(&mut self, cx: StageContext<'a, '_>, hook: Hook) {
        let others: Vec<_> = self.spec.hooks.iter().copied().filter(|&it| it != hook).collect();
        self.spec.hooks = cx.arena.alloc_slice_copy(&others);
        self.optional_hooks.push(hook);
    }
}

/// The C++ of one op for one hook.
struct Code {
    bodies: Vec<String>,
    /// Their text without layout, and without `numbers`.
    pattern: String,
    /// Those that are whole arguments of a call.
    numbers: Vec<i64>,
    /// What a family of it is called, if it only calls one function.
    name: Option<String>,
}

impl Code {
    /// Nothing, unless the definition has it all, and it would mean the same for another op.
    fn of(op: Record<'_>, hook: Hook, methods: &[&str], fields: &[&str]) -> Option<Self> {
        let in_fields = || fields.iter().map(|field| versions::code(op, field)).collect();
        let defined: Option<Vec<_>> = methods.iter().map(|it| cpp_methods::body(op, it)).collect();
        let Some(bodies) = defined.or_else(in_fields).filter(|bodies| !bodies.is_empty()) else {
            return Self::of_trait_list(op).filter(|_| hook == Hook::InferTypes);
        };
        let callee = only_callee(bodies[0]);
        // C++ picks a function such as `::verify(*this)` by the class of the op.
        let is_overloaded = callee.is_some_and(|name| methods.contains(&name));
        let names_class = |body: &&str| body.contains("$cppClass") || has_word(body, op_class(op));
        if is_overloaded || bodies.iter().any(names_class) {
            return None;
        }
        let (pattern, numbers) = without_numbers(&bodies.join("\n"));
        Some(Self {
            bodies: bodies.into_iter().map(str::to_owned).collect(),
            pattern,
            numbers,
            name: callee.map(ToUpperCamelCase::to_upper_camel_case),
        })
    }

    /// An op that does not declare `inferReturnTypes` gets it from the native trait that a list has
    /// beside the interface.
    fn of_trait_list(op: Record<'_>) -> Option<Self> {
        let infers =
            |record: &Record<'_>| versions::trait_name(*record).0 == "InferTypeOpInterface";
        let (mut pending, mut seen, mut supplier) = (vec![op], FxHashSet::default(), None);
        while let Some(list) = pending.pop() {
            let members = list.records("traits");
            if let Some(interface) = members.iter().find(|it| infers(it)) {
                let mut natives = members.iter().filter(|it| it.is_a("NativeOpTrait"));
                let (Some(&native), None) = (natives.next(), natives.next()) else { return None };
                if list == op || interface.is_a("DeclareInterfaceMethods") {
                    return None;
                }
                supplier = Some(versions::trait_name(native).0);
            }
            pending.extend(
                members.into_iter().filter(|&it| versions::is_trait_list(it) && seen.insert(it)),
            );
        }
        let supplier = supplier.filter(|_| !cpp_methods::mentions(op, "inferReturnTypes"))?;
        let body = format!("// `inferReturnTypes` of the trait {supplier}");
        let name = Some(format!("{supplier}Inference"));
        Some(Self { bodies: vec![body.clone()], pattern: body, numbers: Vec::new(), name })
    }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c| !is_word(c)).any(|it| it == word)
}

/// The function of a body that is just one call, without its namespace.
fn only_callee(body: &str) -> Option<&str> {
    let (path, rest) = body.trim().trim_start_matches("return").split_once('(')?;
    let is_path = path.trim().chars().all(|c| is_word(c) || c == ':');
    let is_all =
        rest.trim_end().trim_end_matches(';').ends_with(')') && rest.matches(';').count() <= 1;
    (is_path && is_all).then(|| crate::index::last_segment(path)).filter(|name| !name.is_empty())
}

fn without_numbers(text: &str) -> (String, Vec<i64>) {
    // Every other part is inside a string, where spaces count.
    let parts = text.split_inclusive('"').enumerate();
    let without_spaces = |part: &str| part.split_whitespace().collect::<String>();
    let text: String = parts
        .map(|(n, part)| if n % 2 == 1 { part.to_owned() } else { without_spaces(part) })
        .collect();
    let (mut pattern, mut numbers) = (String::new(), Vec::new());
    for piece in text.split_inclusive(['(', ',', ')']) {
        let number = piece.strip_suffix([',', ')']).and_then(|digits| digits.parse::<i64>().ok());
        match number.filter(|_| pattern.ends_with(['(', ','])) {
            Some(number) => {
                numbers.push(number);
                pattern.extend(['#'].into_iter().chain(piece.chars().last()));
            }
            None => pattern.push_str(piece),
        }
    }
    (pattern, numbers)
}
