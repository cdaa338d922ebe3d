// What llvm-tblgen 22 rejects or crashes on.
def ins;
class Base { list<int> items = [2]; dag arguments = (ins 1:$a); code body = [{b}]; string note; int append = 0; }
class Middle : Base { let append items = [3]; let prepend body = "a"; }
def Extended : Middle {
  let prepend items = [1];
  let append arguments = (ins 2:$b);
  let append body = [{c}];
  let append note = "was unset";
  let append = 1;
}
let append items = [9] in def FromOutside : Middle;

class Countdown<int from> {
  bit more = !gt(from, 0);
  list<int> steps = !if(more, [from] # Countdown<!sub(from, 1)>.steps, []);
}
def Launch : Countdown<3> { int first = !cond(more : 1, !div(1, 0) : 2); }

class Node { int weight = 1; }
class Edge<Node to> { int cost = to.weight; }
def Loop : Node { Edge back = Edge<Loop>; int cost = back.cost; list<int> picked = [[5, 6][1]]; }
def Mirror { bits<2> pair = {1, ?}; let pair{0} = pair{1}; int number = pair; }
