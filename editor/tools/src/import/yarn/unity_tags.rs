//! TextMeshPro's tags in a Yarn line. Yarn passes them on as text, and Unity draws them.

use cuewire_shared::Mistake;

use super::syntax::Unit;
use super::tags::{Piece, spelling};
use crate::import::rich_text::{self, Converted};

/// What stands between the `<` that `pieces` begin with and its `>`.
fn inside(pieces: &[Piece<'_>]) -> Option<Vec<Unit>> {
    let [Piece::Unit(Unit::Char('<')), rest @ ..] = pieces else { return None };
    let mut units = Vec::new();
    for piece in rest {
        match piece {
            Piece::Unit(Unit::Char('>')) => return Some(units),
            Piece::Unit(unit) if **unit != Unit::Char('<') => units.push((*unit).clone()),
            _ => break,
        }
    }
    None
}

#[derive(Default)]
struct Converter {
    tags: Converted,
    /// Inside `<noparse>`.
    is_verbatim: bool,
    /// The names of the open tags that stay as text, so that their ends do too.
    kept: Vec<String>,
    losses: Vec<Mistake>,
}

impl Converter {
    /// `None` if it stays as text.
    fn markup(&mut self, units: &[Unit]) -> Option<String> {
        let fixed = units.iter().take_while(|unit| !matches!(unit, Unit::Expr(_))).count();
        let written = spelling(&units[..fixed])?;
        let (name, is_end) = (rich_text::name_of(&written), written.starts_with('/'));
        if name == "noparse" && is_end == self.is_verbatim {
            self.is_verbatim = !is_end;
            return Some(String::new());
        } else if self.is_verbatim
            || !rich_text::is_known(&written)
            || is_end && self.kept.pop_if(|kept| *kept == name).is_some()
        {
            return None;
        }
        // Yarn's own test plans hold that a line shows a tag with an escaped sign.
        let is_plain = units.iter().all(|unit| matches!(unit, Unit::Char(_)));
        let markup = is_plain.then(|| self.tags.exact_markup(&written)).flatten();
        if markup.is_none() {
            let cause =
                format!("Unity's tag `{name}` is not converted here, so it shows as written");
            let hint = "write it as markup with a fixed value, as in [color=#31d2db]…[/color]";
            self.losses.push(Mistake::new(cause, hint));
            self.kept.extend((!is_end).then_some(name));
        }
        markup
    }
}

/// Turns those that mean the same here into markup. The rest stay, for a game that draws them.
pub fn convert<'a>(pieces: &[Piece<'a>], losses: &mut Vec<Mistake>) -> Vec<Piece<'a>> {
    let (mut out, mut converter, mut rest) = (Vec::new(), Converter::default(), pieces);
    while let Some(first) = rest.first() {
        let converted = inside(rest).and_then(|units| {
            Some((Piece::Markup(converter.markup(&units)?), units.len() + "<>".len()))
        });
        let (piece, length) = converted.unwrap_or_else(|| (first.clone(), 1));
        out.push(piece);
        rest = &rest[length..];
    }
    losses.append(&mut converter.losses);
    out
}
