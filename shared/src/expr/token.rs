use std::ops::Range;

use crate::{Mistake, Value, names};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Literal(Value),
    Word(&'a str),
    Sign(&'a str),
}

const SIGNS: [&str; 17] =
    ["==", "!=", "<=", ">=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "!", "(", ")", ","];

pub(super) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let (token, length) = match first {
            '"' | '\'' => quoted(rest, first)?,
            '0'..='9' | '.' => number(&rest[..names::dotted_end(rest)])?,
            _ if names::is_name_char(first) => {
                let word = &rest[..names::dotted_end(rest)];
                (Token::Word(word), word.len())
            }
            _ => {
                let sign = SIGNS.into_iter().find(|sign| rest.starts_with(sign));
                let sign = sign.ok_or_else(|| stray(text, first))?;
                (Token::Sign(sign), sign.len())
            }
        };
        let start = text.len() - rest.len();
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn stray(text: &str, sign: char) -> Mistake {
    let hint = match sign {
        '=' => "compare with ==",
        '$' => "write a variable without $; `$name` is only for a template's parameters",
        _ => "use + - * / %, comparisons, and, or, not",
    };
    Mistake::new(format!("`{sign}` means nothing in `{text}`"), hint)
}

fn number(text: &str) -> Result<(Token<'static>, usize), Mistake> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok((Token::Literal(number.into()), text.len())),
        _ => Err(Mistake::new(format!("`{text}` is not a number"), "write numbers as 5 or 2.5")),
    }
}

fn quoted(text: &str, quote: char) -> Result<(Token<'static>, usize), Mistake> {
    let mut content = String::new();
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => content.extend(chars.next().map(|(_, escaped)| escaped)),
            _ if c == quote => return Ok((Token::Literal(content.into()), at + 1)),
            _ => content.push(c),
        }
    }
    Err(Mistake::new(format!("the text {text} is never closed"), format!("end it with {quote}")))
}

/// The expression that gives `value`.
pub fn literal(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'")),
        Value::Number(number) => number.to_string(),
        Value::Bool(flag) => flag.to_string(),
    }
}

/// What a word in an expression names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Variable,
    Step,
    Function,
}

/// Replaces the names that `new_name` answers for, and leaves the rest as typed.
pub fn rename(text: &str, new_name: &mut impl FnMut(Use, &str) -> Option<String>) -> String {
    // A template's `$name` is no token; a filler of the same width keeps the positions.
    let masked = text.replace('$', "_");
    let tokens = tokenize(&masked).unwrap_or_default();
    let token_at = |index: usize| tokens.get(index).map(|(token, _)| token);
    let (mut renamed, mut copied) = (String::new(), 0);
    for (index, (token, range)) in tokens.iter().enumerate() {
        let in_visits = token_at(index.wrapping_sub(2)) == Some(&Token::Word("visits"))
            && token_at(index.wrapping_sub(1)) == Some(&Token::Sign("("));
        let word = &text[range.clone()];
        let replacement = match token {
            Token::Word(_) if token_at(index + 1) == Some(&Token::Sign("(")) => {
                new_name(Use::Function, word)
            }
            Token::Word(_) if in_visits => new_name(Use::Step, word),
            Token::Literal(Value::Text(step)) if in_visits => new_name(Use::Step, step),
            Token::Word(_) => new_name(Use::Variable, word),
            _ => None,
        };
        if let Some(replacement) = replacement {
            renamed += &text[copied..range.start];
            renamed += &replacement;
            copied = range.end;
        }
    }
    renamed + &text[copied..]
}
