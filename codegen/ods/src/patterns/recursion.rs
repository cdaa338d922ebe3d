//! Finds a rule that is sure to match what it has just built, and so would never stop.
//!
//! Only what is certain is reported. A condition or a call might end the chain, and the driver
//! bounds what is left.

use opsmith_tablegen::{Dag, DagArg, Record, Value};
use rustc_hash::FxHashMap;

use super::dags::{is_trailing, operator};
use crate::context::StageContext;
use crate::fields::Fields;

pub(super) fn check<'r>(cx: StageContext<'_, 'r>, rule: Record<'r>) {
    let Some(source) = rule.value("sourcePattern").and_then(Value::as_dag) else { return };
    if !rule.items("constraints").is_empty() {
        return;
    }
    let mut pending = rule.items("resultPatterns");
    while let Some(result) = pending.pop() {
        let Some(built) = result.as_dag() else { continue };
        if Comparison::default().matches(source, built) {
            let message = "this rule matches its own result, so it would never stop".to_owned();
            return cx.report.strict(built.operator().span(), message, |error| {
                error
                    .also(source.operator().span(), "this matches it again")
                    .help("add a constraint that the result does not satisfy, or build another op")
            });
        }
        pending.extend(built.args().map(|argument| argument.value));
    }
}

#[derive(Default)]
struct Comparison<'r> {
    /// What each name of the source would be bound to: a name of the result, if it is just that.
    bound: FxHashMap<&'r str, Option<&'r str>>,
}

impl<'r> Comparison<'r> {
    fn matches(&mut self, source: Dag<'r>, built: Dag<'r>) -> bool {
        let head = source.operator().as_record();
        let is_structure = head.is_some_and(|it| it.is_a("Op") || it.name() == "variadic");
        let chooses_result = source.named_operator().name.is_some_and(|name| name.contains("__"));
        if !is_structure || chooses_result || head != built.operator().as_record() {
            return false;
        }
        let mut given = built.args().filter(|argument| !is_trailing(argument.value));
        for wanted in source.args() {
            let fits =
                match wanted.value.as_dag().filter(|_| operator(wanted.value) == Some("either")) {
                    Some(either) => self.either(either, [given.next(), given.next()]),
                    None => given.next().is_some_and(|given| self.argument(wanted, given)),
                };
            if !fits {
                return false;
            }
        }
        given.next().is_none()
    }

    fn either(&mut self, either: Dag<'r>, given: [Option<DagArg<'r>>; 2]) -> bool {
        let [Some(first), Some(second)] = given else { return false };
        let before = self.bound.clone();
        [[first, second], [second, first]].into_iter().any(|order| {
            self.bound.clone_from(&before);
            either.args().zip(order).all(|(wanted, given)| self.argument(wanted, given))
        })
    }

    fn argument(&mut self, wanted: DagArg<'r>, given: DagArg<'r>) -> bool {
        let given_name = given.name.filter(|_| given.value.is_unset());
        if let Some(source) = wanted.value.as_dag() {
            return match given.value.as_dag() {
                Some(built) => self.matches(source, built),
                None => {
                    given_name.is_some()
                        && given_name == source.named_operator().name
                        && self.is_unchanged(source)
                }
            };
        }
        if let Some(name) = wanted.name.filter(|&name| name != "_")
            && let Some(earlier) = self.bound.insert(name, given_name)
            && (earlier.is_none() || earlier != given_name)
        {
            return false;
        }
        // A constraint holds again for the very thing that it held for, or for the same constant.
        wanted.value.is_unset()
            || (given_name.is_some() && given_name == wanted.name)
            || (given.name.is_none() && wanted.value.as_record() == given.value.as_record())
    }

    /// Notes that a matched op is used again, so that its names are bound as before.
    fn is_unchanged(&mut self, source: Dag<'r>) -> bool {
        source.args().all(|argument| match (argument.value.as_dag(), argument.name) {
            (Some(inner), _) => self.is_unchanged(inner),
            (None, None | Some("_")) => true,
            (None, Some(name)) => {
                self.bound.insert(name, Some(name)).is_none_or(|it| it == Some(name))
            }
        })
    }
}
