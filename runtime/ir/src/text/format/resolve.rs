//! Once a format has been read, works out the types that it leaves out, and fills in the op.

use opsmith_spec::{Arity, Expr, OpSpec, Typed, ValueSpec};
use smallvec::SmallVec;

use super::parse::FormatParser;
use crate::base::Result;
use crate::declared::Dynamic;
use crate::declared::create::push_types;
use crate::declared::eval::{EvalScope, Parts, group};
use crate::declared::prepared::GroupLayout;
use crate::interned::Type;
use crate::text::Mark;

impl<'a> Parts<'a> for FormatParser<'_, 'a> {
    fn part(&self, part: &Expr<'_>) -> Dynamic<'a> {
        let context = self.parser.context();
        let types = |typed| group(self.arity(typed), self.types_of(typed).iter().copied());
        match (*part, self.op) {
            (Expr::Operand(index), _) => types(Typed::Operand(index)),
            (Expr::Result(index), _) => types(Typed::Result(index)),
            (Expr::Attr(slot), Some((_, info))) => {
                let default = info.prepared(context).defaults[slot as usize];
                self.state.slots[slot as usize].or(default).map(|id| context.attr(id)).into()
            }
            _ => Dynamic::Nothing,
        }
    }
}

impl<'a> FormatParser<'_, 'a> {
    pub(super) fn resolve(&mut self, inferred: &[(Typed, Expr<'static>)]) -> Result {
        let Some((def, info)) = self.op else { return Ok(()) };
        let (spec, prepared) = (&def.spec, info.prepared(self.parser.context()));
        let facts = info.format_facts(self.parser.context());
        facts.sources.iter().try_for_each(|&source| self.check_source(source))?;
        inferred.iter().try_for_each(|(typed, expr)| self.infer(*typed, expr))?;
        self.add_regions_and_successors(spec);
        self.add_operands(spec, matches!(prepared.operands, GroupLayout::Sized(_)))?;
        if let Some(types) = self.types.find(Typed::Results) {
            self.state.result_types.extend(types.iter().map(|ty| ty.id()));
        } else if facts.has_result_types {
            for index in 0..spec.results.len() as u16 {
                for ty in self.types.get(Typed::Result(index)) {
                    self.state.result_types.push(ty.id());
                }
                if let GroupLayout::Sized(_) = prepared.results {
                    self.state.push_result_group(&[]);
                }
            }
        } else {
            self.parser.ir().infer_result_types(self.state)?;
        }
        Ok(())
    }

    fn scope(&self) -> EvalScope<'_, 'a> {
        let dialect = self.op.and_then(|(_, info)| info.dialect);
        let owner = self.op.map_or("", |(def, _)| def.spec.name);
        EvalScope { context: self.parser.context(), dialect, owner, parts: self }
    }

    fn value_spec(&self, typed: Typed) -> Option<&'static ValueSpec<'static>> {
        match (typed, self.op?.0) {
            (Typed::Operand(index), def) => def.spec.operands.get(index as usize),
            (Typed::Result(index), def) => def.spec.results.get(index as usize),
            _ => None,
        }
    }

    /// The types of one group, whether they were written alone or with those of all groups.
    #[inline]
    fn types_of(&self, typed: Typed) -> &[Type<'a>] {
        self.types.find(typed).or_else(|| self.share_of_all(typed)).unwrap_or_default()
    }

    fn share_of_all(&self, typed: Typed) -> Option<&[Type<'a>]> {
        let spec = &self.op?.0.spec;
        let (all, groups, index) = match typed {
            Typed::Operand(index) => (self.types.find(Typed::Operands)?, spec.operands, index),
            Typed::Result(index) => (self.types.find(Typed::Results)?, spec.results, index),
            _ => return None,
        };
        let size = |index: u16| {
            let written = match typed {
                Typed::Operand(_) => self.operands.find(Typed::Operand(index)),
                _ => None,
            };
            written.map_or_else(|| even_share(groups, all.len(), index), <[_]>::len)
        };
        let start: usize = (0..index).map(size).sum();
        all.get(start..start + size(index))
    }

    fn check_source(&self, source: Typed) -> Result {
        let Some(spec) = self.value_spec(source) else { return Ok(()) };
        let scope = self.scope();
        match self.types_of(source).iter().find(|&&ty| !scope.accepts(spec.constraint, ty)) {
            Some(ty) => {
                let (name, wanted) = (spec.name, spec.constraint.summary);
                let message = format!("'{name}' must be {wanted}, but got '{ty}'");
                Err(self.parser.error_at(self.parser.name_position(), message))
            }
            None => Ok(()),
        }
    }

    fn infer(&mut self, typed: Typed, expr: &Expr<'static>) -> Result {
        // Most types that are left out are copies of a written one.
        let copied = match *expr {
            Expr::Operand(index) => Some(Typed::Operand(index)),
            Expr::Result(index) => Some(Typed::Result(index)),
            _ => None,
        };
        if let Some(&[ty]) = copied.and_then(|copied| self.types.find(copied))
            && self.arity(typed) == Arity::Single
        {
            self.types.set(typed, [ty]);
            return Ok(());
        }
        let found = self.scope().eval(expr).unwrap_or_default();
        let written = self.operands.find(typed).map(<[_]>::len);
        let mut types = SmallVec::<[Type<'a>; 4]>::new();
        match (found, self.arity(typed)) {
            (Dynamic::Type(ty), Arity::Single) => types.push(ty),
            (Dynamic::Type(ty), _) => {
                let count = written.unwrap_or_else(|| self.implied_count(typed));
                types.extend(std::iter::repeat_n(ty, count));
            }
            (Dynamic::Nothing, arity) if arity != Arity::Single && written.unwrap_or(0) == 0 => {}
            // A single value takes the type of a variadic group's first.
            (Dynamic::List(items), Arity::Single)
                if let Some(&Dynamic::Type(ty)) = items.first() =>
            {
                types.push(ty);
            }
            (found, _) => push_types(found, &mut types).ok_or_else(|| {
                let name = self.value_spec(typed).map_or("", |spec| spec.name);
                let message = format!("cannot infer the type of '{name}' from the written types");
                self.parser.error_at(self.parser.name_position(), message)
            })?,
        }
        self.types.set(typed, types);
        Ok(())
    }

    /// How many values a group has that the text did not list by itself.
    fn implied_count(&self, typed: Typed) -> usize {
        match (typed, self.op) {
            (Typed::Operand(index), Some((def, _))) => {
                even_share(def.spec.operands, self.operands.get(Typed::Operands).len(), index)
            }
            _ => 1,
        }
    }

    fn add_regions_and_successors(&mut self, spec: &OpSpec<'_>) {
        if let Some(all) = self.regions.find(None) {
            self.state.regions.extend_from_slice(all);
        } else {
            for (index, group) in (0..).zip(spec.regions) {
                match self.regions.get(Some(index)) {
                    [] if group.arity == Arity::Single => {
                        self.state.regions.push(self.parser.ir().create_region());
                    }
                    regions => self.state.regions.extend_from_slice(regions),
                }
            }
        }
        if !spec.successors.is_empty() {
            for key in (0..spec.successors.len() as u16).map(Some).chain([None]) {
                self.state.successors.extend_from_slice(self.successors.get(key));
            }
        }
    }

    fn start_of(&self, group: Typed) -> Mark {
        let start = self.starts.iter().rfind(|start| start.0 == group);
        start.map_or(self.parser.name_position(), |start| start.1)
    }

    fn add_operands(&mut self, spec: &OpSpec<'_>, is_sized: bool) -> Result {
        let groups = (0..spec.operands.len() as u16).map(Typed::Operand);
        for group in groups.clone() {
            if let Arity::Nested(slot) = self.arity(group)
                && self.state.slots[slot as usize].is_none()
            {
                self.set_lengths(slot, Vec::new());
            }
        }
        let (all_operands, all_types) =
            (self.operands.find(Typed::Operands), self.types.find(Typed::Operands));
        if all_operands.is_none() && all_types.is_none() {
            for group in groups {
                let (operands, types) = (self.operands.get(group), self.types.get(group));
                if let ([operand], [ty]) = (operands, types) {
                    self.state.operands.push(self.parser.resolve(*operand, *ty)?);
                } else {
                    let start = self.start_of(group);
                    self.parser.resolve_all(operands, types.iter().copied(), start, self.state)?;
                }
                if is_sized {
                    self.state.end_operand_group();
                }
            }
            return Ok(());
        }
        let operands: SmallVec<[_; 8]> = match all_operands {
            Some(all) => all.iter().copied().collect(),
            None => groups.clone().flat_map(|it| self.operands.get(it)).copied().collect(),
        };
        let types: SmallVec<[_; 8]> = match all_types {
            Some(all) => all.iter().copied().collect(),
            None => groups.clone().flat_map(|it| self.types.get(it)).copied().collect(),
        };
        if is_sized && all_operands.is_none() {
            let mut end = 0;
            for group in groups {
                end += self.operands.get(group).len() as u32;
                self.state.operand_ends.push(end);
            }
        }
        let start = self.start_of(Typed::Operands);
        self.parser.resolve_all(&operands, types, start, self.state)
    }
}

/// The size of one group, if the variadic ones share evenly what the others leave of `total`.
fn even_share(groups: &[ValueSpec<'_>], total: usize, index: u16) -> usize {
    let singles = groups.iter().filter(|group| group.arity == Arity::Single).count();
    match groups[index as usize].arity {
        Arity::Single => 1,
        _ => total.saturating_sub(singles) / (groups.len() - singles),
    }
}
