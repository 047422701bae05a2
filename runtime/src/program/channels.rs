//! The properties that a scene animates.

use cuewire_shared::doc::Name;

use super::index::ChannelIx;

/// The properties of one thing that some `Animate` drives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Channels(pub Vec<Property>);

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub name: Name,
    pub kind: Kind,
    pub channel: ChannelIx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Vector,
    /// Red, green and blue from 0 to 255. The next channel has its alpha.
    Color,
}

impl Channels {
    pub const POSITION: &str = "position";
    pub const ROTATION: &str = "rotation";
    pub const SCALE: &str = "scale";
    pub const OPACITY: &str = "opacity";
    pub const TINT: &str = "tint";
    pub const VOLUME: &str = "volume";

    #[inline]
    pub fn find(&self, property: &str) -> Option<&Property> {
        self.0.iter().find(|own| own.name.as_str() == property)
    }

    #[inline]
    pub fn get(&self, property: &str) -> Option<ChannelIx> {
        self.find(property).map(|own| own.channel)
    }
}

impl Property {
    pub fn channels(&self) -> impl Iterator<Item = ChannelIx> + use<> {
        let alpha = (self.kind == Kind::Color).then(|| self.channel.alpha());
        [self.channel].into_iter().chain(alpha)
    }
}

impl ChannelIx {
    // The channels that every scene has.
    pub const FADE: Self = Self(0);
    pub const LETTERBOX: Self = Self(1);

    /// Of a colour.
    pub fn alpha(self) -> Self {
        Self(self.0 + 1)
    }
}
