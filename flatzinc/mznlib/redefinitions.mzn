% Set variables become Booleans.
include "nosets.mzn";

% Half-reified builtins are left undeclared on purpose: MiniZinc also uses them where both directions are needed,
% which lets in forbidden solutions.

% `nosets.mzn` half-reifies `in`, and MiniZinc 2.6 would use that for a constant set too.
predicate set_in_imp(var int: x, set of int: s, var bool: b) = set_in_reif(x, s, b);
