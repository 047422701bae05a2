use std::fmt::Display;
use std::hash::Hash;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};
use std::sync::Arc;
use std::time::Duration;

use cuewire_runtime::{Bus, Color, Point, Side, Space, Style, Time, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

const _: () = {
    signatures! {
        Time::from_micros => fn(i64) -> Time;
        Time::from_millis => fn(i64) -> Time;
        Time::from_secs => fn(i64) -> Time;
        Time::from_secs_f64 => fn(f64) -> Time;
        Time::from_secs_f32 => fn(f32) -> Time;
        Time::as_micros => fn(Time) -> i64;
        Time::as_millis => fn(Time) -> i64;
        Time::as_secs_f64 => fn(Time) -> f64;
        Time::scaled => fn(Time, f64) -> Time;
        Value::Number => fn(f64) -> Value;
        Value::Bool => fn(bool) -> Value;
        Value::Text => fn(Arc<str>) -> Value;
        Value::as_number => fn(&Value) -> Option<f64>;
        Value::as_bool => fn(&Value) -> Option<bool>;
        Value::as_text => fn(&Value) -> Option<&str>;
        Point::new => fn(f64, f64) -> Point;
        Point::distance => fn(Point, Point) -> f64;
        Color::rgb => fn(u8, u8, u8) -> Color;
        Color::parse => fn(&str) -> Option<Color>;
    }
    // These are constant.
    let _ = [Time::ZERO, Time::from_micros(1), Time::from_millis(1), Time::from_secs(1)];
    let _ = [Time::ZERO.as_micros(), Time::ZERO.as_millis()];
    let _ = [Point::new(1.0, 2.0), Point { x: 0_f64, y: 0_f64, z: 0_f64 }];
    let _ = [Color::BLACK, Color::WHITE, Color::rgb(1, 2, 3)];
    let _ = Color { r: 0_u8, g: 0_u8, b: 0_u8, a: 0_u8 };
    let _ = [Bus::Voice, Bus::Music, Bus::Effects];
    let _ = [Style::Box, Style::Bubble, Style::Subtitle];
    let _ = [Space::World, Space::Screen];
    let (Side::Left | Side::Right) = Side::Left;
};

fn _traits() {
    implements!(Time, Value, Point, Color => Clone, PartialEq, Serialize, DeserializeOwned);
    implements!(Bus, Side, Space, Style => Copy, Eq, Hash, Default, Serialize, DeserializeOwned);
    implements!(Space => Ord);
    implements!(Time => Copy, Default, Ord, Hash, Display, From<Duration>, AddAssign);
    implements!(Time => Add<Output = Time>, Sub<Output = Time>, Neg<Output = Time>);
    implements!(Value => Display, From<f64>, From<f32>, From<i32>, From<u32>, From<bool>);
    implements!(Value => From<&'static str>, From<String>);
    implements!(Point => Copy, Default, From<(f64, f64)>, From<(f64, f64, f64)>);
    implements!(Point => Add<Output = Point>, Sub<Output = Point>, Mul<f64, Output = Point>);
    implements!(Color => Copy, Eq, Hash, Display);
}

type Kept = (Time, [Value; 3], [Point; 2], Color, Bus, Side, Space, Style);

fn kept() -> Kept {
    let values = [1.5.into(), true.into(), "a".into()];
    let points = [(1.0, 2.0).into(), (1.0, 2.0, 3.0).into()];
    let (time, color) = (Time::from_millis(2), Color::rgb(1, 2, 3));
    (time, values, points, color, Bus::Music, Side::Right, Space::Screen, Style::Subtitle)
}

#[test]
fn values_keep_their_form_in_a_games_text_save() {
    let text = r##"[2000,[1.5,true,"a"],[[1.0,2.0],[1.0,2.0,3.0]],"#010203","Music","Right","Screen","Subtitle"]"##;
    assert_eq!(serde_json::to_string(&kept()).unwrap(), text);
    assert_eq!(serde_json::from_str::<Kept>(text).unwrap(), kept());
}

#[test]
fn values_keep_their_form_in_a_games_binary_save() {
    let numbers = |all: &[f64]| all.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>();
    let (value, points) = (numbers(&[1.5]), numbers(&[1.0, 2.0, 0.0, 1.0, 2.0, 3.0]));
    let parts: [&[u8]; 6] =
        [&[0xa0, 0x1f, 0], &value, &[1, 1, 2, 1, b'a'], &points, b"\x07#010203", &[1, 1, 1, 2]];
    let bytes = parts.concat();
    assert_eq!(postcard::to_slice(&kept(), &mut [0; 128]).unwrap(), bytes);
    assert_eq!(postcard::from_bytes::<Kept>(&bytes).unwrap(), kept());
}
