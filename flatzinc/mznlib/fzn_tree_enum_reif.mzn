include "fzn_connected.mzn";
include "fzn_connected_reif.mzn";

predicate fzn_tree_reif(array[int] of $$N: from, array[int] of $$N: to,
                        var $$N: root, array[$$N] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> ns[root] /\ fzn_connected(from, to, ns, es) /\ sum(es) = sum(ns) - 1;
