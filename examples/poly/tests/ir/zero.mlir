// RUN: --canonicalize
func.func @same(%p: !poly.poly<2>) -> !poly.poly<2> {
  %zero = poly.constant [0, 0] : !poly.poly<2>
  %sum = poly.add %p, %zero : !poly.poly<2>
  return %sum : !poly.poly<2>
}
