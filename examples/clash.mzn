% A rota that has no solution: who is on call each day?
enum Doctor = {A, B, C};
array[1..4] of var Doctor: on_call;

constraint :: "rest" forall(day in 1..3)(on_call[day] != on_call[day + 1]);
constraint :: "A is away" forall(day in 2..4)(on_call[day] != A);
constraint :: "B starts late" forall(day in 1..3)(on_call[day] != B);
constraint :: "C takes a turn" exists(day in 1..4)(on_call[day] = C);

solve satisfy;
