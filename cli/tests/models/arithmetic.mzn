var -6..6: a;
var -3..3: b;
var 0..3: e;
var -30..30: c;
constraint c = a div b + a mod 4 * abs(b) - min([a, b, e]);
constraint pow(b, 3) + [3, -1, 4, 1][e + 1] <= max(a, c) \/ a * b = 6;
solve satisfy;
