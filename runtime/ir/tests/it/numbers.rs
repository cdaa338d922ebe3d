//! `Int` and `Float` against the host's own arithmetic.

use fastrand::Rng;
use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::{Attr, Context, Float, FloatAttr, FloatFormat, Int, Rounding};

/// Mostly values at the edges of a width.
fn bits(rng: &mut Rng, width: u32) -> u128 {
    let top = 1 << (width - 1);
    let picks = [0, 1, 2, u128::MAX, top, top - 1, rng.u128(..), rng.u128(..) >> rng.u32(..128)];
    picks[rng.usize(..picks.len())] & u128::MAX >> (128 - width)
}

macro_rules! agrees_with {
    ($($name:ident $host:ident $sign:ident,)*) => {$(
        #[test]
        fn $name() {
            let mut rng = Rng::with_seed(1);
            let int = |value: $host| Int::from_unsigned($host::BITS, value as u128);
            for _ in 0..2000 {
                let [a, b] = [(); 2].map(|()| bits(&mut rng, $host::BITS) as $host);
                let (x, y, shift) = (int(a), int(b), rng.u32(..$host::BITS));
                assert_eq!(x.wrapping_add(&y), int(a.wrapping_add(b)));
                assert_eq!(x.wrapping_sub(&y), int(a.wrapping_sub(b)));
                assert_eq!(x.wrapping_mul(&y), int(a.wrapping_mul(b)));
                assert_eq!(x.checked_add(&y, $sign), a.checked_add(b).map(int));
                assert_eq!(x.checked_sub(&y, $sign), a.checked_sub(b).map(int));
                assert_eq!(x.checked_mul(&y, $sign), a.checked_mul(b).map(int));
                assert_eq!(x.checked_div(&y, $sign), a.checked_div(b).map(int));
                assert_eq!(x.checked_rem(&y, $sign), (b != 0).then(|| int(a.wrapping_rem(b))));
                assert_eq!([&x & &y, &x | &y, &x ^ &y, !&x], [a & b, a | b, a ^ b, !a].map(int));
                assert_eq!(x.shift_left(shift), int(a << shift));
                assert_eq!(x.shift_right(shift, $sign), int(a >> shift));
                assert_eq!(x.compare(&y, $sign), a.cmp(&b));
                assert_eq!([x.leading_zeros(), x.trailing_zeros()], [a.leading_zeros(), a.trailing_zeros()]);
                assert_eq!(x.resize(200, $sign).display($sign).to_string(), a.to_string());
                assert_eq!(Float::from_int(FloatFormat::F32, &x, $sign), Float::from(a as f32));
            }
        }
    )*};
}

agrees_with! {
    int_agrees_with_i8 i8 Signed,
    int_agrees_with_u8 u8 Unsigned,
    int_agrees_with_i64 i64 Signed,
    int_agrees_with_u64 u64 Unsigned,
    int_agrees_with_i128 i128 Signed,
    int_agrees_with_u128 u128 Unsigned,
}

#[test]
fn quotients_round_down_and_up() {
    for (a, b) in (-8..8).flat_map(|a| (-8..8).map(move |b| (a, b))) {
        let exact = f64::from(a) / f64::from(b);
        let fitting = |value: f64| (-8.0..8.0).contains(&value).then(|| Int::new(4, value as i64));
        let (x, y) = (Int::new(4, a.into()), Int::new(4, b.into()));
        assert_eq!(x.checked_div_floor(&y, Signed), fitting(exact.floor()));
        assert_eq!(x.checked_div_ceil(&y, Signed), fitting(exact.ceil()));
    }
}

#[test]
fn float_agrees_with_f32() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let [a, b] = [(); 2].map(|()| f32::from_bits(bits(&mut rng, 32) as u32));
        let (x, y) = (Float::from(a), Float::from(b));
        let wide = f64::from(a) * f64::from(b) / 3.0;
        let ours = [x + y, x - y, x * y, x / y, x % y, Float::new(FloatFormat::F32, wide)];
        for (ours, host) in ours.into_iter().zip([a + b, a - b, a * b, a / b, a % b, wide as f32]) {
            assert!(
                ours == host.into() || (ours.is_nan() && host.is_nan()),
                "{a:e}, {b:e}: {ours}"
            );
        }
        assert_eq!(x.compare(y), a.partial_cmp(&b));
        let fits = (-2147483648.0..2147483648.0).contains(&a);
        assert_eq!(x.to_int(32, Signed), fits.then(|| Int::new(32, a as i64)));
    }
}

#[test]
fn every_format_reads_back_what_it_prints() {
    let (context, mut rng) = (Context::new(), Rng::with_seed(3));
    // A decimal is read through a double, as in MLIR, which loses digits of the wider formats.
    for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 64) {
        for small in 0..256 {
            let pattern = if format.width() <= 8 { small } else { bits(&mut rng, format.width()) };
            let attr = FloatAttr::get(&context, Float::from_bits(format, pattern));
            assert_eq!(Attr::parse(&context, &attr.to_string()).unwrap(), attr);
        }
    }
}

#[test]
fn every_number_survives_a_trip_through_f128() {
    let mut rng = Rng::with_seed(4);
    for &format in FloatFormat::ALL {
        for _ in 0..300 {
            let number = Float::from_bits(FloatFormat::F128, rng.u128(..) >> rng.u32(..3));
            let near_one = Float::new(FloatFormat::F128, rng.f64() * 8.0);
            for value in [number, near_one].map(|it| it.convert(format, Rounding::TowardZero).0) {
                let (wide, exact) = value.convert(FloatFormat::F128, Rounding::Up);
                assert!(
                    value.is_nan()
                        || (exact && wide.convert(format, Rounding::Up) == (value, true))
                );
            }
        }
    }
}

#[test]
fn each_mode_rounds_its_own_way() {
    let rounded =
        |value: f64, mode| Float::from(value).convert(FloatFormat::F8E5M2, mode).0.to_f64();
    let results = |mode| [1.125, -1.125, 1.0e9].map(|value| rounded(value, mode));
    assert_eq!(results(Rounding::NearestEven), [1.0, -1.0, f64::INFINITY]);
    assert_eq!(results(Rounding::NearestAway), [1.25, -1.25, f64::INFINITY]);
    assert_eq!(results(Rounding::Down), [1.0, -1.25, 57344.0]);
    assert_eq!(results(Rounding::Up), [1.25, -1.0, f64::INFINITY]);
    assert_eq!(results(Rounding::TowardZero), [1.0, -1.0, 57344.0]);
}

#[test]
fn wide_floats_keep_every_bit_through_text() {
    let (context, mut rng) = (Context::new(), Rng::with_seed(1));
    // Most are near 1, since the digits of a far exponent take long to work out.
    for distance in (0..200).map(|it| it % 70).chain([1100, 16382]) {
        let exponent: u128 = if rng.bool() { 0x3FFF + distance } else { 0x3FFF - distance };
        // An f80 has the leading bit of its significand written out.
        let f80 = exponent << 64 | 1 << 63 | bits(&mut rng, 63);
        let f128 = exponent << 112 | bits(&mut rng, 112);
        for text in [format!("0x{f80:020X} : f80"), format!("0x{f128:032X} : f128")] {
            let attr = Attr::parse(&context, &text).unwrap();
            assert_eq!(Attr::parse(&context, &attr.to_string()).unwrap(), attr, "{text}");
        }
    }
    let large = Attr::parse(&context, "1.0e4000 : f80").unwrap().cast::<FloatAttr>().unwrap();
    assert!(!large.value().is_infinite());
}

#[test]
fn the_least_constant_of_an_affine_map_reads_back() {
    let context = Context::new();
    for result in ["d0 + LEAST", "d0 * LEAST", "d0 + s0 * LEAST", "LEAST", "d0 floordiv LEAST"] {
        let result = result.replace("LEAST", "(-9223372036854775807 - 1)");
        let map = Attr::parse(&context, &format!("affine_map<(d0)[s0] -> ({result})>")).unwrap();
        assert_eq!(Attr::parse(&context, &map.to_string()).unwrap(), map, "{result}");
    }
}
