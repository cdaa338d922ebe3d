//! Reads and writes NumPy's `.npy` files.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder};
use opsmith_ir::run::{Array, Datum, Element, Memory};
use opsmith_ir::{FloatFormat, IntegerType, Sign, Signedness, Type};

/// The letter and the size by which NumPy knows elements of a type. It has raw bytes for the floats
/// that it lacks.
fn dtype_of(element: Type<'_>) -> Result<(TypeChar, usize), String> {
    let is_unsigned =
        element.cast::<IntegerType>().is_some_and(|it| it.signedness() == Signedness::Unsigned);
    let kind = Element::of(element);
    let letter = match kind {
        Element::Int(1) => TypeChar::Bool,
        Element::Int(..=64) if is_unsigned => TypeChar::Uint,
        Element::Int(..=64) => TypeChar::Int,
        Element::Float(FloatFormat::F16 | FloatFormat::F32 | FloatFormat::F64) => TypeChar::Float,
        Element::Complex(FloatFormat::F32 | FloatFormat::F64) => TypeChar::Complex,
        Element::Float(_) => return Ok((TypeChar::RawData, kind.size())),
        _ => return Err(format!("NumPy has no type for '{element}'")),
    };
    Ok((letter, kind.size().next_power_of_two()))
}

/// The text that follows the magic string, the version and its own length.
fn header_text(file: &[u8]) -> Option<&[u8]> {
    match *file.strip_prefix(b"\x93NUMPY")? {
        [1, _, a, b, ref rest @ ..] => rest.get(..u16::from_le_bytes([a, b]).into()),
        [_, _, a, b, c, d, ref rest @ ..] => rest.get(..u32::from_le_bytes([a, b, c, d]) as usize),
        _ => None,
    }
}

/// The parser of headers recurses, and multiplies the sizes without a check. So a header that is
/// not that of a plain array does not get there.
fn check_header(file: &[u8]) -> Result<(), String> {
    let text = header_text(file).ok_or("it does not start with the header of a .npy file")?;
    let numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let product = numbers
        .map(|digits| str::from_utf8(digits).ok()?.parse::<u64>().ok())
        .try_fold(1_u64, |all, size| all.checked_mul(size?.max(1)));
    if product.is_none() || text.iter().filter(|byte| b"([{".contains(byte)).count() > 4 {
        return Err("its header is not that of a plain array".into());
    }
    Ok(())
}

/// The array in a file, whose elements must be of a type. `fits` judges its shape.
pub(crate) fn read(
    memory: &Memory,
    mut bytes: &[u8],
    element: Type<'_>,
    fits: impl Fn(&[i64]) -> bool,
) -> Result<Array, String> {
    check_header(bytes)?;
    let header = NpyHeader::from_reader(&mut bytes)
        .map_err(|error| format!("its header is faulty: {error}"))?;
    let shape: Vec<_> = header.shape().iter().map(|&size| size as i64).collect();
    let held = format!("it holds {} of shape {shape:?}", header.dtype().descr());
    let (letter, size) = dtype_of(element)?;
    let is_integer = |letter| matches!(letter, TypeChar::Int | TypeChar::Uint);
    let DType::Plain(stored) = header.dtype() else { return Err(held) };
    let kind = Element::of(element);
    let is_same_kind = match stored.type_char() {
        // That is how NumPy saves the `int2` and `int4` of JAX.
        TypeChar::RawData if matches!(kind, Element::Int(2..8)) => true,
        stored => stored == letter || (is_integer(letter) && is_integer(stored)),
    };
    if !is_same_kind || stored.num_bytes() != Some(size) || !fits(&shape) {
        return Err(held);
    }
    if bytes.len() as u64 != header.len() * size as u64 {
        return Err(format!(
            "{held} in {} bytes, where {} are due",
            bytes.len(),
            header.len() * size as u64
        ));
    }

    let number_size = if letter == TypeChar::Complex { kind.size() / 2 } else { kind.size() };
    let is_fortran = header.order() == Order::Fortran;
    let stored_shape: Vec<_> =
        if is_fortran { shape.iter().rev().copied().collect() } else { shape };
    let is_big_endian = stored.endianness() == Endianness::Big;
    let array = Array::from_bytes(memory, kind, &stored_shape, |out| {
        if size == kind.size() {
            out.copy_from_slice(bytes);
        } else {
            // NumPy has no integers of 3, 5, 6 or 7 bytes. These are the low ones of the next size.
            let first = if is_big_endian { size - kind.size() } else { 0 };
            for (to, from) in out.chunks_exact_mut(kind.size()).zip(bytes.chunks_exact(size)) {
                to.copy_from_slice(&from[first..][..kind.size()]);
            }
        }
        if is_big_endian {
            out.chunks_exact_mut(number_size).for_each(<[u8]>::reverse);
        }
    });
    // An integer may have had bits above its width.
    let array = array.and_then(|raw| match kind {
        Element::Int(width) if width % 8 != 0 => {
            Array::from_fn(memory, kind, raw.shape(), |place| Ok(raw.get(place)))
        }
        _ => Ok(raw),
    });
    let array = array.and_then(|it| {
        if is_fortran { it.read(&it.places().pick((0..stored_shape.len()).rev())) } else { Ok(it) }
    });
    array.map_err(|error| format!("it {}", error.message()))
}

/// The file of an array whose elements are of a type.
pub(crate) fn write(array: &Array, element: Type<'_>) -> Result<Vec<u8>, String> {
    let (letter, size) = dtype_of(element)?;
    let bytes = array.bytes().ok_or("it has poison, or elements that have never been written")?;
    let order = if size == 1 || letter == TypeChar::RawData { '|' } else { '<' };
    let dtype =
        format!("{order}{}{size}", letter.to_str()).parse().map_err(|error| format!("{error}"))?;
    let shape: Vec<_> = array.shape().iter().map(|size| size.unsigned_abs()).collect();
    let header =
        WriteOptions::new_header_only().dtype(DType::Plain(dtype)).shape(&shape).writer(Vec::new());
    let mut file = header.write_header_only().map_err(|error| error.to_string())?;
    file.try_reserve_exact(array.len() * size).map_err(|error| error.to_string())?;
    match array.element() {
        Element::Int(width) if width as usize != 8 * size => {
            let sign = if letter == TypeChar::Int { Sign::Signed } else { Sign::Unsigned };
            for number in array
                .iter()
                .filter_map(|it| if let Datum::Int(number) = it { Some(number) } else { None })
            {
                file.extend(&number.resize(64, sign).low_bits().to_le_bytes()[..size]);
            }
        }
        _ => file.extend(bytes),
    }
    Ok(file)
}
