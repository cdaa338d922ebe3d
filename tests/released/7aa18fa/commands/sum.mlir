#map = affine_map<(d0) -> (d0)>
func.func @sum(%x: i32) -> (i32, i32, i32) attributes {map = #map} {
  %zero = arith.constant 0 : i32 loc("here")
  %same = arith.addi %x, %zero : i32
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  return %same, %a, %b : i32, i32, i32
}
