//! Scripts from other tools, added to the open project.

use std::collections::BTreeMap;

use cuewire_runtime::{Story, tooling};
use cuewire_shared::doc::{Bundle, Name};
use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::files::documents::DocKey;
use cuewire_tools::import::{Plan, Scripts};

use super::history::Change;
use crate::Workbench;

/// The project as it was when an import began. Any thread can plan with it.
pub struct ImportBase {
    bundle: Bundle,
    story: Story,
    /// The scenes that cannot be read, with their files.
    unreadable: BTreeMap<Name, String>,
}

pub struct PlannedImport {
    pub plan: Plan,
    /// With the scripts in it.
    pub story: Story,
    base: Bundle,
}

impl ImportBase {
    pub fn plan(self, scripts: &Scripts) -> PlannedImport {
        let mut plan = Plan::new(&self.bundle, &self.unreadable.keys().cloned().collect(), scripts);
        // Undo could not bring such a file back.
        for (scene, file) in plan.replaced.iter().filter_map(|it| self.unreadable.get_key_value(it))
        {
            let message = format!("the scene `{scene}` is there already, and cannot be read");
            let refusal = Diagnostic::new(Code::Io, message, "mend the file, or move it away");
            plan.diagnostics.push(refusal.in_file(file));
        }
        let story = tooling::compile(plan.bundle.clone(), Some(&self.story));
        PlannedImport { plan, story, base: self.bundle }
    }
}

impl Workbench {
    pub fn begin_import(&mut self) -> ImportBase {
        self.end_gesture();
        let files =
            self.disk.files.iter().filter(|(name, _)| !self.disk.bundle.scenes.contains_key(name));
        let unreadable = files.map(|(name, file)| (name.clone(), file.clone())).collect();
        ImportBase { bundle: self.bundle.clone(), story: self.story.clone(), unreadable }
    }

    /// Opens the first imported scene, in whose history the import is one undo step. Returns false,
    /// and does nothing, if a document that it changes has been edited since it was planned.
    #[must_use]
    pub fn import(&mut self, PlannedImport { plan, story, base }: &PlannedImport) -> bool {
        self.end_gesture();
        let change = Change::between(base, &plan.bundle);
        if DocKey::differing(base, &self.bundle)
            .iter()
            .any(|edited| change.docs.contains_key(edited))
        {
            return false;
        }
        change.apply(&mut self.bundle);
        plan.scenes.first().into_iter().for_each(|first| self.show(first.clone()));
        self.record(self.current.clone(), change);
        self.compiled_ahead = Some(story.clone());
        self.recompile();
        true
    }
}
