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
  release: 0.2.0
  date: '2027-01-02'
  seeds: [0]
  hardware: 2 cores of AMD EPYC with bfloat16
