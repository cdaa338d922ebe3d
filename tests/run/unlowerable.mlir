// The tests run with a `vscale` of 2.
func.func @main() {
  %0 = vector.step : vector<[2]xindex>
  vector.print %0 : vector<[2]xindex> // prints: ( 0, 1, 2, 3 )
  return
}

// -----

func.func @main() {
  %a = arith.constant 1.5 : f4E2M1FN
  %0 = arith.mulf %a, %a : f4E2M1FN
  %1 = arith.extf %0 : f4E2M1FN to f32
  vector.print %1 : f32 // prints: 2
  return
}

// -----

// These have no meaning but their folders.
func.func @main() {
  %shape = shape.const_shape [2, 3, 4] : !shape.shape
  %size = shape.num_elements %shape : !shape.shape -> !shape.size
  %0 = shape.size_to_index %size : !shape.size
  vector.print %0 : index // prints: 24
  return
}
