//! Time expressions: `start:blast - duration:warning + 250ms`.

use std::fmt;

use crate::{Mistake, Time, amount, limits, names};

/// Which of a step's times is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    Start,
    End,
    Duration,
}

impl Edge {
    pub const ALL: [Self; 3] = [Self::Start, Self::End, Self::Duration];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::End => "end",
            Self::Duration => "duration",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

/// One of a step's times, or with no edge a timing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimeRef {
    pub edge: Option<Edge>,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Amount(Time),
    Ref(TimeRef),
    Max(Vec<TimeExpr>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimeExpr {
    pub terms: Vec<(Sign, Term)>,
}

impl TimeExpr {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let mut parser = Parser { text, rest: text };
        let expr = parser.sum(0)?;
        match parser.rest.trim() {
            "" => Ok(expr),
            _ => Err(parser.unexpected()),
        }
    }

    /// Every step and timing that this reads.
    pub fn refs(&self) -> Vec<&TimeRef> {
        let terms = self.terms.iter();
        terms
            .flat_map(|(_, term)| match term {
                Term::Amount(_) => Vec::new(),
                Term::Ref(time) => vec![time],
                Term::Max(options) => options.iter().flat_map(Self::refs).collect(),
            })
            .collect()
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        let rest = self.rest.strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take(&mut self, end: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn name(&mut self) -> Result<&'a str, Mistake> {
        self.rest = self.rest.trim_start();
        match self.take(names::dotted_end(self.rest)) {
            "" => Err(self.unexpected()),
            name => Ok(name),
        }
    }

    fn unexpected(&self) -> Mistake {
        let cause = match self.rest.trim() {
            "" => format!("the time `{}` is unfinished", self.text),
            rest => format!("the time `{}` makes no sense from `{rest}` on", self.text),
        };
        let hint = "join amounts (1.5s), start:step, end:step, duration:step, timings \
                    and max(a, b) with + and -";
        Mistake::new(cause, hint)
    }

    fn sum(&mut self, depth: usize) -> Result<TimeExpr, Mistake> {
        let mut terms = Vec::with_capacity(2);
        loop {
            let sign = if self.eat('-') {
                Sign::Minus
            } else if self.eat('+') || terms.is_empty() {
                Sign::Plus
            } else {
                return Ok(TimeExpr { terms });
            };
            terms.push((sign, self.term(depth)?));
        }
    }

    fn term(&mut self, depth: usize) -> Result<Term, Mistake> {
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|c: char| c.is_numeric() || c == '.') {
            return self.amount(depth);
        }
        let word = self.name()?;
        if self.eat(':') {
            let is_word = |edge: &Edge| edge.as_str().eq_ignore_ascii_case(word);
            let edge = Edge::ALL.into_iter().find(is_word).ok_or_else(|| {
                let edges = Edge::ALL.map(Edge::as_str);
                Mistake::new(
                    format!("a step has no `{word}:`"),
                    names::suggest(word, edges, "use start:, end: or duration:"),
                )
            })?;
            let (edge, name) = (Some(edge), self.name()?.to_owned());
            return Ok(Term::Ref(TimeRef { edge, name }));
        }
        if word.eq_ignore_ascii_case("max") && self.eat('(') {
            return self.max(depth + 1);
        }
        let (edge, name) = (None, word.to_owned());
        Ok(Term::Ref(TimeRef { edge, name }))
    }

    fn amount(&mut self, depth: usize) -> Result<Term, Mistake> {
        let end = self.rest.find(['+', '-', ',', ')']);
        let text = self.take(end.unwrap_or(self.rest.len()));
        // Inside `max`, `1,5s` would silently read as 1 ms and 5 s.
        let after_comma = self.rest.strip_prefix(',').unwrap_or("");
        let splits_number = text.ends_with(|c: char| c.is_ascii_digit())
            && after_comma.starts_with(|c: char| c.is_ascii_digit());
        if splits_number && (depth == 0 || (text != "0" && text.len() < 3)) {
            return Err(amount::decimal_comma(self.text));
        }
        amount::parse(text).map(Term::Amount)
    }

    fn max(&mut self, depth: usize) -> Result<Term, Mistake> {
        if depth > limits::NESTING {
            return Err(Mistake::new(
                format!("`max` is nested more than {} deep", limits::NESTING),
                "one `max` takes any number of times",
            ));
        }
        let mut options = vec![self.sum(depth)?];
        while self.eat(',') {
            options.push(self.sum(depth)?);
        }
        if self.eat(')') { Ok(Term::Max(options)) } else { Err(self.unexpected()) }
    }
}

impl fmt::Display for TimeRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.edge {
            Some(edge) => write!(f, "{}:{}", edge.as_str(), self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl fmt::Display for TimeExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (sign, term)) in self.terms.iter().enumerate() {
            f.write_str(match (index, sign) {
                (0, Sign::Plus) => "",
                (0, Sign::Minus) => "-",
                (_, Sign::Plus) => " + ",
                (_, Sign::Minus) => " - ",
            })?;
            match term {
                Term::Amount(time) => time.fmt(f)?,
                Term::Ref(time) => time.fmt(f)?,
                Term::Max(options) => {
                    let options: Vec<_> = options.iter().map(Self::to_string).collect();
                    write!(f, "max({})", options.join(", "))?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_what_it_reads() {
        let expr = TimeExpr::parse("max( end:a,lead+1500 )-Duration: use.2.b - 0.25 S").unwrap();
        let printed = "max(end:a, lead + 1.5s) - duration:use.2.b - 250ms";
        assert_eq!(expr.to_string(), printed);
        assert_eq!(expr.refs().len(), 3);
    }

    #[test]
    fn says_what_is_wrong() {
        let wrong = |text: &str| TimeExpr::parse(text).unwrap_err().to_string();
        assert!(wrong("2 parsecs").contains("`2 parsecs`"));
        assert!(wrong("strat:a").contains("did you mean `start`"));
        assert!(wrong("end:a +").contains("unfinished"));
        assert!(wrong("1,5s").contains("comma"));
        assert!(wrong("max(1,5s, end:a)").contains("comma"));
        assert!(wrong(&"max(".repeat(100_000)).contains("nested"));
    }
}
