//! Times a job file's whole run as a user sees it, from no repository to the last commit, and again
//! with nothing to do. On Linux it also finds the peak memory.
//!
//! `cargo bench --bench jobs -- [JOBFILE]`; by default, `jobs/sample.yml`.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const RUNS: usize = 15;

/// How often memory is read, in runs of their own so that reading it costs the timed ones nothing.
const SAMPLE_EVERY: Duration = Duration::from_micros(500);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let file = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let file = file.unwrap_or_else(|| format!("{}/jobs/sample.yml", env!("CARGO_MANIFEST_DIR")));
    let (mut first, mut again, mut peak_kib) = (Vec::new(), Vec::new(), 0);
    for _ in 0..RUNS {
        let folder = tempfile::tempdir()?;
        first.push(time(run_job(&file, &folder.path().join("timed")))?);
        again.push(time(run_job(&file, &folder.path().join("timed")))?);
        peak_kib = peak_kib.max(peak_memory(run_job(&file, &folder.path().join("sampled")))?);
    }
    println!("{file}, {RUNS} runs");
    for (name, mut times) in [("from no repository", first), ("with nothing changed", again)] {
        times.sort();
        println!("{name:21} median {:.1?}, best {:.1?}", times[RUNS / 2], times[0]);
    }
    if peak_kib > 0 {
        println!("{:21} {:.1} MiB", "peak memory", peak_kib as f64 / 1024.0);
    }
    Ok(())
}

fn run_job(file: &str, repository: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_letivo"));
    command.args(["run-job", file, "--output"]).arg(repository);
    command
}

fn time(mut command: Command) -> Result<Duration> {
    let started = Instant::now();
    let output = command.output()?;
    match output.status.success() {
        true => Ok(started.elapsed()),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

/// The most memory that the command and its child processes held together, in KiB.
fn peak_memory(mut command: Command) -> Result<u64> {
    let mut child = command.stderr(Stdio::null()).spawn()?;
    let mut peak = 0;
    while child.try_wait()?.is_none() {
        peak = peak.max(resident(&child.id().to_string()));
        thread::sleep(SAMPLE_EVERY);
    }
    Ok(peak)
}

/// What a process and its descendants hold now, in KiB. Pages that they share count once.
fn resident(process: &str) -> u64 {
    let folder = Path::new("/proc").join(process);
    let usage = fs::read_to_string(folder.join("smaps_rollup")).unwrap_or_default();
    let own = usage.lines().find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"));
    let threads = fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect();
    let own: u64 = own.and_then(|kib| kib.trim().parse().ok()).unwrap_or(0);
    own + children.split_whitespace().map(resident).sum::<u64>()
}
