//! Makes sure that nothing a program starts outlives its run, even if we are interrupted.
//!
//! The program gets a process group of its own, which is killed. On Linux we also adopt its
//! orphans, which catches those that left the group.

use rustix::process::{self, Pid, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

static RUNNING: Mutex<Option<Pid>> = Mutex::new(None);
/// Children that we were born with, such as a shell's process substitution. They are not ours to kill.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

fn running() -> MutexGuard<'static, Option<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut running = running();
    if INHERITED.get().is_none() {
        INHERITED.get_or_init(children);
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        stop_on_interrupt()?;
    }
    let child = command.process_group(0).spawn()?;
    *running = Some(Pid::from_child(&child));
    Ok(child)
}

pub fn stop(mut child: Child) {
    let mut running = running();
    // Each call fails only if there is nothing left to stop.
    let _ = process::kill_process_group(Pid::from_child(&child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
    kill_adopted();
    *running = None;
}

/// The terminal's Ctrl-C does not reach another process group.
fn stop_on_interrupt() -> io::Result<()> {
    // A signal that we were told to ignore, as nohup does, stays ignored. Linux says which.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |signal: &i32| mask.unwrap_or(0) >> (signal - 1) & 1 == 0;
    let mut signals = signal_hook::iterator::Signals::new(
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(is_heeded),
    )?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Holding the lock keeps a new run from starting.
            let running = running();
            if let Some(group) = *running {
                let _ = process::kill_process_group(group, Signal::KILL);
            }
            kill_adopted();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// Each one killed hands us its own children, so this goes on until a pass finds none.
fn kill_adopted() {
    let inherited = INHERITED.get_or_init(Vec::new);
    loop {
        let mut adopted = children();
        adopted.retain(|&pid| {
            !inherited.contains(&pid) && process::kill_process(pid, Signal::KILL).is_ok()
        });
        if adopted.is_empty() {
            return;
        }
        for pid in adopted {
            let _ = process::waitpid(Some(pid), process::WaitOptions::empty());
        }
    }
}

#[cfg(target_os = "linux")]
fn children() -> Vec<Pid> {
    use process::{WaitId, WaitIdOptions};
    // Asking the kernel first spares nearly every run the walk through /proc.
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if process::waitid(WaitId::All, peek).is_err() {
        return Vec::new();
    }
    let if_child = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // The fields after the name, which may hold anything, are the state and then the parent.
        let parent =
            String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse();
        (parent == Ok(std::process::id())).then_some(pid)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(if_child).collect()
}

#[cfg(not(target_os = "linux"))]
fn children() -> Vec<Pid> {
    Vec::new()
}
