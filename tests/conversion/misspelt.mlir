// RUN: --misspelt

// expected-error @+1 {{arith.add}}
module {}
