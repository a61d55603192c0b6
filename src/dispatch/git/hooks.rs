//! Running a repository's hooks, which libgit2 leaves to us, and installing our own.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use super::{Repository, remove_if_present, replace_file, unwritable};
use crate::{Diagnostic, Result};

/// The second line of each script of ours.
const SIGNATURE: &str = "# Written by `letivo hook install`. `letivo hook uninstall` removes it.";

/// How the name ends of a hook that ours took the place of, and calls first.
const DISPLACED: &str = "before-letivo";

/// What git sets for a hook, and would turn a command in another repository to the wrong one.
pub(super) const GIT_VARIABLES: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
];

/// The hooks that we install.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// Runs after each commit in a work tree.
    PostCommit,
    /// Runs after each push to a repository.
    PostReceive,
}

impl Hook {
    fn name(self) -> &'static str {
        match self {
            Self::PostCommit => "post-commit",
            Self::PostReceive => "post-receive",
        }
    }

    /// Makes it run `command` in this repository, after the hook that is there already. A command
    /// installed before under the same `purpose` is replaced. Gives the script's path.
    ///
    /// A command never runs while it is running: the commits that it makes skip it.
    pub fn install(
        self,
        repository: &Repository,
        purpose: &str,
        command: &[OsString],
    ) -> Result<PathBuf> {
        let words = command.iter().map(|word| shell_quote(&word.to_string_lossy()));
        let command = itertools::join(words, " ");
        let task = self.tasks(repository).join(purpose);
        let id = super::ObjectId::of(task.as_os_str().as_encoded_bytes())?;
        let guard = format!("LETIVO_HOOK_{id:.12}");
        let text = format!("[ -z \"${guard}\" ] || exit 0\nexport {guard}=1\nexec {command}\n");
        replace_file(&task, text.as_bytes())?;

        let script = folder(repository)?.join(self.name());
        if script.symlink_metadata().is_ok() && !is_ours(&script) {
            let displaced = script.with_extension(DISPLACED);
            if displaced.exists() {
                let clash = Diagnostic::error("an earlier hook was set aside under this name");
                return Err(clash.in_file(displaced.display()).hint("remove one of the two"));
            }
            fs::rename(&script, displaced).map_err(unwritable(&script))?;
        }
        replace_file(&script, self.script().as_bytes())?;
        make_executable(&script).map_err(unwritable(&script))?;
        Ok(script)
    }

    /// Removes it, and puts back the hook that was there before. Tells whether it was installed.
    pub fn uninstall(self, repository: &Repository) -> Result<bool> {
        let tasks = self.tasks(repository);
        if !tasks.exists() {
            return Ok(false);
        }
        fs::remove_dir_all(&tasks).map_err(unwritable(&tasks))?;
        let script = folder(repository)?.join(self.name());
        if is_ours(&script) {
            remove_if_present(&script)?;
            let displaced = script.with_extension(DISPLACED);
            if displaced.symlink_metadata().is_ok() {
                fs::rename(displaced, &script).map_err(unwritable(&script))?;
            }
        }
        Ok(true)
    }

    /// The commands are kept with the repository, since `core.hooksPath` can serve many.
    fn tasks(self, repository: &Repository) -> PathBuf {
        repository.private_folder().join(self.name())
    }

    fn script(self) -> String {
        let name = self.name();
        // Each reader of the pushed references needs its own copy of them.
        let (keep, replay) = match self {
            Self::PostCommit => ("", ""),
            Self::PostReceive => ("pushed=$(cat)\n", "printf '%s\\n' \"$pushed\" | "),
        };
        format!(
            r#"#!/bin/sh
{SIGNATURE}
{keep}status=0
if [ -x "$0.{DISPLACED}" ]; then {replay}"$0.{DISPLACED}" "$@" || status=$?; fi
for task in "${{GIT_DIR:-$(git rev-parse --git-dir)}}"/letivo/{name}/*; do
    if [ -f "$task" ]; then {replay}/bin/sh "$task" || status=$?; fi
done
exit $status
"#
        )
    }
}

/// Runs the hooks that can refuse a commit of `tree`, and gives the message as they leave it.
pub(super) fn before_commit(
    repository: &Repository,
    tree: &git2::Tree,
    message: String,
) -> Result<String> {
    let folder = folder(repository)?;
    let hooks = ["pre-commit", "prepare-commit-msg", "commit-msg"].map(|name| folder.join(name));
    if !hooks.iter().any(|hook| is_executable(hook)) {
        return Ok(message);
    }
    // As under `git commit --only`, hooks see an index with this commit's changes and no others.
    let [staged, text] = ["index", "message"].map(|name| repository.private_folder().join(name));
    remove_if_present(&staged)?;
    remove_if_present(&staged.with_added_extension("lock"))?;
    let mut index = git2::Index::open(&staged)?;
    index.read_tree(tree)?;
    index.write()?;
    replace_file(&text, message.as_bytes())?;

    let arguments: [&[&OsStr]; 3] = [&[], &[text.as_ref(), "message".as_ref()], &[text.as_ref()]];
    for (hook, arguments) in hooks.iter().zip(arguments) {
        run(repository, hook, |command| command.args(arguments).env("GIT_INDEX_FILE", &staged))
            .map_err(|refusal| refusal.hint("nothing was committed"))?;
    }
    fs::read_to_string(&text).map_err(unwritable(&text))
}

/// Runs the `post-commit` hook. Call it with no [`Writer`](super::Writer) alive.
pub fn after_commit(repository: &Repository) -> Result<()> {
    run(repository, &folder(repository)?.join(Hook::PostCommit.name()), |command| command)
}

fn run(
    repository: &Repository,
    hook: &Path,
    prepare: impl FnOnce(&mut Command) -> &mut Command,
) -> Result<()> {
    if !is_executable(hook) {
        return Ok(());
    }
    // As git does, let the shell start it: a hook need not name its interpreter.
    let mut command = Command::new(if cfg!(unix) { "/bin/sh" } else { "sh" });
    command.args(["-c", r#"exec "$0" "$@""#]).arg(hook);
    for variable in GIT_VARIABLES {
        command.env_remove(variable);
    }
    command.current_dir(repository.path()).env("GIT_DIR", repository.git.path());
    let cause = match prepare(command.stdin(Stdio::null())).output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => {
            let said =
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            format!("the hook failed with {}\n{said}", output.status)
        }
        Err(error) => format!("the hook cannot be started: {error}"),
    };
    Err(Diagnostic::error(cause.trim_end()).in_file(hook.display()))
}

fn folder(repository: &Repository) -> Result<PathBuf> {
    Ok(match repository.git.config()?.get_path("core.hooksPath") {
        Ok(path) => repository.path().join(path),
        Err(_) => repository.git.commondir().join("hooks"),
    })
}

fn is_ours(script: &Path) -> bool {
    fs::read_to_string(script).is_ok_and(|text| text.lines().nth(1) == Some(SIGNATURE))
}

/// `word` as a shell reads it back unchanged.
pub(super) fn shell_quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(0o755))
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.is_file()
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
