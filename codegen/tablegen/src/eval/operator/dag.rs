//! Operators on dags. A dag is a run of values and their names, and the first pair is its operator.

use super::{Call, Outcome, Stop};
use crate::Diagnostic;
use crate::eval::Machine;
use crate::eval::expr::Vals;
use crate::program::DagOp;
use crate::store::{Data, Ty, Val};

impl Machine {
    pub(super) fn dag_op(&mut self, operator: DagOp, call: Call, operands: &[Val]) -> Outcome<Val> {
        let unset = Data::Unset.at(call.origin);
        let parts = match (operator, operands) {
            (DagOp::GetOp, &[dag]) => return Ok(self.convert(self.dag(dag)?[0], call.ty)?),
            (DagOp::GetOpName, &[dag]) => return Ok(self.dag(dag)?[1]),
            (DagOp::GetArg, &[dag, key]) => {
                let index = self.argument(dag, key, call)?;
                let value = self.dag(dag)?[index];
                let is_convertible = self.has_type(value, call.ty);
                return Ok(if is_convertible { value } else { unset });
            }
            (DagOp::GetName, &[dag, key]) => {
                let index = self.argument(dag, key, call)?;
                return Ok(self.dag(dag)?[index + 1]);
            }

            (DagOp::Literal, parts) => {
                return Ok(Data::Dag(self.seq(parts, call.origin)?).at(call.origin));
            }
            (DagOp::Make, &[operator, values, names]) => self.zip(operator, values, names, call)?,
            (DagOp::Concat, dags) => self.concat_dags(dags, call)?,
            (DagOp::SetOp, &[dag, operator]) => {
                let mut parts = self.with_part(dag, 0, operator)?;
                parts[1] = unset;
                parts
            }
            (DagOp::SetOpName, &[dag, name]) => {
                let name = self.convert(name, Ty::STRING)?;
                self.with_part(dag, 1, name)?
            }
            (DagOp::SetArg, &[dag, key, value]) => {
                let index = self.argument(dag, key, call)?;
                self.with_part(dag, index, value)?
            }
            (DagOp::SetName, &[dag, key, name]) => {
                let (index, name) =
                    (self.argument(dag, key, call)?, self.convert(name, Ty::STRING)?);
                self.with_part(dag, index + 1, name)?
            }
            _ => return Err(Stop::Failed),
        };
        Ok(Data::Dag(self.seq(&parts, call.origin)?).at(call.origin))
    }

    fn with_part(&self, dag: Val, index: usize, part: Val) -> Outcome<Vals> {
        let mut parts = Vals::from_slice(self.dag(dag)?);
        parts[index] = part;
        Ok(parts)
    }

    /// Where among the parts of a dag the argument with this index or name is.
    fn argument(&mut self, dag: Val, key: Val, call: Call) -> Outcome<usize> {
        let count = self.dag(dag)?.len() / 2 - 1;
        if self.store.str(key.data).is_none() {
            return Ok(2 + 2 * self.position(key, count, "arguments of the dag", call)?);
        }
        self.charge(count, call.origin)?;
        let key = self.str(key)?;
        let names = self.dag(dag)?.iter().skip(3).step_by(2).map(|name| self.store.str(name.data));
        if let Some(position) = names.clone().position(|name| name == Some(key)) {
            return Ok(2 + 2 * position);
        }
        let message = format!("the dag has no argument named `{key}`");
        let error = Diagnostic::error(self.span(call.origin), message);
        Err(self.report(error.did_you_mean(key, names.flatten())).into())
    }

    /// `!dag`, where one of the lists may be unset.
    fn zip(&mut self, operator: Val, values: Val, names: Val, call: Call) -> Outcome<Vals> {
        let names = self.convert(names, Ty::STRING.list())?;
        let (values, names) = match (values.data, names.data) {
            (Data::Unset, _) => (&[][..], self.list(names)?),
            (_, Data::Unset) => (self.list(values)?, &[][..]),
            _ => match (self.list(values)?, self.list(names)?) {
                (values, names) if values.len() == names.len() => (values, names),
                (values, names) => {
                    let message =
                        format!("{} values cannot take {} names", values.len(), names.len());
                    return Err(self.refuse(call, message));
                }
            },
        };
        let unset = Data::Unset.at(call.origin);
        let pair = |index| [values, names].map(|list| list.get(index).copied().unwrap_or(unset));
        let arguments = (0..values.len().max(names.len())).flat_map(pair);
        Ok([operator, unset].into_iter().chain(arguments).collect())
    }

    fn concat_dags(&mut self, dags: &[Val], call: Call) -> Outcome<Vals> {
        let mut joined = Vals::from_elem(Data::Unset.at(call.origin), 2);
        for &dag in dags {
            let parts = self.dag(dag)?;
            let (ours, theirs) = (joined[0], parts[0]);
            if ours.data != Data::Unset
                && theirs.data != Data::Unset
                && self.order(ours, theirs)?.is_ne()
            {
                let (first, second) = (self.describe(ours), self.describe(theirs));
                let message =
                    format!("cannot join dags whose operators differ: {first} and {second}");
                let error = Diagnostic::error(self.span(theirs.origin), message)
                    .also(self.span(ours.origin), "the first operator")
                    .help(format!("use {first} in both"));
                return Err(self.report(error).into());
            }
            for index in [0, 1] {
                if joined[index].data == Data::Unset {
                    joined[index] = parts[index];
                }
            }
            joined.extend_from_slice(&parts[2..]);
            self.check_len(joined.len() as i128, call)?;
        }
        Ok(joined)
    }
}
