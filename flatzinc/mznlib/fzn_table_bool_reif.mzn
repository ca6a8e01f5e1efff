include "fzn_table_int_reif.mzn";

predicate fzn_table_bool_reif(array[int] of var bool: xs, array[int, int] of bool: tuples, var bool: b) =
  fzn_table_int_reif(array1d(index_set(xs), [bool2int(x) | x in xs]),
                     array2d(index_set_1of2(tuples), index_set_2of2(tuples), [bool2int(t) | t in tuples]), b);
