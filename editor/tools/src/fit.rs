//! Whether every language fits: the report's columns, counts and order.

use cuewire_shared::{Code, Diagnostic};

/// The report's columns.
pub const KINDS: [(Code, &str); 4] = [
    (Code::Late, "late"),
    (Code::VoicesOverlap, "overlapping"),
    (Code::Overflow, "overflowing"),
    (Code::MissingVoice, "unvoiced"),
];

pub fn count<'a>(findings: impl IntoIterator<Item = &'a Diagnostic>, kind: Code) -> usize {
    findings.into_iter().filter(|finding| finding.code == kind).count()
}

/// As `2 late, 1 overflowing`, or `fits`.
pub fn summary(findings: &[Diagnostic]) -> String {
    let counts = KINDS.map(|(kind, word)| (count(findings, kind), word));
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let stopped = (count(findings, Code::PartlyChecked) > 0).then(|| "partly checked".to_owned());
    let parts: Vec<_> =
        counts.map(|(count, word)| format!("{count} {word}")).chain(stopped).collect();
    if parts.is_empty() { "fits".to_owned() } else { parts.join(", ") }
}

/// By kind, and the largest amount first.
pub fn sort(findings: &mut [Diagnostic]) {
    let rank = |code| KINDS.iter().position(|(kind, _)| *kind == code);
    findings.sort_by_key(|finding| (rank(finding.code), std::cmp::Reverse(finding.excess)));
}
