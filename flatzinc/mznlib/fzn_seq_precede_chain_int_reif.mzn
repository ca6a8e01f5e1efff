predicate fzn_seq_precede_chain_int_reif(array[int] of var int: xs, var bool: b) =
  let {
    array[int] of var int: ys = array1d(xs);
    array[0..length(xs)] of var int: highest;
  } in
  highest[0] = 0 /\
  forall(i in index_set(ys))(highest[i] = max(highest[i - 1], ys[i])) /\
  (b <-> forall(i in index_set(ys))(ys[i] <= highest[i - 1] + 1));
