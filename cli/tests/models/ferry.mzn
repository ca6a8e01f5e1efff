% Conditions that must be reified in full, though MiniZinc takes one direction to be enough.
var opt 1..3: cabin;
var opt 1..2: meal;
var 0..2: deck;
var 0..2: cars;
var bool: overnight;
% A condition on an optional variable, first as a consequence and then as a number.
constraint (overnight -> cabin = 2) /\ bool2int(cabin = 2) <= cars;
constraint (overnight \/ meal in {1}) /\ bool2int(meal in {1}) <= deck;
% Arithmetic that falls as the condition rises.
constraint abs(bool2int(deck = cars) - 1) + overnight >= 1;
% Conditions in an index.
constraint [2, 0][1 + bool2int(deck > 1)] >= cars;
constraint [2, 0][1 + bool2int(cars in {0, 2})] >= deck - 1;
% An implication, which must not turn into an equivalence.
var bool: towing;
constraint towing -> deck in {0, 2};
solve satisfy;
