use std::sync::Arc;

use super::{Builtin, Expr, Operator};
use crate::doc::Project;
use crate::value::Type;
use crate::{Mistake, names};

/// The names that an expression may use.
pub struct Scope<'a> {
    pub project: &'a Project,
    /// Gives the id under which a step's visits are counted.
    pub step_id: &'a mut dyn FnMut(&str) -> Result<Arc<str>, Mistake>,
}

impl Expr {
    /// Resolves names and works out the type. Only a checked expression may be evaluated.
    pub fn check(&mut self, scope: &mut Scope<'_>) -> Result<Type, Mistake> {
        match self {
            Self::Literal(value) => Ok(Type::of(value)),
            Self::Variable(name) => variable_type(scope.project, name),
            Self::Visits(step) => {
                *step = (scope.step_id)(step)?;
                Ok(Type::Number)
            }
            Self::Not(inner) => unary("not", Type::Bool, inner.check(scope)?),
            Self::Negate(inner) => unary("-", Type::Number, inner.check(scope)?),
            Self::Chain(first, rest) => {
                let first = first.check(scope)?;
                rest.iter_mut().try_fold(first, |left, (operator, right)| {
                    binary(left, *operator, right.check(scope)?)
                })
            }
            Self::Builtin(builtin, args) => {
                let types = check_all(args, scope)?;
                builtin.result(&types).ok_or_else(|| {
                    let cause = format!("this function cannot take {}", Type::list(&types));
                    Mistake::new(cause, format!("write {}", builtin.usage()))
                })
            }
            Self::Supplied(name, args) => {
                let types = check_all(args, scope)?;
                supplied_type(scope.project, name, &types)
            }
        }
    }
}

impl Type {
    /// In words: "a number, a text", or "nothing".
    pub fn list(types: &[Self]) -> String {
        let words: Vec<_> = types.iter().map(Self::to_string).collect();
        if words.is_empty() { "nothing".to_owned() } else { words.join(", ") }
    }
}

fn check_all(args: &mut [Expr], scope: &mut Scope<'_>) -> Result<Vec<Type>, Mistake> {
    args.iter_mut().map(|arg| arg.check(scope)).collect()
}

fn variable_type(project: &Project, name: &str) -> Result<Type, Mistake> {
    project.variables.get(name).map(Type::of).ok_or_else(|| {
        let otherwise = format!("add it to the project's variables, or for a text write '{name}'");
        Mistake::new(
            format!("there is no variable `{name}`"),
            names::suggest(name, project.variables.names(), &otherwise),
        )
    })
}

fn supplied_type(project: &Project, name: &str, args: &[Type]) -> Result<Type, Mistake> {
    let Some(function) = project.functions.get(name) else {
        let builtins = Builtin::names().map(|name| -> &str { name });
        let known = project.functions.names().chain(builtins).chain(["visits"]);
        return Err(Mistake::new(
            format!("there is no function `{name}`"),
            names::suggest(name, known, "declare it in the project's functions"),
        ));
    };
    if function.args != args {
        let (wanted, given) = (Type::list(&function.args), Type::list(args));
        return Err(Mistake::new(
            format!("`{name}` takes {wanted}, but is given {given}"),
            "change the arguments, or the function's declaration in the project",
        ));
    }
    Ok(Type::of(&function.preview))
}

fn unary(sign: &str, wanted: Type, found: Type) -> Result<Type, Mistake> {
    if found == wanted {
        return Ok(found);
    }
    Err(Mistake::new(
        format!("`{sign}` needs {wanted}, not {found}"),
        "`not` goes before a condition, and `-` before a number",
    ))
}

fn binary(left: Type, operator: Operator, right: Type) -> Result<Type, Mistake> {
    use Operator::*;
    match (operator, left) {
        _ if left != right => None,
        (Equal | NotEqual, _) | (And | Or, Type::Bool) => Some(Type::Bool),
        (Less | LessOrEqual | Greater | GreaterOrEqual, Type::Number) => Some(Type::Bool),
        (Add, Type::Text) | (Add | Subtract | Multiply | Divide | Remainder, Type::Number) => {
            Some(left)
        }
        _ => None,
    }
    .ok_or_else(|| {
        let sign = operator.spelling();
        let hint = match operator {
            Add => "add two numbers or two texts; text(gold) makes a number a text",
            And | Or => "put a condition on each side, as in gold > 0 and met_voss",
            Equal | NotEqual => "compare two values of one type",
            _ => "put a number on each side",
        };
        Mistake::new(format!("`{sign}` cannot join {left} with {right}"), hint)
    })
}
