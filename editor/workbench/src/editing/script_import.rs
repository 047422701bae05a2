//! Scripts from other tools, added to the open project.

use std::collections::BTreeSet;

use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::import::{Plan, Scripts};

use super::history::Change;
use crate::Workbench;

impl Workbench {
    pub fn plan_import(&self, scripts: &Scripts) -> Plan {
        let unreadable =
            self.disk.files.keys().filter(|name| !self.disk.bundle.scenes.contains_key(*name));
        let unreadable: BTreeSet<_> = unreadable.cloned().collect();
        let mut plan = Plan::new(&self.bundle, &unreadable, scripts);
        // Undo could not bring such a file back.
        for scene in plan.replaced.iter().filter(|scene| unreadable.contains(*scene)) {
            let message = format!("the scene `{scene}` is there already, and cannot be read");
            let refusal = Diagnostic::new(Code::Io, message, "mend the file, or move it away");
            plan.diagnostics.push(refusal.in_file(self.disk.scene_file(scene)));
        }
        plan
    }

    /// Opens the first imported scene, in whose history the import is one undo step.
    pub fn import(&mut self, plan: &Plan) {
        self.end_gesture();
        let before = std::mem::replace(&mut self.bundle, plan.bundle.clone());
        plan.scenes.first().into_iter().for_each(|first| self.show(first.clone()));
        self.record(self.current.clone(), Change::between(&before, &self.bundle));
        self.recompile();
    }
}
