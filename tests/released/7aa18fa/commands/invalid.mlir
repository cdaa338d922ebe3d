// expected-error-re @below {{{{.+}}}}
%0 = arith.constant 1 : si8
