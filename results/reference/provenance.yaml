commit: 15c9db1
date: '2027-01-01'
seeds:
- 0
- 1
- 2
hardware: 2 cores of AMD EPYC
core_minutes_of_slowest_seed: 91
torch: 2.13.0+cpu
