//! The binary formats of floats: what their bits mean, and how a real number is rounded to them.

/// Where a result goes when a format cannot hold it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// To the nearest value; on a tie, to the one whose last bit is clear.
    #[default]
    NearestEven,
    /// To the nearest value; on a tie, away from zero.
    NearestAway,
    /// Toward negative infinity.
    Down,
    /// Toward positive infinity.
    Up,
    /// Toward zero.
    TowardZero,
}

/// Which patterns of a format are not numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The top exponent holds the infinities and the NaNs.
    Ieee,
    /// There is no infinity. NaN has all its exponent and fraction bits set.
    AllOnesNan,
    /// There is no infinity. NaN takes the place of negative zero.
    NegativeZeroNan,
    /// Every pattern is a number.
    None,
}

#[derive(Clone, Copy)]
struct Layout {
    width: u32,
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i64,
    specials: Specials,
}

macro_rules! formats {
    ($($name:ident $text:literal $width:literal $exponent:literal $fraction:literal $bias:literal $specials:ident,)*) => {
        /// A binary format of floats.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatFormat { $(#[doc = concat!("`", $text, "`.")] $name,)* }

        impl FloatFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The name of its type, such as `f32`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }

            /// The format whose type has this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($text => Some(Self::$name),)* _ => None }
            }

            const fn layout(self) -> Layout {
                match self {
                    $(Self::$name => Layout {
                        width: $width,
                        exponent_bits: $exponent,
                        fraction_bits: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

// Name, width, exponent bits, fraction bits, bias, special values.
formats! {
    F4E2M1FN      "f4E2M1FN"        4  2   1     1 None,
    F6E2M3FN      "f6E2M3FN"        6  2   3     1 None,
    F6E3M2FN      "f6E3M2FN"        6  3   2     3 None,
    F8E3M4        "f8E3M4"          8  3   4     3 Ieee,
    F8E4M3        "f8E4M3"          8  4   3     7 Ieee,
    F8E4M3FN      "f8E4M3FN"        8  4   3     7 AllOnesNan,
    F8E4M3FNUZ    "f8E4M3FNUZ"      8  4   3     8 NegativeZeroNan,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ"   8  4   3    11 NegativeZeroNan,
    F8E5M2        "f8E5M2"          8  5   2    15 Ieee,
    F8E5M2FNUZ    "f8E5M2FNUZ"      8  5   2    16 NegativeZeroNan,
    F8E8M0FNU     "f8E8M0FNU"       8  8   0   127 AllOnesNan,
    BF16          "bf16"           16  8   7   127 Ieee,
    F16           "f16"            16  5  10    15 Ieee,
    TF32          "tf32"           19  8  10   127 Ieee,
    F32           "f32"            32  8  23   127 Ieee,
    F64           "f64"            64 11  52  1023 Ieee,
    F80           "f80"            80 15  63 16383 Ieee,
    F128          "f128"          128 15 112 16383 Ieee,
}

/// The size of a float, apart from any format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Magnitude {
    Zero,
    /// `significand * 2^exponent`, which is not zero.
    Finite {
        significand: u128,
        exponent: i64,
    },
    Infinite,
    /// The fraction, moved to the top bits. The first one marks a quiet NaN.
    Nan(u128),
}

pub(super) const QUIET: u128 = 1 << 127;

const fn ones(count: u32) -> u128 {
    match u128::MAX.checked_shr(128 - count) {
        Some(mask) => mask,
        None => 0,
    }
}

impl FloatFormat {
    /// The number of bits.
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, the leading one included.
    pub const fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// Whether it has infinities.
    pub fn has_infinity(self) -> bool {
        self.layout().specials == Specials::Ieee
    }

    pub(super) fn mask(self) -> u128 {
        ones(self.width())
    }

    /// The format of scale factors has no sign, no zero and no subnormals.
    fn is_exponent_only(self) -> bool {
        self == Self::F8E8M0FNU
    }

    fn sign_bit(self) -> u128 {
        if self.is_exponent_only() { 0 } else { 1 << (self.width() - 1) }
    }

    /// The sign and the size of the float with these bits.
    pub(super) fn decode(self, bits: u128) -> (bool, Magnitude) {
        let Layout { exponent_bits, fraction_bits, bias, specials, .. } = self.layout();
        let negative = bits & self.sign_bit() != 0;
        let fraction = bits & ones(fraction_bits);
        // Only `f80` stores its leading one. Where that is wrongly clear, the value is a NaN.
        let stored_one = (self == Self::F80).then_some(bits >> fraction_bits & 1 == 1);
        let field = bits >> (fraction_bits + u32::from(stored_one.is_some())) & ones(exponent_bits);
        let leading_one = stored_one.unwrap_or(field != 0 || self.is_exponent_only());
        let is_top = field == ones(exponent_bits);
        let magnitude = match specials {
            Specials::Ieee if is_top && leading_one && fraction == 0 => Magnitude::Infinite,
            Specials::Ieee if is_top || (field != 0 && !leading_one) => {
                Magnitude::Nan(fraction << (128 - fraction_bits))
            }
            Specials::AllOnesNan if is_top && fraction == ones(fraction_bits) => {
                Magnitude::Nan(QUIET)
            }
            Specials::NegativeZeroNan if bits == self.sign_bit() => Magnitude::Nan(QUIET),
            _ if !leading_one && fraction == 0 => Magnitude::Zero,
            _ => Magnitude::Finite {
                significand: u128::from(leading_one) << fraction_bits | fraction,
                exponent: (field as i64).max(self.least_field()) - bias - i64::from(fraction_bits),
            },
        };
        (negative, magnitude)
    }

    /// The exponent field of the least normal number.
    fn least_field(self) -> i64 {
        i64::from(!self.is_exponent_only())
    }

    /// The bits of the float that stands for a value, and whether it is that value exactly.
    pub(super) fn encode(self, negative: bool, size: Magnitude, mode: Rounding) -> (u128, bool) {
        let Layout { exponent_bits, fraction_bits, specials, .. } = self.layout();
        let top = ones(exponent_bits) << fraction_bits;
        let all_ones = top | ones(fraction_bits);
        let largest = match specials {
            Specials::Ieee => top - 1,
            Specials::AllOnesNan => all_ones - 1,
            Specials::NegativeZeroNan | Specials::None => all_ones,
        };
        let (rank, exact) = match size {
            Magnitude::Zero => (0, !self.is_exponent_only()),
            Magnitude::Finite { significand, exponent } => {
                let (rank, exact) = self.round(negative, significand, exponent, mode);
                let inward = if negative { Rounding::Up } else { Rounding::Down };
                let saturates = mode == Rounding::TowardZero || mode == inward;
                (rank.min(largest + u128::from(!saturates)), exact && rank <= largest)
            }
            Magnitude::Infinite => (largest + 1, specials == Specials::Ieee),
            Magnitude::Nan(payload) if specials == Specials::Ieee => {
                let fraction = (payload | QUIET) >> (128 - fraction_bits);
                (top | fraction, fraction << (128 - fraction_bits) == payload)
            }
            Magnitude::Nan(_) => (largest + 1, false),
        };
        match specials {
            Specials::NegativeZeroNan if rank > largest => (self.sign_bit(), false),
            Specials::NegativeZeroNan if rank == 0 => (0, exact && !negative),
            _ => {
                let rank = rank.min(all_ones);
                let sign = if negative { self.sign_bit() } else { 0 };
                (sign | self.store_leading_one(rank), exact && (!negative || sign != 0))
            }
        }
    }

    /// Rounds a value as if the exponent had no upper bound. The result is its rank among the
    /// format's magnitudes, which is its exponent field beside its fraction.
    fn round(self, negative: bool, bits: u128, exponent: i64, mode: Rounding) -> (u128, bool) {
        let Layout { exponent_bits, fraction_bits, bias, .. } = self.layout();
        let field = (exponent + i64::from(bits.ilog2()) + bias).max(self.least_field());
        if field >= 1 << exponent_bits {
            return (u128::MAX, false);
        }
        let excess = field - bias - i64::from(fraction_bits) - exponent;
        // What is dropped, as a binary fraction of the last place kept.
        let (kept, dropped) = match excess {
            ..=0 => (bits << -excess, 0),
            1..128 => (bits >> excess, bits << (128 - excess)),
            128 => (0, bits),
            _ => (0, 1),
        };
        let half = 1 << 127;
        let up = match mode {
            Rounding::NearestEven => dropped > half || (dropped == half && kept & 1 == 1),
            Rounding::NearestAway => dropped >= half,
            Rounding::Down => dropped != 0 && negative,
            Rounding::Up => dropped != 0 && !negative,
            Rounding::TowardZero => false,
        };
        // A carry out of the fraction moves into the exponent field by itself.
        let rank = ((field as u128) << fraction_bits) + kept + u128::from(up);
        (rank.saturating_sub(1 << fraction_bits), dropped == 0)
    }

    fn store_leading_one(self, rank: u128) -> u128 {
        if self != Self::F80 {
            return rank;
        }
        let field = rank >> 63;
        field << 64 | u128::from(field != 0) << 63 | rank & ones(63)
    }

    /// The bits of the opposite float. A format without one keeps the value.
    pub(super) fn negate(self, bits: u128) -> u128 {
        let unsigned_zero = self.layout().specials == Specials::NegativeZeroNan;
        if unsigned_zero && bits & !self.sign_bit() == 0 { bits } else { bits ^ self.sign_bit() }
    }
}
