// RUN: --canonicalize

func.func @constants() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index) {
  %a = index.constant 45
  %b = index.constant 4
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.maxs %a, %b
  %4 = index.maxu %a, %b
  %5 = index.mins %a, %b
  %6 = index.minu %a, %b
  %7 = index.divs %a, %b
  %8 = index.divu %a, %b
  %9 = index.ceildivs %a, %b
  %10 = index.ceildivu %a, %b
  %11 = index.floordivs %a, %b
  %12 = index.rems %a, %b
  %13 = index.remu %a, %b
  %14 = index.and %a, %b
  %15 = index.or %a, %b
  %16 = index.xor %a, %b
  %17 = index.shl %a, %b
  %18 = index.shrs %a, %b
  %19 = index.shru %a, %b
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index
}

// -----

func.func @negative_dividend() -> (index, index, index, index, index) {
  %a = index.constant -7
  %b = index.constant 2
  %0 = index.divs %a, %b
  %1 = index.ceildivs %a, %b
  %2 = index.floordivs %a, %b
  %3 = index.rems %a, %b
  %4 = index.shrs %a, %b
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// -----

func.func @depends_on_the_width() -> (index, index, index, index, i1) {
  %big = index.constant 4294967296
  %minus = index.constant -1
  %three = index.constant 3
  %far = index.constant 32
  %zero = index.constant 0
  %0 = index.maxs %big, %three
  %1 = index.shru %minus, %three
  %2 = index.shl %three, %far
  %3 = index.divs %three, %zero
  %4 = index.cmp eq(%big, %zero)
  return %0, %1, %2, %3, %4 : index, index, index, index, i1
}

// -----

func.func @neutral(%x: index) -> (index, index, index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %x
  %1 = index.sub %x, %zero
  %2 = index.mul %x, %one
  %3 = index.mul %x, %zero
  return %0, %1, %2, %3 : index, index, index, index
}

// -----

func.func @regroups(%x: index) -> (index, index) {
  %a = index.constant 3
  %b = index.constant 5
  %sum = index.add %x, %a
  %least = index.minu %a, %x
  %0 = index.add %sum, %b
  %1 = index.minu %least, %b
  return %0, %1 : index, index
}

// -----

func.func @ranges(%x: index) -> (i1, i1, i1, i1, i1, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %positive = index.maxs %x, %one
  %small = index.mins %x, %one
  %0 = index.cmp sgt(%positive, %zero)
  %1 = index.cmp eq(%zero, %positive)
  %2 = index.cmp ugt(%positive, %zero)
  %3 = index.cmp sle(%x, %x)
  %4 = index.cmp sgt(%positive, %one)
  %5 = index.cmp ule(%small, %one)
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}

// -----

func.func @differences(%x: index, %y: index) -> (i1, i1, i1) {
  %zero = index.constant 0
  %d = index.sub %x, %y
  %0 = index.cmp eq(%d, %zero)
  %1 = index.cmp ne(%zero, %d)
  %2 = index.cmp slt(%d, %zero)
  return %0, %1, %2 : i1, i1, i1
}

// -----

func.func @casts() -> (index, index) {
  %a = arith.constant -1 : i8
  %0 = index.casts %a : i8 to index
  %1 = index.castu %a : i8 to index
  return %0, %1 : index, index
}
