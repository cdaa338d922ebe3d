include "../records/parts/guarded.td"
class Animal<string sound, int legs = 4> { string noise = sound; bit hasTail = 1; }
multiclass Herd { def _first : Animal<"moo">; }
def Zoo_Tiger : Animal<"roar">;

def A : Aminal<"x"> { let anything = 1; int other = fromTheParent; }
def B : Animal<"x"> { let hasTale = 0; let wings = 2; }
def C : Animal<"x", leg = 2>;
def D { Animal pet = Zoo_Tigre; Animal short = Tiger; Animal bare = Animal; }
def E { strng s = "x"; int n = !sise([1]); string t = Zoo_Tiger.nose; }
defm F : Heard;
def G : Herd;
def H { Animal lost = F_first; Animal broken = A; string viaBroken = A.noise; }
def Zoo_Tiger;
let hasTial = 0 in { def I : Animal<"i">; def J : Animal<"j">; }
def K : Animal;
def L : Animal<"l", 1, 2>;
