//! The process itself: its memory, its signals and its end.

use std::io::{IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tokio_util::sync::CancellationToken;

/// Call it before any thread starts.
pub fn prepare() {
    keep_freed_memory();
    survive_a_full_quota();
}

/// By default, glibc returns the voice's buffers to the system after each window and faults them in again, which takes
/// a sixth of the voice's time. With one heap for all threads, keeping them does not raise peak memory.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes integers, and no other thread is allocating yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
    }
}

/// Makes a write past the limit on file sizes fail, as on a full disk, instead of killing the process.
fn survive_a_full_quota() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Cancelled by Ctrl-C or SIGTERM.
pub fn stop_signal() -> Result<CancellationToken> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    let stop = CancellationToken::new();
    let stopper = stop.clone();
    tokio::spawn(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
        stopper.cancel();
    });
    Ok(stop)
}

/// Hands over to a new antenne, which runs `command` with those of the `options` that have a value.
pub fn start_again(command: &str, options: &[(&str, Option<&Path>)]) -> Result<()> {
    let mut next = std::process::Command::new(std::env::current_exe()?);
    next.arg(command);
    for (flag, path) in options.iter().filter_map(|(flag, path)| Some((flag, (*path)?))) {
        next.arg(flag).arg(path);
    }
    // Where it can, the new program takes this one's place, so that a shell or a service keeps track of it.
    #[cfg(unix)]
    let started = Err(std::os::unix::process::CommandExt::exec(&mut next));
    #[cfg(not(unix))]
    let started = next.spawn().map(drop);
    started.with_context(|| format!("cannot start again; run `antenne {command}`"))
}

/// Windows closes the window of a program that was double-clicked as soon as it ends, and an error would go with it.
pub fn let_the_error_be_read() {
    if has_a_window_of_its_own() && std::io::stdin().is_terminal() {
        let _closed = writeln!(std::io::stderr(), "Press Enter to close this window.");
        let _ended = std::io::stdin().read_line(&mut String::new());
    }
}

#[cfg(windows)]
fn has_a_window_of_its_own() -> bool {
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    }
    // SAFETY: it writes no more ids than it is given room for, and returns how many programs share the window.
    unsafe { GetConsoleProcessList(&mut 0, 1) == 1 }
}

#[cfg(not(windows))]
fn has_a_window_of_its_own() -> bool {
    false
}

/// Exits at once, since everything that matters is on disk by now. The usual exit would run llama.cpp's destructors
/// while its threads are still running.
pub fn exit(status: i32) -> ! {
    let _closed = std::io::stdout().flush();
    #[cfg(unix)]
    // SAFETY: `_exit` takes an integer and never returns.
    unsafe {
        libc::_exit(status)
    }
    #[cfg(not(unix))]
    std::process::exit(status)
}
