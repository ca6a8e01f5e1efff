include "fzn_connected.mzn";
include "fzn_connected_reif.mzn";

predicate fzn_reachable_reif(int: N, int: E, array[int] of int: from, array[int] of int: to,
                             var int: root, array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> ns[root] /\ fzn_connected(from, to, ns, es);
