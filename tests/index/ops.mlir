func.func @arithmetic(%a: index, %b: index) {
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
  %20 = index.cmp eq(%a, %b)
  %21 = index.cmp ne(%a, %b)
  %22 = index.cmp slt(%a, %b)
  %23 = index.cmp sle(%a, %b)
  %24 = index.cmp sgt(%a, %b)
  %25 = index.cmp sge(%a, %b)
  %26 = index.cmp ult(%a, %b)
  %27 = index.cmp ule(%a, %b)
  %28 = index.cmp ugt(%a, %b)
  %29 = index.cmp uge(%a, %b)
  return
}

// -----

func.func @constants_and_casts(%a: index, %b: ui8) {
  %0 = index.constant -3
  %1 = index.constant {note} 42
  %2 = index.bool.constant true
  %3 = index.bool.constant false
  %4 = index.sizeof
  %5 = index.casts %a : index to i32
  %6 = index.castu %b : ui8 to index
  return
}
