% The longest round trip through seven stops.
include "globals.mzn";
array[1..7, 1..7] of int: way = array2d(1..7, 1..7, [(a * 7 + b * b * 3) mod 23 * 1000 | a, b in 1..7]);
array[1..7] of var 1..7: next;
var int: total = sum(stop in 1..7)(way[stop, next[stop]]);
array[1..7] of var 1..7: previous;
constraint circuit(next) /\ inverse(next, previous) /\ previous[1] < previous[2];
solve maximize total;
output [show(total)];
