//! Yarn Spinner scripts.

use cuewire_shared::{Code, Diagnostic};

use super::{Imported, SourceFile};

pub fn import(files: &[SourceFile]) -> Imported {
    let refuse = |file: &SourceFile| {
        Diagnostic::new(Code::BadScript, "Yarn cannot be read yet", "wait for the reader")
            .in_file(&file.name)
    };
    Imported { diagnostics: files.iter().map(refuse).collect(), ..Imported::default() }
}
