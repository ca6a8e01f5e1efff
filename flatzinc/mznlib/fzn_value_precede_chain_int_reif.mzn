include "fzn_value_precede_int.mzn";
include "fzn_value_precede_int_reif.mzn";

predicate fzn_value_precede_chain_int_reif(array[int] of int: order, array[int] of var int: xs, var bool: b) =
  b <-> forall(i in index_set(order) where i + 1 in index_set(order))(fzn_value_precede_int(order[i], order[i + 1], xs));
