% Each job visits each machine once, in an order of its own. Each variant has other routes and durations.
include "disjunctive.mzn";
int: variant;
set of int: JOB = 1..9;
set of int: STEP = 1..7;
function int: machine(JOB: j, STEP: s) = (s * (1 + (j + variant) mod 6) + j * j) mod 7;
function int: duration(JOB: j, STEP: s) = 1 + (7 * j * j + 11 * s + variant * j * s * s) mod 29;
int: horizon = sum(j in JOB, s in STEP)(duration(j, s));

array[JOB, STEP] of var 0..horizon: start;
var 0..horizon: end;
constraint forall(j in JOB, s in 1..6)(start[j, s] + duration(j, s) <= start[j, s + 1]);
constraint forall(j in JOB)(start[j, 7] + duration(j, 7) <= end);
constraint forall(m in 0..6)(
  disjunctive(
    [start[j, s] | j in JOB, s in STEP where machine(j, s) = m],
    [duration(j, s) | j in JOB, s in STEP where machine(j, s) = m]
  )
);

solve :: int_search(array1d(start), smallest, indomain_min) minimize end;
output ["end = \(end)\nstart = \(start)"];
