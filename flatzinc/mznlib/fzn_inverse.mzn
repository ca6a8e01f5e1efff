% Both sides of each equivalence are literals that the engine has anyway.
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: g) =
  length(f) = length(g) /\
  forall(x in f)(x in index_set(g)) /\
  forall(y in g)(y in index_set(f)) /\
  forall(i in index_set(f), j in index_set(g))(f[i] = j <-> g[j] = i);
