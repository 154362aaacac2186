commit: 15c9db1
date: '2027-01-01'
seeds:
- 0
- 1
- 2
hardware: 2 cores of AMD EPYC
core_minutes_of_slowest_seed: 91
torch: 2.13.0+cpu
leaderboard_and_judges:
  commit: 8859c8f
  date: '2027-01-02'
  seeds: [0]
  hardware: 2 cores of AMD EPYC with bfloat16
sentigan_pretrained_and_verdicts:
  commit: e29949f
  date: '2027-01-02'
  seeds: [0]
  hardware: 2 cores of AMD EPYC with bfloat16
augmentation:
  commit: e7efec3
  with_the_change_of: c98b6e5
  date: '2027-01-02'
  draws: [0, 1, 2, 3, 4]
  hardware: 2 cores of AMD EPYC with bfloat16
