//! `linalg.pack` and `linalg.unpack`.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, Speculate, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{
    Attr, DYNAMIC, DenseArrayAttr, DenseElementsAttr, Id, RankedTensorType, Result, Rewriter, Type,
    Value, Values,
};

use super::casts::{retype, uncast};
use super::rearrange::is_permutation;
use super::structured::{element_of, shape_of};
use super::{PackOp, RelayoutOp, UnPackOp};
use crate::sizes::may_all_equal;
use crate::tensor::{DestinationStyle, destination_of, splat_like};

/// How a tensor is cut into tiles, beside its type before and after.
#[derive(Clone)]
struct Tiling<'a> {
    unpacked: Type<'a>,
    packed: Type<'a>,
    /// The dimensions that are cut.
    dims: &'a [i64],
    /// The size of a tile along each.
    tiles: Vec<Mixed>,
    /// The order of the outer dimensions. It is empty if they keep theirs.
    order: &'a [i64],
    /// Whether there is no value to fill a partial tile with.
    needs_full_tiles: bool,
}

impl<'a> RelayoutOp<'a> {
    fn tiling(self) -> Option<Tiling<'a>> {
        if let Some(op) = self.cast::<PackOp>() {
            return Some(op.tiling());
        }
        self.cast().map(UnPackOp::tiling)
    }

    /// Checks a tiling, which is its own or one that it may get.
    fn check(self, tiling: &Tiling<'a>) -> Result {
        let (unpacked, packed) = (shape_of(tiling.unpacked), shape_of(tiling.packed));
        let (rank, tiles) = (unpacked.len(), tiling.tiles.len());
        let fault = if tiling.tiles.iter().any(|tile| tile.folded(self.ir()) == Mixed::Static(0)) {
            "invalid zero tile factor"
        } else if !are_distinct_dims(tiling.dims, rank) {
            "invalid inner_dims_pos vector"
        } else if !are_distinct_dims(tiling.order, rank) {
            "invalid outer_dims_perm vector"
        } else if ![0, rank].contains(&tiling.order.len()) {
            "outer_dims_perm must be a permutation or empty"
        } else if tiles > rank {
            "tiling factors must be less than or equal to the input rank for pack or output rank \
             for unpack"
        } else if tiles != tiling.dims.len() {
            "tiling factors must equal the number of dimensions to tile"
        } else if packed.len() != rank + tiles {
            let counts = format!("got {} != {}", packed.len(), rank + tiles);
            &format!("packed rank != (unpacked rank + num tiling factors), {counts}")
        } else if packed[rank..] != Mixed::numbers(&tiling.tiles) {
            "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type"
        } else if !may_all_equal(&tiling.packed_shape(), packed) {
            let element = element_of(tiling.unpacked);
            let expected = RankedTensorType::get(self.context(), &tiling.packed_shape(), element)?;
            &format!("expected '{expected}' for the packed domain value, got '{}'", tiling.packed)
        } else {
            return Ok(());
        };
        Err(self.plain_error(fault))
    }

    /// Whether a tile is sure to reach past the end, and there is nothing to fill it with.
    fn lacks_padding(self, tiling: &Tiling<'a>) -> bool {
        let (unpacked, packed) = (shape_of(tiling.unpacked), shape_of(tiling.packed));
        let is_partial = |(&dim, tile): (&i64, &Mixed)| {
            let size = unpacked[dim as usize];
            // Full tiles of an unknown size still take a count that divides the whole.
            let divisor =
                tile.folded(self.ir()).number().unwrap_or(packed[tiling.outer_place(dim)]);
            size != DYNAMIC && divisor != DYNAMIC && size.checked_rem(divisor).unwrap_or(size) != 0
        };
        tiling.needs_full_tiles && tiling.dims.iter().zip(&tiling.tiles).any(is_partial)
    }
}

fn are_distinct_dims(dims: &[i64], rank: usize) -> bool {
    let is_new = |(index, dim)| (0..rank as i64).contains(dim) && !dims[..index].contains(dim);
    dims.iter().enumerate().all(is_new)
}

impl Tiling<'_> {
    /// Where the packed tensor has a dimension of the unpacked one.
    fn outer_place(&self, dim: i64) -> usize {
        self.order.iter().position(|&it| it == dim).unwrap_or(dim as usize)
    }

    fn packed_shape(&self) -> Vec<i64> {
        let unpacked = shape_of(self.unpacked);
        let mut shape = unpacked.to_vec();
        for (dim, &size) in (0..).zip(unpacked) {
            let tile = self.dims.iter().position(|&it| it == dim).map(|index| self.tiles[index]);
            shape[self.outer_place(dim)] = match tile {
                None => size,
                Some(Mixed::Static(tile)) if size != DYNAMIC => {
                    size.unsigned_abs().div_ceil(tile.unsigned_abs()) as i64
                }
                Some(_) => DYNAMIC,
            };
        }
        shape.extend(Mixed::numbers(&self.tiles));
        shape
    }

    /// Whether the static sizes show that no tile is partial.
    fn has_full_tiles(&self) -> bool {
        self.dims.iter().zip(&self.tiles).all(|(&dim, tile)| {
            let size = shape_of(self.unpacked).get(dim as usize).filter(|&&size| size != DYNAMIC);
            size.zip(tile.number()).is_some_and(|(size, tile)| size.checked_rem(tile) == Some(0))
        })
    }

    fn cuts_as(&self, other: &Self) -> bool {
        let keeps_order = |order: &[i64]| is_permutation(order) && order.is_sorted();
        (self.dims, &self.tiles) == (other.dims, &other.tiles)
            && (self.order == other.order || keeps_order(self.order) && keeps_order(other.order))
    }
}

impl Verify for RelayoutOp<'_> {
    fn verify(self) -> Result {
        let Some(tiling) = self.tiling() else { return Ok(()) };
        let numbers = self.attr("static_inner_tiles").and_then(Attr::cast::<DenseArrayAttr>);
        let fixed = 2 + usize::from(self.is::<PackOp>() && !tiling.needs_full_tiles);
        self.require(
            numbers.is_some_and(|numbers| numbers.len() == tiling.tiles.len())
                && self.operands().len() == fixed + Mixed::values(&tiling.tiles).len(),
            "expected a value for each dynamic entry of 'static_inner_tiles'",
        )?;
        self.check(&tiling)
    }
}

impl Speculate for RelayoutOp<'_> {
    fn is_speculatable(&self) -> bool {
        self.tiling().is_some_and(|tiling| {
            let is_padded = self.is::<PackOp>() && !tiling.needs_full_tiles;
            let is_static = |ty| !shape_of(ty).contains(&DYNAMIC);
            is_padded || is_static(tiling.packed) && is_static(tiling.unpacked)
        })
    }
}

impl<'a> DestinationStyle<'a> for RelayoutOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..2)
    }
}

impl Canonicalize for RelayoutOp<'_> {
    /// Takes in the casts of its source and of its destination.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (Some(mut tiling), &[source, dest, ..]) = (view.tiling(), view.operands().ids()) else {
            return Ok(());
        };
        let [new_source, new_dest] = [source, dest].map(|it| uncast(rewriter.value(it)));
        if [new_source.id(), new_dest.id()] == [source, dest] {
            return Ok(());
        }
        let is_pack = view.is::<PackOp>();
        let types = [new_source.ty(), new_dest.ty()];
        [tiling.unpacked, tiling.packed] = if is_pack { types } else { [types[1], types[0]] };
        let tile_sizes = shape_of(tiling.packed).iter().skip(shape_of(tiling.unpacked).len());
        let fixed = view.operands().len() - Mixed::values(&tiling.tiles).len();
        for (tile, &size) in tiling.tiles.iter_mut().zip(tile_sizes).filter(|it| *it.1 != DYNAMIC) {
            *tile = Mixed::Static(size);
        }
        if view.check(&tiling).is_err() || view.lacks_padding(&tiling) {
            return Ok(());
        }
        let (padding, tiles) = (view.operands().ids()[2..fixed].to_vec(), tiling.tiles);
        let (new_source, new_dest, ty) = (new_source.id(), new_dest.id(), new_dest.ty().id());
        let context = rewriter.context();
        retype(rewriter, op.op(), |state| {
            state.operands.clear();
            state.push_operand_group(&[new_source]);
            state.push_operand_group(&[new_dest]);
            if is_pack {
                state.push_operand_group(&padding);
            }
            state.push_operand_group(&Mixed::values(&tiles));
            let numbers = DenseArrayAttr::get(context, &Mixed::numbers(&tiles));
            state.set_attr(context, "static_inner_tiles", numbers);
            state.result_types = [ty].into_iter().collect();
        })
    }
}

impl<'a> PackOp<'a> {
    fn tiling(self) -> Tiling<'a> {
        Tiling {
            unpacked: self.source().ty(),
            packed: self.dest().ty(),
            dims: self.inner_dims_pos(),
            tiles: Mixed::list(self.static_inner_tiles(), self.inner_tiles()),
            order: self.outer_dims_perm(),
            needs_full_tiles: self.padding_value().is_none(),
        }
    }
}

impl Verify for PackOp<'_> {
    fn verify(self) -> Result {
        let element = element_of(self.source().ty());
        if let Some(padding) = self.padding_value().map(Value::ty).filter(|&ty| ty != element) {
            let message = format!("expected padding_value has '{element}' but got: '{padding}'");
            return Err(self.error(message));
        }
        self.require(
            !self.cast::<RelayoutOp>().is_some_and(|op| op.lacks_padding(&self.tiling())),
            "invalid tile factor or output size provided. Only full tiles are supported when \
             padding_value is not set",
        )
    }
}

impl Fold for PackOp<'_> {
    fn fold(self) -> Option<Folded> {
        let tiling = self.tiling();
        // Whatever was in a partial tile is lost by now.
        let is_unpadded = tiling.needs_full_tiles || tiling.has_full_tiles();
        if let Some(unpack) = self.source().defined_by::<UnPackOp>() {
            let undoes = is_unpadded && tiling.cuts_as(&unpack.tiling());
            return (undoes && unpack.source().ty() == tiling.packed)
                .then(|| unpack.source().into());
        }
        let everywhere = self.source().constant()?.cast::<DenseElementsAttr>()?.splat_value()?;
        if !is_unpadded && self.padding_value().and_then(Value::constant) != Some(everywhere) {
            return None;
        }
        splat_like(self.source(), self.result().ty())
    }
}

impl Canonicalize for PackOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let tiling = rewriter.get(op).map(PackOp::tiling);
        if tiling.is_some_and(|tiling| !tiling.needs_full_tiles && tiling.has_full_tiles()) {
            return Self::set_padding_value(rewriter, op, None);
        }
        Ok(())
    }
}

impl<'a> UnPackOp<'a> {
    fn tiling(self) -> Tiling<'a> {
        Tiling {
            unpacked: self.dest().ty(),
            packed: self.source().ty(),
            dims: self.inner_dims_pos(),
            tiles: Mixed::list(self.static_inner_tiles(), self.inner_tiles()),
            order: self.outer_dims_perm(),
            needs_full_tiles: false,
        }
    }
}

impl Fold for UnPackOp<'_> {
    fn fold(self) -> Option<Folded> {
        let Some(pack) = self.source().defined_by::<PackOp>() else {
            return splat_like(self.source(), self.result().ty());
        };
        let (tiling, original) = (self.tiling(), pack.source());
        // A destination may end anywhere in the last tile, so its type must say where.
        let is_static = |&dim: &i64| shape_of(tiling.unpacked).get(dim as usize) != Some(&DYNAMIC);
        let has_its_size = original == self.dest() || tiling.dims.iter().all(is_static);
        let undoes = tiling.cuts_as(&pack.tiling()) && original.ty() == tiling.unpacked;
        (undoes && has_its_size).then(|| original.into())
    }
}

impl Canonicalize for UnPackOp<'_> {
    /// Only the shape of the destination counts, so whatever computed its elements is passed over.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let earlier = rewriter.get(op).and_then(|view| destination_of(view.dest())).map(Value::id);
        earlier.map_or(Ok(()), |earlier| Self::set_dest(rewriter, op, earlier))
    }
}
