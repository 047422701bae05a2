use std::time::Duration;

use cuewire_shared::doc::TimeText;

use crate::Time;

/// What a timing field holds: a [`Time`], a [`Duration`], or a text as a file has it, such as
/// `"end:orders + 250ms"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeExpr(pub(super) TimeText);

impl From<&str> for TimeExpr {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<&String> for TimeExpr {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for TimeExpr {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<Time> for TimeExpr {
    fn from(time: Time) -> Self {
        time.to_string().into()
    }
}

impl From<Duration> for TimeExpr {
    fn from(duration: Duration) -> Self {
        Time::from(duration).into()
    }
}
