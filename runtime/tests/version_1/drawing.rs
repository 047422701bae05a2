use std::hash::Hash;
use std::ops::Range;

use cuewire_runtime::{
    Actor, Bus, Camera, Choice, ChoiceOption, Color, Countdown, DialogueBox, Drawable, Frame,
    GateId, Line, Overlay, Picture, Point, Portrait, Properties, Region, Side, Sound, SoundId,
    Space, Span, Style, Text, Time, Transform, Wants,
};

use crate::yields;

/// What a frame gives lasts as long as the player's borrow, not as long as the frame.
fn _frame<'a>(frame: Frame<'a>, choice: Choice<'a>) -> impl Sized + use<'a> {
    signatures! {
        Frame::time => fn(&Frame<'a>) -> Time;
        Frame::scene => fn(&Frame<'a>) -> &'a str;
        Frame::locale => fn(&Frame<'a>) -> &'a str;
        Frame::background => fn(&Frame<'a>) -> Color;
        Frame::camera => fn(&Frame<'a>) -> Camera;
        Frame::fade => fn(&Frame<'a>) -> Color;
        Frame::letterbox => fn(&Frame<'a>) -> f64;
        Frame::property => fn(&Frame<'a>, &str) -> Option<f64>;
        Frame::actor => fn(&Frame<'a>, &str) -> Option<Actor<'a>>;
        Frame::wants => fn(&Frame<'a>) -> Wants<'a>;
        Frame::dialogue_box => fn(&Frame<'a>) -> Option<DialogueBox<'a>>;
        Frame::choice => fn(&Frame<'a>) -> Option<Choice<'a>>;
        Camera::to_screen => fn(&Camera, Point, Space) -> Point;
        Camera::to_world => fn(&Camera, Point) -> Point;
        Properties::get => fn(&Properties<'a>, &str) -> Option<f64>;
        Line::shown => fn(&Line<'a>) -> &'a str;
        Drawable::Actor => fn(Actor<'a>) -> Drawable<'a>;
        Drawable::Overlay => fn(Overlay<'a>) -> Drawable<'a>;
        Wants::Choice => fn(GateId) -> Wants<'a>;
        Wants::Signal => fn(&'a str) -> Wants<'a>;
        Wants::Arrived => fn(&'a str) -> Wants<'a>;
        Wants::Call => fn(GateId, &'a str) -> Wants<'a>;
    }
    let _ = [Wants::Nothing, Wants::Click, Wants::Condition];
    yields::<&'a str>(frame.fonts());
    yields::<Actor<'a>>(frame.actors());
    yields::<Overlay<'a>>(frame.overlays());
    yields::<Drawable<'a>>(frame.drawables());
    yields::<Line<'a>>(frame.lines());
    yields::<Sound<'a>>(frame.sounds());
    yields::<ChoiceOption<'a>>(choice.options());
    let stage = (frame.actors(), frame.overlays(), frame.drawables());
    (stage, frame.fonts(), frame.lines(), frame.sounds(), choice.options())
}

fn _traits() {
    implements!(Frame, Actor, Overlay, Drawable, Properties, Choice => Copy);
    implements!(Camera, Transform, Picture, Sound, DialogueBox, Portrait => Copy, PartialEq);
    implements!(Region, Text, ChoiceOption, Countdown, Wants => Copy, Eq);
    implements!(SoundId => Copy, Ord, Hash);
    implements!(Line => Clone, PartialEq);
    implements!(Span => Clone, Eq);
}

fn _stage<'a>(camera: Camera, at: Transform, actor: Actor<'a>, overlay: Overlay<'a>) {
    fields!(camera => position: Point, zoom: f64, shake: Point, screen: (u32, u32), unit: f64);
    fields!(at => position: Point, space: Space, pivot: Point, rotation: f64);
    fields!(at => scale: (f64, f64), opacity: f64, layer: i32);
    fields!(actor => name: &'a str, transform: Transform, facing: Side, visible: bool);
    fields!(actor => speaking: bool, pose: Option<&'a str>, picture: Option<Picture<'a>>);
    fields!(actor => properties: Properties<'a>);
    fields!(overlay => step: &'a str, transform: Transform, picture: Option<Picture<'a>>);
    fields!(overlay => text: Option<Text<'a>>, text_size: f64, color: Color);
    fields!(overlay => properties: Properties<'a>);
}

fn _media<'a>(picture: Picture<'a>, region: Region, sound: Sound<'a>) {
    fields!(picture => path: &'a str, region: Option<Region>);
    fields!(region => rect: [u32; 4], offset: [u32; 2], size: [u32; 2]);
    fields!(sound => id: SoundId, step: &'a str, clip: &'a str, offset: Time);
    fields!(sound => looped: bool, volume: f64, bus: Bus);
}

fn _lines<'a>(line: Line<'a>, text: Text<'a>, span: Span, up: DialogueBox<'a>, face: Portrait<'a>) {
    fields!(line => step: &'a str, who: Option<&'a str>, name: Option<&'a str>);
    fields!(line => color: Option<Color>, actor: Option<&'a str>, style: Style, text: Text<'a>);
    fields!(line => page: Range<usize>, typed: usize, awaits_click: bool);
    fields!(text => plain: &'a str, spans: &'a [Span]);
    fields!(span => tag: String, value: Option<String>, bytes: Range<usize>);
    fields!(up => left: Option<Portrait<'a>>, right: Option<Portrait<'a>>);
    fields!(face => who: &'a str, mood: Option<&'a str>, picture: Option<Picture<'a>>);
    fields!(face => lit: bool, age: Time);
}

fn _choices<'a>(choice: Choice<'a>, option: ChoiceOption<'a>, countdown: Countdown) {
    fields!(choice => gate: GateId, step: &'a str, prompt: Option<Text<'a>>);
    fields!(choice => countdown: Option<Countdown>);
    fields!(option => index: usize, text: Text<'a>, open: bool);
    fields!(countdown => left: Time, total: Time);
}
