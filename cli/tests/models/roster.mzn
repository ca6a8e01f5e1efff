% Three keepers, five days: 1 is a day watch, 2 a night watch, 3 rest. Nights are followed by rest.
include "globals.mzn";
array[1..3, 1..5] of var 1..3: watch;
constraint forall(k in 1..3)(regular(watch[k, ..], 2, 3, [| 1, 2, 1 | 0, 0, 1 |], 1, {1, 2}));
constraint forall(d in 1..5)(all_different(watch[.., d]));
constraint table([watch[1, 1], watch[2, 3], watch[3, 5]], [| 1, 1, 1 | 2, 1, 3 | 3, 2, 2 | 1, 3, 2 |]);
solve satisfy;
