//! End-to-end tests, in one binary because each takes long to link.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod background;
mod boundary;
mod builder;
mod checks;
mod child;
mod command_line;
mod command_line_v1;
mod dialogue;
mod director;
mod files;
mod fit;
mod fixtures;
mod fonts;
mod fuzzing;
mod import;
mod incremental;
mod kills;
mod limits;
mod logic;
mod media;
mod merging;
mod pictures;
mod playbook;
mod player;
mod player_properties;
mod probe;
mod properties;
mod quick_reader;
mod random_scene;
mod review;
mod samples;
mod sandbox;
mod saves;
mod scale;
mod sound;
mod spelling;
mod staging;
mod templates;
mod timing;
mod translation;
mod turns;
mod voice;
mod whole_way;
mod yarn;
