# Shared by the scripts that fetch Debian's packages without installing them.
# shellcheck shell=bash
tools=${XDG_CACHE_HOME:-$HOME/.cache}/emberline-tools
mkdir -p "$tools"

# Runs apt-get on one suite of the system's own mirror, with a state that the system does not see.
private_apt() {
    local type=$1 suite=$2 state=$tools/apt-$2
    shift 2
    local options=(-qq -o "Dir::State=$state" -o "Dir::State::status=$state/status"
        -o "Dir::Cache=$state" -o "Dir::Etc::SourceList=$state/sources.list"
        -o Dir::Etc::SourceParts=/dev/null -o Dir::Etc::PreferencesParts=/dev/null
        -o Debug::NoLocking=true
        -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none)
    mkdir -p "$state"/{lists,archives}/partial
    touch "$state/status"
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
    apt-get "${options[@]}" update
    apt-get "${options[@]}" "$@"
}
