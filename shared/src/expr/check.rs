use std::sync::Arc;

use super::{Builtin, Expr, Operator};
use crate::doc::Project;
use crate::value::Type;
use crate::{Mistake, limits, names};

/// The names that an expression may use.
pub struct Scope<'a> {
    pub project: &'a Project,
    /// Gives the id under which a step's visits are counted.
    pub step_id: &'a mut dyn FnMut(&str) -> Result<Arc<str>, Mistake>,
}

impl Expr {
    /// Resolves names and works out the type. Only a checked expression may be evaluated.
    /// A derived variable is replaced by its own expression.
    pub fn check(&mut self, scope: &mut Scope<'_>) -> Result<Type, Mistake> {
        self.check_in(scope, &mut Deriving::default())
    }

    /// The checked expression of one of a project's derived variables.
    pub fn derived(project: &Project, name: &str) -> Result<(Self, Type), Mistake> {
        let scope = &mut Scope { project, step_id: &mut |step| Ok(step.into()) };
        Deriving::default().expand(scope, name)
    }

    fn check_in(&mut self, scope: &mut Scope<'_>, within: &mut Deriving) -> Result<Type, Mistake> {
        match self {
            Self::Literal(value) => Ok(Type::of(value)),
            Self::Variable(name) => match scope.project.variables.get(name) {
                Some(value) => Ok(Type::of(value)),
                None => {
                    let found;
                    (*self, found) = within.expand(scope, name)?;
                    Ok(found)
                }
            },
            Self::Visits(_) if !within.open.is_empty() => Err(Mistake::new(
                "a derived variable is in no scene, so it cannot count a step's visits",
                "let the scene set a variable, and read that",
            )),
            Self::Builtin(Builtin::Random, _) if !within.open.is_empty() => Err(Mistake::new(
                "a derived variable cannot draw a random number, since each reading would differ",
                "let a Set step put the draw in a variable, and read that",
            )),
            Self::Visits(step) => {
                *step = (scope.step_id)(step)?;
                Ok(Type::Number)
            }
            Self::Not(inner) => unary("not", Type::Bool, inner.check_in(scope, within)?),
            Self::Negate(inner) => unary("-", Type::Number, inner.check_in(scope, within)?),
            Self::Chain(first, rest) => {
                let first = first.check_in(scope, within)?;
                rest.iter_mut().try_fold(first, |left, (operator, right)| {
                    binary(left, *operator, right.check_in(scope, within)?)
                })
            }
            Self::Builtin(builtin, args) => {
                let types = check_all(args, scope, within)?;
                builtin.result(&types).ok_or_else(|| {
                    let cause = format!("this function cannot take {}", Type::list(&types));
                    Mistake::new(cause, format!("write {}", builtin.usage()))
                })
            }
            Self::Supplied(name, args) => {
                let types = check_all(args, scope, within)?;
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

fn check_all(
    args: &mut [Expr],
    scope: &mut Scope<'_>,
    within: &mut Deriving,
) -> Result<Vec<Type>, Mistake> {
    args.iter_mut().map(|arg| arg.check_in(scope, within)).collect()
}

/// The derived variables that are being put in place.
#[derive(Default)]
struct Deriving {
    open: Vec<Arc<str>>,
    /// Each may read others twice, so a few can add up to very many.
    reads: usize,
}

impl Deriving {
    fn expand(&mut self, scope: &mut Scope<'_>, name: &str) -> Result<(Expr, Type), Mistake> {
        let project = scope.project;
        let Some(text) = project.derived.get(name) else {
            let known = project.variables.names().chain(project.derived.names());
            let otherwise =
                format!("add it to the project's variables, or for a text write '{name}'");
            let cause = format!("there is no variable `{name}`");
            return Err(Mistake::new(cause, names::suggest(name, known, &otherwise)));
        };
        self.reads += 1;
        if let Some(first) = self.open.iter().position(|open| **open == *name) {
            let circle = self.open[first..].join(" -> ");
            let cause = format!("`{name}` is derived from itself: {circle} -> {name}");
            return Err(Mistake::new(cause, "derive one of them from plain variables"));
        } else if self.open.len() >= limits::NESTING || self.reads > limits::DERIVED_READS {
            let cause = format!(
                "derived variables read each other more than {} deep, or over {} times",
                limits::NESTING,
                limits::DERIVED_READS
            );
            return Err(Mistake::new(cause, "let a Set step keep a part in a plain variable"));
        }
        self.open.push(name.into());
        let checked = Expr::parse(text).and_then(|mut expr| {
            let found = expr.check_in(scope, self)?;
            Ok((expr, found))
        });
        self.open.pop();
        checked.map_err(|Mistake { cause, hint }| match self.open[..] {
            [] => Mistake::new(format!("in the derived `{name}`, {cause}"), hint),
            _ => Mistake { cause, hint },
        })
    }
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
