predicate fzn_alternative(var opt int: span_start, var int: span_duration,
                          array[int] of var opt int: start, array[int] of var int: duration) =
  cpz_one_of_tasks(span_start, span_duration, start, duration);

predicate cpz_one_of_tasks(var opt int: span_start, var int: span_duration,
                           array[int] of var opt int: start, array[int] of var int: duration) =
  sum(s in start)(occurs(s)) = occurs(span_start) /\
  forall(s in start)(occurs(s) -> deopt(s) = deopt(span_start)) /\
  if is_fixed(duration) then
    span_duration = sum(i in index_set(start))(duration[i] * occurs(start[i]))
  else
    (absent(span_start) -> span_duration = 0) /\
    forall(i in index_set(start))(occurs(start[i]) -> span_duration = duration[i])
  endif;
