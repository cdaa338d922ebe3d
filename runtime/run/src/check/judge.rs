//! Whether one outcome may stand for another, and how to say that it may not.

use opsmith_ir::run::{Datum, Machine, Stop};
use opsmith_ir::{Float, FunctionType, Type};

use super::Trial;

/// How far apart floats may be under `fastmath` flags, which may skip several roundings to `bf16`.
const ROUNDING: f64 = 1.0 / 16.0;
/// How many elements of an array a message shows.
const SHOWN: usize = 64;

pub(super) struct Judge {
    pub(super) tolerates_rounding: bool,
    /// After a conversion of types, only data of one kind can be compared.
    pub(super) has_same_types: bool,
}

impl Judge {
    pub(super) fn change<'a>(
        &self,
        was: &Trial,
        is: &Trial,
        printer: &Machine<'a>,
        ty: FunctionType<'a>,
    ) -> Option<String> {
        let exact = Self { tolerates_rounding: false, has_same_types: true };
        let before = was
            .outcome
            .as_ref()
            .ok()
            .filter(|_| self.has_same_types || exact.all_allow(&was.inputs, &is.inputs))?;
        let after = match &is.outcome {
            Ok(after) => after,
            Err((Stop::Fault, error)) => {
                return Some(format!("it ended well, and now {}", error.message()));
            }
            Err(_) => return None,
        };
        let show = |data: &[Datum], types| listed(printer, data, types);
        if !self.all_allow(&before.results, &after.results) {
            let (old, new) =
                (show(&before.results, ty.results()), show(&after.results, ty.results()));
            return Some(format!(
                "it gave ({old}), and now gives ({new}){}",
                self.hidden_change(&before.results, &after.results)
            ));
        }
        if self.has_same_types && !self.all_allow(&before.arguments, &after.arguments) {
            let (old, new) =
                (show(&before.arguments, ty.inputs()), show(&after.arguments, ty.inputs()));
            return Some(format!(
                "it left its arguments as ({old}), and now leaves them as ({new}){}",
                self.hidden_change(&before.arguments, &after.arguments)
            ));
        }
        let (mut old, mut new) = (before.printed.lines(), after.printed.lines());
        loop {
            match (old.next(), new.next()) {
                (None, None) => return None,
                (Some(old), Some(new)) if self.reads_the_same(old, new) => {}
                (old, new) => {
                    return Some(format!(
                        "it printed {:?}, and now prints {:?}",
                        old.unwrap_or_default(),
                        new.unwrap_or_default()
                    ));
                }
            }
        }
    }

    /// Points at the first difference in an array that is too large to show.
    fn hidden_change(&self, before: &[Datum], after: &[Datum]) -> String {
        let change = before.iter().zip(after).enumerate().find_map(|(number, pair)| {
            let (Datum::Array(old), Datum::Array(new)) = pair else { return None };
            let mut elements =
                old.iter().zip(new.iter()).enumerate().take_while(|_| old.len() > SHOWN);
            let (place, (old, new)) = elements.find(|(_, (old, new))| !self.allows(old, new))?;
            Some(format!(": element {place} of #{number} was {old:?}, and is {new:?}"))
        });
        change.unwrap_or_default()
    }

    fn all_allow(&self, before: &[Datum], after: &[Datum]) -> bool {
        if before.len() != after.len() {
            return !self.has_same_types;
        }
        before.iter().zip(after).all(|(before, after)| self.allows(before, after))
    }

    fn allows(&self, before: &Datum, after: &Datum) -> bool {
        match (before, after) {
            (Datum::Poison, _) => true,
            (Datum::Array(before), Datum::Poison) => before.iter().all(|lane| lane.is_poison()),
            (_, Datum::Poison) => false,
            (Datum::Int(a), Datum::Int(b)) if a.width() == b.width() => a == b,
            (Datum::Float(a), Datum::Float(b)) if a.format() == b.format() => {
                self.allows_float(*a, *b)
            }
            (Datum::Complex(a), Datum::Complex(b)) => {
                self.allows_float(a[0], b[0]) && self.allows_float(a[1], b[1])
            }
            (Datum::Array(a), Datum::Array(b)) if a.shape() == b.shape() => {
                a.iter().zip(b.iter()).all(|(a, b)| self.allows(&a, &b))
            }
            (Datum::Attr(a), Datum::Attr(b)) if self.has_same_types => a == b,
            (Datum::Other(a), Datum::Other(b)) if self.has_same_types => a.equals(&**b),
            _ => !self.has_same_types,
        }
    }

    fn allows_float(&self, before: Float, after: Float) -> bool {
        before == after
            || (before.is_nan() && after.is_nan())
            || self.are_close(before.to_f64(), after.to_f64())
    }

    fn are_close(&self, before: f64, after: f64) -> bool {
        self.tolerates_rounding
            && (!before.is_finite() || (before - after).abs() <= ROUNDING * before.abs().max(1.0))
    }

    /// Where a buffer lies is no part of what a program does.
    fn reads_the_same(&self, before: &str, after: &str) -> bool {
        let words = |line: &str| -> Vec<String> {
            let line = if line.contains("base@") {
                line.split("sizes").nth(1).and_then(|it| it.split("strides").next())
            } else {
                None
            }
            .unwrap_or(line);
            line.replace("-nan", "nan").split([' ', ',', '[', ']']).map(String::from).collect()
        };
        let (before, after) = (words(before), words(after));
        let is_same = |(a, b): (&String, &String)| {
            a == b || matches!((a.parse(), b.parse()), (Ok(a), Ok(b)) if self.are_close(a, b))
        };
        before.len() == after.len() && before.iter().zip(&after).all(is_same)
    }
}

pub(super) fn listed<'a>(
    printer: &Machine<'a>,
    data: &[Datum],
    types: impl IntoIterator<Item = Type<'a>>,
) -> String {
    let shown: Vec<_> =
        data.iter().zip(types).map(|(datum, ty)| shown(printer, datum, ty)).collect();
    shown.join(", ")
}

fn shown<'a>(printer: &Machine<'a>, datum: &Datum, ty: Type<'a>) -> String {
    let Datum::Array(array) = datum else {
        let attr = printer.attr_of(datum, ty).filter(|_| datum.fits(ty));
        return attr.map_or_else(|| format!("{datum:?}"), |attr| attr.to_string());
    };
    if array.len() > SHOWN {
        return format!(
            "{:?} and {} more",
            array.iter().take(8).collect::<Vec<_>>(),
            array.len() - 8
        );
    }
    let attr = printer.attr_of(datum, ty);
    attr.map_or_else(|| format!("{:?}", array.iter().collect::<Vec<_>>()), |attr| attr.to_string())
}
