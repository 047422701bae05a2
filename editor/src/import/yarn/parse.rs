//! Reads a file into nodes, and each node's lines into blocks.

use std::iter::Peekable;

use cuewire_shared::Mistake;

use super::Report;
use super::row::{self, Row};
use super::syntax::*;

const DEEPEST: usize = 64;
const TAB_WIDTH: usize = 8;

type Parsed<T> = Result<T, (Place, Mistake)>;

fn wrong<T>(place: Place, cause: impl Into<String>, hint: &str) -> Parsed<T> {
    Err((place, Mistake::new(cause, hint)))
}

/// The file's sound nodes. Of each other node, the first mistake is reported.
pub fn nodes(file: usize, text: &str, report: &mut Report) -> Vec<Node> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = (1..).map(|line| Place { file, line }).zip(text.split(['\n', '\r']));
    let lines: Vec<_> = lines.collect();
    let (mut nodes, mut is_empty) = (Vec::<Node>::new(), true);
    for lines in lines.split_inclusive(|(_, text)| text.trim_start().starts_with("===")) {
        let written = lines.iter().map(|(_, text)| text.trim()).filter(|text| !text.is_empty());
        if written.clone().all(|text| text.starts_with("//")) {
            nodes
                .last_mut()
                .into_iter()
                .for_each(|last| last.notes.extend(written.clone().map(row::comment)));
            continue;
        }
        is_empty = false;
        match node(lines, report) {
            Ok(node) => nodes.push(node),
            Err((place, mistake)) => report.refuse(place, mistake),
        }
    }
    if is_empty {
        let mistake = Mistake::new("the file has no node", "begin with `title: Start` and `---`");
        report.refuse(Place { file, line: 1 }, mistake);
    }
    nodes
}

fn node(lines: &[(Place, &str)], report: &mut Report) -> Parsed<Node> {
    let (mut node, mut body) = (Node::default(), None);
    let written = || lines.iter().enumerate().filter(|(_, (_, text))| !text.trim().is_empty());
    for (index, &(place, text)) in written() {
        let text = text.trim();
        node.place = if node.title.is_empty() { place } else { node.place };
        if text.starts_with("---") {
            body = Some(&lines[index + 1..]);
            break;
        } else if text.starts_with("//") || text.starts_with('#') {
            node.notes.push(row::comment(text));
            continue;
        }
        let Some((key, value)) = text.split_once(':') else {
            let hint = "write headers as `key: value`, and `---` before the node's body";
            return wrong(place, "this is no header, and the node's body has not begun", hint);
        };
        match key.trim() {
            "title" if node.title.is_empty() => {
                let (title, comment) = value.split_once("//").unwrap_or((value, ""));
                node.title = title.trim().to_owned();
                node.notes.extend((!comment.is_empty()).then(|| row::comment(comment)));
            }
            "title" => return wrong(place, "the node has two titles", "remove one of the two"),
            key => node.headers.push((key.to_owned(), value.trim().to_owned())),
        }
    }
    let Some(body) = body else {
        return wrong(node.place, "the node has no body", "add `---`, its lines and `===`");
    };
    if node.title.is_empty() {
        return wrong(node.place, "the node has no title", "add `title: Start` above its `---`");
    }
    let Some((_, body)) = body.split_last().filter(|((_, last), _)| last.trim().starts_with("==="))
    else {
        return wrong(node.place, format!("`{}` never ends", node.title), "add `===` after it");
    };
    let rows = rows(body, &mut node.notes, report)?;
    let mut blocks = Blocks { rows: rows.into_iter().peekable(), report };
    node.body = blocks.block(0, 0)?;
    match blocks.rows.next() {
        Some(stray) => {
            let hint = "open it with <<if>> or <<once>>, inside the same option";
            wrong(stray.head.place, "this continues or ends a block that is not open", hint)
        }
        None => Ok(node),
    }
}

struct Placed {
    head: Head,
    row: Row,
    indent: usize,
    /// An empty line between two options puts them in two choices.
    follows_gap: bool,
}

fn indent_of(text: &str) -> usize {
    let space = text.chars().take_while(|c| c.is_whitespace());
    space.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// Comments go to the row below them, and those with none to `left_over`.
fn rows(
    lines: &[(Place, &str)],
    left_over: &mut Vec<String>,
    report: &mut Report,
) -> Parsed<Vec<Placed>> {
    let (mut rows, mut notes, mut follows_gap) = (Vec::new(), Vec::new(), false);
    for (index, &(place, text)) in lines.iter().enumerate() {
        if text.trim().is_empty() {
            follows_gap = true;
        } else if text.trim_start().starts_with("//") {
            notes.push(row::comment(text.trim()));
        } else {
            let mut head = Head { place, notes: std::mem::take(&mut notes), ..Head::default() };
            let row = row::read(text, &mut head, report).map_err(|mistake| (place, mistake))?;
            let indent = indent_of(text);
            if matches!(row, Row::Option(..)) {
                refuse_empty_body(indent, &lines[index + 1..])?;
            }
            match row {
                Row::Nothing => notes = head.notes,
                _ => rows.push(Placed { head, row, indent, follows_gap }),
            }
            follows_gap = false;
        }
    }
    left_over.extend(notes);
    Ok(rows)
}

fn refuse_empty_body(indent: usize, below: &[(Place, &str)]) -> Parsed<()> {
    let is_inside = |(_, text): &&(Place, &str)| indent_of(text) > indent;
    let content = below.iter().find(|(_, text)| !text.trim().is_empty());
    match (below.first().filter(is_inside), content.filter(is_inside)) {
        (Some((place, _)), None) => {
            let cause = "an indented line under an option has nothing on it";
            wrong(*place, cause, "remove its spaces, as Yarn Spinner asks too")
        }
        _ => Ok(()),
    }
}

struct Blocks<'a> {
    rows: Peekable<std::vec::IntoIter<Placed>>,
    report: &'a mut Report,
}

impl Blocks<'_> {
    /// The statements up to a row with less than `least` indent, or one that ends a clause.
    fn block(&mut self, least: usize, depth: usize) -> Parsed<Vec<Statement>> {
        let mut block = Vec::new();
        let belongs =
            |next: &Placed| next.indent >= least && !matches!(next.row, Row::Else(_) | Row::End(_));
        while let Some(Placed { mut head, row, indent, .. }) = self.rows.next_if(belongs) {
            if depth > DEEPEST {
                let cause = format!("blocks are nested more than {DEEPEST} deep");
                return wrong(head.place, cause, "move the inner ones to a node of their own");
            }
            let bare = Head { place: head.place, ..Head::default() };
            let mut arm = |text, guard| Arm {
                head: std::mem::replace(&mut head, bare.clone()),
                text,
                guard,
                body: vec![],
            };
            let kind = match row {
                Row::Plain(kind) => kind,
                Row::Line(text, guard) if guard == Guard::default() => Kind::Line(text),
                Row::Line(text, guard) => Kind::If(vec![spoken(arm(text, guard))]),
                Row::Option(text, guard) => {
                    Kind::Options(self.group(arm(text, guard), true, indent, depth)?)
                }
                Row::Variant(text, guard) => {
                    let instead = "the first of its lines whose condition holds always plays";
                    let hint = "give the lines conditions, such as dice(3) == 1";
                    self.report.yarn_3(bare.place, "a line group", instead, hint);
                    let group = self.group(arm(text, guard), false, indent, depth)?;
                    Kind::If(group.into_iter().map(spoken).collect())
                }
                Row::Begin(guard) => Kind::If(self.clauses(arm(vec![], guard), least, depth)?),
                Row::Else(_) | Row::End(_) | Row::Nothing => continue,
            };
            block.push(Statement { head, kind });
        }
        Ok(block)
    }

    /// The options, or else the variants, that begin with `first`.
    fn group(
        &mut self,
        first: Arm,
        of_options: bool,
        indent: usize,
        depth: usize,
    ) -> Parsed<Vec<Arm>> {
        let mut arms = vec![Arm { body: self.block(indent + 1, depth + 1)?, ..first }];
        let belongs = |next: &Placed| {
            let is_alike = match next.row {
                Row::Option(..) => of_options,
                Row::Variant(..) => !of_options,
                _ => false,
            };
            is_alike && next.indent == indent && !next.follows_gap
        };
        while let Some(Placed {
            head,
            row: Row::Option(text, guard) | Row::Variant(text, guard),
            ..
        }) = self.rows.next_if(belongs)
        {
            arms.push(Arm { head, text, guard, body: self.block(indent + 1, depth + 1)? });
        }
        Ok(arms)
    }

    fn clauses(&mut self, first: Arm, least: usize, depth: usize) -> Parsed<Vec<Arm>> {
        let (place, is_once) = (first.head.place, first.guard.once);
        let (mut arms, mut arm) = (Vec::new(), first);
        loop {
            arm.body = self.block(least, depth + 1)?;
            match self.rows.next() {
                Some(Placed { head, row: Row::Else(_), .. }) if arm.guard == Guard::default() => {
                    return wrong(
                        head.place,
                        "a clause follows <<else>>",
                        "make <<else>> the last",
                    );
                }
                Some(Placed { head, row: Row::Else(guard), .. }) => {
                    arms.push(std::mem::replace(&mut arm, Arm { head, guard, ..Arm::default() }));
                }
                Some(Placed { head, row: Row::End(once), .. }) if once == is_once => {
                    arm.head.notes.extend(head.notes);
                    arm.head.tags.extend(head.tags);
                    arms.push(arm);
                    return Ok(arms);
                }
                _ => {
                    let word = if is_once { "once" } else { "if" };
                    let hint = format!("add <<end{word}>>, inside the same option");
                    return wrong(place, format!("this <<{word}>> never ends"), &hint);
                }
            }
        }
    }
}

/// Makes an arm's text the first line of its body.
fn spoken(Arm { head, text, guard, mut body }: Arm) -> Arm {
    let place = head.place;
    body.insert(0, Statement { head, kind: Kind::Line(text) });
    Arm { head: Head { place, ..Head::default() }, text: Vec::new(), guard, body }
}
