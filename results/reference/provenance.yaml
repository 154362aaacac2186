commit: 3471a8f9e209cbb7d735201a6abdd57e9f0b8c23
date: '2027-01-02'
seeds:
- 0
- 1
- 2
hardware: 2 cores of AMD EPYC
bfloat16: true
core_minutes_of_slowest_seed: 95
torch: 2.13.0+cpu
augmentation:
  commit: e7efec3
  with_the_change_of: c98b6e5
  date: '2027-01-02'
  draws:
  - 0
  - 1
  - 2
  - 3
  - 4
  hardware: 2 cores of AMD EPYC with bfloat16
