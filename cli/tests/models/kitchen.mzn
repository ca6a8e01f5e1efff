% Seven dishes share four burners and one cook.
include "globals.mzn";
array[1..7] of int: time = [3, 5, 2, 4, 6, 2, 3];
array[1..7] of var 0..25: start;
var 1..3: burners_for_stew;
var 0..30: served;
constraint cumulative(start, time, [2, 1, 3, 2, burners_for_stew, 2, 1], 4) /\ burners_for_stew * 6 >= 10;
constraint disjunctive([start[d] | d in {1, 4, 6}], [time[d] | d in {1, 4, 6}]);
constraint start[2] + time[2] <= start[3] /\ served = max(d in 1..7)(start[d] + time[d]);
solve :: int_search(start, smallest, indomain_min) minimize served;
output [show(served)];
