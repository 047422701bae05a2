//! TextMeshPro's and Text Animator's tags, as markup.

use cuewire_shared::markup::{self, Piece};
use cuewire_shared::{Color, Mistake, Time, limits, names};

/// TextMeshPro's own spans, which Text Animator's `</>` leaves open.
const STYLES: &str = "a align allcaps alpha b color cspace font font-weight gradient i indent \
    line-height line-indent link lowercase margin mark mspace nobr rotate s size smallcaps \
    strikethrough style sub sup u uppercase voffset width";

/// Tags that hold no text.
const POINTS: [&str; 5] = ["page", "pos", "space", "sprite", "waitinput"];

/// Those that stand for a character, and Text Animator's.
const OTHERS: &str = "br cr nbsp shy zwsp zwj colour waitfor speed wave shake bounce dangle fade \
    incr pend rainb rot slide swing wiggle";

/// Unity's colour names that markup lacks.
const COLORS: [(&str, &str); 13] = [
    ("aqua", "#00ffff"),
    ("brown", "#a52a2a"),
    ("darkblue", "#0000a0"),
    ("fuchsia", "#ff00ff"),
    ("lightblue", "#add8e6"),
    ("lime", "#00ff00"),
    ("magenta", "#ff00ff"),
    ("maroon", "#800000"),
    ("navy", "#000080"),
    ("olive", "#808000"),
    ("silver", "#c0c0c0"),
    ("teal", "#008080"),
    ("clear", "#00000000"),
];

#[derive(Default)]
pub struct Converted {
    pub markup: String,
    /// What does not mean here what it meant in Unity.
    pub changes: Vec<Mistake>,
    open: Vec<String>,
}

pub fn convert(text: &str) -> Converted {
    let (mut out, mut rest) = (Converted::default(), text);
    while let Some((before, after)) = rest.split_once('<') {
        out.plain(before);
        let end = after.find(['<', '>', '\n']).filter(|end| after[*end..].starts_with('>'));
        rest = match end.map(|end| (&after[..end], &after[end + 1..])) {
            Some((inside, after)) if inside.eq_ignore_ascii_case("noparse") => {
                const END: &[u8] = b"</noparse>";
                let end =
                    after.as_bytes().windows(END.len()).position(|w| w.eq_ignore_ascii_case(END));
                out.plain(&after[..end.unwrap_or(after.len())]);
                end.map_or("", |end| &after[end + END.len()..])
            }
            Some((inside, after)) if out.tag(inside).is_some() => after,
            _ => {
                out.plain("<");
                after
            }
        };
    }
    out.plain(rest);
    out
}

/// The name of the tag that stands between angle brackets, or that it closes.
pub fn name_of(inside: &str) -> String {
    let name = inside.trim_matches('/').split(['=', ' ']).next().unwrap_or_default();
    if name.starts_with('#') { "color".to_owned() } else { name.to_lowercase() }
}

/// Whether Unity draws such a tag rather than showing it.
pub fn is_known(inside: &str) -> bool {
    let name = name_of(inside);
    let mut known = STYLES.split(' ').chain(OTHERS.split(' ')).chain(POINTS);
    // As in "<a thing>" and "<?>".
    let is_prose = inside.trim_end_matches(['/', ' ']).contains(' ') && !inside.contains('=');
    let is_event =
        inside.strip_prefix('?').is_some_and(|name| name.starts_with(names::is_name_char));
    inside == "/" || is_event || !is_prose && known.any(|own| own == name)
}

impl Converted {
    /// One tag of a text that the caller reads, if markup has one that means the same.
    pub fn exact_markup(&mut self, inside: &str) -> Option<String> {
        let mut trial = Self { open: self.open.clone(), ..Self::default() };
        trial.tag(inside).filter(|()| trial.changes.is_empty())?;
        self.open = trial.open;
        Some(trial.markup)
    }

    fn plain(&mut self, text: &str) {
        self.markup += &markup::escape(text);
    }

    fn note(&mut self, cause: String, hint: &str) {
        let change = Mistake::new(cause, hint);
        if !self.changes.contains(&change) {
            self.changes.push(change);
        }
    }

    /// `None` if what stands between the angle brackets is plain text.
    fn tag(&mut self, inside: &str) -> Option<()> {
        if let Some(name) = inside.strip_prefix('/') {
            return self.closing(&name.trim_end().to_lowercase());
        } else if let Some(event) = inside.strip_prefix('?') {
            let is_named = event.starts_with(names::is_name_char);
            return is_named.then(|| self.write(inside, &format!("event={event}")))?;
        } else if inside.starts_with('#') {
            return Color::parse(inside)
                .and_then(|_| self.write(inside, &format!("color={inside}")));
        }
        let body = inside.trim_end_matches('/').trim_end();
        let (name, rest) = body.split_at(body.find(['=', ' ']).unwrap_or(body.len()));
        let name = name.to_lowercase();
        // As in "if x<y and y>z".
        if !is_tag_name(&name) || !(rest.is_empty() || rest.contains('=')) {
            return None;
        }
        let value = rest.trim_start_matches([' ', '=']);
        let unquoted = value.trim_matches(['"', '\'']);
        match name.as_str() {
            "br" | "cr" => self.plain("\n"),
            "nbsp" => self.plain("\u{a0}"),
            "shy" => self.plain("\u{ad}"),
            "zwsp" => self.plain("\u{200b}"),
            "zwj" => self.plain("\u{200d}"),
            "color" | "colour" => self.write(inside, &format!("color={}", color(unquoted)))?,
            "waitfor" => {
                let seconds = if value.is_empty() { Ok(1.0) } else { unquoted.parse() };
                let time = seconds.ok().filter(|s: &f64| s.is_finite()).map(Time::from_secs_f64);
                let time = time.map(|time| time.to_string()).unwrap_or_default();
                self.write(inside, &format!("pause={time}"))?;
            }
            "speed" => {
                // It replaces the last speed, where spans would multiply.
                self.close("speed");
                self.write(inside, &format!("speed={unquoted}"))?;
            }
            "b" | "i" | "wave" | "shake" => {
                self.write(inside, &name)?;
                if !value.is_empty() {
                    let cause = format!("`<{inside}>` loses its modifiers");
                    self.note(cause, "the effect has one strength here");
                }
            }
            _ => {
                let value = if unquoted.contains(['"', '\'']) { value } else { unquoted };
                let sign = if value.is_empty() { "" } else { "=" };
                let is_point = inside.ends_with('/') || POINTS.contains(&name.as_str());
                let tag = format!("{name}{sign}{value}{}", if is_point { "/" } else { "" });
                self.write(inside, &tag)?;
                let cause = format!("`<{inside}>` is passed on to the game as `[{tag}]`");
                self.note(
                    cause,
                    "the stage shows nothing for it; if it is text, put <noparse> around it",
                );
            }
        }
        Some(())
    }

    /// Adds a tag if markup can hold it. `original` is how the script had it.
    fn write(&mut self, original: &str, tag: &str) -> Option<()> {
        let written = format!("[{tag}]");
        match markup::parse(&written).as_deref() {
            Ok([Piece::Open(tag)]) if self.open.len() < limits::NESTING => {
                self.open.push(tag.name.clone());
            }
            Ok([Piece::Point(_)]) => {}
            _ => {
                let cause = format!("`<{original}>` cannot be used, and stays as text");
                self.note(cause, "check its value, and that earlier tags are closed");
                return None;
            }
        }
        self.markup += &written;
        Some(())
    }

    fn closing(&mut self, name: &str) -> Option<()> {
        if name.is_empty() {
            let is_effect = |name: &&String| !STYLES.split(' ').any(|style| style == *name);
            let effects: Vec<_> = self.open.iter().rev().filter(is_effect).cloned().collect();
            // With no effect open, it can only mean the latest style.
            let latest = self.open.last().filter(|_| effects.is_empty()).cloned();
            for name in effects.into_iter().chain(latest) {
                self.close(&name);
            }
        } else if !is_tag_name(name) {
            return None;
        } else if !self.close(if name == "colour" { "color" } else { name }) {
            let cause = format!("`</{name}>` closes nothing, and is left out");
            self.note(cause, "remove it, or add the tag that it closes");
        }
        Some(())
    }

    /// Returns whether such a span was open.
    fn close(&mut self, name: &str) -> bool {
        let Some(place) = self.open.iter().rposition(|open| open == name) else { return false };
        self.markup += &format!("[/{}]", self.open.remove(place));
        true
    }
}

fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

fn color(value: &str) -> String {
    match COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)) {
        Some((_, hex)) => (*hex).to_owned(),
        None if Color::parse(value).is_some() => value.to_owned(),
        None => format!("#{value}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_become_markup() {
        for (text, expected, changes) in [
            ("<#31D2DB><wave>Hi</wave></color>", "[color=#31D2DB][wave]Hi[/wave][/color]", 0),
            ("<COLOR=\"red\">a<color='#f008'>b", "[color=red]a[color=#f008]b", 0),
            ("<color=teal>a<color=ff0000>b", "[color=#008080]a[color=#ff0000]b", 0),
            ("<b><i>a</b></i><br>b<br/>", "[b][i]a[/b][/i]\nb\n", 0),
            ("<b><wave><shake>a</>b</>c", "[b][wave][shake]a[/shake][/wave]b[/b]c", 0),
            ("<speed=2>a<speed=0.5>b", "[speed=2]a[/speed][speed=0.5]b", 0),
            ("a<waitfor=0.25>b<waitfor><?flash>", "a[pause=250ms]b[pause=1s][event=flash]", 0),
            ("<noparse><b>[x]</NOPARSE><b>y", "<b>[[x][b]y", 0),
            ("[<b>{gold}</b>]", "[[[b]{{gold}[/b]]", 0),
            ("I <3 x<y and y>z < 4 <<b>a <?> <#1>", "I <3 x<y and y>z < 4 <[b]a <?> <#1>", 0),
            ("<size=150%>a</size><sprite=3>", "[size=150%]a[/size][sprite=3/]", 2),
            ("<shake a=2>a</shake></b>", "[shake]a[/shake]", 2),
            ("<color=nope>a<waitfor=1,5><speed=0>", "<color=nope>a<waitfor=1,5><speed=0>", 3),
        ] {
            let converted = convert(text);
            assert_eq!((converted.markup.as_str(), converted.changes.len()), (expected, changes));
        }
    }

    #[test]
    fn any_text_gives_sound_markup() {
        let bits: Vec<_> =
            "< > / = [ ] { é <b> </b> </> <#fff> <speed=2> <?a <x= <bold> <noparse> \""
                .split(' ')
                .collect();
        for mut number in 0..bits.len().pow(4) {
            let mut text = String::new();
            for _ in 0..4 {
                text += bits[number % bits.len()];
                number /= bits.len();
            }
            assert!(markup::parse(&convert(&text).markup).is_ok(), "{text}");
        }
        assert!(markup::parse(&convert(&"<#fff>a".repeat(50)).markup).is_ok());
    }
}
