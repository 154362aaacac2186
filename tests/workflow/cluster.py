"""A one-node Slurm cluster with two pretend GPUs, for as long as standard input stays open.

It is the first process of new network, mount and process namespaces: nothing can reach it but
over its own loopback, and when it ends the kernel ends every daemon and job.
"""

import os
import select
import stat
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

LIFETIME = 1800  # seconds
PARTITIONS = {
    "plain": "Default=YES",
    "all": "",
    "graceful": "GraceTime=600",
    "short": "MaxTime=1",
    "urgent": "PriorityTier=2",
}


def slurm_conf(home):
    settings = {
        "ClusterName": "senti",
        "SlurmctldHost": "localhost(127.0.0.1)",
        "SlurmUser": "root",
        "AuthInfo": f"socket={home}/munge,cred_expire=15",  # for which a requeued job waits
        "StateSaveLocation": home,
        "SlurmdSpoolDir": home,
        "SlurmctldPidFile": home / "controller.pid",
        "SlurmdPidFile": home / "node.pid",
        "JobCompType": "jobcomp/filetxt",
        "JobCompLoc": home / "finished",
        "ProctrackType": "proctrack/linuxproc",
        "SelectType": "select/cons_tres",
        "SlurmdParameters": "config_overrides",
        "SchedulerParameters": "batch_sched_delay=0,sched_interval=2",
        "GresTypes": "gpu",
        "NodeName": "localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=32000 Gres=gpu:2",
        "PreemptType": "preempt/partition_prio",
        "PreemptMode": "CANCEL",
        "KillWait": 20,
    }
    lines = [f"{key}={value}" for key, value in settings.items()]
    lines += [f"PartitionName={name} Nodes=localhost {more}" for name, more in PARTITIONS.items()]
    return "\n".join([*lines, ""])


def serve():
    home = Path("/etc/slurm")
    subprocess.run(["mount", "-t", "tmpfs", "-o", "mode=755", "none", home], check=True)
    subprocess.run("ip link set lo up".split(), check=True)
    subprocess.run("ip address add 127.0.0.9/8 dev lo".split(), check=True)  # for getaddrinfo
    (home / "slurm.conf").write_text(slurm_conf(home))
    (home / "gres.conf").write_text(f"Name=gpu File={home}/card[0-1]\n")
    for card in ("card0", "card1"):
        os.mknod(home / card, stat.S_IFCHR | 0o666, Path(os.devnull).stat().st_rdev)
    (home / "key").touch(0o600)
    (home / "key").write_bytes(os.urandom(128))
    files = [f"--{kind}-file={home}/{kind}" for kind in ("key", "pid", "log", "seed")]
    for daemon in (
        ["munged", f"--socket={home}/munge", *files],
        ["slurmctld"],
        ["slurmd", "-N", "localhost"],
    ):
        subprocess.run(daemon, check=True, stdout=sys.stderr)
    for _ in range(300):
        if subprocess.run("sinfo -h -o %T".split(), capture_output=True).stdout.strip() == b"idle":
            print("ready", flush=True)
            select.select([sys.stdin], [], [], LIFETIME)
            return
        time.sleep(0.1)


@contextmanager
def cluster(folder):
    """Yields the words that run a command in `folder`, on the cluster's login node."""
    apart = "unshare --net --mount --pid --fork --kill-child --mount-proc".split()
    with subprocess.Popen(
        [*apart, sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        assert first.stdout.readline() == b"ready\n"
        spaces = f"/proc/{first.pid}/ns"
        yield [
            "nsenter",
            f"--net={spaces}/net",
            f"--mount={spaces}/mnt",
            f"--pid={spaces}/pid_for_children",
            "env",
            "-C",
            str(folder),
        ]


if __name__ == "__main__":
    serve()
