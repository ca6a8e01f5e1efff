//! The syntax tree of a FlatZinc text. Identifiers are resolved, so no parameter is left in it.

use crate::error::Cause;
use crate::set::Set;
use std::ops::RangeInclusive;
use std::rc::Rc;

pub struct Program<'a> {
    pub variables: Vec<Variable<'a>>,
    pub constraints: Vec<Constraint<'a>>,
    pub outputs: Vec<Output<'a>>,
    pub solve: SolveItem<'a>,
}

/// A variable declaration.
pub struct Variable<'a> {
    pub line: usize,
    /// None for an element of an array.
    pub name: Option<&'a str>,
    pub is_bool: bool,
    /// Whether the compiler made it, and not the user.
    pub is_introduced: bool,
    /// `None` where it is unbounded.
    pub domain: Option<Set>,
    /// What it is declared equal to.
    pub assignment: Option<Expr<'a>>,
}

/// A constraint item: a call of a predicate.
pub struct Constraint<'a> {
    pub line: usize,
    pub name: &'a str,
    pub arguments: Vec<Expr<'a>>,
    pub origin: Origin<'a>,
}

/// What MiniZinc's annotations say of where a constraint comes from.
#[derive(Default)]
pub struct Origin<'a> {
    /// The variable that the constraint defines, if the compiler has introduced it.
    pub defined: Option<usize>,
    /// The user's names: of the constraint item, and of expressions in it.
    pub names: Vec<&'a str>,
    pub path: Option<&'a str>,
}

impl<'a> Constraint<'a> {
    /// The arguments, with each array's elements in its place.
    pub fn scalars(&self) -> impl Iterator<Item = &Expr<'a>> {
        self.arguments.iter().flat_map(|argument| match argument {
            Expr::Array(elements) => &elements[..],
            scalar => std::slice::from_ref(scalar),
        })
    }
}

/// A declaration that is annotated with `output_var` or `output_array`.
pub struct Output<'a> {
    pub line: usize,
    pub name: &'a str,
    pub is_bool: bool,
    /// One for each dimension of an array; none for a single variable.
    pub index_sets: Vec<RangeInclusive<i64>>,
    pub elements: Rc<[Expr<'a>]>,
}

pub struct SolveItem<'a> {
    pub line: usize,
    pub goal: Goal<Expr<'a>>,
    pub annotations: Vec<Expr<'a>>,
}

/// What a solve item asks for. The objective is an expression, and an engine integer once loaded.
#[derive(Clone, Copy)]
pub enum Goal<Objective> {
    Satisfy,
    Minimize(Objective),
    Maximize(Objective),
}

/// An expression. It is cheap to clone, as each use of an identifier does.
#[derive(Clone)]
pub enum Expr<'a> {
    Bool(bool),
    Int(i64),
    /// An index into [`Program::variables`].
    Variable(usize),
    Set(Set),
    Array(Rc<[Expr<'a>]>),
    Annotation(Rc<Annotation<'a>>),
    /// Only in an annotation.
    Float(f64),
    /// Only in an annotation. It is as in the source, but for its quotes.
    String(&'a str),
    /// A set of floats: annotations may hold them, and nothing reads them.
    Ignored,
}

pub struct Annotation<'a> {
    pub name: &'a str,
    pub arguments: Vec<Expr<'a>>,
}

impl<'a> Expr<'a> {
    /// The index, if this is a variable.
    pub fn as_variable(&self) -> Option<usize> {
        match *self {
            Expr::Variable(index) => Some(index),
            _ => None,
        }
    }

    /// The name and the arguments, if this is an annotation.
    pub fn as_annotation(&self) -> Option<(&'a str, &[Expr<'a>])> {
        match self {
            Expr::Annotation(annotation) => Some((annotation.name, &annotation.arguments)),
            _ => None,
        }
    }

    /// The value of an integer constant, or of a Boolean one as 0 or 1.
    pub fn constant(&self) -> Result<i64, Cause> {
        match *self {
            Expr::Int(value) => Ok(value),
            Expr::Bool(value) => Ok(value.into()),
            _ => Err("expected a constant".into()),
        }
    }

    pub fn constants(&self) -> Result<Vec<i64>, Cause> {
        self.array()?.iter().map(Expr::constant).collect()
    }

    pub fn array(&self) -> Result<&[Expr<'a>], Cause> {
        match self {
            Expr::Array(elements) => Ok(elements),
            _ => Err("expected an array".into()),
        }
    }

    pub fn set(&self) -> Result<&Set, Cause> {
        match self {
            Expr::Set(set) => Ok(set),
            _ => Err("expected a constant set".into()),
        }
    }
}
