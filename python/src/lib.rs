//! The native module of the Python package, `cpz._native`.
//!
//! A `CpModel` is a description (`description.rs`), as its constraints can be given conditions after they are added. A
//! search loads it into the engine (`load.rs`), and later searches load only what is new.

mod arguments;
mod description;
mod domain;
mod expression;
mod guest;
mod handles;
mod load;
mod model;
mod operators;
mod owner;
mod post;
mod puzzles;
mod response;
mod search;
mod settings;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        domain::Domain,
        handles::{ConstraintHandle, IntervalVar},
        model::BaseModel,
        operators::{BoundedLinearExpression, IntVar, LinearExpr, NotBooleanVariable},
        puzzles::{Board, Fault, NoAnswerError, Puzzle, Rating, Step, generate, kinds, read, read_all},
        response::Response,
        search::Searcher,
    };
}
