//! Carries out the verbs that reorder, nudge and divide a scene.

use cuewire_shared::Time;
use cuewire_workbench::relations::reorder::Reorder;
use cuewire_workbench::relations::stepping::Way;
use cuewire_workbench::relations::{Together, beats};
use cuewire_workbench::{Edit, NewNode};

use super::App;
use crate::widgets::sentence;

const FRAME: Time = Time::from_millis(33);

impl App {
    /// An undo step of its own, even while a line is being typed.
    pub(super) fn reorder(&mut self, way: Way) {
        let Some(bench) = self.session.as_mut().map(|session| &mut session.bench) else { return };
        bench.end_gesture();
        let (scene, mut nodes) = (bench.scene(), bench.selection().nodes().clone());
        let marker = bench.selection().only_node().zip(scene);
        if let Some((marker, scene)) =
            marker.filter(|(it, scene)| scene.steps.get(it).is_some_and(|it| beats::is_marker(it)))
        {
            nodes = beats::nodes(scene, marker);
        }
        let edit = Reorder::begin(bench, &nodes).and_then(|it| it.to(bench, it.one_step(way)?));
        let done = edit.and_then(|edit| bench.run(edit));
        bench.end_gesture();
        done.err().into_iter().for_each(|mistake| self.warn(&mistake));
    }

    pub(super) fn nudge(&mut self, way: Way) {
        let Some(bench) = self.bench() else { return };
        let by = if way == Way::Back { -FRAME } else { FRAME };
        match Together::begin(bench, bench.selection().nodes(), bench.transport().playhead) {
            Ok(cues) => {
                let proposal = cues.propose(by);
                self.tell(sentence(&proposal.label) + ".");
                self.run(proposal.edit);
            }
            Err(why_not) => self.tell(why_not),
        }
    }

    pub(super) fn ask_for_marker(&mut self) {
        let Some(Edit::Add { link, at, .. }) = self.bench().map(|it| beats::add_marker(it, ""))
        else {
            return;
        };
        self.ask_for_name("Name the beat that begins here", "", move |title| Edit::Add {
            node: NewNode::Step(Box::new(beats::marker(&title))),
            link: link.clone(),
            at,
        });
    }
}
