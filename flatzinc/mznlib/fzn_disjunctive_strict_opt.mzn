include "fzn_disjunctive_opt.mzn";

% Here a task of no duration may not lie inside another either.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  fzn_disjunctive_opt(start, duration) /\
  forall(i in index_set(duration) where lb(duration[i]) <= 0,
         j in index_set(duration) where j != i /\ (lb(duration[j]) > 0 \/ i < j))(
    absent(start[i]) \/ absent(start[j]) \/
    deopt(start[i]) + duration[i] <= deopt(start[j]) \/ deopt(start[j]) + duration[j] <= deopt(start[i])
  );
