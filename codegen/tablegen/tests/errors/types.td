class Trait;
class Type;
def Pure : Trait;
def I32 : Type;
class Op<list<Trait> traits = []> { list<Trait> all = traits; bit flag = 0; string name = ""; }
def A : Op<Pure>;
def B : Op<[Pure, I32]>;
def C : Op { let flag = 2; let name = 7; let append flag = 1; }
class Wide<bits<6> n>;
class Narrow<bits<3> n> : Wide<n>;
def D { int sum = !add(1, "two"); list<int> mixed = [1, "two"]; int few = !sub(1); }
def E { bits<2> b; let b{2} = 1; int huge = 99999999999999999999; }
class Itself : Itself;
