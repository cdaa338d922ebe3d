// RUN: --greedy

func.func @f(%a: i8) -> i16 {
  %0 = arith.extui %a : i8 to i16
  // expected-error @+2 {{type of return operand 0}}
  // expected-note @+1 {{a pattern has changed a type; a `Conversion` converts the users too}}
  return %0 : i16
}
