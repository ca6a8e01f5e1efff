//! A model as plain data. Its lists of variables, constraints and strategies only grow, as does each list of conditions.

use crate::domain::Domain;
use cpz_engine::heuristics::{ValueChoice, VariableChoice};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

#[derive(Clone, Default)]
pub struct Description {
    pub name: String,
    pub variables: Vec<Variable>,
    pub constraints: Vec<Constraint>,
    pub goal: Option<Goal>,
    /// Variables, each with the value to try first.
    pub hints: Vec<(usize, i64)>,
    pub assumptions: Vec<Literal>,
    pub strategies: Vec<Strategy>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// Never empty.
    pub domain: Domain,
}

#[derive(Clone)]
pub struct Constraint {
    pub name: String,
    pub rule: Rule,
    /// The rule need hold only where all of these do.
    pub conditions: SmallVec<[Literal; 1]>,
}

#[derive(Clone, PartialEq)]
pub struct Goal {
    pub objective: Linear,
    pub is_maximised: bool,
}

#[derive(Clone)]
pub struct Strategy {
    pub expressions: Vec<Linear>,
    pub variable_choice: VariableChoice,
    pub value_choice: ValueChoice,
}

/// A variable by its index, and its coefficient.
pub type Term = (usize, i64);

/// A sum whose terms are in the order of their variables, with none twice and no coefficient of 0.
#[derive(Clone, Default, PartialEq)]
pub struct Linear {
    pub terms: SmallVec<[Term; 2]>,
    pub constant: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Literal {
    Constant(bool),
    Variable { index: usize, is_negated: bool },
}

/// Two nodes, and whether the way between them is taken.
pub type Link = (usize, usize, Literal);

/// What a constraint says. An interval goes by the index of its constraint.
#[derive(Clone)]
pub enum Rule {
    Linear(Linear, Domain),
    Or(Vec<Literal>),
    And(Vec<Literal>),
    Xor(Vec<Literal>),
    AtMostOne(Vec<Literal>),
    ExactlyOne(Vec<Literal>),
    AllDifferent(Vec<Linear>),
    Function {
        function: Function,
        arguments: Vec<Linear>,
        target: Linear,
    },
    Table {
        columns: Vec<Linear>,
        rows: Vec<Vec<i64>>,
        is_allowed: bool,
    },
    Automaton(Box<Automaton>),
    Inverse(Vec<Linear>, Vec<Linear>),
    Circuit(Vec<Link>),
    Routes(Vec<Link>),
    Connected(Vec<Literal>, Vec<Link>),
    Loop(Vec<Literal>, Vec<Link>),
    /// Its conditions say whether it is present.
    Interval(Box<Span>),
    NoOverlap(Vec<usize>),
    NoOverlap2d(Vec<(usize, usize)>),
    Cumulative {
        tasks: Vec<(usize, Linear)>,
        capacity: Linear,
    },
    Reservoir {
        events: Vec<Event>,
        levels: Domain,
    },
}

#[derive(Clone, Copy)]
pub enum Function {
    Min,
    Max,
    Product,
    Quotient,
    Remainder,
    /// The first argument is an index into the others.
    Element,
}

/// A deterministic automaton, whose states are numbered from 0, the start.
#[derive(Clone)]
pub struct Automaton {
    pub word: Vec<Linear>,
    /// The next state, by the state and the label.
    pub moves: BTreeMap<(usize, i64), usize>,
    pub accepting: BTreeSet<usize>,
}

#[derive(Clone)]
pub struct Span {
    pub start: Linear,
    pub size: Linear,
    pub end: Linear,
}

/// A change in the level of a reservoir.
#[derive(Clone)]
pub struct Event {
    pub time: Linear,
    pub change: Linear,
    pub is_active: Literal,
}

impl Linear {
    pub fn is_negative_number(&self) -> bool {
        self.terms.is_empty() && self.constant < 0
    }
}

impl Rule {
    /// The rule's kind, in the words of the method that adds it.
    pub fn name(&self) -> &'static str {
        match self {
            Rule::Linear(..) => "linear",
            Rule::Or(_) => "bool_or",
            Rule::And(_) => "bool_and",
            Rule::Xor(_) => "bool_xor",
            Rule::AtMostOne(_) => "at_most_one",
            Rule::ExactlyOne(_) => "exactly_one",
            Rule::AllDifferent(_) => "all_different",
            Rule::Function { function: Function::Min, .. } => "min_equality",
            Rule::Function { function: Function::Max, .. } => "max_equality",
            Rule::Function { function: Function::Product, .. } => "multiplication_equality",
            Rule::Function { function: Function::Quotient, .. } => "division_equality",
            Rule::Function { function: Function::Remainder, .. } => "modulo_equality",
            Rule::Function { function: Function::Element, .. } => "element",
            Rule::Table { is_allowed: true, .. } => "allowed_assignments",
            Rule::Table { is_allowed: false, .. } => "forbidden_assignments",
            Rule::Automaton(_) => "automaton",
            Rule::Inverse(..) => "inverse",
            Rule::Circuit(_) => "circuit",
            Rule::Routes(_) => "multiple_circuit",
            Rule::Connected(..) => "connected",
            Rule::Loop(..) => "loop",
            Rule::Interval(_) => "interval",
            Rule::NoOverlap(_) => "no_overlap",
            Rule::NoOverlap2d(_) => "no_overlap_2d",
            Rule::Cumulative { .. } => "cumulative",
            Rule::Reservoir { .. } => "reservoir",
        }
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        match self {
            Literal::Constant(holds) => Literal::Constant(!holds),
            Literal::Variable { index, is_negated } => Literal::Variable { index, is_negated: !is_negated },
        }
    }
}

impl Literal {
    /// CP-SAT's number for a literal: that of its variable, or the complement of that.
    pub fn number(self) -> Option<i64> {
        let Literal::Variable { index, is_negated } = self else { return None };
        Some(if is_negated { !(index as i64) } else { index as i64 })
    }
}

/// How many variables and constraints a model has, or how many of them something needs.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub variables: usize,
    pub constraints: usize,
}

impl Description {
    pub fn extent(&self) -> Extent {
        Extent { variables: self.variables.len(), constraints: self.constraints.len() }
    }
}
