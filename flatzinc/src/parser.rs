//! Tokens to a [`Program`], by recursive descent. Each identifier is resolved as it is read.

use crate::error::{Cause, Error};
use crate::lexer::{Lexer, Token};
use crate::set::Set;
use crate::syntax::{Annotation, Constraint, Expr, Goal, Origin, Output, Program, SolveItem, Variable};
use cpz_engine::Limits;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// How deep brackets may nest, so that no input overflows the stack.
const MAX_DEPTH: usize = 100;

/// The most variables that arrays with no value may declare between them, as they take no room in the text.
const MAX_IMPLIED_VARIABLES: usize = 10_000_000;

const NO_JSON: &str = "this is FlatZinc in JSON, which is not supported; compile without `--fzn-format json`";
const NO_FLOATS: &str = "floats are not supported";
const NO_SET_VARIABLES: &str =
    "set variables are not supported here; compile with `minizinc --solver cpz`, which turns them into Booleans";

/// Gives `None` if a limit is reached first.
pub fn parse<'a>(source: &'a str, limits: &Limits) -> Result<Option<Program<'a>>, Error> {
    let mut parser = Parser::new(source);
    let solve = parser.items(limits).map_err(|cause| Error::new(parser.lexer.line(), cause))?;
    let Parser { variables, constraints, outputs, .. } = parser;
    Ok(solve.map(|solve| Program { variables, constraints, outputs, solve }))
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    /// What each declared identifier stands for.
    symbols: HashMap<&'a str, Expr<'a>>,
    variables: Vec<Variable<'a>>,
    constraints: Vec<Constraint<'a>>,
    outputs: Vec<Output<'a>>,
    /// How many brackets are open.
    depth: usize,
    /// Floats, calls and undeclared identifiers are allowed only in annotations.
    in_annotation: bool,
}

/// The type of a declaration. For an array, the other fields describe its elements.
struct Type {
    /// `None` unless it is an array.
    length: Option<usize>,
    is_var: bool,
    is_bool: bool,
    /// `None` where it is unbounded.
    domain: Option<Set>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str) -> Parser<'a> {
        Parser {
            lexer: Lexer::new(source),
            symbols: HashMap::new(),
            variables: Vec::new(),
            constraints: Vec::new(),
            outputs: Vec::new(),
            depth: 0,
            in_annotation: false,
        }
    }

    /// Reads every item, and gives the solve item, which is the last.
    fn items(&mut self, limits: &Limits) -> Result<Option<SolveItem<'a>>, Cause> {
        self.lexer.advance()?;
        if self.lexer.peek() == Token::Symbol("{") {
            return Err(NO_JSON.into());
        }
        while limits.check().is_ok() {
            match self.lexer.peek() {
                Token::Identifier("predicate") => self.skip_predicate_item()?,
                Token::Identifier("constraint") => self.constraint_item()?,
                Token::Identifier("solve") => return Ok(Some(self.solve_item()?)),
                _ => self.declaration()?,
            }
            self.lexer.expect(";")?;
        }
        Ok(None)
    }

    fn skip_predicate_item(&mut self) -> Result<(), Cause> {
        while !matches!(self.lexer.peek(), Token::Symbol(";") | Token::End) {
            self.lexer.advance()?;
        }
        Ok(())
    }

    fn constraint_item(&mut self) -> Result<(), Cause> {
        let line = self.lexer.line();
        self.lexer.expect("constraint")?;
        let name = self.identifier()?;
        self.lexer.expect("(")?;
        let arguments = self.list_until(")")?;
        let mut origin = Origin::default();
        for annotation in self.annotations()?.iter().filter_map(Expr::as_annotation) {
            match annotation {
                ("defines_var", &[Expr::Variable(index)]) if self.variables[index].is_introduced => {
                    origin.defined = Some(index)
                }
                ("mzn_constraint_name" | "mzn_expression_name", &[Expr::String(name)]) => origin.names.push(name),
                ("mzn_path", &[Expr::String(path)]) => origin.path = Some(path),
                _ => {}
            }
        }
        self.constraints.push(Constraint { line, name, arguments, origin });
        Ok(())
    }

    fn solve_item(&mut self) -> Result<SolveItem<'a>, Cause> {
        let line = self.lexer.line();
        self.lexer.expect("solve")?;
        let annotations = self.annotations()?;
        let goal = if self.lexer.eat("satisfy")? {
            Goal::Satisfy
        } else if self.lexer.eat("minimize")? {
            Goal::Minimize(self.expr()?)
        } else if self.lexer.eat("maximize")? {
            Goal::Maximize(self.expr()?)
        } else {
            return Err(self.lexer.expected("`satisfy`, `minimize` or `maximize`"));
        };
        self.lexer.expect(";")?;
        if self.lexer.peek() != Token::End {
            return Err(self.lexer.expected("nothing after the solve item"));
        }
        Ok(SolveItem { line, goal, annotations })
    }

    /// Reads the declaration of a parameter, a variable, or an array of either.
    fn declaration(&mut self) -> Result<(), Cause> {
        let line = self.lexer.line();
        let declared = self.declared_type()?;
        self.lexer.expect(":")?;
        let name = self.identifier()?;
        let annotations = self.annotations()?;
        let assignment = if self.lexer.eat("=")? { Some(self.expr()?) } else { None };
        self.check_length(name, &declared, assignment.as_ref())?;

        let Some(value) = self.declare(line, &declared, assignment) else {
            return Err(format!("expected a value of its own type for `{name}`").into());
        };
        if let Expr::Variable(index) = value {
            self.variables[index].name = Some(name);
        }
        for annotation in annotations.iter().filter_map(Expr::as_annotation) {
            let (index_sets, elements) = match (annotation, &value) {
                (("var_is_introduced", []), &Expr::Variable(index)) => {
                    self.variables[index].is_introduced = true;
                    continue;
                }
                (("output_var", []), _) => (Vec::new(), Rc::from([value.clone()])),
                (("output_array", [Expr::Array(sets)]), Expr::Array(elements)) => (index_sets(sets)?, elements.clone()),
                _ => continue,
            };
            self.outputs.push(Output { line, name, is_bool: declared.is_bool, index_sets, elements });
        }
        match self.symbols.insert(name, value) {
            None => Ok(()),
            Some(_) => Err(format!("`{name}` is declared twice").into()),
        }
    }

    fn check_length(&self, name: &str, declared: &Type, assignment: Option<&Expr>) -> Result<(), Cause> {
        match (declared.length, assignment) {
            (Some(length), Some(Expr::Array(elements))) if elements.len() != length => {
                Err(format!("`{name}` is declared with {length} elements, but has {}", elements.len()).into())
            }
            (Some(length), None) if length > MAX_IMPLIED_VARIABLES.saturating_sub(self.variables.len()) => {
                Err(format!("`{name}` takes the model past {MAX_IMPLIED_VARIABLES} variables").into())
            }
            _ => Ok(()),
        }
    }

    /// Makes the variables of a declaration, and gives what its identifier stands for.
    /// Gives `None` if the assignment is missing, or does not fit the type.
    fn declare(&mut self, line: usize, declared: &Type, assignment: Option<Expr<'a>>) -> Option<Expr<'a>> {
        match declared.length {
            None if declared.is_var => return Some(self.new_variable(line, declared, assignment)),
            Some(length) if declared.is_var && assignment.is_none() => {
                return Some(Expr::Array((0..length).map(|_| self.new_variable(line, declared, None)).collect()));
            }
            _ => {}
        }
        let restricts_elements = declared.is_var && !declared.is_bool && declared.domain.is_some();
        match assignment? {
            // Each element gets an alias, which carries the array's domain.
            Expr::Array(elements) if restricts_elements => {
                let aliases = elements.iter().map(|element| self.new_variable(line, declared, Some(element.clone())));
                Some(Expr::Array(aliases.collect()))
            }
            value if declared.length.is_some() == matches!(value, Expr::Array(_)) => Some(value),
            _ => None,
        }
    }

    fn new_variable(&mut self, line: usize, declared: &Type, assignment: Option<Expr<'a>>) -> Expr<'a> {
        let index = self.variables.len();
        self.variables.push(Variable {
            line,
            name: None,
            is_bool: declared.is_bool,
            is_introduced: false,
            domain: declared.domain.clone(),
            assignment,
        });
        Expr::Variable(index)
    }

    fn declared_type(&mut self) -> Result<Type, Cause> {
        let length = if self.lexer.eat("array")? { Some(self.array_length()?) } else { None };
        let is_var = self.lexer.eat("var")?;
        let is_bool = self.lexer.peek() == Token::Identifier("bool");
        // Only a parameter may be a set. MiniZinc leaves the type of an empty array as it was.
        if (!is_var || length == Some(0)) && self.lexer.peek() == Token::Identifier("set") {
            self.lexer.advance()?;
            self.lexer.expect("of")?;
        }
        let domain = self.domain()?;
        Ok(Type { length, is_var, is_bool, domain })
    }

    /// Reads `[1..n] of`.
    fn array_length(&mut self) -> Result<usize, Cause> {
        self.lexer.expect("[")?;
        let length = match &self.list_until("]")?[..] {
            [Expr::Set(set)] => match set.ranges() {
                [] => Some(0),
                [range] if *range.start() == 1 => usize::try_from(*range.end()).ok(),
                _ => None,
            },
            _ => None,
        };
        self.lexer.expect("of")?;
        length.ok_or_else(|| "expected the index set of an array to be `1..n`".into())
    }

    /// Reads a scalar type, and gives its values: `None` for all integers.
    fn domain(&mut self) -> Result<Option<Set>, Cause> {
        match self.lexer.peek() {
            Token::Identifier("bool") => {
                self.lexer.advance()?;
                Ok(Some(Set::from_range(0..=1)))
            }
            Token::Identifier("int") => {
                self.lexer.advance()?;
                Ok(None)
            }
            Token::Int(_) | Token::Symbol("{") => match self.expr()? {
                Expr::Set(set) => Ok(Some(set)),
                _ => Err(self.lexer.expected("`..`")),
            },
            Token::Identifier("float") | Token::Float => Err(NO_FLOATS.into()),
            Token::Identifier("set") => Err(NO_SET_VARIABLES.into()),
            _ => Err(self.lexer.expected("a declaration, a constraint or the solve item")),
        }
    }

    fn annotations(&mut self) -> Result<Vec<Expr<'a>>, Cause> {
        let mut annotations = Vec::new();
        self.in_annotation = true;
        while self.lexer.eat("::")? {
            annotations.push(self.expr()?);
        }
        self.in_annotation = false;
        Ok(annotations)
    }

    fn expr(&mut self) -> Result<Expr<'a>, Cause> {
        match self.lexer.peek() {
            Token::Identifier(word @ ("true" | "false")) => {
                self.lexer.advance()?;
                Ok(Expr::Bool(word == "true"))
            }
            Token::Identifier(_) => self.identifier_expr(),
            Token::Int(_) => self.integer_or_range(),
            Token::Symbol("[") => self.array_literal(),
            Token::Symbol("{") => self.set_literal(),
            Token::Float if !self.in_annotation => Err(NO_FLOATS.into()),
            Token::Float => self.float_literal(),
            Token::String => self.string_literal(),
            _ => Err(self.lexer.expected("a value")),
        }
    }

    /// Reads a declared identifier, an array access or an annotation.
    fn identifier_expr(&mut self) -> Result<Expr<'a>, Cause> {
        let name = self.identifier()?;
        let next = self.lexer.peek();
        if self.in_annotation && next == Token::Symbol("(") {
            self.lexer.advance()?;
            let arguments = self.list_until(")")?;
            return Ok(Expr::Annotation(Rc::new(Annotation { name, arguments })));
        }
        match self.symbols.get(name).cloned() {
            Some(Expr::Array(elements)) if next == Token::Symbol("[") => self.array_access(name, &elements),
            Some(value) => Ok(value),
            None if self.in_annotation => Ok(Expr::Annotation(Rc::new(Annotation { name, arguments: Vec::new() }))),
            None => Err(format!("`{name}` is not declared").into()),
        }
    }

    fn array_access(&mut self, name: &str, elements: &[Expr<'a>]) -> Result<Expr<'a>, Cause> {
        self.lexer.expect("[")?;
        let indices = self.list_until("]")?;
        let length = elements.len() as i64;
        match indices[..] {
            [Expr::Int(index)] if (1..=length).contains(&index) => Ok(elements[index as usize - 1].clone()),
            _ => Err(format!("expected an index from 1 to {length} into `{name}`").into()),
        }
    }

    fn integer_or_range(&mut self) -> Result<Expr<'a>, Cause> {
        let first = self.integer()?;
        if self.lexer.eat("..")? {
            let last = self.integer()?;
            return Ok(Expr::Set(Set::from_range(first..=last)));
        }
        Ok(Expr::Int(first))
    }

    fn array_literal(&mut self) -> Result<Expr<'a>, Cause> {
        self.lexer.expect("[")?;
        let elements = self.list_until("]")?;
        // By name, arrays could otherwise nest to any depth.
        if !self.in_annotation && elements.iter().any(|element| matches!(element, Expr::Array(_))) {
            return Err("arrays inside arrays are not allowed".into());
        }
        Ok(Expr::Array(elements.into()))
    }

    fn set_literal(&mut self) -> Result<Expr<'a>, Cause> {
        self.lexer.expect("{")?;
        let mut members = Vec::new();
        for member in self.list_until("}")? {
            match member {
                Expr::Int(value) => members.push(value),
                _ if self.in_annotation => return Ok(Expr::Ignored),
                _ => return Err("expected only integers in a set".into()),
            }
        }
        Ok(Expr::Set(Set::from_members(members)))
    }

    fn string_literal(&mut self) -> Result<Expr<'a>, Cause> {
        let quoted = self.lexer.lexeme();
        self.lexer.advance()?;
        Ok(Expr::String(&quoted[1..quoted.len() - 1]))
    }

    /// Reads a float, or skips a range of floats.
    fn float_literal(&mut self) -> Result<Expr<'a>, Cause> {
        let float = self.lexer.lexeme().parse();
        self.lexer.advance()?;
        if self.lexer.eat("..")? {
            self.lexer.advance()?;
            return Ok(Expr::Ignored);
        }
        Ok(float.map_or(Expr::Ignored, Expr::Float))
    }

    /// Reads expressions between commas, and then the closing bracket. A trailing comma is allowed.
    fn list_until(&mut self, closing: &str) -> Result<Vec<Expr<'a>>, Cause> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("brackets may nest at most {MAX_DEPTH} deep").into());
        }
        let mut exprs = Vec::new();
        while !self.lexer.eat(closing)? {
            exprs.push(self.expr()?);
            if !self.lexer.eat(",")? {
                self.lexer.expect(closing)?;
                break;
            }
        }
        self.depth -= 1;
        Ok(exprs)
    }

    fn identifier(&mut self) -> Result<&'a str, Cause> {
        let Token::Identifier(name) = self.lexer.peek() else {
            return Err(self.lexer.expected("a name"));
        };
        self.lexer.advance()?;
        Ok(name)
    }

    fn integer(&mut self) -> Result<i64, Cause> {
        let Token::Int(value) = self.lexer.peek() else {
            return Err(self.lexer.expected("an integer"));
        };
        self.lexer.advance()?;
        Ok(value)
    }
}

/// The argument of `output_array`, as ranges. An empty index set is printed as `1..0`.
fn index_sets(sets: &[Expr]) -> Result<Vec<RangeInclusive<i64>>, Cause> {
    let index_set = |set: &Expr| match set.set().map(Set::ranges) {
        Ok([]) => Ok(RangeInclusive::new(1, 0)),
        Ok([range]) => Ok(range.clone()),
        _ => Err("expected ranges in `output_array`".into()),
    };
    sets.iter().map(index_set).collect()
}
