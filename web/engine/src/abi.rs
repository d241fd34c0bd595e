//! All that crosses to JavaScript. The caller asks for room, writes a message there, and calls
//! [`call`] or [`decode`], which answers through `reply` before it returns.

use prob_front::Progress;
use serde_json::Value;
use std::cell::{Cell, RefCell};

#[link(wasm_import_module = "page")]
extern "C" {
    fn reply(start: *const u8, length: usize);
    fn panicked(start: *const u8, length: usize);
    fn progress(states: usize, runs: usize);
}

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static DRAWS: Cell<u32> = const { Cell::new(0) };
}

#[no_mangle]
extern "C" fn room(length: usize) -> *mut u8 {
    MESSAGE.set(vec![0; length]);
    MESSAGE.with_borrow_mut(|message| message.as_mut_ptr())
}

#[no_mangle]
extern "C" fn call() {
    answer_with(crate::respond);
}

#[no_mangle]
extern "C" fn decode() {
    answer_with(crate::decode);
}

fn answer_with(respond: fn(&[u8]) -> Value) {
    // A failed allocation stops the module without a panic, which is how the caller tells the two apart.
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // SAFETY: the caller only reads these bytes, and only until it returns.
        unsafe { panicked(text.as_ptr(), text.len()) }
    }));
    let text = respond(&MESSAGE.take()).to_string();
    // SAFETY: as above.
    unsafe { reply(text.as_ptr(), text.len()) }
}

/// Passes on one report in many, as there can be millions a second.
pub fn report(latest: Progress) {
    const ONE_IN: u32 = 64;
    DRAWS.set((DRAWS.get() + 1) % ONE_IN);
    let (states, runs) = match latest {
        _ if DRAWS.get() != 0 => return,
        Progress::States(count) => (count, 0),
        Progress::Runs(count) => (0, count),
        _ => return,
    };
    // SAFETY: it takes only numbers.
    unsafe { progress(states, runs) }
}
