predicate cpz_connected_imp(array[int] of int: from, array[int] of int: to,
                            array[int] of var bool: ns, array[int] of var bool: es, var bool: b);

% A subgraph that is not connected has chosen nodes on each side of a cut that no chosen edge crosses.
predicate fzn_connected_reif(array[int] of $$N: from, array[int] of $$N: to,
                             array[$$N] of var bool: ns, array[int] of var bool: es, var bool: b) =
  if length(ns) = 0 then not b else
    let {
      int: first = min(index_set(ns));
      var bool: is_subgraph = exists(ns) /\ forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]);
      array[index_set(ns)] of var bool: side;
    } in
    cpz_connected_imp([node - first | node in from], [node - first | node in to], array1d(ns), array1d(es), b) /\
    (b -> is_subgraph) /\
    forall(e in index_set(es))(es[e] -> side[from[e]] = side[to[e]]) /\
    (b \/ not is_subgraph \/
     (exists(n in index_set(ns))(ns[n] /\ side[n]) /\ exists(n in index_set(ns))(ns[n] /\ not side[n])))
  endif;
