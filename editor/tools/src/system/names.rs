//! File names that Windows refuses. A project that holds one cannot be checked out there.

use cuewire_shared::asset_path::is_barred_on_windows;
pub use cuewire_shared::asset_path::is_device;

/// The nearest name that every system can hold.
pub fn portable(stem: &str) -> String {
    let is_refused = |c: char| c.is_control() || is_barred_on_windows(c);
    let name = stem.replace(is_refused, "_");
    if is_device(&name) { format!("_{name}") } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_windows_refuses_is_changed() {
        let names = ["who? me: 2", "AUX", "com1.old", "console", "Schiff ü"];
        assert_eq!(names.map(portable), ["who_ me_ 2", "_AUX", "_com1.old", "console", "Schiff ü"]);
    }
}
