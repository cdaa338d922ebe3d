class Box { int size = 1; dag parts; list<int> sides; }
def ins;
def A : Box {
  let size = 2
  let sise = 3;
}
let size = 2 in {
  def B = Box;
}
def C : Box { let parts = (ins 1:$a 2:$b); let sides = [1, 2; }
def D : Box { size = 4; let parts = (ins 1:a); }
clas Crate { int depth = 1; }
def E : Crate;
def F : Box { let parts = (ins 1:$a,); };
def G : Box
def H : Box {
  let size = 1;
def I { Box b = B; }
