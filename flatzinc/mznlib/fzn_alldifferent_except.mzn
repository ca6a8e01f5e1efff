include "fzn_alldifferent_except_0.mzn";

predicate fzn_alldifferent_except(array[int] of var int: xs, set of int: except) =
  if card(except) = 1 then
    fzn_alldifferent_except_0([x - min(except) | x in xs])
  elseif if forall(x in xs)(has_bounds(x)) then card(dom_array(xs)) <= 4 * length(xs) else false endif then
    forall(value in dom_array(xs) diff except)(sum(x in xs)(x = value) <= 1)
  else
    forall(i, j in index_set(xs) where i < j)(xs[i] in except \/ xs[i] != xs[j])
  endif;
