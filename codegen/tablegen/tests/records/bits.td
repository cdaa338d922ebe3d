class Encoding<bits<3> opcode> {
  bits<2> register;
  field bits<8> word;
  let word{7-5} = opcode;
  let word{4} = 1;
  let word{0...1} = register;
  let word{2} = word{4};
}
def Open : Encoding<5>;
def Closed : Encoding<0b011> { let register = 2; let word{3} = 0; int number = word{7-3}; }
def Parts {
  bits<4> negative = -2;
  bits<5> joined = {negative{1-0}, true, 0b01};
  bits<2> fromInt = 13{3-2};
  bit single = negative{3};
  bits<2> blank;
  bit ofBlank = blank{0};
  int unset;
  field int copy = unset;
}
let word<3> = 1 in def Outer : Encoding<0>;
