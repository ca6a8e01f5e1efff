% The state 0 is dead and the symbol 0 stands for any other value, so each word has exactly one run.
predicate fzn_cost_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0,
                                set of int: F, array[int, int] of int: cost, var int: total_cost, var bool: b) =
  let {
    array[int] of var int: word = [if x in 1..S then x else 0 endif | x in xs];
    int: n = length(word);
    array[0..Q, 0..S] of int: moves =
      array2d(0..Q, 0..S, [if q = 0 \/ s = 0 then 0 else d[q, s] endif | q in 0..Q, s in 0..S]);
    array[0..Q, 0..S] of int: costs =
      array2d(0..Q, 0..S, [if q = 0 \/ s = 0 then 0 else cost[q, s] endif | q in 0..Q, s in 0..S]);
    array[0..n] of var 0..Q: state;
  } in
    state[0] = q0 /\
    forall(i in 1..n)(state[i] = moves[state[i - 1], word[i]]) /\
    (b <-> state[n] in F /\ total_cost = sum(i in 1..n)(costs[state[i - 1], word[i]]));
