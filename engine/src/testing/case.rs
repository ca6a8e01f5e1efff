//! One random constraint: its arguments, and its meaning.

use super::comparison::Comparison;
use crate::{Int, Lit, Model, Random, Var};
use std::fmt;
use std::ops::{Range, RangeInclusive};

/// Draws the arguments of one constraint for [`check`](super::check). Given the same draws, the
/// constraint must be the same, as it is posted to several models.
pub struct Case<'a> {
    model: &'a mut Model,
    variables: &'a [Int],
    domains: &'a [Vec<i64>],
    random: Random,
    meaning: Meaning,
}

/// A value for each variable of an instance.
pub struct Point<'a> {
    values: &'a [i64],
    arguments: &'a [(Int, Argument)],
}

type Predicate = Box<dyn Fn(&Point) -> bool>;

/// What a constraint says about the values of the variables.
#[derive(Default)]
pub(super) struct Meaning {
    guard: Option<Comparison>,
    /// The constraint's arguments, in the order drawn.
    arguments: Vec<(Int, Argument)>,
    /// The ranges of `arguments` that were drawn as lists, and are not empty.
    lists: Vec<Range<usize>>,
    predicate: Option<Predicate>,
}

/// How an argument depends on the variables, which are known by their indices.
#[derive(Clone, Copy)]
enum Argument {
    Constant(i64),
    Offset(usize, i64),
    Negated(usize),
    Lit(Comparison),
}

impl<'a> Case<'a> {
    pub(super) fn new(model: &'a mut Model, variables: &'a [Int], domains: &'a [Vec<i64>], seed: u64) -> Case<'a> {
        Case { model, variables, domains, random: Random::new(seed), meaning: Meaning::default() }
    }

    /// Has `constraint` post itself, perhaps under a condition.
    pub(super) fn post(mut self, constraint: impl Fn(&mut Case), is_guarded: bool) -> Meaning {
        if is_guarded {
            let guard = Comparison::draw(self.domains, &mut self.random);
            self.meaning.guard = Some(guard);
            self.model.guard = self.model.lit(guard.atom(self.variables));
        }
        constraint(&mut self);
        self.model.guard = Lit::TRUE;
        self.meaning
    }

    /// The model to post to.
    pub fn model(&mut self) -> &mut Model {
        self.model
    }

    /// Says where the constraint holds.
    pub fn means(&mut self, predicate: impl Fn(&Point) -> bool + 'static) {
        self.meaning.predicate = Some(Box::new(predicate));
    }

    /// A number in the range.
    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        let number = *range.start() + self.random.below(range.count()) as i64;
        self.argument(Argument::Constant(number));
        number
    }

    /// One of the items.
    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.number(0..=items.len() as i64 - 1) as usize]
    }

    /// Up to `most` of something, perhaps none: `case.list(4, Case::int)`.
    pub fn list<T>(&mut self, most: usize, mut draw: impl FnMut(&mut Case<'a>) -> T) -> Vec<T> {
        let len = self.random.below(most + 1);
        let start = self.meaning.arguments.len();
        let items = (0..len).map(|_| draw(self)).collect();
        let drawn = start..self.meaning.arguments.len();
        if !drawn.is_empty() {
            self.meaning.lists.push(drawn);
        }
        items
    }

    /// A variable, a view of one, or a constant. Its values lie between -7 and 10, most of them near 0.
    pub fn int(&mut self) -> Int {
        let variable = self.random.below(self.variables.len());
        let amount = self.random.below(6) as i64 - 2;
        let argument = match self.random.below(10) {
            0 => Argument::Negated(variable),
            1 | 2 => Argument::Offset(variable, amount),
            3 => Argument::Constant(amount),
            4 => Argument::Lit(Comparison::draw(self.domains, &mut self.random)),
            _ => Argument::Offset(variable, 0),
        };
        self.argument(argument)
    }

    /// A fixed integer in the range.
    pub fn constant(&mut self, range: RangeInclusive<i64>) -> Int {
        Int::constant(self.number(range))
    }

    /// A literal about one of the variables.
    pub fn lit(&mut self) -> Lit {
        let comparison = Comparison::draw(self.domains, &mut self.random);
        let zero_or_one = self.argument(Argument::Lit(comparison));
        self.model.lit(zero_or_one.at_least(1))
    }

    /// As [`int`](Case::int), with the same integer as a choice among its values.
    pub fn var(&mut self) -> (Var<i64>, Int) {
        let x = self.int();
        (self.model.values(x).expect("the domain is small"), x)
    }

    fn argument(&mut self, argument: Argument) -> Int {
        let x = match argument {
            Argument::Constant(value) => Int::constant(value),
            Argument::Offset(variable, amount) => {
                self.model.offset(self.variables[variable], amount).expect("the values are small")
            }
            Argument::Negated(variable) => -self.variables[variable],
            Argument::Lit(comparison) => self.model.lit(comparison.atom(self.variables)).into(),
        };
        self.meaning.arguments.push((x, argument));
        x
    }
}

impl Point<'_> {
    /// The value of an integer that the case gave.
    pub fn int(&self, x: Int) -> i64 {
        let drawn = self.arguments.iter().find(|&&(known, _)| known == x);
        let (_, argument) = drawn.expect("a point knows only the integers and literals that its case gave");
        match *argument {
            Argument::Constant(value) => value,
            Argument::Offset(variable, amount) => self.values[variable] + amount,
            Argument::Negated(variable) => -self.values[variable],
            Argument::Lit(comparison) => comparison.holds(self.values).into(),
        }
    }

    /// The value of each of `xs`.
    pub fn ints(&self, xs: &[Int]) -> Vec<i64> {
        xs.iter().map(|&x| self.int(x)).collect()
    }

    /// Whether a literal holds: one that the case gave, its negation, or a constant.
    pub fn holds(&self, lit: Lit) -> bool {
        let is_drawn = self.arguments.iter().any(|&(known, _)| known == lit.into());
        match lit {
            Lit::TRUE | Lit::FALSE => lit == Lit::TRUE,
            _ if is_drawn => self.int(lit.into()) == 1,
            _ => self.int((!lit).into()) == 0,
        }
    }
}

impl Meaning {
    pub fn holds(&self, values: &[i64]) -> bool {
        let predicate = self.predicate.as_ref().expect("a constraint must call `Case::means`");
        let is_active = self.guard.is_none_or(|guard| guard.holds(values));
        !is_active || predicate(&Point { values, arguments: &self.arguments })
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let texts = self.arguments.iter().map(|(_, argument)| match argument {
            Argument::Constant(value) => value.to_string(),
            Argument::Offset(variable, 0) => format!("x{variable}"),
            Argument::Offset(variable, amount) => format!("x{variable}{amount:+}"),
            Argument::Negated(variable) => format!("-x{variable}"),
            Argument::Lit(comparison) => format!("({comparison})"),
        });
        let mut texts: Vec<String> = texts.collect();
        for list in &self.lists {
            texts[list.start].insert(0, '[');
            texts[list.end - 1].push(']');
        }
        write!(f, "({})", texts.join(", "))?;
        match self.guard {
            Some(guard) => write!(f, " when {guard}"),
            None => Ok(()),
        }
    }
}
