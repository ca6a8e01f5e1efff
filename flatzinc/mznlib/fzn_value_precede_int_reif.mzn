predicate fzn_value_precede_int_reif(int: before, int: after, array[int] of var int: xs, var bool: b) =
  let {
    array[int] of var int: ys = array1d(xs);
    array[0..length(xs)] of var bool: is_seen;
  } in
  not is_seen[0] /\
  forall(i in index_set(ys))(is_seen[i] <-> is_seen[i - 1] \/ ys[i] = before) /\
  (b <-> forall(i in index_set(ys))(ys[i] = after -> is_seen[i - 1]));
