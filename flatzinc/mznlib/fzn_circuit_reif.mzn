include "fzn_subcircuit_reif.mzn";

predicate cpz_circuit_imp(array[int] of var int: xs, int: first_node, var bool: b);

predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b else
    cpz_circuit_imp(xs, min(index_set(xs)), b) /\
    cpz_no_subcircuit_unless(xs, b \/ exists(i in index_set(xs))(xs[i] = i))
  endif;
