//! Which scene is open, in which tabs, and what is selected in it.

use cuewire_shared::doc::Name;

use crate::{Selection, Workbench};

impl Workbench {
    pub(crate) fn select(&mut self, selection: Selection) {
        let selection = if self.scene().is_some_and(|scene| selection.is_in(scene)) {
            selection
        } else {
            Selection::Scene
        };
        self.counters.selection += u64::from(*self.selection() != selection);
        self.view_mut().selection = selection;
    }

    pub(crate) fn show(&mut self, scene: Name) {
        self.stop_playtest();
        self.view_mut().transport.playing = false;
        self.views.entry(scene.clone()).or_default();
        if !self.tabs.contains(&scene) && self.bundle.scenes.contains_key(&scene) {
            self.tabs.push(scene.clone());
        }
        self.current = scene;
        self.counters.selection += 1;
    }

    pub(crate) fn reveal(&mut self, scene: Name, node: Option<Name>) {
        if scene != self.current && self.bundle.scenes.contains_key(&scene) {
            self.end_gesture();
            self.show(scene);
            self.refresh_preview();
            if self.measuring().is_some() {
                // A scan begins with the open scene.
                self.assets.rescan();
                self.wait_for_measuring(self.background.patience);
            }
        }
        let Some(node) = node else { return };
        self.select(Selection::node(cuewire_tools::scene::diagram::node_of(&node)));
        self.counters.reveal += 1;
        let playhead = self.transport().playhead;
        let cue = self.preview.as_ref().and_then(|preview| preview.cue_near(&node, playhead));
        if let Some(start) =
            cue.filter(|cue| !(cue.start..cue.end).contains(&playhead)).map(|cue| cue.start)
        {
            self.view_mut().transport.playhead = start;
        }
    }

    /// As they were left, as far as those scenes are still there. A scene that was asked for by its
    /// file stays the open one.
    pub fn reopen_tabs(&mut self, tabs: &[Name], open: &Name) {
        let is_there = |scene: &&Name| self.bundle.scenes.contains_key(scene);
        let tabs: Vec<_> = tabs.iter().filter(is_there).cloned().collect();
        let open =
            if self.disk.focus.is_none() && tabs.contains(open) { open } else { &self.current }
                .clone();
        self.tabs = tabs;
        self.tabs
            .extend((!self.tabs.contains(&open) && self.scene().is_some()).then(|| open.clone()));
        self.reveal(open, None);
    }

    pub(crate) fn close_tab(&mut self, scene: &Name) {
        let Some(place) =
            self.tabs.iter().position(|tab| tab == scene).filter(|_| self.tabs.len() > 1)
        else {
            return;
        };
        self.tabs.remove(place);
        if *scene == self.current {
            self.reveal(self.tabs[place.min(self.tabs.len() - 1)].clone(), None);
        }
    }
}
