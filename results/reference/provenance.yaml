commit: 3f32240
date: '2027-01-01'
seeds:
- 0
hardware: 2 cores of AMD EPYC
torch: 2.13.0+cpu
