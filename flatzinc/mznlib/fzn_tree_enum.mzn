include "fzn_connected.mzn";

predicate fzn_tree(array[int] of $$N: from, array[int] of $$N: to,
                   var $$N: root, array[$$N] of var bool: ns, array[int] of var bool: es) =
  ns[root] /\ fzn_connected(from, to, ns, es) /\ sum(es) = sum(ns) - 1;
