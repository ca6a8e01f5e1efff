predicate cpz_disjunctive_opt(array[int] of var int: start, array[int] of var int: duration,
                              array[int] of var bool: present);

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  cpz_disjunctive_opt([deopt(s) | s in start], array1d(duration), [occurs(s) | s in start]);
