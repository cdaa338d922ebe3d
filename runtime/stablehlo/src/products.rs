//! `dot` and `dot_general`, and what convolutions share with them.

use std::iter::zip;

use opsmith_ir::hooks::InferTypes;
use opsmith_ir::{ArrayOf, Result, Type, TypeId};

use crate::checks::{check_disjoint, first_outside, spelled_sizes, without};
use crate::types::{element, extents, shape, shapes_agree, sizes, sizes_agree, tensor};
use crate::{DotGeneralOpInputs, DotOpInputs, Precision};

/// In an `impl InferTypes`: the written type may have other elements, to sum in a wider type.
macro_rules! accept_any_element_type {
    () => {
        fn compatible(_: &[opsmith_ir::Type<'_>], _: &[opsmith_ir::Type<'_>]) -> bool {
            true
        }

        fn check_written(
            self,
            inferred: &[opsmith_ir::Type<'_>],
            written: &[opsmith_ir::Type<'_>],
        ) -> Result {
            $crate::products::check_written_shape(inferred, written)
        }
    };
}
pub(crate) use accept_any_element_type;

pub(crate) fn check_written_shape(inferred: &[Type<'_>], written: &[Type<'_>]) -> Result {
    for (&inferred, &written) in zip(inferred, written) {
        ensure!(
            shapes_agree(sizes(inferred), sizes(written)),
            "inferred shape '[{}]' is incompatible with return type of operation '{written}'",
            spelled_sizes(sizes(inferred))
        );
    }
    Ok(())
}

pub(crate) fn check_precision_config(config: Option<ArrayOf<'_, Precision>>) -> Result {
    let length = config.map_or(0, ArrayOf::len);
    ensure!(
        length <= 2,
        "expects precision config to be empty or have <= 2 elements, got {length}"
    );
    Ok(())
}

impl InferTypes for DotOpInputs<'_> {
    accept_any_element_type!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        check_precision_config(self.precision_config())?;
        let (lhs, rhs) = (extents(self.lhs().ty()), extents(self.rhs().ty()));
        let result = match (lhs.split_last(), rhs.split_first()) {
            (Some((a, rows @ ([] | [_]))), Some((b, columns @ ([] | [_]))))
                if sizes_agree(a.size(), b.size()) =>
            {
                [rows, columns].concat()
            }
            _ => fail!("expected both lhs/rhs ranks to be either 1 or 2"),
        };
        Ok(vec![tensor(element(self.lhs()), &result)?])
    }
}

impl DotGeneralOpInputs<'_> {
    fn check_dimension_numbers(self) -> Result {
        let (numbers, lhs, rhs) =
            (self.dot_dimension_numbers(), shape(self.lhs()), shape(self.rhs()));
        let lhs_batching = ("lhs_batching_dimensions", numbers.lhs_batching_dimensions());
        let rhs_batching = ("rhs_batching_dimensions", numbers.rhs_batching_dimensions());
        let lhs_contracting = ("lhs_contracting_dimensions", numbers.lhs_contracting_dimensions());
        let rhs_contracting = ("rhs_contracting_dimensions", numbers.rhs_contracting_dimensions());
        let pairs = [
            ("batching", lhs_batching.1, rhs_batching.1),
            ("contracting", lhs_contracting.1, rhs_contracting.1),
        ];

        for (role, left, right) in pairs {
            ensure!(
                left.len() == right.len(),
                "lhs and rhs should have the same number of {role} dimensions"
            );
        }
        check_disjoint(lhs_batching, lhs_contracting)?;
        check_disjoint(rhs_batching, rhs_contracting)?;
        for ((name, list), shape) in [
            (lhs_batching, lhs),
            (lhs_contracting, lhs),
            (rhs_batching, rhs),
            (rhs_contracting, rhs),
        ] {
            if let Some(found) = first_outside(list, shape.len()) {
                fail!("{name} value: {found} is out of range: [0, {})", shape.len());
            }
        }
        for (role, left, right) in pairs {
            let agree =
                zip(left, right).all(|(&a, &b)| sizes_agree(lhs[a as usize], rhs[b as usize]));
            ensure!(agree, "{role} dimension sizes must match for lhs/rhs");
        }
        Ok(())
    }
}

impl InferTypes for DotGeneralOpInputs<'_> {
    accept_any_element_type!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        check_precision_config(self.precision_config())?;
        self.check_dimension_numbers()?;
        let is_default =
            self.precision_config().into_iter().flatten().all(|it| it == Precision::Default);
        ensure!(
            is_default || self.algorithm().is_none(),
            "must specify DEFAULT precision config when algorithm is set."
        );

        let numbers = self.dot_dimension_numbers();
        let (lhs, rhs) = (extents(self.lhs().ty()), extents(self.rhs().ty()));
        let batching = numbers.lhs_batching_dimensions();
        let mut result: Vec<_> =
            batching.iter().map(|&dimension| lhs[dimension as usize]).collect();
        result.extend(without(&lhs, &[batching, numbers.lhs_contracting_dimensions()]));
        result.extend(without(
            &rhs,
            &[numbers.rhs_batching_dimensions(), numbers.rhs_contracting_dimensions()],
        ));
        Ok(vec![tensor(element(self.lhs()), &result)?])
    }
}
