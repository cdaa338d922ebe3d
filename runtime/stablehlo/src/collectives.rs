//! The ops through which processes work together.

use std::collections::HashSet;
use std::iter::zip;

use opsmith_ir::hooks::{InferTypes, Verify, VerifySymbolUses};
use opsmith_ir::{
    Attr, DYNAMIC, DenseElementsAttr, FlatSymbolRefAttr, Op, Region, Result, SymbolTables, Type,
    TypeId, Values,
};

use crate::checks::{at, integers, joined, without};
use crate::reducer::{check_reducer, reduced_elements, returned};
use crate::types::{element, extents, shape, shapes_agree, sizes, sizes_agree, tensor};
use crate::{
    AllGatherOp, AllReduceOp, AllReduceOpInputs, AllToAllOpInputs, AsyncDoneOpInputs,
    AsyncStartOpInputs, ChannelHandleAttr, CollectiveBroadcastOpInputs, CollectivePermuteOpInputs,
    CollectiveReduceOp, CollectiveReduceOpInputs, FutureType, Grouped, PartitionIdOpInputs,
    ReduceScatterOp, ReplicaGroupMeshAxesAttr, ReplicaIdOpInputs,
};

/// What pads the shorter rows of `replica_groups`.
const NO_PROCESS: i64 = -1;

/// The numbers of a table. Two of a splat say as much as all, however many it claims to have.
fn entries(table: DenseElementsAttr<'_>) -> impl Iterator<Item = i64> {
    integers(table).take(if table.is_splat() { 2 } else { usize::MAX })
}

/// What an op asks of its `replica_groups`.
#[derive(Default)]
struct Groups {
    may_differ_in_size: bool,
    has_global_ids: bool,
    size: Option<i64>,
}

impl Groups {
    /// Checks that the rows hold each process from 0 up once. Groups of a mesh do so by nature.
    fn check(self, groups: Attr<'_>) -> Result {
        let Some(table) = groups.cast::<DenseElementsAttr>() else { return Ok(()) };
        let &[rows, size] = sizes(*table.ty()) else {
            fail!("replica groups should be a rank 2 tensor")
        };
        ensure!(
            !(self.has_global_ids && table.is_empty()),
            "if `use_global_device_ids` is set, the replica groups cannot be empty"
        );
        let mut seen = HashSet::new();
        for id in entries(table) {
            if id == NO_PROCESS {
                ensure!(self.may_differ_in_size, "Invalid replica id -1");
            } else {
                ensure!(seen.insert(id), "replica id #{id} seen more than once");
            }
        }
        if let Some(id) = (0..seen.len() as i64).find(|id| !seen.contains(id)) {
            fail!("replica id #{id} not seen in replica groups");
        }
        if let Some(wanted) = self.size {
            ensure!(rows == 0 || size == wanted, "group size of replica_groups must be {wanted}");
        }
        Ok(())
    }
}

fn check_global_channel(channel: Option<ChannelHandleAttr<'_>>, has_global_ids: bool) -> Result {
    let id = channel.map_or(0, ChannelHandleAttr::handle);
    ensure!(
        id > 0 || !has_global_ids,
        "channel_id must be positive when useGlobalDeviceIds is set but got: {id}"
    );
    Ok(())
}

/// Checks that results pair up with operands, in their number and their elements.
fn check_paired_elements(op: Op<'_>) -> Result {
    op.require(
        op.operands().len() == op.results().len(),
        "requires the same number of operands and results",
    )?;
    match zip(op.operands(), op.results()).position(|(a, b)| element(a) != element(b)) {
        Some(index) => Err(op.error(format!(
            "requires the same element type for operand and result at index {index}"
        ))),
        None => Ok(()),
    }
}

impl VerifySymbolUses for Grouped<'_> {
    fn verify_symbol_uses(self, symbols: &mut SymbolTables) -> Result {
        let groups = self.attr("replica_groups").and_then(Attr::cast::<ReplicaGroupMeshAxesAttr>);
        let Some(mesh) = groups.and_then(|groups| groups.mesh().cast::<FlatSymbolRefAttr>()) else {
            return Ok(());
        };
        let name = mesh.value();
        self.require(
            symbols.lookup(*self, name).is_some(),
            format_args!("replica_groups: mesh symbol '{name}' not found"),
        )
    }
}

fn process_id(op: Op<'_>) -> Result<Vec<TypeId>> {
    Ok(vec![Type::parse(op.context(), "tensor<ui32>")?.id()])
}

impl InferTypes for ReplicaIdOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        process_id(*self)
    }
}

impl InferTypes for PartitionIdOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        process_id(*self)
    }
}

impl Verify for AllGatherOp<'_> {
    fn verify(self) -> Result {
        check_paired_elements(*self)?;
        let (dimension, has_global_ids) = (self.all_gather_dim(), self.use_global_device_ids());
        for (operand, result) in zip(self.operands(), self.outputs()) {
            let (operand, result) = (shape(operand), shape(result));
            let Some(part) = at(operand, dimension) else {
                fail!("all_gather_dim must be a valid index of operand")
            };
            ensure!(part != 0, "dimension size of operand at 'all_gather_dim' cannot be zero");
            ensure!(operand.len() == result.len(), "operand and result must have the same rank");
            ensure!(
                shapes_agree(&without(operand, &[&[dimension]]), &without(result, &[&[dimension]])),
                "operand and result should have the same shape except for the dimension size at \
                 'all_gather_dim'"
            );
            let whole = result[dimension as usize];
            ensure!(
                part == DYNAMIC || whole == DYNAMIC || whole % part == 0,
                "result gather dimension has size {whole}, expected to be a multiple of operand \
                 gather dimension size {part}"
            );
        }
        Groups { has_global_ids, ..Groups::default() }.check(self.replica_groups())?;
        let channel = self.channel_handle().map_or(0, ChannelHandleAttr::handle);
        ensure!(
            channel >= 0 || !has_global_ids,
            "channel_id cannot be negative when useGlobalDeviceIds is set"
        );
        Ok(())
    }
}

/// The types of some operands once a region has combined them across processes.
fn combined<'a>(computation: Region<'a>, operands: Values<'a>) -> Result<Vec<TypeId>> {
    let of_one = |index| {
        let operand = operands.slice(index..=index);
        zip(operand.types(), reduced_elements(computation, operand))
    };
    (0..operands.len())
        .flat_map(of_one)
        .map(|(ty, element)| Ok(ty.with_scalar_type(element)?.id()))
        .collect()
}

/// Checks that a region can combine the elements of each operand.
fn check_computation(computation: Region<'_>, operands: Values<'_>) -> Result {
    for (index, operand) in operands.iter().enumerate() {
        let scalar = operand.ty().context().ty(tensor(element(operand), &[])?);
        check_reducer(computation, operands.slice(index..=index), &[scalar], &[])?;
    }
    Ok(())
}

impl InferTypes for AllReduceOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let has_global_ids = self.use_global_device_ids();
        Groups { may_differ_in_size: true, has_global_ids, size: None }
            .check(self.replica_groups())?;
        check_global_channel(self.channel_handle(), has_global_ids)?;
        combined(self.computation(), self.operands())
    }
}

impl Verify for AllReduceOp<'_> {
    fn verify(self) -> Result {
        check_computation(self.computation(), self.operands())
    }
}

/// The operands of a `collective_reduce` that are not the list of roots.
fn data(operands: Values<'_>, has_dynamic_root: bool) -> Values<'_> {
    operands.slice(..operands.len().saturating_sub(has_dynamic_root.into()))
}

impl InferTypes for CollectiveReduceOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let has_global_ids = self.use_global_device_ids();
        Groups { may_differ_in_size: true, has_global_ids, size: None }
            .check(self.replica_groups())?;
        check_global_channel(self.channel_handle(), has_global_ids)?;
        let data = data(self.operands(), self.has_dynamic_root());
        self.require(!data.is_empty(), "requires at least one operand to reduce")?;
        if let Some(roots) = self.operands().get(data.len()) {
            let fits = element(roots).id() == TypeId::I32
                && shapes_agree(shape(roots), &[data.len() as i64]);
            self.require(
                fits,
                format_args!(
                    "requires its roots to be 'tensor<{}xi32>', but got '{}'",
                    data.len(),
                    roots.ty()
                ),
            )?;
        }
        combined(self.computation(), data)
    }
}

impl Verify for CollectiveReduceOp<'_> {
    fn verify(self) -> Result {
        check_computation(self.computation(), data(self.operands(), self.has_dynamic_root()))
    }
}

impl Verify for ReduceScatterOp<'_> {
    fn verify(self) -> Result {
        let has_global_ids = self.use_global_device_ids();
        Groups { has_global_ids, ..Groups::default() }.check(self.replica_groups())?;
        check_computation(self.computation(), self.operands())?;
        let (operand, result, dimension) =
            (shape(self.operand()), shape(self.result()), self.scatter_dimension());
        ensure!(operand.len() == result.len(), "operand and result should have same rank");
        let Some((whole, part)) = at(operand, dimension).zip(at(result, dimension)) else {
            fail!("scatter dim should be less than operand/result rank");
        };
        check_global_channel(self.channel_handle(), has_global_ids)?;
        ensure!(part != 0, "result dimension size at scatter_dimension cannot be zero");
        ensure!(whole != 0, "operand dimension size at scatter_dimension cannot be zero");
        ensure!(
            whole == DYNAMIC || part == DYNAMIC || whole % part == 0,
            "operand scatter dimension has size {whole}, expected to be a multiple of result \
             scatter dimension size {part}"
        );
        for (a, b) in zip(without(operand, &[&[dimension]]), without(result, &[&[dimension]])) {
            ensure!(
                sizes_agree(a, b),
                "non scatter dimensions should be same for operand ({a}) and result ({b})"
            );
        }
        let found = element(self.result());
        for wanted in reduced_elements(self.computation(), self.operands()) {
            ensure!(
                wanted == found,
                "result element-type is expected to be '{wanted}', but got '{found}'"
            );
        }
        Ok(())
    }
}

impl InferTypes for AllToAllOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let count = self.split_count();
        Groups { size: Some(count), ..Groups::default() }.check(self.replica_groups())?;
        let (split, concat) = (self.split_dimension() as usize, self.concat_dimension() as usize);
        let mut types = Vec::new();
        for operand in self.operands() {
            let mut result = extents(operand.ty());
            let rank = result.len();
            ensure!(
                split < rank,
                "AllToAll split_dimension {split} is out-of-bounds for input rank {rank}"
            );
            ensure!(
                concat < rank,
                "AllToAll concat_dimension {concat} is out-of-bounds for input rank {rank}"
            );
            let size = result[split].size();
            ensure!(
                size == DYNAMIC || size % count == 0,
                "split dimension has size {size}, expected to be a multiple of split_count {count}"
            );
            result[split] = result[split].map(|size| size / i128::from(count))?;
            result[concat] = result[concat].map(|size| size * i128::from(count))?;
            types.push(tensor(element(operand), &result)?);
        }
        Ok(types)
    }

    fn check_written(self, _: &[Type<'_>], _: &[Type<'_>]) -> Result {
        check_paired_elements(*self)
    }
}

impl InferTypes for CollectiveBroadcastOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        if let Some(table) = self.replica_groups().cast::<DenseElementsAttr>() {
            let rank = sizes(*table.ty()).len();
            ensure!(
                rank == 2,
                "replica groups should be a rank 2 tensor,but instead it is of rank {rank}"
            );
            let mut seen = HashSet::new();
            for id in entries(table) {
                ensure!(id >= 0, "replica_groups values must be positive, but was given {id}");
                ensure!(seen.insert(id), "replica id #{id} seen more than once");
            }
        }
        Ok(vec![self.operand().ty().id()])
    }
}

/// Checks that no process is a source twice, or a target twice.
fn check_source_target_pairs(pairs: DenseElementsAttr<'_>) -> Result {
    let shape = sizes(*pairs.ty());
    ensure!(
        shape.len() == 2,
        "expect source_target_pairs attribute to be of rank 2, but got rank {}",
        shape.len()
    );
    ensure!(
        shape[1] == 2,
        "expect source_target_pairs attribute of shape (N, 2), but got ({})",
        joined(shape)
    );
    let mut seen = HashSet::new();
    for (id, side) in zip(integers(pairs), ["sources", "targets"].into_iter().cycle()) {
        ensure!(id >= 0, "replica ids in source_target_pairs must be >= 0.");
        ensure!(seen.insert((id, side)), "duplicate {side} not allowed.");
    }
    Ok(())
}

impl InferTypes for CollectivePermuteOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        check_source_target_pairs(self.source_target_pairs())?;
        Ok(vec![self.operand().ty().id()])
    }
}

/// The ops that an `async_start` may hold.
const ASYNCHRONOUS: &[&str] = &[
    "stablehlo.all_gather",
    "stablehlo.all_reduce",
    "stablehlo.all_to_all",
    "stablehlo.collective_broadcast",
    "stablehlo.collective_permute",
    "stablehlo.reduce_scatter",
    "stablehlo.slice",
    "stablehlo.dynamic_slice",
    "stablehlo.dynamic_update_slice",
];

impl InferTypes for AsyncStartOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (operands, body) = (self.operands(), self.body());
        let (given, taken) = (operands.len(), body.arguments().len());
        self.require(
            given == taken,
            format_args!(
                "number of operands ({given}) must match number of region arguments ({taken})"
            ),
        )?;
        for (index, (given, taken)) in zip(operands.types(), body.arguments().types()).enumerate() {
            self.require(
                given == taken,
                format_args!(
                    "operand type '{given}' at index {index} must match region argument type \
                     '{taken}'"
                ),
            )?;
        }
        self.require(
            body.ops().count() == 2,
            "region must contain exactly one operation and a return",
        )?;
        let is_allowed = body.ops().next().is_some_and(|op| ASYNCHRONOUS.contains(&op.name()));
        self.require(is_allowed, "region must contain a collective or slice operation")?;
        let types: Vec<_> = returned(body).into_iter().map(|ty| ty.id()).collect();
        Ok(vec![FutureType::get(self.context(), &types)?.id()])
    }
}

impl InferTypes for AsyncDoneOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(self.operand_type().types().iter().map(|ty| ty.id()).collect())
    }
}
