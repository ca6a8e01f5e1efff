//! The engine model while it is built, and expressions as its integers and literals.

use crate::error::Cause;
use crate::syntax::Expr;
use cpz_engine::{Int, Lit, Model};

pub struct Builder<'m> {
    pub model: &'m mut Model,
    /// Indexed as [`Expr::Variable`] is.
    variables: Vec<Binding>,
}

/// What a FlatZinc variable stands for. A Boolean is an integer that is 0 or 1.
struct Binding {
    int: Int,
    is_bool: bool,
}

impl Builder<'_> {
    pub fn new(model: &mut Model) -> Builder<'_> {
        Builder { model, variables: Vec::new() }
    }

    /// What `post` posts need hold only where `condition` does.
    pub fn when<T>(&mut self, condition: Lit, post: impl FnOnce(&mut Builder) -> T) -> T {
        let mut model = self.model.when(condition);
        let mut inner = Builder { model: &mut model, variables: std::mem::take(&mut self.variables) };
        let result = post(&mut inner);
        self.variables = inner.variables;
        result
    }

    /// Binds the next FlatZinc variable, in the order of declaration.
    pub fn bind(&mut self, int: Int, is_bool: bool) {
        self.variables.push(Binding { int, is_bool });
    }

    /// Of the names that one variable is given, the last is kept.
    pub fn name(&mut self, x: Int, is_bool: bool, name: &str) {
        if is_bool {
            let lit = self.model.lit(x.at_least(1));
            self.model.name_bool(lit, name);
        } else {
            self.model.name_int(x, name);
        }
    }

    /// A variable or a constant, with a Boolean as 0 or 1.
    pub fn int(&mut self, expr: &Expr) -> Result<Int, Cause> {
        if let Expr::Variable(index) = *expr {
            return Ok(self.variables[index].int);
        }
        let value = expr.constant().map_err(|_| "expected a variable or a constant")?;
        Ok(self.model.int(value..=value)?)
    }

    pub fn ints(&mut self, expr: &Expr) -> Result<Vec<Int>, Cause> {
        expr.array()?.iter().map(|element| self.int(element)).collect()
    }

    /// A Boolean variable or constant.
    pub fn lit(&mut self, expr: &Expr) -> Result<Lit, Cause> {
        match *expr {
            Expr::Bool(value) => Ok(value.into()),
            Expr::Variable(index) if self.variables[index].is_bool => {
                let x = self.variables[index].int;
                Ok(self.model.lit(x.at_least(1)))
            }
            _ => Err("expected a Boolean".into()),
        }
    }

    pub fn lits(&mut self, expr: &Expr) -> Result<Vec<Lit>, Cause> {
        expr.array()?.iter().map(|element| self.lit(element)).collect()
    }
}
