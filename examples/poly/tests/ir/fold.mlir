// RUN: --canonicalize
func.func @sum() -> !poly.poly<3> {
  %p = poly.constant [1, 2, 3] : !poly.poly<3>
  %q = poly.constant [10, 0, -3] : !poly.poly<3>
  %sum = poly.add %p, %q : !poly.poly<3>
  return %sum : !poly.poly<3>
}
