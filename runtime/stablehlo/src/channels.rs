//! Input and output.

use opsmith_ir::hooks::{InferTypes, Verify};
use opsmith_ir::{ArrayAttr, IntegerAttr, Result, TypeId, Values};

use crate::{ChannelHandleAttr, InfeedOp, RecvOp, SendOpInputs, TokenType};

/// A kind of channel: its number in a `channel_handle`, and its name.
type ChannelKind = (i64, &'static str);

const DEVICE_TO_DEVICE: ChannelKind = (1, "DEVICE_TO_DEVICE");
const DEVICE_TO_HOST: ChannelKind = (2, "DEVICE_TO_HOST");
const HOST_TO_DEVICE: ChannelKind = (3, "HOST_TO_DEVICE");

fn check_channel(
    channel: ChannelHandleAttr<'_>,
    is_host_transfer: bool,
    with_host: ChannelKind,
) -> Result {
    let (number, name) = if is_host_transfer { with_host } else { DEVICE_TO_DEVICE };
    ensure!(
        channel.r#type() == number,
        "channel_type should be {name} when is_host_transfer is {is_host_transfer}"
    );
    Ok(())
}

/// Checks that some results are tensors and then one token. `others` words what the first must be.
fn check_received(results: Values<'_>, others: &str) -> Result {
    let mut types = results.types();
    let Some(last) = types.next_back() else {
        fail!("result is expected to be at least of size 1, but got 0")
    };
    if let Some(token) = types.find(|ty| ty.is::<TokenType>()) {
        fail!("{others} expected to be of tensor type, but got '{token}'");
    }
    ensure!(
        last.is::<TokenType>(),
        "last element of result types is expected to be of token type, but got '{last}'"
    );
    Ok(())
}

impl InferTypes for SendOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        check_channel(self.channel_handle(), self.is_host_transfer(), DEVICE_TO_HOST)?;
        Ok(vec![self.token().ty().id()])
    }
}

impl Verify for RecvOp<'_> {
    fn verify(self) -> Result {
        check_channel(self.channel_handle(), self.is_host_transfer(), HOST_TO_DEVICE)?;
        check_received(self.outputs(), "everything but the last element of result types is")
    }
}

impl Verify for InfeedOp<'_> {
    fn verify(self) -> Result {
        check_received(
            self.outputs(),
            "all elements of result types, except the last element, are",
        )?;
        let Some(layouts) = self.layout() else { return Ok(()) };
        let (wanted, found) = (self.outputs().len() - 1, layouts.len());
        ensure!(
            wanted == found,
            "layout-attribute size must be {wanted} (which is the number of op-results - 1 (for \
             token result)), but got {found}"
        );
        for layout in layouts {
            let Some(order) = layout.cast::<ArrayAttr>() else {
                fail!("layout-attribute expected to have elements of type array, but got {layout}");
            };
            if let Some(leaf) = order.iter().find(|leaf| !leaf.is::<IntegerAttr>()) {
                fail!(
                    "layout-attribute's leaf elements are expected to be of type integer, but got \
                     {leaf}"
                );
            }
        }
        Ok(())
    }
}
