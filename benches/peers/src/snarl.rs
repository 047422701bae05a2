//! egui-snarl, with a chain of wired nodes in rows, as the editor's graph has them.

use std::hint::black_box;
use std::time::Instant;

use egui::{Context, Pos2, RawInput, Rect, Ui, pos2, vec2};
use egui_snarl::ui::{PinInfo, SnarlPin, SnarlViewer, SnarlWidget};
use egui_snarl::{InPin, InPinId, OutPin, OutPinId, Snarl};

const NODES_A_ROW: usize = 50;
/// egui takes a few frames to settle the nodes' sizes.
const WARM_UP: usize = 5;
const FRAMES: usize = 15;

/// A node is its title, with one input and one output.
struct Viewer;

impl SnarlViewer<String> for Viewer {
    fn title(&mut self, node: &String) -> String {
        node.clone()
    }

    fn inputs(&mut self, _: &String) -> usize {
        1
    }

    fn outputs(&mut self, _: &String) -> usize {
        1
    }

    fn show_input(
        &mut self,
        _: &InPin,
        _: &mut Ui,
        _: &mut Snarl<String>,
    ) -> impl SnarlPin + 'static {
        PinInfo::circle()
    }

    fn show_output(
        &mut self,
        _: &OutPin,
        _: &mut Ui,
        _: &mut Snarl<String>,
    ) -> impl SnarlPin + 'static {
        PinInfo::circle()
    }
}

fn chain(nodes: usize) -> Snarl<String> {
    let (mut snarl, mut previous) = (Snarl::new(), None);
    for index in 0..nodes {
        let at = pos2((index % NODES_A_ROW * 290) as f32, (index / NODES_A_ROW * 420) as f32);
        let node = snarl.insert_node(at, format!("step_{index:06}"));
        if let Some(from) = previous.replace(node) {
            snarl.connect(OutPinId { node: from, output: 0 }, InPinId { node, input: 0 });
        }
    }
    snarl
}

/// Prints the seconds of a frame's UI and tessellation, then the counts of nodes and of wires.
pub fn measure(nodes: usize) {
    let (mut snarl, context) = (chain(nodes), Context::default());
    let screen = Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0));
    let frames = (0..WARM_UP + FRAMES).map(|_| {
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let began = Instant::now();
        let mut output = context.run_ui(input, |ui| {
            SnarlWidget::new().show(&mut snarl, &mut Viewer, ui);
        });
        output.textures_delta.clear();
        black_box(context.tessellate(output.shapes, output.pixels_per_point));
        began.elapsed()
    });
    let frame = crate::median_seconds(frames.collect::<Vec<_>>().split_off(WARM_UP));
    println!("{frame} {} {}", snarl.nodes().count(), snarl.wires().count());
}
