//! Refuses a file that is too large, before memory is spent on it.

use crate::diagnostic::Outcome;
use crate::limits::FileSize;
use crate::syntax::token::{self, Kind};
use crate::{Code, Diagnostic};

fn refusal(message: String, line: Option<usize>) -> Outcome<()> {
    let diagnostic = Diagnostic::new(Code::Limit, message, "split it into smaller ones");
    Err(Box::new(Diagnostic { line, ..diagnostic }))
}

pub fn check_length(bytes: u64, most: usize) -> Outcome<()> {
    match bytes > most as u64 {
        true => refusal(format!("the file is over {} MiB", most >> 20), None),
        false => Ok(()),
    }
}

/// For a file that is not RON.
pub fn check_lines(text: &str, most: FileSize) -> Outcome<()> {
    match text.lines().nth(most.items) {
        Some(_) => refusal(format!("the file has over {} lines", most.items), None),
        None => Ok(()),
    }
}

pub fn check_values(text: &str, most: FileSize) -> Outcome<()> {
    check_length(text.len() as u64, most.bytes)?;
    // Each value follows one of these, so counting them mostly saves reading the tokens.
    let leads = |byte: &u8| u8::from(matches!(byte, b',' | b'(' | b'[' | b'{'));
    let in_chunk = |chunk: &[u8]| usize::from(chunk.iter().map(leads).sum::<u8>());
    let at_most = || text.as_bytes().chunks(128).map(in_chunk).sum::<usize>();
    if text.len() <= most.items || at_most() <= most.items {
        return Ok(());
    }
    let mut before = Kind::Open;
    let mut values = token::code(text).filter(|token| {
        let follows = std::mem::replace(&mut before, token.kind);
        matches!(follows, Kind::Open | Kind::Comma) && token.kind != Kind::Close
    });
    values.nth(most.items).map_or(Ok(()), |token| {
        refusal(format!("the file holds over {} values", most.items), Some(token.line_in(text)))
    })
}
