class Unit;
def Present : Unit;
dump !repr(!cast<Unit>("Presnet"));
