//! Words the errors of evaluation, says how evaluation got there, and enforces the limits.

use super::operator::OUT_OF_RANGE;
use super::{Failed, Machine, Result};
use crate::program::{How, Set};
use crate::store::{Base, Data, Origin, RecordId, RecordKind, SeqId, Shape, TooBig, Ty, Val};
use crate::{Diagnostic, Severity, Span, Value, limits};

impl Machine {
    pub fn span(&self, origin: Origin) -> Span {
        self.store.span(origin)
    }

    pub(super) fn error(&mut self, origin: Origin, message: impl Into<String>) -> Failed {
        self.report(Diagnostic::error(self.span(origin), message))
    }

    /// Reports an error. One that arose in a class also gets the place that uses the class.
    pub fn report(&mut self, mut error: Diagnostic) -> Failed {
        const MAX_AT_ONE_PLACE: usize = 3;
        let earlier = self.reported.entry(error.span()).or_default();
        if earlier.len() >= MAX_AT_ONE_PLACE || earlier.iter().any(|other| other == error.message())
        {
            return Failed;
        }
        earlier.push(error.message().to_owned());
        if let (Some(span), Some(statement)) = (error.span(), self.statement)
            && !statement.contains(span)
            && let Some(site) = self.site()
        {
            error = self.with_class_chain(error, span);
            // In another file, the slip is more likely in the use than in the library.
            error = match site.file == span.file {
                true => error.also(site, "while evaluating this"),
                false => error.blame(site, "it fails here"),
            };
        }
        self.push_error(error)
    }

    fn push_error(&mut self, error: Diagnostic) -> Failed {
        if !self.has_halted {
            self.diagnostics.push(error);
            self.halt_after_too_many_errors();
        }
        Failed
    }

    pub fn halt_after_too_many_errors(&mut self) {
        if self.diagnostics.error_count() >= limits::ERRORS {
            let note = Diagnostic::unlocated(format!("stopped after {} errors", limits::ERRORS));
            self.diagnostics.push(note.with_severity(Severity::Note));
            self.has_halted = true;
        }
    }

    /// The innermost def, instance or `defm` under way that the running statement spells out.
    fn site(&self) -> Option<Span> {
        let records = self.unfinished.iter().map(|record| self.store.record(record.id).origin);
        let origins = self.expansions.iter().map(|expansion| expansion.origin).chain(records);
        let statement = self.statement?;
        origins.map(|origin| self.span(origin)).rfind(|&span| statement.contains(span))
    }

    /// Notes the classes through which evaluation came from the outermost def to `span`.
    fn with_class_chain(&self, error: Diagnostic, span: Span) -> Diagnostic {
        const MAX_LINKS: usize = 12;
        let mut chain = Vec::new();
        let mut records = self.unfinished.iter().map(|record| record.id).peekable();
        while let Some(id) = records.next().filter(|_| chain.len() < MAX_LINKS) {
            if self.store.record(id).kind == RecordKind::Named {
                chain.push(id);
            }
            let next =
                records.peek().map_or(span, |&next| self.span(self.store.record(next).origin));
            let holds = |class: &&RecordId| {
                self.program.classes.get(class).is_some_and(|class| class.span.contains(next))
            };
            let Some(&target) = self.store.record(id).shape.classes.iter().find(holds) else {
                continue;
            };
            let mut link = id;
            let leads_on = |class: &&RecordId| self.store.record(**class).shape.is_a(target);
            while let Some(&parent) = self.store.parents(link).iter().find(leads_on)
                && chain.len() < MAX_LINKS
            {
                chain.push(parent);
                link = parent;
            }
        }
        if chain.len() < 2 {
            return error;
        }
        let names: Vec<_> = chain.iter().map(|&id| self.store.record_name(id)).collect();
        let more = if chain.len() >= MAX_LINKS { " -> ..." } else { "" };
        error.note(format!("reached through `{}`{more}", names.join("` -> `")))
    }

    pub(super) fn assertion_failed(&mut self, condition: Origin, message: &str) {
        let span = self.span(condition);
        let mut error = Diagnostic::error(span, format!("assertion failed: {message}"));
        let is_local = self.statement.is_some_and(|statement| statement.contains(span));
        if !is_local && let Some(site) = self.site() {
            error = self.with_class_chain(error, span).blame(site, "this does not hold");
        }
        self.push_error(error);
    }

    pub(super) fn print(&self, value: Val) -> String {
        Value::new(&self.store, value).to_string()
    }

    /// A value in a few words.
    pub(super) fn describe(&self, value: Val) -> String {
        const MAX_BYTES: usize = 60;
        let noun = match value.data {
            Data::Def(def) => return self.describe_record(def),
            Data::Bit(_) => "bit",
            Data::Int(_) => "int",
            Data::Bits(bits) => &format!("`bits<{}>`", self.store.seq(bits).len()),
            Data::String(_) | Data::Code(_) => "string",
            Data::List(_) => "list",
            Data::Dag(_) => "dag",
            _ => "value",
        };
        let text = self.print(value);
        let end = text.floor_char_boundary(MAX_BYTES.min(text.find('\n').unwrap_or(text.len())));
        format!("the {noun} `{}{}`", &text[..end], if end < text.len() { "..." } else { "" })
    }

    pub fn describe_record(&self, id: RecordId) -> String {
        match (self.store.record(id).kind, self.store.parents(id)) {
            (RecordKind::Anonymous, &[class, ..]) => {
                format!("an instance of `{}`", self.store.record_name(class))
            }
            _ => format!("`{}`", self.store.record_name(id)),
        }
    }

    pub(super) fn mismatch(&mut self, value: Val, ty: Ty) -> Failed {
        let (wanted, found) = (self.store.type_name(ty), self.describe(value));
        let wanted = if ty == Ty::UNKNOWN.list() { "a list" } else { &format!("`{wanted}`") };
        let message = format!("expected {wanted}, found {found}");
        let error = Diagnostic::error(self.span(value.origin), message);
        self.report(match (value.data, ty.scalar()) {
            (Data::Def(def), _) => self.note_classes(error, def),
            (Data::Int(_), Some(Base::Bit | Base::Bits(_))) => error.label("this does not fit"),
            _ => error,
        })
    }

    /// Notes what a def is, where it is not what was wanted.
    pub fn note_classes(&self, error: Diagnostic, def: RecordId) -> Diagnostic {
        let classes = self.store.record(def).shape.classes.iter().rev();
        let names: Vec<_> = classes.map(|&class| self.store.record_name(class)).collect();
        match names.is_empty() {
            true => error.note("it derives from no class"),
            false => error.note(format!("it derives from `{}`", names.join("`, `"))),
        }
    }

    /// The error for a field that `owner` lacks, unless an earlier one explains that.
    pub fn no_such_field(
        &self,
        owner: &str,
        shape: &Shape,
        name: &str,
        span: Span,
    ) -> Option<Diagnostic> {
        let fields = shape.fields().iter().map(|field| self.store.name(field.name));
        let error = Diagnostic::error(span, format!("{owner} has no field `{name}`"));
        (!shape.incomplete).then(|| error.did_you_mean(name, fields))
    }

    /// The type of the value that a `let` needs, if the record has a field that it can set.
    pub fn settable_type(
        &mut self,
        shape: &Shape,
        set: &Set,
        owner: impl Fn(&Self) -> String,
    ) -> Result<Ty> {
        let (name, span) = (self.store.name(set.field), self.span(set.origin));
        let Some(field) = shape.field(set.field) else {
            // A `let` around many defs is one slip, not one for each of them.
            if !self.reported.contains_key(&Some(span))
                && let Some(error) = self.no_such_field(&owner(self), shape, name, span)
            {
                let declare =
                    format!("to add a field, declare it with its type: `int {name} = ...`");
                self.report(if error.has_help() { error } else { error.help(declare) });
            }
            return Err(Failed);
        };
        self.refer(span, self.span(field.origin));
        let name = self.store.name(set.field);
        let problem = match (set.how, field.ty.scalar()) {
            (How::Replace, _) | (_, Some(Base::Unknown)) => return Ok(field.ty),
            (How::Append | How::Prepend, None | Some(Base::String | Base::Dag)) => {
                return Ok(field.ty);
            }
            (How::Append | How::Prepend, _) => {
                "only a list, a dag, a string or code can be added to"
            }
            (How::Bits(indices), Some(Base::Bits(width))) => {
                let indices = self.store.seq(indices);
                let is_inside = |index: &Val| self.store.int(index.data) < Some(width.into());
                if indices.iter().all(is_inside) {
                    return Ok(Ty::of(Base::Bits(indices.len() as u32)));
                }
                "it has no bit with so high an index"
            }
            (How::Bits(_), _) => "only `bits` can be set in part",
        };
        let message =
            format!("`{name}` has type `{}`, and {problem}", self.store.type_name(field.ty));
        Err(self.report(Diagnostic::error(span, message)))
    }

    /// Reports that `what` has no value, at the unset thing that is the cause.
    pub(super) fn unresolved(&mut self, value: Val, what: &str) -> Failed {
        let (mut cause, mut user) = (value, value);
        while let Some(seq) = cause.data.seq() {
            let parts = self.store.seq(seq);
            if let (Data::OpenOperator(_), &[name, Val { data: Data::List(list), .. }, index]) =
                (cause.data, parts)
                && self.store.str(name.data) == Some(OUT_OF_RANGE)
            {
                let (index, len) = (self.print(index), self.store.seq(list).len());
                return self.error(
                    cause.origin,
                    format!("index {index} is outside a list of length {len}"),
                );
            }
            let open = parts.iter().find(|part| self.store.has_open(part.data));
            let Some(&part) = open.or(parts.iter().find(|part| part.data == Data::Unset)) else {
                break;
            };
            (user, cause) = (cause, part);
        }
        let error = |origin, reason: &str| {
            Diagnostic::error(self.span(origin), format!("cannot work out {what}: {reason}"))
        };
        self.report(match cause.data {
            Data::OpenField(field) | Data::OpenBit(field, _) => {
                let name = self.store.name(field);
                error(cause.origin, &format!("`{name}` has no value"))
                    .help(format!("set it with `let {name} = ...;`"))
            }
            _ if user.origin == cause.origin => error(cause.origin, "this has no value"),
            _ => error(user.origin, "an operand has no value")
                .also(self.span(cause.origin), "this is unset"),
        })
    }

    /// Counts work against the limits of a run.
    pub fn charge(&mut self, steps: usize, origin: Origin) -> Result<()> {
        self.steps += steps;
        if self.has_halted {
            Err(Failed)
        } else if self.steps > limits::STEPS {
            Err(self
                .halt(origin, format!("evaluation passes the limit of {} steps", limits::STEPS)))
        } else if self.store.bytes() + self.other_bytes > limits::MEMORY_BYTES {
            let limit = limits::MEMORY_BYTES >> 20;
            Err(self.halt(origin, format!("the records pass the limit of {limit} MiB")))
        } else {
            Ok(())
        }
    }

    pub(super) fn too_deep(&mut self, origin: Origin) -> Failed {
        let limit = limits::EVALUATION_DEPTH;
        self.halt(origin, format!("evaluation recurses deeper than the limit of {limit}"))
    }

    fn halt(&mut self, origin: Origin, message: String) -> Failed {
        self.error(origin, message);
        self.has_halted = true;
        Failed
    }

    pub(super) fn too_big(&mut self, limit: TooBig, origin: Origin) -> Failed {
        let limit = match limit {
            TooBig::Elements => format!("{} elements", limits::ELEMENTS),
            TooBig::String => format!("{} MiB of text", limits::STRING_BYTES >> 20),
            TooBig::Nesting => format!("{} levels of nesting", limits::NESTING),
        };
        self.error(origin, format!("this value passes the limit of {limit}"))
    }

    /// Stores the elements of a list, a dag or bits.
    pub fn seq(&mut self, elements: &[Val], origin: Origin) -> Result<SeqId> {
        self.charge(elements.len(), origin)?;
        self.store.add_seq(elements).map_err(|limit| self.too_big(limit, origin))
    }
}
