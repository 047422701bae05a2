//! What a name may be, and which name a typo meant.

/// A letter of any script, a digit or `_`. Marks count, or Hindi and Thai could not be spelt.
pub fn is_name_char(c: char) -> bool {
    c == '_' || c.is_alphanumeric() || (!c.is_ascii() && is_combining(c))
}

fn is_combining(c: char) -> bool {
    use unicode_segmentation::UnicodeSegmentation;
    String::from_iter(['a', c]).graphemes(true).count() == 1
}

pub fn is_name(text: &str) -> bool {
    let is_plain = text.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric());
    text.starts_with(|c: char| !c.is_numeric()) && (is_plain || text.chars().all(is_name_char))
}

/// The end of the name, with its `.` parts, that `text` starts with.
pub(crate) fn dotted_end(text: &str) -> usize {
    text.find(|c| !is_name_char(c) && c != '.').unwrap_or(text.len())
}

/// A name made of the first words of `content`: "Hold your course." gives `hold_your_course`.
pub fn from_content(content: &str, max_words: usize) -> Option<String> {
    let lower = content.to_lowercase().replace(['\'', '’'], "");
    let words = lower.split(|c| !is_name_char(c)).filter(|w| !w.is_empty());
    let joined = words.take(max_words).collect::<Vec<_>>().join("_");
    let name: String = joined.chars().take(40).collect();
    match name.chars().next()? {
        first if first.is_numeric() => Some(format!("_{name}")),
        _ => Some(name),
    }
}

/// The candidate that `typo` most likely meant, if any is close.
pub fn nearest<'a>(typo: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Bounds keep a file with thousands of wrong names from taking minutes.
    const MOST_CANDIDATES: usize = 2000;
    const LONGEST: usize = 200;
    let typo = typo.to_lowercase();
    let allowed = (typo.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|name| typo.len() <= LONGEST && name.len().abs_diff(typo.len()) <= allowed * 3)
        .map(|name| (strsim::osa_distance(&typo, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// How alike two texts are, from 0 to 1.
pub fn similarity(a: &str, b: &str) -> f64 {
    strsim::sorensen_dice(&a.to_lowercase(), &b.to_lowercase())
}

/// "did you mean …?" if a candidate is close, else `otherwise`.
pub fn suggest<'a>(
    typo: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    match nearest(typo, candidates) {
        Some(name) => format!("did you mean `{name}`?"),
        None => otherwise.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_of_any_script() {
        for name in ["blast", "_1", "爆発", "größe", "नमस्ते", "e\u{301}"] {
            assert!(is_name(name), "{name}");
        }
        for name in ["", "1st", "a b", "a.b", "a-b"] {
            assert!(!is_name(name), "{name}");
        }
    }

    #[test]
    fn content_gives_a_name() {
        let name = |text| from_content(text, 4);
        assert_eq!(name("Hold your course.").unwrap(), "hold_your_course");
        assert_eq!(name("3, 2, don't go now").unwrap(), "_3_2_dont_go");
        assert_eq!(name("…"), None);
    }

    #[test]
    fn only_close_names_are_suggested() {
        assert_eq!(nearest("blats", ["alpha", "blast"]), Some("blast"));
        assert_eq!(nearest("siren", ["alpha", "blast"]), None);
    }
}
