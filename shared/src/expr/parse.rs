use std::ops::Range;

use super::token::{Token, tokenize};
use super::{Builtin, Expr, Operator};
use crate::{Mistake, Value, limits};

/// Loosest first. `not` sits between `and` and the comparisons, so it reads as in speech.
const LEVELS: [&[(&str, Operator)]; 5] = {
    use Operator::*;
    [
        &[("or", Or), ("||", Or)],
        &[("and", And), ("&&", And)],
        &[
            ("==", Equal),
            ("!=", NotEqual),
            ("<", Less),
            ("<=", LessOrEqual),
            (">", Greater),
            (">=", GreaterOrEqual),
        ],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};
const COMPARISON: usize = 2;

/// Words that cannot name a variable.
pub fn is_keyword(word: &str) -> bool {
    matches!(word, "and" | "or" | "not" | "true" | "false")
}

impl Operator {
    pub(super) fn spelling(self) -> &'static str {
        let mut all = LEVELS.into_iter().flatten();
        all.find(|(_, op)| *op == self).map_or("", |(sign, _)| sign)
    }
}

impl Expr {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let tokens = tokenize(text)?;
        let mut parser = Parser { text, rest: &tokens, depth: 0 };
        let expr = parser.level(0)?;
        match parser.rest {
            [] => Ok(expr),
            _ => Err(parser.unexpected()),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a [(Token<'a>, Range<usize>)],
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, wanted: &str) -> bool {
        match self.rest {
            [(Token::Word(text) | Token::Sign(text), _), rest @ ..] if *text == wanted => {
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    fn close(&mut self, inside: Expr) -> Result<Expr, Mistake> {
        if self.eat(")") { Ok(inside) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> Mistake {
        let text = self.text;
        let cause = match self.rest.first() {
            Some((_, at)) => format!("`{text}` makes no sense from `{}` on", &text[at.start..]),
            None if text.trim().is_empty() => "the expression is empty".to_owned(),
            None => format!("`{text}` is unfinished"),
        };
        let hint = "an expression looks like gold + 5 or gold >= 5; put a text in quotes: 'Ada'";
        Mistake::new(cause, hint)
    }

    fn nested(&mut self, level: usize) -> Result<Expr, Mistake> {
        if self.depth >= limits::NESTING {
            return Err(Mistake::new(
                format!("the expression is nested more than {} deep", limits::NESTING),
                "work out a part of it in an earlier Set",
            ));
        }
        self.depth += 1;
        let expr = self.level(level);
        self.depth -= 1;
        expr
    }

    fn level(&mut self, level: usize) -> Result<Expr, Mistake> {
        let Some(operators) = LEVELS.get(level) else {
            return self.operand();
        };
        if level == COMPARISON && self.eat("not") {
            return Ok(Expr::Not(self.nested(level)?.into()));
        }
        let first = self.level(level + 1)?;
        let mut rest = Vec::new();
        while let Some((_, operator)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            rest.push((*operator, self.level(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { Expr::Chain(first.into(), rest) })
    }

    fn operand(&mut self) -> Result<Expr, Mistake> {
        let Some(((token, _), rest)) = self.rest.split_first() else {
            return Err(self.unexpected());
        };
        let before = std::mem::replace(&mut self.rest, rest);
        match token {
            Token::Literal(value) => Ok(Expr::Literal(value.clone())),
            Token::Word(flag @ ("true" | "false")) => Ok(Expr::Literal((*flag == "true").into())),
            Token::Sign("-") => Ok(Expr::Negate(self.nested(LEVELS.len())?.into())),
            Token::Sign("!") => Ok(Expr::Not(self.nested(LEVELS.len())?.into())),
            Token::Sign("(") => {
                let inside = self.nested(0)?;
                self.close(inside)
            }
            Token::Word(word) if !is_keyword(word) => {
                if self.eat("(") {
                    self.call(word)
                } else {
                    Ok(Expr::Variable((*word).into()))
                }
            }
            _ => {
                self.rest = before;
                Err(self.unexpected())
            }
        }
    }

    fn call(&mut self, name: &str) -> Result<Expr, Mistake> {
        let mut args = Vec::new();
        if !matches!(self.rest.first(), Some((Token::Sign(")"), _))) {
            args.push(self.nested(0)?);
            while self.eat(",") {
                args.push(self.nested(0)?);
            }
        }
        let call = match (name, Builtin::named(name), args.as_slice()) {
            ("visits", _, [Expr::Variable(step) | Expr::Literal(Value::Text(step))]) => {
                Expr::Visits(step.clone())
            }
            ("visits", ..) => {
                let cause = "`visits` takes the name of one step";
                return Err(Mistake::new(cause, "write visits(greeting)"));
            }
            (_, Some(builtin), _) => Expr::Builtin(builtin, args),
            _ => Expr::Supplied(name.into(), args),
        };
        self.close(call)
    }
}
