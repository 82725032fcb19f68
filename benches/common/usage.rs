//! What a process is using. These read `/proc`, and give 0 where there is none.

use std::fs;
use std::time::Duration;

pub fn resident_kibibytes(pid: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok())
        .unwrap_or(0)
}

pub fn cpu_time(pid: u32) -> Duration {
    let spent = |task: fs::DirEntry| {
        fs::read_to_string(task.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
    };
    Duration::from_nanos(
        fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten().filter_map(spent).sum(),
    )
}
