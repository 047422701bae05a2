use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use cuewire_runtime::director::{Director, PlayId, Request, Save, TriggerState};
use cuewire_runtime::turns::{Order, Step, Ttl, Turns, World};
use cuewire_runtime::{Error, Event, Frame, GateId, Player, Restored, Setup, Story, Time, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::yields;

type Done = Result<(), Error>;

const _: () = {
    signatures! {
        Director::new => fn(&Story, Setup) -> Result<Director, Error>;
        Director::play => fn(&mut Director, Request) -> Result<PlayId, Error>;
        Director::stop => fn(&mut Director, PlayId) -> bool;
        Director::update => fn(&mut Director, Duration);
        Director::next_event => fn(&mut Director) -> Option<(PlayId, Event)>;
        Director::time => fn(&Director) -> Time;
        Director::screen => fn(&Director) -> Option<PlayId>;
        Director::frame => fn(&Director, PlayId) -> Option<Frame<'_>>;
        Director::flourish => fn(&Director, PlayId) -> Option<Frame<'_>>;
        Director::trigger => fn(&Director, &str) -> Option<TriggerState>;
        Director::variable => for<'a> fn(&'a Director, &str) -> Option<&'a Value>;
        Director::focus => fn(&Director) -> Option<PlayId>;
        Director::set_focus => fn(&mut Director, Option<PlayId>);
        Director::click => fn(&mut Director);
        Director::skip => fn(&mut Director);
        Director::choose => fn(&mut Director, GateId, usize) -> Done;
        Director::finish_call => fn(&mut Director, GateId) -> Done;
        Director::signal => fn(&mut Director, &str);
        Director::set => fn(&mut Director, &str, i32) -> Done;
        Director::place_actor => fn(&mut Director, &str, (f64, f64)) -> Done;
        Director::move_mark => fn(&mut Director, &str, (f64, f64)) -> Done;
        Director::arrived => fn(&mut Director, &str);
        Director::save => fn(&Director) -> Save;
        Director::restore => fn(&Story, &Save, Setup) -> Result<(Director, Restored), Error>;

        Request::on_screen => fn(&str) -> Request;
        Request::background => fn(&str) -> Request;
        Request::priority => fn(Request, i32) -> Request;
        Request::opening => fn(Request, &str) -> Request;
        Request::closing => fn(Request, &str) -> Request;
    }
    let _ = [TriggerState::Pending, TriggerState::Playing, TriggerState::Done];
    let _ = [Ttl::Done, Ttl::For(Time::ZERO), Ttl::Waiting, Ttl::Scene];
};

fn _lists(director: &Director) {
    yields::<PlayId>(director.playing());
    yields::<(&str, &Value)>(director.variables());
}

/// A world need not be `Clone` or `Debug`, nor its actors `Ord`.
struct Field;
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
struct Who;

impl World for Field {
    type Actor = Who;
    type Action = u8;

    fn turn(&self, _: &Who, actions: &mut Vec<u8>) -> u64 {
        actions.push(0);
        1
    }

    fn act(&mut self, _: &mut u8, _: &mut Step<'_, Self>) -> Ttl {
        Ttl::Done
    }
}

fn _traits() {
    implements!(Director, Turns<Field>, Order<Who> => Clone);
    implements!(Turns<Field>, Order<Who> => Default);
    implements!(Step<Field> =>);
    implements!(Request => Clone, Eq);
    implements!(PlayId => Copy, Ord, Hash);
    implements!(TriggerState => Copy, Eq, Hash);
    implements!(Ttl => Copy, Eq);
    implements!(Save => Clone, Display, FromStr<Err = Error>);
    implements!(Save, PlayId, Order<u8> => Serialize, DeserializeOwned);
}

/// For any world: no method may ask more of it.
fn _turns<'a, W: World + ?Sized + 'a>(turns: &'a Turns<W>) {
    signatures! {
        Turns::new => fn() -> Turns<W>;
        Turns::set_budget => fn(&mut Turns<W>, Duration);
        Turns::set_work_limit => fn(&mut Turns<W>, usize);
        Turns::order => fn(&Turns<W>) -> &Order<W::Actor>;
        Turns::order_mut => fn(&mut Turns<W>) -> &mut Order<W::Actor>;
        Turns::push => fn(&mut Turns<W>, W::Action);
        Turns::waiting_for => fn(&Turns<W>) -> Option<&W::Actor>;
        Turns::take_turn => fn(&mut Turns<W>, &mut W, u64, Option<W::Action>) -> bool;
        Turns::update => fn(&mut Turns<W>, &mut W, Duration);

        Order::new => fn() -> Order<W::Actor>;
        Order::join => fn(&mut Order<W::Actor>, W::Actor, u64);
        Order::join_as_player => fn(&mut Order<W::Actor>, W::Actor, u64);
        Order::leave => fn(&mut Order<W::Actor>, &W::Actor) -> bool;
        Order::set_initiative => fn(&mut Order<W::Actor>, &W::Actor, u64) -> bool;
        Order::initiative => fn(&Order<W::Actor>, &W::Actor) -> Option<u64>;
        Order::is_player => fn(&Order<W::Actor>, &W::Actor) -> bool;

        Step::elapsed => fn(&Step<'a, W>) -> Time;
        Step::push => fn(&mut Step<'a, W>, W::Action);
        Step::order_mut => for<'b> fn(&'b mut Step<'a, W>) -> &'b mut Order<W::Actor>;
        Step::play => fn(&Step<'a, W>, &mut Player) -> Ttl;
    }
    yields::<&W::Action>(turns.actions());
    yields::<(&W::Actor, u64)>(turns.order().iter());
    let _ = turns.actions().len() + turns.order().iter().len();
}

#[test]
fn an_order_and_a_play_keep_their_form_in_a_games_save() {
    let text = r#"[[["bat",5,false],["hero",10,true]],3]"#;
    let kept: (Order<String>, PlayId) = serde_json::from_str(text).unwrap();
    assert!(kept.0.is_player(&"hero".into()));
    assert_eq!(serde_json::to_string(&kept).unwrap(), text);
}

#[test]
fn a_world_needs_two_methods() {
    let mut turns = Turns::new();
    turns.order_mut().join_as_player(Who, 0);
    assert!(turns.take_turn(&mut Field, 10, [0]));
    assert_eq!(turns.order().initiative(&Who), Some(10));
}
