//! From expressions and conditions to variables and constraints.

use super::condition::Formula;
use super::{Condition, Expr, Operand};
use crate::constraints::Linear;
use crate::{Error, Int, Lit, Model, Relation, Statement, Term};

impl Statement for Condition {
    type Outcome = Result<(), Error>;

    fn require_in(self, model: &mut Model) -> Result<(), Error> {
        // No part may be posted if a later one is refused.
        model.check_formula(&self.0)?;
        model.require_formula(&self.0)
    }
}

impl Model {
    /// The literal that holds exactly where the condition does.
    #[doc(alias = "reification")]
    pub fn lit_of(&mut self, condition: Condition) -> Result<Lit, Error> {
        self.reify_formula(&condition.0)
    }

    /// An integer that always equals the expression: a view where one will do, or else a new variable.
    pub fn define(&mut self, expr: impl Into<Expr>) -> Result<Int, Error> {
        // The expression is the sum of the terms, less the total.
        let Linear { mut terms, total, .. } = self.normalise(&expr.into(), Relation::Eq)?;
        let narrow = |value: i128| i64::try_from(value).map_err(|_| Error::Overflow);
        if let [Term { coefficient: 1, x }] = terms[..] {
            return self.offset(x, narrow(-total)?);
        }
        let min: i128 = terms.iter().map(|term| term.at(self.store.state.min(term.x))).sum();
        let max: i128 = terms.iter().map(|term| term.at(self.store.state.max(term.x))).sum();
        let value = self.int(narrow(min - total)?..=narrow(max - total)?)?;
        terms.push((-value).into());
        self.always().sum(terms, Relation::Eq, narrow(total)?)?;
        Ok(value)
    }

    /// The terms and the total that compare as the expression does with zero.
    fn terms_and_total(&mut self, expr: &Expr) -> Result<(Vec<Term>, i64), Error> {
        if expr.has_overflowed {
            return Err(Error::Overflow);
        }
        let total = expr.constant.checked_neg().ok_or(Error::Overflow)?;
        let terms = expr.terms.iter().map(|&(coefficient, operand)| match operand {
            Operand::Int(x) => Term { coefficient, x },
            Operand::Atom(atom) => Term { coefficient, x: self.lit(atom).into() },
        });
        Ok((terms.collect(), total))
    }

    fn normalise(&mut self, expr: &Expr, relation: Relation) -> Result<Linear, Error> {
        let (terms, total) = self.terms_and_total(expr)?;
        Linear::new(&terms, relation, total, &self.store.state)
    }

    fn check_formula(&mut self, formula: &Formula) -> Result<(), Error> {
        match formula {
            Formula::Atom(_) => {}
            Formula::Linear(expr, relation) => {
                self.normalise(expr, *relation)?;
            }
            Formula::Any(parts) | Formula::All(parts) => {
                for part in parts {
                    self.check_formula(part)?;
                }
            }
        }
        Ok(())
    }

    fn require_formula(&mut self, formula: &Formula) -> Result<(), Error> {
        match formula {
            Formula::Atom(atom) => self.require(*atom),
            Formula::Linear(expr, relation) => {
                let (terms, total) = self.terms_and_total(expr)?;
                self.sum(terms, *relation, total)?;
            }
            Formula::Any(parts) => self.require_any(parts)?,
            Formula::All(parts) => {
                for part in parts {
                    self.require_formula(part)?;
                }
            }
        }
        Ok(())
    }

    /// Half reification: a part that is no atom is posted under a new literal. The last such part needs
    /// none, as it is posted for where all the others fail. So `a | b` costs one literal.
    fn require_any(&mut self, parts: &[Formula]) -> Result<(), Error> {
        let mut lits = Vec::new();
        let mut compound = Vec::new();
        for part in parts {
            match part {
                Formula::Atom(atom) => lits.push(self.lit(*atom)),
                _ => compound.push(part),
            }
        }
        let Some(last) = compound.pop() else {
            self.clause(lits);
            return Ok(());
        };
        for part in compound {
            let chosen = self.bool();
            self.when(chosen).require_formula(part)?;
            lits.push(chosen);
        }
        let another_holds = self.any(lits);
        self.when(!another_holds).require_formula(last)
    }

    fn reify_formula(&mut self, formula: &Formula) -> Result<Lit, Error> {
        match formula {
            Formula::Atom(atom) => Ok(self.lit(*atom)),
            Formula::Linear(expr, relation) => {
                let (terms, total) = self.terms_and_total(expr)?;
                self.reify(terms, *relation, total)
            }
            Formula::Any(parts) => self.reify_each(parts).map(|lits| self.any(lits)),
            Formula::All(parts) => self.reify_each(parts).map(|lits| self.all(lits)),
        }
    }

    fn reify_each(&mut self, parts: &[Formula]) -> Result<Vec<Lit>, Error> {
        parts.iter().map(|part| self.reify_formula(part)).collect()
    }
}
