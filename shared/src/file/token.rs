//! RON's tokens. ron itself gives no positions and drops comments, so we look at these for both.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open,
    Close,
    Comma,
    Colon,
    Comment,
    Text,
    /// A number, an identifier, or anything else.
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Token<'a> {
    /// A string's content, or the token as it is.
    pub fn unquoted(&self) -> Cow<'a, str> {
        let inside = self.text.strip_prefix('"').and_then(|t| t.strip_suffix('"'));
        match (self.kind, inside) {
            (Kind::Text, Some(inside)) if !inside.contains('\\') => inside.into(),
            (Kind::Text, _) => {
                ron::from_str::<String>(self.text).map_or(self.text.into(), Cow::from)
            }
            _ => self.text.into(),
        }
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (kind, length) = match rest.as_bytes() {
            [] => return None,
            [b'(' | b'[' | b'{', ..] => (Kind::Open, 1),
            [b')' | b']' | b'}', ..] => (Kind::Close, 1),
            [b',', ..] => (Kind::Comma, 1),
            [b':', ..] => (Kind::Colon, 1),
            [b'/', b'/', ..] => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (Kind::Comment, block_comment_length(rest.as_bytes())),
            [b'"', ..] => (Kind::Text, quoted_length(rest.as_bytes())),
            _ => raw_length(rest)
                .map_or_else(|| (Kind::Word, word_length(rest)), |n| (Kind::Text, n)),
        };
        let at = text.len() - rest.len();
        let (text, after) = rest.split_at(length);
        rest = after;
        Some(Token { kind, text, at })
    })
}

/// The tokens that ron reads.
pub(super) fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.kind != Kind::Comment)
}

fn word_length(text: &str) -> usize {
    let ends = |c: char| c.is_whitespace() || "()[]{},:\"/".contains(c);
    let end = text.char_indices().skip(1).find(|(_, c)| ends(*c));
    end.map_or(text.len(), |(at, _)| at)
}

fn quoted_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    bytes.len()
}

fn raw_length(text: &str) -> Option<usize> {
    let after_hashes = text.strip_prefix('r')?.trim_start_matches('#');
    let content = after_hashes.strip_prefix('"')?;
    let closing = format!("\"{}", &text[1..text.len() - after_hashes.len()]);
    let end = content.find(&closing).map_or(content.len(), |at| at + closing.len());
    Some(text.len() - content.len() + end)
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}
