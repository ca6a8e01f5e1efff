include "fzn_regular.mzn";

% The automaton reads `b` after the word. It has three more symbols: any other value, false and true.
predicate fzn_regular_reif(array[int] of var int: xs, int: Q, int: S,
                           array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  let {
    int: dead = Q + 1;
    int: done = Q + 2;
    array[int] of var int: word = [if x in 1..S then x else S + 1 endif | x in xs];
    array[int] of int: moves = [
      if q = done then 0
      elseif s > S + 1 then (if (s = S + 3) = (q in F) then done else 0 endif)
      elseif q = dead \/ s = S + 1 then dead
      elseif d[q, s] = 0 then dead
      else d[q, s] endif
    | q in 1..done, s in 1..S + 3];
  } in cpz_regular(word ++ [S + 2 + b], done, S + 3, moves, q0, {done});
