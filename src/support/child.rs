//! Child processes that are never left behind.

use std::ffi::OsStr;
use std::io;

use tokio::process::{Child, Command};

/// The environment variables that a child inherits. Keys and tokens are not among them.
const INHERITED: [&str; 12] = [
    "PATH",
    "HOME",
    "USER",
    "LANG",
    "LC_ALL",
    "TMPDIR",
    "TEMP",
    "XDG_RUNTIME_DIR",
    "SYSTEMROOT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];

/// Dropping it kills the process and its own children.
pub struct Guarded(pub Child);

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command
        .env_clear()
        .envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
        .kill_on_drop(true);
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: `prctl` with integers is safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            if libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) == 0 {
                Ok(())
            } else {
                Err(io::Error::last_os_error())
            }
        });
    }
    command
}

/// Lowers the child's priority, so that speech synthesis never waits for it.
pub fn yield_to_the_voice(command: &mut Command) {
    #[cfg(unix)]
    // SAFETY: `nice` takes an integer, and is safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::nice(5);
            Ok(())
        });
    }
    #[cfg(windows)]
    {
        const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
        command.creation_flags(BELOW_NORMAL_PRIORITY_CLASS);
    }
}

/// Call it on one of the runtime's workers: Linux kills the child when the thread that started it ends.
pub fn spawn(command: &mut Command) -> io::Result<Guarded> {
    command.spawn().map(Guarded)
}

impl Drop for Guarded {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(id) = self.0.id() {
            // SAFETY: `kill` takes integers. The child has not been waited for, so its id is still ours.
            unsafe { libc::kill(-(id as i32), libc::SIGKILL) };
        }
    }
}
