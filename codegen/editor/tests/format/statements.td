

// A comment at the top.


#ifndef   GUARD // why
  #define GUARD
include   "other.td"
class Empty{ }
class   Small < int n=1 , list < list<int> > rows = [ [1] ] >{int size=n;}
class Spread { int a; int b; }
def Tall {

  int a = 1; // first
  string longer = "x"; // second


  // Before the end.

}
defvar mask={1,0 , ?};defvar low = mask {1 - 0};
defvar picked = rows [ 0 ... 2 , i - 1 ] . size#"x";
defvar bitsInList = [ {1} ]<bits<1>>;
defvar cast = !cast < Empty > ( "x" );
deftype Row=list<int>;
let a=1,b<1-0> =2 in def One:Small<n=2>;
let a = 1 in {
def Two;
foreach i={0-3} in def X#i:Small<i>{let size{0}=1;}
}
multiclass Pair<int n>:Other{def _a;def _b;}
defm P:Pair<1>,Empty;
defset list<Empty> All={def:Empty;}
if a then {def A;} else if b then def B; else {def C;}
assert !lt(aVeryLongNameForTheFirstOperand, aVeryLongNameForTheSecond), "the first must be the smaller";
#ifdef OTHER
dump "one";
#else
dump "two";
#endif
#endif // GUARD
// The end.