% Three ways to wire some of five towns, which agree on the first three wires.
include "globals.mzn";
set of int: Town = 3..7;
array[1..6] of Town: from = [3, 3, 4, 5, 5, 6];
array[1..6] of Town: to = [4, 5, 5, 6, 7, 7];
array[Town] of var bool: served;
array[1..6] of var bool: wired;
array[1..5] of var bool: on_trunk;
array[1..6] of var bool: trunk;
array[Town] of var bool: backed;
array[1..6] of var bool: backup;
constraint connected(from, to, served, wired);
constraint tree(5, 6, [town - 2 | town in from], [town - 2 | town in to], 3, on_trunk, trunk);
constraint reachable(from, to, 4, backed, backup);
constraint forall(wire in 1..3)(wired[wire] = trunk[wire] /\ wired[wire] = backup[wire]);
array[Town] of int: worth = array1d(Town, [1, -2, 3, -4, 5]);
var int: value = sum(town in Town)(worth[town] * (served[town] - 2 * backed[town])) + 2 * sum(on_trunk)
  + sum(wire in 1..6)((3 - wire) * wired[wire] + wire * trunk[wire] + 2 * backup[wire]);
solve maximize value;
output [show(value)];
