//! What the targets share.

use std::panic;

/// libFuzzer stops at any panic, even one that is caught. letivo turns those of the PDF library
/// into errors, so they count only if they escape.
pub fn let_hayro_unwind() {
    let stop = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("/hayro")) {
            stop(panic);
        }
    }));
}
