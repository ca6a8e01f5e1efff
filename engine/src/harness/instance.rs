//! Small random instances, each constraint paired with its meaning in plain arithmetic.

use crate::{Int, Lit, Model, Relation, Task, Var};

/// The choices that make an instance. Proptest shrinks it, and zeros make the simplest one.
pub struct Tape<'a>(pub std::slice::Iter<'a, u16>);

impl Tape<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&choice| usize::from(choice) % bound)
    }

    fn within(&mut self, low: i64, high: i64) -> i64 {
        low + self.below((high - low + 1) as usize) as i64
    }
}

/// Works something out from the values of the variables.
pub type Eval<T> = Box<dyn Fn(&[i64]) -> T>;

pub struct Instance<'a> {
    pub tape: Tape<'a>,
    pub model: Model,
    pub vars: Vec<Int>,
    pub domains: Vec<Vec<i64>>,
    pub rules: Vec<Eval<bool>>,
}

/// Posts one random constraint, and returns its meaning.
pub type Kind = fn(&mut Instance) -> Eval<bool>;

impl Instance<'_> {
    pub fn new<'a>(choices: &'a [u16], kinds: &[Kind], most: usize) -> Instance<'a> {
        let (tape, model) = (Tape(choices.iter()), Model::new());
        let mut instance = Instance { tape, model, vars: Vec::new(), domains: Vec::new(), rules: Vec::new() };
        for _ in 0..3 + instance.tape.below(3) {
            instance.declare();
        }
        for _ in 0..=instance.tape.below(most) {
            let (guard, active) = if instance.tape.below(3) == 1 { instance.lit() } else { (Lit::TRUE, always()) };
            instance.model.guard = guard;
            let rule = kinds[instance.tape.below(kinds.len())](&mut instance);
            instance.model.guard = Lit::TRUE;
            instance.rules.push(Box::new(move |values| !active(values) || rule(values)));
        }
        instance
    }

    /// A variable of any representation: Boolean, dense, with holes, or wide and then narrowed.
    fn declare(&mut self) {
        let (shape, low) = (self.tape.below(5), self.tape.within(-3, 1));
        let mut domain: Vec<i64> = if shape == 0 { vec![0, 1] } else { (low..=low + self.tape.within(1, 5)).collect() };
        if shape == 1 {
            domain.remove(domain.len() / 2);
            domain.push(7);
        }
        let x = if shape == 2 { self.model.int(-5000..=5000) } else { self.model.int_in(domain.clone()) }.unwrap();
        self.model.require(x.at_least(domain[0]));
        self.model.require(x.at_most(domain[domain.len() - 1]));
        self.vars.push(x);
        self.domains.push(domain);
    }

    /// A constant or a view. Variables repeat, as there are few.
    pub fn int(&mut self) -> (Int, Eval<i64>) {
        let (at, amount) = (self.tape.below(self.vars.len()), self.tape.within(-2, 3));
        let x = self.vars[at];
        match self.tape.below(10) {
            5 => (-x, Box::new(move |values| -values[at])),
            6 | 7 => (self.model.offset(x, amount).unwrap(), Box::new(move |values| values[at] + amount)),
            8 => ((amount as i32).into(), Box::new(move |_| amount)),
            9 => {
                let (lit, holds) = self.lit();
                (lit.into(), Box::new(move |values| holds(values).into()))
            }
            _ => (x, Box::new(move |values| values[at])),
        }
    }

    fn lit(&mut self) -> (Lit, Eval<bool>) {
        let at = self.tape.below(self.vars.len());
        let (x, value) = (self.vars[at], self.domains[at][self.tape.below(self.domains[at].len())]);
        let (atom, holds): (_, Eval<bool>) = match self.tape.below(4) {
            0 => (x.at_least(value), Box::new(move |values| values[at] >= value)),
            1 => (x.at_most(value), Box::new(move |values| values[at] <= value)),
            2 => (x.equals(value), Box::new(move |values| values[at] == value)),
            _ => (x.differs(value), Box::new(move |values| values[at] != value)),
        };
        (self.model.lit(atom), holds)
    }

    fn var(&mut self) -> (Var<i64>, Eval<i64>) {
        let (x, value) = self.int();
        (self.model.values(x).unwrap(), value)
    }

    /// Up to `most` of something; perhaps none.
    fn list<H, T: 'static>(&mut self, most: usize, one: fn(&mut Self) -> (H, Eval<T>)) -> (Vec<H>, Eval<Vec<T>>) {
        let (handles, evals): (Vec<_>, Vec<_>) = (0..self.tape.below(most + 1)).map(|_| one(self)).unzip();
        (handles, Box::new(move |values| evals.iter().map(|eval| eval(values)).collect()))
    }

    fn relation(&mut self) -> (Relation, fn(&i64, &i64) -> bool) {
        match self.tape.below(4) {
            0 => (Relation::Le, i64::le),
            1 => (Relation::Ge, i64::ge),
            2 => (Relation::Eq, i64::eq),
            _ => (Relation::Ne, i64::ne),
        }
    }

    fn weighted(&mut self, terms: (Vec<Int>, Eval<Vec<i64>>), weights: [i64; 2], reified: bool) -> Eval<bool> {
        let weights: Vec<i64> = terms.0.iter().map(|_| self.tape.within(weights[0], weights[1])).collect();
        let ((relation, compare), total) = (self.relation(), self.tape.within(-1, 4));
        let weighted = weights.iter().copied().zip(terms.0);
        let mut wanted = always();
        if reified {
            let (holds, other) = (self.model.reify(weighted, relation, total).unwrap(), self.lit());
            self.model.sum([(1, holds), (-1, other.0)], Relation::Eq, 0).unwrap();
            wanted = other.1;
        } else {
            self.model.sum(weighted, relation, total).unwrap();
        }
        Box::new(move |v| compare(&terms.1(v).iter().zip(&weights).map(|(x, a)| a * x).sum(), &total) == wanted(v))
    }

    fn operation(
        &mut self,
        post: fn(&mut Model, Int, Int, Int) -> Result<(), crate::Error>,
        meaning: fn(i64, i64) -> Option<i64>,
    ) -> Eval<bool> {
        let (x, y, z) = (self.int(), self.int(), self.int());
        post(&mut self.model, x.0, y.0, z.0).unwrap();
        Box::new(move |v| meaning(x.1(v), y.1(v)) == Some(z.1(v)))
    }
}

fn always() -> Eval<bool> {
    Box::new(|_| true)
}

pub fn clause(it: &mut Instance) -> Eval<bool> {
    let (lits, holds) = it.list(4, Instance::lit);
    it.model.clause(lits);
    Box::new(move |v| holds(v).contains(&true))
}

pub fn sum(it: &mut Instance) -> Eval<bool> {
    let (terms, reach) = (it.list(4, Instance::int), it.tape.within(1, 3));
    it.weighted(terms, [-reach, reach], false)
}

pub fn reified_sum(it: &mut Instance) -> Eval<bool> {
    let (terms, reach) = (it.list(3, Instance::int), it.tape.within(1, 2));
    it.weighted(terms, [-reach, reach], true)
}

pub fn sum_of_lits(it: &mut Instance) -> Eval<bool> {
    let ((lits, holds), weights) = (it.list(9, Instance::lit), [[1, 1], [1, 3], [-2, 3]][it.tape.below(3)]);
    let values: Eval<Vec<i64>> = Box::new(move |v| holds(v).into_iter().map(i64::from).collect());
    it.weighted((lits.into_iter().map(Int::from).collect(), values), weights, false)
}

pub fn no_adjacent(it: &mut Instance) -> Eval<bool> {
    let (groups, holds) = it.list(2, |it| it.list(7, Instance::lit));
    it.model.no_adjacent(groups);
    Box::new(move |v| holds(v).iter().all(|group| group.iter().filter(|&&holds| holds).count() <= 1))
}

pub fn table(it: &mut Instance) -> Eval<bool> {
    let (vars, values) = it.list(3, Instance::var);
    let rows: Vec<Vec<i64>> =
        (0..it.tape.below(16)).map(|_| vars.iter().map(|_| it.tape.within(-1, 2)).collect()).collect();
    it.model.table::<i64>(&vars, &rows).unwrap();
    Box::new(move |v| rows.contains(&values(v)))
}

pub fn table_vars(it: &mut Instance) -> Eval<bool> {
    let rows: Vec<[i64; 2]> = (0..=it.tape.below(7)).map(|_| [(); 2].map(|()| it.tape.within(-1, 2))).collect();
    let (made, given) = (it.model.table_vars(&rows), [it.var(), it.var()]);
    for (made, given) in made.iter().zip(&given) {
        made.options().iter().for_each(|&(value, lit)| it.model.clause([!lit, given.0.is(value)]));
    }
    Box::new(move |v| rows.contains(&[given[0].1(v), given[1].1(v)]))
}

pub fn all_different(it: &mut Instance) -> Eval<bool> {
    let (vars, values) = it.list(5, Instance::var);
    it.model.all_different::<i64>(&vars);
    Box::new(move |v| values(v).iter().collect::<std::collections::BTreeSet<_>>().len() == vars.len())
}

pub fn regular(it: &mut Instance) -> Eval<bool> {
    let ((vars, values), accepted) = (it.list(5, Instance::var), it.tape.below(8));
    let moves = [(); 9].map(|()| Some(it.tape.below(4)).filter(|&state| state < 3));
    let next = move |state: usize, value: i64| moves[state * 3 + value.rem_euclid(3) as usize];
    let accepts = move |state: usize| accepted >> state & 1 == 1;
    it.model.regular(&vars, 0, next, accepts);
    Box::new(move |v| values(v).into_iter().try_fold(0, next).is_some_and(accepts))
}

pub fn element(it: &mut Instance) -> Eval<bool> {
    let constant = |it: &mut Instance| -> (Int, Eval<i64>) {
        let value = it.tape.within(-2, 4);
        ((value as i32).into(), Box::new(move |_| value))
    };
    let array = if it.tape.below(3) == 1 { it.list(5, constant) } else { it.list(4, Instance::int) };
    let (index, result) = (it.int(), it.int());
    it.model.element(index.0, &array.0, result.0);
    Box::new(move |v| array.1(v).get(index.1(v) as usize) == Some(&result.1(v)))
}

pub fn extremes(it: &mut Instance) -> Eval<bool> {
    let (xs, result, greatest) = (it.list(4, Instance::int), it.int(), it.tape.below(2) == 0);
    if greatest {
        it.model.maximum(xs.0, result.0)
    } else {
        it.model.minimum(xs.0, result.0)
    }
    Box::new(move |v| xs.1(v).into_iter().reduce(if greatest { i64::max } else { i64::min }) == Some(result.1(v)))
}

pub fn abs(it: &mut Instance) -> Eval<bool> {
    let (x, result) = (it.int(), it.int());
    it.model.abs(x.0, result.0);
    Box::new(move |v| x.1(v).abs() == result.1(v))
}

pub fn product(it: &mut Instance) -> Eval<bool> {
    it.operation(Model::product, i64::checked_mul)
}

pub fn quotient(it: &mut Instance) -> Eval<bool> {
    it.operation(Model::quotient, i64::checked_div)
}

pub fn remainder(it: &mut Instance) -> Eval<bool> {
    it.operation(Model::remainder, i64::checked_rem)
}

pub fn power(it: &mut Instance) -> Eval<bool> {
    it.operation(Model::power, |x, y| {
        let whole = x.checked_pow(y.unsigned_abs() as u32)?;
        if y < 0 { 1i64.checked_div(whole) } else { Some(whole) }
    })
}

pub fn cumulative(it: &mut Instance) -> Eval<bool> {
    let size = |it: &mut Instance| -> (Int, Eval<i64>) {
        let value = it.tape.within(0, 4);
        if value == 4 { it.int() } else { ((value as i32).into(), Box::new(move |_| value)) }
    };
    let tasks: Vec<_> = (0..it.tape.below(5)).map(|_| [it.int(), size(it), size(it)]).collect();
    let capacity = size(it);
    let handles =
        tasks.iter().map(|[start, duration, demand]| Task { start: start.0, duration: duration.0, demand: demand.0 });
    it.model.cumulative(handles, capacity.0).unwrap();
    Box::new(move |v| {
        let tasks: Vec<[i64; 3]> = tasks.iter().map(|task| task.each_ref().map(|part| part.1(v))).collect();
        let height = |time| tasks.iter().filter(|t| (t[0]..t[0] + t[1]).contains(&time)).map(|t| t[2]).sum::<i64>();
        capacity.1(v) >= 0 && tasks.iter().all(|t| t[1] >= 0 && t[2] >= 0 && height(t[0]) <= capacity.1(v))
    })
}
