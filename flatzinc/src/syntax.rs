//! A FlatZinc text once it is parsed and its names are resolved.

use std::rc::Rc;

/// Ranges in rising order, with gaps between them.
pub type Set = Rc<[(i64, i64)]>;

#[derive(Clone)]
pub enum Expr<'a> {
    Bool(bool),
    Int(i64),
    /// An index into [`Program::variables`].
    Variable(usize),
    Set(Set),
    Array(Rc<[Expr<'a>]>),
    /// An annotation, with or without arguments.
    Call(Rc<(&'a str, Vec<Expr<'a>>)>),
    /// A float or a string, which only annotations may hold.
    Other,
}

impl<'a> Expr<'a> {
    pub fn call(&self) -> Option<(&'a str, &[Expr<'a>])> {
        if let Expr::Call(call) = self { Some((call.0, &call.1)) } else { None }
    }
}

pub struct Variable<'a> {
    pub line: usize,
    pub is_bool: bool,
    /// `None` where it is unbounded.
    pub domain: Option<Set>,
    /// What it is declared equal to.
    pub value: Option<Expr<'a>>,
}

pub struct Constraint<'a> {
    pub line: usize,
    pub name: &'a str,
    pub arguments: Vec<Expr<'a>>,
}

pub struct Output<'a> {
    pub line: usize,
    pub name: &'a str,
    pub is_bool: bool,
    /// The index sets of an array; none for a single variable.
    pub shape: Vec<(i64, i64)>,
    pub values: Rc<[Expr<'a>]>,
}

pub struct Goal<'a> {
    pub line: usize,
    /// The objective, and whether it is to be maximised.
    pub objective: Option<(Expr<'a>, bool)>,
    pub annotations: Vec<Expr<'a>>,
}

pub struct Program<'a> {
    pub variables: Vec<Variable<'a>>,
    pub constraints: Vec<Constraint<'a>>,
    pub outputs: Vec<Output<'a>>,
    pub goal: Goal<'a>,
}
