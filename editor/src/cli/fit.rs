//! `cuewire fit`: whether every language fits.

use std::io::{self, Write};
use std::path::PathBuf;

use cuewire_runtime::tooling::{self, PSEUDO};
use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::fit;
use serde_json::{Value as Json, json};

use super::input::Input;
use super::{Console, Done, Failure, json, verdict};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A project's folder, a scene's file or an exported bundle
    path: PathBuf,
    /// Only this locale, which may be `pseudo`; may be repeated [default: the project's]
    #[arg(long, value_name = "L")]
    locale: Vec<String>,
    /// Also try the pseudo-locale, whose texts and voices are 40% longer
    #[arg(long)]
    pseudo: bool,
    /// Fail if anything does not fit
    #[arg(long)]
    deny_warnings: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// One scene in one locale.
struct Section<'a> {
    scene: &'a str,
    locale: &'a str,
    findings: Vec<Diagnostic>,
}

pub fn run(args: &Args, console: &mut Console<'_>) -> Done {
    let input = match Input::open_or_report(&args.path, console) {
        Ok(input) => input,
        Err(errors) => return finish(args, &[], &errors, console),
    };
    let focus = input.folder.focus.as_deref();
    let mut errors = input.errors();
    errors.retain(|error| focus.zip(error.scene.as_deref()).is_none_or(|(a, b)| a == b));
    let errors = input.report(console, errors);
    let mut named = args.locale.clone();
    named.extend((args.pseudo && !named.is_empty()).then(|| PSEUDO.to_owned()));
    let locales = input.locales(&named, (args.pseudo || !named.is_empty()).then_some(PSEUDO))?;
    let is_played = |scene: &&str| {
        focus.is_none_or(|focus| focus == *scene)
            && errors.iter().all(|error| error.scene.as_deref() != Some(scene))
    };
    let mut sections = Vec::new();
    for scene in input.story.scenes().filter(is_played) {
        for locale in &locales {
            let mut findings = tooling::check_fit(&input.story, scene, locale);
            input.folder.locate(&mut findings);
            fit::sort(&mut findings);
            sections.push(Section { scene, locale, findings });
        }
    }
    finish(args, &sections, &errors, console)
}

fn finish(
    args: &Args,
    sections: &[Section<'_>],
    errors: &[Diagnostic],
    console: &mut Console<'_>,
) -> Done {
    let printed = if args.json {
        let scenes: Json = sections.iter().map(Section::json).collect();
        json::print(
            console.out,
            &json!({ "scenes": scenes, "diagnostics": json::diagnostics(errors) }),
        )
    } else {
        sections.iter().try_for_each(|section| section.print(console.out))
    };
    if args.deny_warnings && sections.iter().any(|section| !section.findings.is_empty()) {
        return Err(Failure::Reported);
    }
    verdict(errors, printed)
}

impl Section<'_> {
    fn json(&self) -> Json {
        json!({
            "scene": self.scene,
            "locale": self.locale,
            "complete": fit::count(&self.findings, Code::PartlyChecked) == 0,
            "findings": json::diagnostics(&self.findings),
        })
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} in {}: {}", self.scene, self.locale, fit::summary(&self.findings))?;
        self.findings.iter().try_for_each(|finding| {
            let amount = finding.excess.map(|excess| excess.to_string()).unwrap_or_default();
            writeln!(out, "  {:<14} {amount:>11}  {}", finding.code.as_str(), finding.message)
        })
    }
}
