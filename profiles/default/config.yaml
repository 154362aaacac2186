# Always loaded, and it wins over --profile key by key, so resources belong in the rules.
cores: all
rerun-incomplete: true
max-checksum-file-size: 4GB  # larger inputs are compared by time alone
scheduler: greedy  # the default solver spends seconds of CPU on each choice
# Not `code`, which goes by a script's time of change. Each rule has a hash of its code in `params`.
rerun-triggers: [mtime, params, input, software-env]
