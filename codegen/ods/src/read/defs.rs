//! Reads a `TypeDef` or `AttrDef`.

use opsmith_spec::{DefSpec, Element, Hook};
use opsmith_tablegen::{Diagnostic, Record};

use super::Reader;
use super::signature::Names;
use crate::fields::Fields;
use crate::index::def_name;
use crate::{Def, versions};

impl<'a, 'r> Reader<'a, 'r> {
    pub(super) fn def(&mut self, record: Record<'r>) -> Def<'a> {
        let arena = self.arena;
        let errors = self.error_count();
        let mut spec =
            DefSpec::new(self.keep(&def_name(record)), self.keep(record.text("cppClassName")));
        let (mut params, mut remarks, mut cpp) = (Vec::new(), Vec::new(), Vec::new());
        let mut names = Names::default();
        for (index, argument) in self.entries(record, "parameters", "ins").into_iter().enumerate() {
            let mut parameter = self.parameter(argument.value);
            parameter.spec.name = self.required_name(&argument, "a parameter", &mut names);
            let described = argument.value.as_record().filter(|r| r.is_a("AttrOrTypeParameter"));
            if described.is_some_and(|record| record.is_a("AttributeSelfTypeParameter")) {
                spec.self_type = Some(index as u16);
            }
            remarks.push(self.keep(described.map_or("", |record| record.text("summary"))));
            params.push(parameter.spec);
            cpp.extend(parameter.cpp);
        }
        spec.params = arena.alloc_slice_copy(&params);

        let format = record.value("assemblyFormat");
        let custom = record.flag("hasCustomAssemblyFormat")
            || record.value("parser").is_some()
            || !cpp.is_empty()
            || (self.upstream && format.is_none() && !params.is_empty());
        cpp.extend(
            ["parser", "printer"]
                .iter()
                .filter_map(|f| versions::code(record, f))
                .map(|c| self.keep(c)),
        );
        match format {
            Some(format) if record.flag("hasCustomAssemblyFormat") => {
                self.two_syntaxes(record, format)
            }
            _ if custom || self.error_count() > errors => {}
            Some(format) => spec.format = self.def_format(record, format, &spec),
            None => spec.format = self.usual_format(&spec),
        }

        let verifies = record.flag("hasVerifier") || record.flag("genVerifyDecl");
        let hooks = [(verifies, Hook::Verify), (custom, Hook::CustomSyntax)];
        let hooks: Vec<_> =
            hooks.into_iter().filter_map(|(set, hook)| set.then_some(hook)).collect();
        spec.hooks = arena.alloc_slice_copy(&hooks);
        let mut interfaces = Vec::new();
        for (declared, _) in self.flat_traits(record) {
            self.use_interface(declared);
            interfaces
                .extend(Some(versions::trait_name(declared).0).filter(|name| !name.is_empty()));
        }
        spec.interfaces =
            arena.alloc_slice_fill_iter(interfaces.iter().map(|name| self.keep(name)));
        let format_text = self.keep(record.text("assemblyFormat"));
        Def { span: record.span(), docs: self.docs(record), spec, remarks, format_text, cpp }
    }

    /// The parameters between angle brackets: by position, or by name if any may be left out.
    fn usual_format(&self, spec: &DefSpec<'a>) -> &'a [Element<'a>] {
        let written = (0..spec.params.len() as u16).filter(|&index| spec.self_type != Some(index));
        let params: Vec<_> = written.map(Element::Attr).collect();
        if params.is_empty() {
            return &[];
        }
        let params = self.arena.alloc_slice_copy(&params);
        let positional = spec.params.iter().all(|p| p.presence == opsmith_spec::Presence::Required);
        let inner = if positional { Element::Params(params) } else { Element::Struct(params) };
        self.arena.alloc([Element::Literal("<"), inner, Element::Literal(">")])
    }

    pub(super) fn two_syntaxes(&mut self, record: Record<'r>, format: opsmith_tablegen::Value<'r>) {
        let flag = record.field_span("hasCustomAssemblyFormat").unwrap_or(record.span());
        self.error(
            Diagnostic::error(flag, "`hasCustomAssemblyFormat` and `assemblyFormat` are both set")
                .also(format.span(), "the declared format")
                .help("keep one; `custom<Name>(...)` puts hand-written syntax inside a format"),
        );
    }
}
