commit: 14c9f67
date: '2027-01-02'
seeds:
- 0
hardware: 2 cores of AMD EPYC
core_minutes_of_slowest_seed: 56
torch: 2.13.0+cpu
