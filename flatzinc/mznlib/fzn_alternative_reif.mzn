include "fzn_alternative.mzn";

predicate fzn_alternative_reif(var opt int: span_start, var int: span_duration,
                               array[int] of var opt int: start, array[int] of var int: duration, var bool: b) =
  b <-> cpz_one_of_tasks(span_start, span_duration, start, duration);
