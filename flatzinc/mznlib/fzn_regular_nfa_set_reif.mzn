include "fzn_regular_nfa_reif.mzn";

predicate fzn_regular_nfa_set_reif(array[int] of var int: xs, int: Q, set of int: S,
                                   array[int, int] of set of int: d, int: q0, set of int: F, var bool: b) =
  fzn_regular_nfa_reif([x - min(S) + 1 | x in xs], Q, card(S), array2d(1..Q, 1..card(S), array1d(d)), q0, F, b);

% The name of the same predicate in MiniZinc 2.6.
predicate fzn_regular_nfa_reif(array[int] of var int: xs, int: Q, set of int: S,
                               array[int, int] of set of int: d, int: q0, set of int: F, var bool: b) =
  fzn_regular_nfa_set_reif(xs, Q, S, d, q0, F, b);
