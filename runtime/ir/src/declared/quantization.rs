//! Reads the parameters of MLIR's quantized types, which exist only in C++, from their text:
//!
//! ```text
//! !quant.uniform<i8<-127:127>:f32:1, {0.5:3, 2.0}>
//!                storage, range, expressed type, axis; each scale with its zero point
//! ```

use super::Dynamic;
use super::spelling::split;
use crate::interned::{IntegerType, OpaqueType, Type};

/// The part of a quantized type that [`Function::Quantization`](opsmith_spec::Function) names.
pub(super) fn part<'a>(ty: Type<'a>, name: &str) -> Option<Dynamic<'a>> {
    let context = ty.context();
    ty.cast::<OpaqueType>().filter(|it| it.dialect() == "quant")?;
    let text = ty.to_string();
    let (mnemonic, body) = text.strip_prefix("!quant.")?.strip_suffix('>')?.split_once('<')?;
    let arguments = split(body, b',');
    let head = split(arguments.first()?, b':');
    let (storage, range) = match head.first()?.split_once('<') {
        Some((storage, range)) => (storage.trim(), range.strip_suffix('>')?.split_once(':')),
        None => (*head.first()?, None),
    };
    if mnemonic == "calibrated" {
        return match name {
            "kind" => Some(Dynamic::Str("calibrated")),
            "expressed" => Some(Type::parse(context, storage).ok()?.into()),
            _ => None,
        };
    }

    // `u8` is stored as `i8`.
    let storage_type = match storage.strip_prefix('u').and_then(|width| width.parse().ok()) {
        Some(width @ 1..=64) => *IntegerType::get(context, width),
        _ => Type::parse(context, storage).ok()?,
    };
    let is_signed = !storage.starts_with('u');
    let count = 1_i64.checked_shl(storage_type.bit_width().filter(|&width| width < 63)?)?;
    let least = if is_signed { -count / 2 } else { 0 };
    let pairs = || {
        Some(arguments.get(1)?.split(',').map(|it| it.trim_matches(['{', '}', ' ', '\t', '\n'])))
    };
    Some(match name {
        "kind" => Dynamic::Str(match head.get(2) {
            _ if mnemonic == "any" => "any",
            None => "per_tensor",
            Some(blocks) if blocks.starts_with('{') => "sub_channel",
            Some(_) => "per_axis",
        }),
        "storage" => storage_type.into(),
        "is_signed" => is_signed.into(),
        "min" => range.map_or(Some(least), |(min, _)| integer(min))?.into(),
        "max" => range.map_or(Some(least + count - 1), |(_, max)| integer(max))?.into(),
        "expressed" => Type::parse(context, head.get(1)?).ok()?.into(),
        "axis" => integer(head.get(2)?)?.into(),
        "scales" => pairs()?.map(scale).collect::<Option<_>>()?,
        "zero_points" => {
            let zero_point = |pair: &str| pair.split_once(':').map_or(Some(0), |it| integer(it.1));
            pairs()?.map(zero_point).collect::<Option<_>>()?
        }
        _ => return None,
    })
}

fn integer(text: &str) -> Option<i64> {
    text.trim().parse().ok()
}

/// MLIR writes a float that has no short decimal form as its bits.
fn scale(pair: &str) -> Option<f64> {
    let text = pair.split(':').next()?.trim();
    match text.strip_prefix("0x") {
        Some(bits) => u64::from_str_radix(bits, 16).ok().map(f64::from_bits),
        None => text.parse().ok(),
    }
}
