predicate cpz_cumulative_opt(array[int] of var int: start, array[int] of var int: duration,
                             array[int] of var bool: present, array[int] of var int: resource, var int: capacity);

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  cpz_cumulative_opt([deopt(s) | s in start], array1d(duration), [occurs(s) | s in start], array1d(resource), capacity);
