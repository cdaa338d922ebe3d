// RUN: --circle

func.func @f(%a: i8, %b: i8) -> i8 {
  // expected-error @+2 {{failed to legalize operation 'arith.subi'}}
  // expected-note @+1 {{patterns have rewritten each other's ops 100 times}}
  %0 = arith.subi %a, %b : i8
  return %0 : i8
}
