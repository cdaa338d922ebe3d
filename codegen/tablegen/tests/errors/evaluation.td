class Ratio<int top, int bottom> { int value = !div(top, bottom); }
class Inverse<int n> : Ratio<1, n>;
def First : Inverse<0>;
def Second : Inverse<0>;

class Positive<int n> { assert !gt(n, 0), n # " is not positive"; }
def Holder { Positive inner = Positive<-1>; }

class Named { string name; string title = name # "!"; }
def Nameless : Named;
def Circular { int a; int b = a; let a = b; }
def Ranges { int shift = !shl(1, -3); int element = [1, 2][2]; int none = !cond(false : 1); }
class Endless { Endless next = Endless<>; }
def Start : Endless;

multiclass Twice { def _a; }
defm Same : Twice;
defm Same : Twice;
dump "so far: " # !size([1, 2]);
