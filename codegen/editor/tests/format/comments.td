def Commented : My_Op<"commented", [ // after the bracket
    Pure, // pure
    // Before a trait.
    Commutative /* before a comma */, /* ends its line */

    Elementwise
    // Before the end.
  ]> {
  let methods = [Method</*name=*/"size", /*returns=*/ "usize">, Method</*name=*/"a_name_that_is_too_long_for_one_line", /*returns=*/"Option<usize>", /*arguments=*/(ins)>];
  let arguments = (ins /*none*/);
  let results = // in the middle
  (outs);
  /* A comment
       of two lines. */ let hasFolder = 1;
  let traits = [
#ifdef FAST
    Fast,
#endif
  ];
}
def Hollow { // nothing
}
