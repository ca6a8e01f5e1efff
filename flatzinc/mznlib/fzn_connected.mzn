include "subgraph.mzn";

% The ends of the edges count from 0.
predicate cpz_connected(array[int] of int: from, array[int] of int: to,
                        array[int] of var bool: ns, array[int] of var bool: es);

predicate fzn_connected(array[int] of $$N: from, array[int] of $$N: to,
                        array[$$N] of var bool: ns, array[int] of var bool: es) =
  exists(ns) /\ subgraph(from, to, ns, es) /\
  if length(ns) = 0 then true else
    let { int: first = min(index_set(ns)) } in
    cpz_connected([node - first | node in from], [node - first | node in to], array1d(ns), array1d(es))
  endif;
