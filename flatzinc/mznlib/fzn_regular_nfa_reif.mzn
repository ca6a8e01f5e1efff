% `reached[i, q]` holds if some run is in state `q` after the first `i` symbols.
predicate fzn_regular_nfa_reif(array[int] of var int: xs, int: Q, int: S,
                               array[int, int] of set of int: d, int: q0, set of int: F, var bool: b) =
  let {
    array[int] of var int: word = array1d(xs);
    int: n = length(word);
    array[0..n, 1..Q] of var bool: reached;
  } in
    forall(q in 1..Q)(reached[0, q] = (q = q0)) /\
    forall(i in 1..n, q in 1..Q)(
      reached[i, q] <-> exists(p in 1..Q)(reached[i - 1, p] /\ word[i] in {s | s in 1..S where q in d[p, s]})) /\
    (b <-> exists(q in F)(reached[n, q]));
