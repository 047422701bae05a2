//! Each language's fonts.

use cuewire_shared::asset_path::AssetKind;
use cuewire_shared::doc::{AssetPath, Name, Project};
use cuewire_workbench::{Edit, Workbench};

use crate::context::Request;
use crate::form::{Form, Item};
use crate::icons;

pub(super) fn fonts(form: &mut Form<'_, '_>, project: &mut Project) {
    form.heading("Fonts");
    for locale in project.locales.clone() {
        let mut files = project.fonts.get(&locale).cloned().unwrap_or_default();
        for (place, file) in files.clone().iter().enumerate() {
            let mut row = form.row(&format!("{locale} font {}", place + 1));
            if row.icon(icons::TRASH, "Remove", false).clicked() {
                files.retain(|other| other != file);
            }
            let button = row.dropdown(file.rsplit('/').next().unwrap_or(file), false);
            if let Some(other) = row.pick(&button, |cx| unused(cx.bench, &files).collect()) {
                files.get_mut(place).into_iter().for_each(|file| *file = other.clone());
            }
        }
        let button = form.button(icons::PLUS, &format!("Add a font for {locale}"));
        let picked = form.pick(&button, |cx| {
            let browse = Item::new("Browse…", None).detail("copies a file into the project");
            unused(cx.bench, &files).map(|item| item.map(Some)).chain([browse]).collect()
        });
        match picked {
            Some(Some(file)) => files.push(file),
            Some(None) => {
                let locale = locale.clone();
                let add = move |bench: &Workbench, file| with_font(bench, locale, file);
                form.cx.request(Request::Browse(AssetKind::Font, Box::new(add)));
            }
            None => {}
        }
        if files.is_empty() {
            project.fonts.remove(&locale);
        } else {
            project.fonts.insert(locale, files);
        }
    }
    form.hint("A letter comes from the first font that has it: the language's own, then those of the language that the project is written in, then Cuewire's and the system's.");
}

fn unused<'a>(
    bench: &'a Workbench,
    used: &'a [AssetPath],
) -> impl Iterator<Item = Item<AssetPath>> + 'a {
    let fonts =
        bench.asset_files().iter().filter(|file| AssetKind::of(file) == Some(AssetKind::Font));
    let fonts =
        fonts.map(|file| AssetPath::from(file.as_str())).filter(|file| !used.contains(file));
    fonts.map(|file| Item::new(file.as_str(), file.clone()))
}

fn with_font(bench: &Workbench, locale: Name, file: AssetPath) -> Option<Edit> {
    let mut project = bench.project().clone();
    let files = project.fonts.entry(locale).or_default();
    (!files.contains(&file)).then(|| files.push(file))?;
    Some(Edit::SetProject(Box::new(project)))
}
