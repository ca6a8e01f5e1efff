predicate cpz_subcircuit_imp(array[int] of var int: xs, int: first_node, var bool: b);

predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b else
    cpz_subcircuit_imp(xs, min(index_set(xs)), b) /\ cpz_no_subcircuit_unless(xs, b)
  endif;

% A successor is no node, or is left out of the tour; or some of the tour's nodes are a trap that has not all of them.
predicate cpz_no_subcircuit_unless(array[int] of var int: xs, var bool: b) =
  let { set of int: Node = index_set(xs); array[Node] of var bool: trap; } in
  forall(i, j in Node where j in dom(xs[i]))(trap[i] /\ xs[i] = j -> trap[j]) /\
  (b \/
   exists(x in xs)(not (x in Node)) \/
   exists(i, j in Node where i != j /\ j in dom(xs[i]))(xs[i] = j /\ xs[j] = j) \/
   (exists(i in Node)(xs[i] != i /\ trap[i]) /\ exists(i in Node)(xs[i] != i /\ not trap[i])));
