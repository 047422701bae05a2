//! The canonical form. ron writes the values; this only places the line breaks and comments.

use serde::Serialize;

use super::token::{Kind, Token};
use super::tree::Node;
use super::{Comments, Document};

const WIDTH: usize = 110;
const INDENT: &str = "    ";

/// The document as its file: keys sorted, defaults left out, text as typed, LF.
pub fn write<D: Document>(document: &D) -> String {
    // Documents hold only what RON can say, and are shallow, so this does not fail.
    let compact = super::options().to_string(document).unwrap_or_default();
    let root = Node::parse(&compact);
    let mut printer = Printer {
        out: String::with_capacity(compact.len() * 2),
        comments: document.comments().fitted_to(&root),
        path: Vec::new(),
    };
    printer.comments(0);
    printer.out += D::NAME;
    printer.broken(&root, 0);
    printer.out + "\n"
}

/// Any value on one line, for what only programs read.
pub fn to_compact(value: &impl Serialize) -> String {
    ron::to_string(value).unwrap_or_default()
}

struct Printer {
    out: String,
    comments: Comments,
    path: Vec<String>,
}

impl Printer {
    fn comments(&mut self, depth: usize) {
        for comment in self.comments.at(&self.path) {
            self.out += &format!("{}{comment}\n", INDENT.repeat(depth));
        }
    }

    /// The brackets, with each child on lines of its own.
    fn broken(&mut self, node: &Node<'_>, depth: usize) {
        let open = node.bracket.unwrap_or('(');
        let is_section = depth == 1 && open == '{';
        self.out.extend([open, '\n']);
        let mut last_was_one_line = false;
        for (index, child) in node.children.iter().enumerate() {
            self.path.push(child.label(index).into_owned());
            // A step is always a block, so that edits to different fields rarely touch.
            let is_block = (depth == 0 && child.bracket == Some('{'))
                || (is_section && matches!(self.path[0].as_str(), "steps" | "texts"));
            // git conflicts on changes to neighbouring lines, so entries keep a line between them.
            if is_section && last_was_one_line {
                self.out.push('\n');
            }
            self.comments(depth + 1);
            last_was_one_line = self.line(child, depth + 1, is_block);
            self.path.pop();
        }
        self.out += &INDENT.repeat(depth);
        self.out.push(closing(open));
    }

    /// Returns whether the node took one line.
    fn line(&mut self, node: &Node<'_>, depth: usize, is_block: bool) -> bool {
        let start = self.out.len();
        self.out += &INDENT.repeat(depth);
        lead(node, &mut self.out);
        let before_brackets = self.out.len();
        let mut fits = node.children.is_empty() || (!is_block && node.end - node.start < WIDTH * 4);
        if fits {
            inline(node, &mut self.out);
            fits = node.children.is_empty() || self.out[start..].chars().count() < WIDTH;
        }
        if !fits {
            self.out.truncate(before_brackets);
            self.broken(node, depth);
        }
        self.out += ",\n";
        fits
    }
}

pub(super) fn closing(open: char) -> char {
    match open {
        '[' => ']',
        '{' => '}',
        _ => ')',
    }
}

fn lead(node: &Node<'_>, out: &mut String) {
    if let Some(key) = &node.key {
        atom(key, out);
        *out += ": ";
    }
    if let Some(head) = &node.head {
        atom(head, out);
    }
}

fn inline(node: &Node<'_>, out: &mut String) {
    let Some(open) = node.bracket else { return };
    out.push(open);
    for (index, child) in node.children.iter().enumerate() {
        *out += if index == 0 { "" } else { ", " };
        lead(child, out);
        inline(child, out);
    }
    out.push(closing(open));
}

/// Undoes ron's `30.0`, and its escapes of `'` and of combining marks.
fn atom(token: &Token<'_>, out: &mut String) {
    if token.kind != Kind::Text {
        let whole = token.text.strip_suffix(".0").filter(|digits| digits.len() < 16);
        *out += whole.unwrap_or(token.text);
        return;
    }
    out.push('"');
    for c in token.unquoted().chars() {
        if c == '"' || c == '\\' || c.is_control() {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out.push('"');
}
