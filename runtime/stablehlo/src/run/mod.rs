//! What the ops do when a program runs, in one process.
//!
//! The verifier has checked ranks and static sizes. Sizes that types leave open are checked here,
//! and so is each result against its type: a value always has the shape that its type allows.

mod body;
mod calls;
mod control;
mod convolution;
mod elementwise;
mod expectations;
mod fourier;
mod indexing;
mod kernel;
mod normalization;
mod numbers;
mod products;
mod random;
mod reductions;
mod scalar;
mod shapes;
mod slices;
mod solvers;
mod sorting;
mod tensor;
mod windows;

use opsmith_ir::run::{Datum, Machine, Stop};
use opsmith_ir::{Context, Op, Result, Value};

use self::numbers::Kind;
use self::tensor::{Tensor, spend};
use crate::*;

/// Lets a [`Machine`] run StableHLO. It needs the feature `run`.
///
/// A `custom_call` runs what [`Context::define_function`] has given the name of its target.
pub fn attach_meanings(context: &mut Context) {
    macro_rules! meanings {
        ($($($kind:ident)|+ => $evaluate:expr,)*) => {$($(
            context.attach_meaning::<$kind<'static>>(|op, machine| {
                $evaluate(op, machine)?.set_results(*op, machine)
            });
        )+)*};
    }
    meanings! {
        BitcastConvertOp => shapes::bitcast_convert,
        BroadcastInDimOp => shapes::broadcast_in_dim,
        BroadcastOp => shapes::broadcast,
        ConcatenateOp => shapes::concatenate,
        DynamicBroadcastInDimOp => shapes::dynamic_broadcast_in_dim,
        DynamicIotaOp => shapes::dynamic_iota,
        DynamicReshapeOp => shapes::dynamic_reshape,
        GetDimensionSizeOp => shapes::get_dimension_size,
        IotaOp => shapes::iota,
        ReshapeOp => shapes::reshape,
        ReverseOp => shapes::reverse,
        SetDimensionSizeOp => shapes::set_dimension_size,
        TransposeOp => shapes::transpose,

        DynamicPadOp => slices::dynamic_pad,
        DynamicSliceOp => slices::dynamic_slice,
        DynamicUpdateSliceOp => slices::dynamic_update_slice,
        PadOp => slices::pad,
        RealDynamicSliceOp => slices::real_dynamic_slice,
        SliceOp => slices::slice,

        DynamicGatherOp => indexing::dynamic_gather,
        GatherOp => indexing::gather,
        ScatterOp => indexing::scatter,
        TorchIndexSelectOp => indexing::torch_index_select,

        MapOp => reductions::map,
        ReduceOp => reductions::reduce,
        ReduceWindowOp => reductions::reduce_window,
        SelectAndScatterOp => reductions::select_and_scatter,
        SortOp => sorting::sort,

        DotGeneralOp => products::dot_general,
        DotOp => products::dot,
        EinsumOp => products::einsum,
        UnaryEinsumOp => products::unary_einsum,
        ConvolutionOp => convolution::convolution,
        DynamicConvOp => convolution::dynamic_conv,
        FftOp => fourier::fft,
        CholeskyOp => solvers::cholesky,
        TriangularSolveOp => solvers::triangular_solve,
        BatchNormGradOp => normalization::gradients,
        BatchNormInferenceOp => normalization::inference,
        BatchNormTrainingOp => normalization::training,
        RngBitGeneratorOp => random::rng_bit_generator,
        RngOp => random::rng,

        AfterAllOp | CreateTokenOp => control::token,
        AsyncDoneOp => control::async_done,
        AsyncStartOp => control::async_start,
        CaseOp => control::case,
        GetTupleElementOp => control::get_tuple_element,
        IfOp => control::branch,
        OptimizationBarrierOp => control::optimization_barrier,
        TupleOp => control::tuple,
        WhileOp => control::repeat,
        CompositeOp => calls::composite,
        CustomCallOp => calls::custom_call,

        PartitionIdOp | ReplicaIdOp => process_id,
        AllGatherOp | AllReduceOp | AllToAllOp | CollectiveBroadcastOp | CollectivePermuteOp
            | CollectiveReduceOp | CrossReplicaSumOp | ReduceScatterOp => collective,
        InfeedOp | OutfeedOp | RecvOp | SendOp => transfer,
    }
    elementwise::attach(context);
}

fn process_id<View>(_: View, machine: &mut Machine<'_>) -> Result<Tensor> {
    Tensor::zeros(machine.memory(), Kind::unsigned(32), &[])
}

fn collective<View>(_: View, machine: &mut Machine<'_>) -> Result<Tensor> {
    Err(machine.stop(Stop::NoMeaning, "cannot run: it needs other processes, and a run has one"))
}

fn transfer<View>(_: View, machine: &mut Machine<'_>) -> Result<Tensor> {
    Err(machine.stop(Stop::NoMeaning, "cannot run: a run has no queue or channel to the outside"))
}

/// What an op has computed for one result.
trait Output {
    fn into_datum(self, result: Value<'_>, machine: &mut Machine<'_>) -> Result<Datum>;

    fn set_results(self, op: Op<'_>, machine: &mut Machine<'_>) -> Result
    where
        Self: Sized,
    {
        vec![self].set_results(op, machine)
    }
}

impl Output for Datum {
    fn into_datum(self, _: Value<'_>, _: &mut Machine<'_>) -> Result<Datum> {
        Ok(self)
    }
}

/// It may have been computed with wider elements than the result has.
impl Output for Tensor {
    fn into_datum(self, result: Value<'_>, machine: &mut Machine<'_>) -> Result<Datum> {
        spend(machine, [self.len()])?;
        Ok(self.converted(Kind::of(result)?)?.into())
    }
}

/// What an op has computed for all its results.
trait Outputs {
    fn set_results(self, op: Op<'_>, machine: &mut Machine<'_>) -> Result;
}

impl<T: Output> Outputs for Vec<T> {
    fn set_results(self, op: Op<'_>, machine: &mut Machine<'_>) -> Result {
        let wanted = op.results().len();
        ensure!(self.len() == wanted, "has {wanted} results, but got {}", self.len());
        for (output, result) in self.into_iter().zip(op.results()) {
            let datum = output.into_datum(result, machine)?;
            set_result(machine, result, datum)?;
        }
        Ok(())
    }
}

fn set_result(machine: &mut Machine<'_>, result: Value<'_>, datum: Datum) -> Result {
    ensure!(datum.fits(result.ty()), "gives {datum:?}, which is no '{}'", result.ty());
    machine.set(result, datum);
    Ok(())
}
