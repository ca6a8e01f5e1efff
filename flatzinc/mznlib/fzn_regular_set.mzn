include "fzn_regular.mzn";

predicate fzn_regular_set(array[int] of var int: xs, int: Q, set of int: S,
                          array[int, int] of int: d, int: q0, set of int: F) =
  cpz_regular([x - min(S) + 1 | x in xs], Q, card(S), array1d(d), q0, F);

% The name of the same predicate in MiniZinc 2.6.
predicate fzn_regular(array[int] of var int: xs, int: Q, set of int: S,
                      array[int, int] of int: d, int: q0, set of int: F) =
  fzn_regular_set(xs, Q, S, d, q0, F);
