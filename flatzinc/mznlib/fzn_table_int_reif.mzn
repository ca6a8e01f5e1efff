predicate cpz_table_imp(array[int] of var int: xs, array[int] of int: rows, var bool: b);

predicate fzn_table_int_reif(array[int] of var int: xs, array[int, int] of int: tuples, var bool: b) =
  if length(xs) = 0 then b = (card(index_set_1of2(tuples)) > 0) else
    cpz_table_imp(xs, array1d(tuples), b) /\
    forall(r in index_set_1of2(tuples))(b \/ exists(i in index_set(xs))(xs[i] != tuples[r, i]))
  endif;
