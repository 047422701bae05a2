//! RON's tokens. ron itself gives no positions and drops comments, so we look at these for both.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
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
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Token<'a> {
    pub fn line_in(&self, text: &str) -> usize {
        text[..self.at].split('\n').count()
    }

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

/// The tokens that ron reads. Comments are noted on the way.
pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    pub comments: Vec<Token<'a>>,
    keeps_comments: bool,
}

pub(crate) fn code(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0, comments: Vec::new(), keeps_comments: false }
}

impl<'a> Tokens<'a> {
    pub fn starting_at(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub fn keeping_comments(self) -> Self {
        Self { keeps_comments: true, ..self }
    }

    pub fn peek(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            let (kind, length) = first_of(rest)?;
            let token = Token { kind, text: &rest[..length], at: self.at };
            if kind != Kind::Comment {
                return Some(token);
            }
            self.comments.extend(self.keeps_comments.then_some(token));
            self.at += length;
        }
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(Kind) -> bool) -> Option<Token<'a>> {
        let token = self.peek().filter(|token| is_wanted(token.kind))?;
        self.at += token.text.len();
        Some(token)
    }

    /// Goes past the bracket that closes the one just read, and returns where that ends.
    /// It is several times as quick as taking each token.
    pub fn skip_to_close(&mut self) -> usize {
        let (bytes, mut depth) = (self.text.as_bytes(), 1_usize);
        while let Some(byte) = bytes.get(self.at).filter(|_| depth > 0) {
            let may_be_raw = || matches!(bytes.get(self.at + 1), Some(b'"' | b'#'));
            match byte {
                b'(' | b'[' | b'{' => (depth, self.at) = (depth + 1, self.at + 1),
                b')' | b']' | b'}' => (depth, self.at) = (depth - 1, self.at + 1),
                b'"' => self.at += quoted_length(&bytes[self.at..]),
                b'r' if may_be_raw() => self.at += raw_length(&self.text[self.at..]).unwrap_or(1),
                b'/' if matches!(bytes.get(self.at + 1), Some(b'/' | b'*')) => _ = self.peek(),
                _ => self.at += 1,
            }
        }
        self.at
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.next_if(|_| true)
    }
}

/// Where the line ends that `at` is in, counting a comment of several lines as a part of it.
pub(crate) fn line_end(text: &str, at: usize) -> usize {
    let mut rest = &text[at..];
    loop {
        rest = rest.trim_start_matches(' ');
        match first_of(rest) {
            Some((_, length)) if !rest.starts_with('\n') => rest = &rest[length..],
            _ => return text.len() - rest.len().saturating_sub(1),
        }
    }
}

/// The kind and the length of the token that `text` starts with.
fn first_of(text: &str) -> Option<(Kind, usize)> {
    Some(match text.as_bytes() {
        [] => return None,
        [b'(' | b'[' | b'{', ..] => (Kind::Open, 1),
        [b')' | b']' | b'}', ..] => (Kind::Close, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b':', ..] => (Kind::Colon, 1),
        [b'/', b'/', ..] => (Kind::Comment, text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => (Kind::Comment, block_comment_length(text.as_bytes())),
        [b'"', ..] => (Kind::Text, quoted_length(text.as_bytes())),
        _ => raw_length(text).map_or_else(|| (Kind::Word, word_length(text)), |n| (Kind::Text, n)),
    })
}

fn word_length(text: &str) -> usize {
    let ends = |c: char| {
        matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/') || c.is_whitespace()
    };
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

/// The word that a file starts with, such as `Scene` or `Bundle`.
pub fn root_name(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    code(text).find_map(|token| {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_name = depth == 0 && token.kind == Kind::Word && !token.text.starts_with('#');
        is_name.then_some(token.text)
    })
}
